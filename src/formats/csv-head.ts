import type { Options } from 'csv-parse';
import { RowParser } from './csv-parser.ts';
import { PREVIEW_BYTES, PREVIEW_ROWS } from './logs/log.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** The header lies within this many rows of the start. */
const TITLE_ROWS = 200;
/** No row that is wider is a header. */
const MAX_COLUMNS = 30_000;
/** A header is believed if this many rows below it fit it. */
const ROWS_THAT_FIT = 3;
const STEP_BYTES = 4096;

/** How to read a CSV's rows, and from where: the bytes and the lines to pass over. */
export interface Dialect {
  delimiter: string;
  encoding: Options['encoding'];
  bytes: number;
  lines: number;
}

/** A row, with the bytes and the lines up to its end. */
interface Row {
  cells: string[];
  bytes: number;
  lines: number;
}

/** The first rows that are not blank, as they read with one delimiter. */
export interface FirstRows {
  delimiter: string;
  encoding: Options['encoding'];
  rows: Row[];
}

export interface CsvHead extends Dialect {
  header: string[];
  preview: string[][];
}

/** The number of a row's cells, without the empty ones at its end. */
export function widthOf(cells: string[]): number {
  return cells.findLastIndex(Boolean) + 1;
}

async function firstRows(start: Buffer, delimiter: string, quote: boolean): Promise<FirstRows> {
  const rows: Row[] = [];
  const parser = new RowParser({ delimiter, quote, to: PREVIEW_ROWS }, (cells) => {
    const bare = cells.map((cell) => (quote ? cell : cell.replace(/^"(.*)"$/, '$1')).trim());
    if (widthOf(bare) > 0) rows.push({ cells: bare, bytes: parser.info.bytes, lines: parser.info.lines });
  });
  for (let at = 0; at < start.length && parser.writable; at += STEP_BYTES) {
    await parser.feed(start.subarray(at, at + STEP_BYTES));
  }
  if (parser.writable && start.length < PREVIEW_BYTES) await parser.feed();
  return { delimiter, encoding: parser.options.encoding, rows };
}

/** The start of a file under each delimiter that it holds. A stray quote in a title hides all below it, unless `quote` is off. */
export function readFirstRows(start: Buffer, quote: boolean): Promise<FirstRows[]> {
  const delimiters = DELIMITERS.filter((character) => character === ',' || start.includes(character));
  return Promise.all(delimiters.map((delimiter) => firstRows(start, delimiter, quote)));
}

/** The first row that could be a header and that the next rows fit, or else the widest that could be one. */
export function findHead(readings: FirstRows[], isHeader: (cells: string[]) => boolean): CsvHead | undefined {
  const candidates = readings.flatMap(({ rows, ...dialect }) =>
    rows.slice(0, TITLE_ROWS).flatMap(({ cells: header, bytes, lines }, k) => {
      const width = widthOf(header);
      if (width > MAX_COLUMNS || header.filter(Boolean).length < 2 || !isHeader(header)) return [];
      const preview = rows.slice(k + 1).map(({ cells }) => cells);
      const fits = preview.slice(0, ROWS_THAT_FIT).every((cells) => cells.length >= width && widthOf(cells) <= width);
      return { head: { ...dialect, header, preview, bytes, lines }, width, fits };
    }),
  );
  candidates.sort((a, b) => a.head.lines - b.head.lines || b.width - a.width);
  const widest = candidates.toSorted((a, b) => b.width - a.width)[0];
  return (
    candidates.find(({ fits, head }) => fits && head.preview.length > 0 && head.lines <= widest.head.lines) ?? widest
  )?.head;
}
