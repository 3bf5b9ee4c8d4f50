import type { Options } from 'csv-parse';
import { RowParser } from './csv-parser.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** The header lies within this many rows of the start. */
const FIRST_ROWS = 200;
/** No row that is wider is a header. */
const MAX_COLUMNS = 30_000;
const STEP_BYTES = 4096;

export interface CsvHead {
  delimiter: string;
  encoding: Options['encoding'];
  header: string[];
  /** The first rows below the header. */
  preview: string[][];
  /** The header's line, and the bytes above it. */
  line: number;
  offset: number;
}

/** Tries each delimiter on the first rows. A title may hold anything, so quotes are not held to the rules here. */
export async function findHead(start: Buffer, isHeader: (cells: string[]) => boolean): Promise<CsvHead | undefined> {
  let best: CsvHead | undefined;
  for (const delimiter of DELIMITERS) {
    const rows = [{ cells: [] as string[], bytes: 0, lines: 0 }];
    const parser = new RowParser({ delimiter, relax_quotes: true, ltrim: true, to: FIRST_ROWS }, (cells) => {
      rows.push({ cells: cells.map((cell) => cell.trim()), bytes: parser.info.bytes, lines: parser.info.lines });
    });
    for (let at = 0; at < start.length && parser.writable; at += STEP_BYTES) {
      await parser.feed(start.subarray(at, at + STEP_BYTES));
    }
    if (parser.writable) await parser.feed();
    const candidates = rows.flatMap(({ cells }, k) => (cells.length <= MAX_COLUMNS && isHeader(cells) ? k : []));
    // A title such as "Matches, winner" is not as wide as the row below it.
    const k = candidates.find((at) => rows[at + 1]?.cells.length === rows[at].cells.length) ?? candidates[0];
    if (k === undefined || (best && best.header.length >= rows[k].cells.length)) continue;
    const [header, ...preview] = rows.slice(k).map(({ cells }) => cells);
    const { bytes: offset, lines } = rows[k - 1];
    best = { delimiter, encoding: parser.options.encoding, header, preview, line: lines + 1, offset };
  }
  return best;
}
