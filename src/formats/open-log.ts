import { buffer } from 'node:stream/consumers';
import { Problem } from '../problem.ts';
import { findHead, readFirstRows } from './csv-head.ts';
import { csvLog } from './csv-rows.ts';
import { jsonLinesLog, jsonListLog } from './jsonl-rows.ts';
import { type Format, type LogFormat, withinLimit } from './limits.ts';
import { columnKey } from './logs/columns.ts';
import { namesResults, RESULT_HINT } from './logs/find-results.ts';
import { type FileSource, type Log, PREVIEW_BYTES } from './logs/log.ts';
import { namesOtherForm } from './logs/reshape.ts';
import { findMatrix, type MatrixDialect } from './matrix/read-matrix.ts';
import type { LogSettings } from './options.ts';
import { pgnLog } from './pgn-rows.ts';
import { decode, startOf } from './text.ts';

const SAVE_AS_CSV = 'Save the sheet as CSV UTF-8 (File, Save As), and import that.';

/** Files that people have and that no reader takes, by how they begin when read as Latin-1. */
const OTHER_FILES: [RegExp, string][] = [
  [/^PK.{28}(\[Content_Types|_rels\/|xl\/|docProps\/|mimetype)|^ÐÏ.à/s, `This is a workbook. ${SAVE_AS_CSV}`],
  [
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the marks of zip, gzip and Zstandard.
    /^(PK\x03\x04|\x1f\x8b|\(µ\/ý|BZh\d1AY)/,
    `This file is compressed. Unpack it first. If it is a workbook: ${SAVE_AS_CSV}`,
  ],
  [/^PAR1\W/, 'This is a Parquet file. Write it as CSV or JSON lines, and import that.'],
  [/^(ï»¿)?\s*EFG\s+\d/, 'This is an extensive form. Export its strategic form from Gambit as .nfg, and import that.'],
];

/** Refuses a file that is empty, or of a kind that must be saved in another way. */
export async function checkKind(file: FileSource): Promise<void> {
  const start = (await startOf(file(), 64)).toString('latin1');
  if (start === '') throw new Problem('invalid', 'The file is empty.');
  const advice = OTHER_FILES.find(([mark]) => mark.test(start))?.[1];
  if (advice) throw new Problem('invalid', advice);
}

/** The file as UTF-8, which is what the readers take. */
export function inEncoding(file: FileSource, encoding: string | undefined): FileSource {
  if (encoding === undefined) return file;
  return async function* transcoded() {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of file()) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    yield Buffer.from(decoder.decode());
  };
}

/** A file that is held in memory whole. */
export async function textOf(format: Format, file: FileSource): Promise<string> {
  return decode(await buffer(withinLimit(format, file())));
}

/** Opens a file as named columns, unless it is a CSV that holds a matchup matrix. */
export async function openLog(
  format: LogFormat,
  source: FileSource,
  settings: LogSettings,
): Promise<Log | MatrixDialect> {
  const file: FileSource = () => withinLimit(format, source());
  const start = await startOf(file(), PREVIEW_BYTES);
  if (format === 'pgn') return pgnLog(file, start);
  if (format === 'csv') return openCsv(file, start, settings);
  return isOneDocument(new TextDecoder().decode(start))
    ? jsonListLog(await textOf('gameanalysis', file))
    : jsonLinesLog(file);
}

/** Whether JSON is a list, or an object that spans lines or wraps a list, and so is not an object on each line. */
function isOneDocument(start: string): boolean {
  const [first, second] = start.trim().split(/\s*[\r\n]\s*/, 2);
  if (first.startsWith('[')) return true;
  // pandas writes a frame by columns, unless it is told otherwise.
  if (second === undefined && /^\{("[^"]*":\{"\d+":|"columns":\[)/.test(first)) return true;
  // A list of only two objects may be the players of a lone match.
  return second === undefined ? first.split(/\}\s*,\s*\{/, 3).length > 2 : /^\{(.*[[,])?$/.test(first);
}

async function openCsv(file: FileSource, start: Buffer, settings: LogSettings): Promise<Log | MatrixDialect> {
  const named = new Set(
    [
      settings.result,
      settings.loser,
      settings.scores,
      settings.totals,
      settings.places,
      settings.place,
      settings.points,
      settings.payoff,
    ]
      .flat()
      .filter((name) => name !== undefined)
      .map(columnKey),
  );
  const isHeader = (cells: string[]): boolean =>
    namesResults(cells) || namesOtherForm(cells) || cells.some((cell) => named.has(columnKey(cell)));
  const readings = await readFirstRows(start, true);
  const head = findHead(readings, isHeader);
  // A matrix may have a column such as "Win rate" beside it.
  const matrix = head && (named.size > 0 || settings.seats) ? undefined : findMatrix(readings, head !== undefined);
  if (matrix) return matrix;
  if (head) return csvLog(file, head);
  // A header that names no results still lets the refusal list the columns.
  const other = findHead(await readFirstRows(start, false), isHeader) ?? findHead(readings, () => true);
  if (other) return csvLog(file, other);
  throw new Problem('invalid', `line 1: no header here or in the next rows names two columns. ${RESULT_HINT}`);
}
