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
  /** The header's cells, without the empty ones at its end. */
  width: number;
  /** The first rows below the header. */
  preview: string[][];
  /** The header's line, and the bytes above it. */
  line: number;
  offset: number;
}

/** A row, with the bytes and the lines up to its end. */
interface Row {
  cells: string[];
  bytes: number;
  lines: number;
}

/** The first rows, after an empty one that stands for the start of the file. */
async function firstRows(start: Buffer, options: Options): Promise<{ rows: Row[]; encoding: Options['encoding'] }> {
  const rows: Row[] = [{ cells: [], bytes: 0, lines: 0 }];
  const parser = new RowParser({ ...options, trim: true, to: FIRST_ROWS }, (cells) => {
    const bare = cells.map((cell) => (options.quote === false ? cell.replace(/^"(.*)"$/, '$1') : cell).trim());
    rows.push({ cells: bare, bytes: parser.info.bytes, lines: parser.info.lines });
  });
  for (let at = 0; at < start.length && parser.writable; at += STEP_BYTES) {
    await parser.feed(start.subarray(at, at + STEP_BYTES));
  }
  if (parser.writable) await parser.feed();
  return { rows, encoding: parser.options.encoding };
}

/** Tries each delimiter on the first rows, and takes the widest header, since a title may look like a narrow one. */
export async function findHead(start: Buffer, isHeader: (cells: string[]) => boolean): Promise<CsvHead | undefined> {
  let best: CsvHead | undefined;
  // A stray quote in a title hides the header, unless quotes are taken as text.
  for (const quote of [true, false]) {
    for (const delimiter of DELIMITERS.filter((character) => start.includes(character))) {
      const { rows, encoding } = await firstRows(start, { delimiter, quote });
      for (const [k, { cells: header }] of rows.entries()) {
        const width = header.findLastIndex(Boolean) + 1;
        if (width <= (best?.width ?? 0) || width > MAX_COLUMNS || !isHeader(header)) continue;
        const preview = rows.slice(k + 1).map(({ cells }) => cells);
        const { bytes: offset, lines } = rows[k - 1];
        best = { delimiter, encoding, header, width, preview, line: lines + 1, offset };
      }
    }
    if (best) break;
  }
  return best;
}
