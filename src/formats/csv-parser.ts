import { type Options, Parser } from 'csv-parse';

/** A csv-parse that hands each row over as it is parsed, while `info` still describes it. */
export class RowParser extends Parser {
  private readonly onRow: (cells: string[]) => void;

  constructor(options: Options, onRow: (cells: string[]) => void) {
    super({
      bom: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      skip_empty_lines: true,
      trim: true,
      ...options,
    });
    this.onRow = onRow;
    // `feed` returns the error.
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
