import { Problem } from '../problem.ts';
import { type CsvHead, findHead } from './csv-head.ts';
import { RowParser } from './csv-parser.ts';
import { located } from './text.ts';

/** The header lies within this many bytes of the start, and no row is longer. */
const MAX_ROW_BYTES = 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

export interface CsvReader {
  /** Whether this row could be the header. */
  isHeader(cells: string[]): boolean;
  /** Says what a file without such a row lacks. */
  headerHint: string;
  /** Returns the function that takes each later row which is not blank. A Problem that either throws gets its line. */
  begin(head: CsvHead): (cells: string[], line: number) => void;
}

/** Streams a CSV to `reader`, whatever its delimiter and line ends, from its header on. */
export async function readCsv(file: AsyncIterable<Uint8Array>, reader: CsvReader): Promise<void> {
  const held: Uint8Array[] = [];
  let rows: Rows | undefined;
  const begin = async (): Promise<Rows> => {
    const start = Buffer.concat(held.splice(0));
    if (start.length === 0) throw new Problem('invalid', 'The file is empty.');
    const head = await findHead(start.subarray(0, MAX_ROW_BYTES), reader.isHeader);
    if (!head)
      throw new Problem(
        'invalid',
        `line 1: no header here or in the next rows names the columns that are needed. ${reader.headerHint}`,
      );
    const begun = new Rows(head, reader);
    await begun.write(start.subarray(head.offset));
    return begun;
  };
  let bytes = 0;
  for await (const chunk of file) {
    if (rows) await rows.write(chunk);
    else {
      held.push(chunk);
      bytes += chunk.length;
      if (bytes >= MAX_ROW_BYTES) rows = await begin();
    }
  }
  await (rows ?? (await begin())).end();
}

function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/**
 * The rows of a CSV from its header on. Until a quote appears a row is a line, and splitting it is several times as
 * fast as csv-parse, which takes over from there.
 */
class Rows {
  private readonly head: CsvHead;
  private readonly reader: CsvReader;
  private take?: ReturnType<CsvReader['begin']>;
  /** The line on which the next row begins. */
  private line: number;
  /** The start of a line that has not been split yet. */
  private rest: Buffer = Buffer.alloc(0);
  private parser?: RowParser;
  /** The bytes that the parser was given since its last row. */
  private pending = 0;
  private failure: unknown;

  constructor(head: CsvHead, reader: CsvReader) {
    this.head = head;
    this.reader = reader;
    this.line = head.line;
  }

  async write(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      if (!this.parser && this.head.encoding === 'utf8' && !chunk.includes(0x22) && chunk.includes(0x0a)) {
        this.split(chunk);
      } else await this.parse(chunk);
    }
  }

  async end(): Promise<void> {
    await this.parse(new Uint8Array());
    await this.parse();
  }

  private split(chunk: Uint8Array): void {
    const bytes = Buffer.concat([this.rest, chunk]);
    const end = bytes.lastIndexOf(0x0a) + 1;
    this.rest = bytes.subarray(end);
    const text = bytes.toString('utf8', 0, end);
    const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    for (let k = 0; k < lines.length - 1; k++) this.row(lines[k].split(this.head.delimiter), this.line + 1);
    this.check();
  }

  private async parse(chunk?: Uint8Array): Promise<void> {
    if (!this.parser) {
      const { line } = this;
      const { delimiter, encoding } = this.head;
      const parser = new RowParser({ delimiter, encoding, trim: true }, (cells) => {
        this.pending = 0;
        this.row(cells, line + parser.info.lines);
      });
      this.parser = parser;
      await this.parse(this.rest);
    }
    this.pending += chunk?.length ?? 0;
    if (await this.parser.feed(chunk)) {
      this.failure ??= new Problem(
        'invalid',
        'a double quote is misplaced or never closed. Put the whole cell in double quotes, and write each one inside it twice.',
      );
    }
    if (this.pending > MAX_ROW_BYTES) {
      this.failure ??= new Problem(
        'too-large',
        `the row is longer than ${MAX_ROW_BYTES} bytes. Is a closing quote missing?`,
      );
    }
    this.check();
  }

  private check(): void {
    if (this.failure) throw located(this.failure, `line ${this.line}`);
  }

  /** An error is kept for `check`, since it must not pass through the parser. */
  private row(cells: string[], nextLine: number): void {
    if (this.failure) return;
    try {
      if (!this.take) this.take = this.reader.begin(this.head);
      else if (this.holdsData(cells)) this.take(cells, this.line);
      this.line = nextLine;
    } catch (error) {
      this.failure = error;
    }
  }

  private holdsData(cells: string[]): boolean {
    const { header, width, delimiter } = this.head;
    if (cells.every(isBlank)) return false;
    if (cells.length < width || (cells.length > header.length && !cells.slice(header.length).every(isBlank))) {
      const fix = cells.length > width ? ` Put a value that holds ${JSON.stringify(delimiter)} in double quotes.` : '';
      throw new Problem('invalid', `the header has ${width} cells, and this row has ${cells.length}.${fix}`);
    }
    // Files that were joined end to end repeat their header.
    return !header.every((name, k) => name === (cells[k] ?? '').trim());
  }
}
