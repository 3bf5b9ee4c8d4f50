import { CsvError, type Options, Parser } from 'csv-parse';
import { Problem } from '../problem.ts';
import { located } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** The header lies within this many bytes of the start, and no row is longer. */
const MAX_ROW_BYTES = 2 ** 20;
/** The header lies within this many rows of the start. */
const FIRST_ROWS = 200;
const CHUNK_BYTES = 2 ** 16;

const COMMON: Options = { bom: true, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true };

export interface CsvHead {
  delimiter: string;
  header: string[];
  /** The first rows below the header. */
  preview: string[][];
}

export interface CsvReader {
  /** Whether this row could be the header. */
  isHeader(cells: string[]): boolean;
  /** Says what a file without such a row lacks. */
  headerHint: string;
  /** Returns the function that takes each later row which is not blank. A Problem that either throws gets its line. */
  begin(head: CsvHead): (cells: string[], line: number) => void;
}

/** Hands each row over as it is parsed, while `info` still describes it. */
class RowParser extends Parser {
  private readonly onRow: (cells: string[]) => void;

  constructor(options: Options, onRow: (cells: string[]) => void) {
    super({ ...COMMON, ...options });
    this.onRow = onRow;
    // `errored` is read after each write.
    this.on('error', () => {});
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    this.onRow(cells);
    return true;
  }

  /** Parses more bytes, or with none, the rest. */
  async feed(bytes?: Uint8Array): Promise<Error | null> {
    await new Promise((done) => (bytes ? this.write(bytes, done) : this.end(done)));
    return this.errored;
  }
}

interface FoundHead extends CsvHead {
  /** The bytes above the header. */
  offset: number;
  line: number;
  encoding: Options['encoding'];
}

/** Tries each delimiter on the first rows. A title may hold anything, so quotes are not held to the rules here. */
async function findHead(start: Buffer, reader: CsvReader): Promise<FoundHead | undefined> {
  let best: FoundHead | undefined;
  for (const delimiter of DELIMITERS) {
    const rows: { cells: string[]; bytes: number; lines: number }[] = [{ cells: [], bytes: 0, lines: 0 }];
    const parser = new RowParser({ delimiter, relax_quotes: true, ltrim: true, to: FIRST_ROWS }, (cells) => {
      rows.push({ cells: cells.map((cell) => cell.trim()), bytes: parser.info.bytes, lines: parser.info.lines });
    });
    for (let at = 0; at < start.length && parser.writable; at += 4096) await parser.feed(start.subarray(at, at + 4096));
    if (parser.writable) await parser.feed();
    const candidates = rows.flatMap(({ cells }, k) => (k > 0 && reader.isHeader(cells) ? k : []));
    // A title such as "Matches, winner" is not as wide as the row below it.
    const k = candidates.find((at) => rows[at + 1]?.cells.length === rows[at].cells.length) ?? candidates[0];
    if (k === undefined || (best && best.header.length >= rows[k].cells.length)) continue;
    const [header, ...preview] = rows.slice(k).map(({ cells }) => cells);
    const { bytes: offset, lines } = rows[k - 1];
    best = { delimiter, header, preview, offset, line: lines + 1, encoding: parser.options.encoding };
  }
  return best;
}

async function* inChunks(file: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const bytes of file) {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
}

/** Streams a CSV to `reader`, whatever its delimiter and line ends, from its header on. */
export async function readCsv(file: AsyncIterable<Uint8Array>, reader: CsvReader): Promise<void> {
  const chunks = inChunks(file);
  try {
    const first: Uint8Array[] = [];
    for (let bytes = 0; bytes < MAX_ROW_BYTES; ) {
      const { done, value } = await chunks.next();
      if (done) break;
      first.push(value);
      bytes += value.length;
    }
    const start = Buffer.concat(first);
    if (start.length === 0) throw new Problem(400, 'The file is empty.');
    const head = await findHead(start, reader);
    if (!head) throw new Problem(400, `line 1: there is no header here or in the next rows. ${reader.headerHint}`);
    await readRows(head, reader, start.subarray(head.offset), chunks);
  } finally {
    await chunks.return(undefined);
  }
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

async function readRows(
  head: FoundHead,
  reader: CsvReader,
  start: Buffer,
  rest: AsyncIterable<Uint8Array>,
): Promise<void> {
  const { delimiter, encoding, header } = head;
  const width = header.findLastIndex((name) => name !== '') + 1;
  let take: ReturnType<CsvReader['begin']> | undefined;
  /** The line on which the next row begins, and the bytes parsed since the last one ended. */
  let line = head.line;
  let pending = 0;
  let failure: unknown;

  const onRow = (cells: string[]): void => {
    if (!take) take = reader.begin(head);
    else if (!cells.every(isBlank)) {
      if (cells.length < width || (cells.length > header.length && !cells.slice(header.length).every(isBlank))) {
        const fix =
          cells.length > width ? ` Put a value that holds ${JSON.stringify(delimiter)} in double quotes.` : '';
        throw new Problem(400, `the row has ${cells.length} cells, and the header has ${width}.${fix}`);
      }
      // Files that were joined end to end repeat their header.
      if (!header.every((name, k) => name === (cells[k] ?? '').trim())) take(cells, line);
    }
  };
  const parser = new RowParser({ delimiter, encoding, trim: true }, (cells) => {
    if (failure) return;
    try {
      onRow(cells);
    } catch (error) {
      failure = error;
      return;
    }
    line = head.line + parser.info.lines;
    pending = 0;
  });
  const feed = async (bytes?: Uint8Array): Promise<void> => {
    pending += bytes?.length ?? 0;
    const error = await parser.feed(bytes);
    failure ??= error instanceof CsvError ? new Problem(400, QUOTES) : error;
    if (pending > MAX_ROW_BYTES + 2 * CHUNK_BYTES) {
      failure ??= new Problem(413, `the row is longer than ${MAX_ROW_BYTES} bytes. Is a closing quote missing?`);
    }
    if (failure) throw located(failure, `line ${line}`);
  };
  for (let at = 0; at < start.length; at += CHUNK_BYTES) await feed(start.subarray(at, at + CHUNK_BYTES));
  for await (const bytes of rest) await feed(bytes);
  await feed();
}

const QUOTES =
  'a double quote is misplaced or never closed. Put the whole cell in double quotes, and write each one inside it twice.';
