/** A file's bytes, which can be read any number of times. */
export type FileSource = () => AsyncIterable<Uint8Array>;

/** Takes a row's cells and its line. */
export type RowTaker = (cells: string[], line: number) => void;

/** A log in any syntax, as named columns of text. */
export interface Log {
  header: string[];
  /** The first rows, from which the meaning of the columns is told. */
  preview: string[][];
  /** The decimal mark that such a file usually has. */
  usualMark: 'point' | 'comma';
  /** Streams every row. Only the cells in `columns` need be filled. A Problem that `take` throws gets its line. */
  read(columns: readonly number[], take: RowTaker): Promise<void>;
}

/** The most rows, and about the most bytes, that a preview holds. */
export const PREVIEW_ROWS = 1000;
export const PREVIEW_BYTES = 2 ** 20;
