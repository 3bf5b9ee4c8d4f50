import { Problem } from '../problem.ts';
import { type CsvHead, type Dialect, widthOf } from './csv-head.ts';
import { RowParser } from './csv-parser.ts';
import { MAX_ROW_BYTES } from './limits.ts';
import type { FileSource, Log } from './logs/log.ts';
import { located } from './text.ts';

const CHUNK_BYTES = 2 ** 16;
const BAD_QUOTE =
  'a double quote is misplaced or never closed. Put the whole cell in double quotes, and write each one inside it twice.';
const LONG_ROW = `the row is longer than ${MAX_ROW_BYTES} bytes. Is a closing quote missing?`;

/** Streams the rows that are not blank to `take`. A Problem that it throws gets the row's last line. */
export async function readCsvRows(
  file: FileSource,
  { delimiter, encoding, bytes, lines }: Dialect,
  take: (cells: string[], line: number) => void,
): Promise<void> {
  let line = lines;
  let rowBytes = 0;
  // An error must not pass through the parser, so it waits here.
  let failure: unknown;
  const parser = new RowParser({ delimiter, encoding }, (cells) => {
    if (failure) return;
    line = lines + parser.info.lines;
    rowBytes = 0;
    try {
      if (cells.some(Boolean)) take(cells, line);
    } catch (error) {
      failure = located(error, `line ${line}`);
    }
  });
  async function feed(chunk?: Uint8Array): Promise<void> {
    rowBytes += chunk?.length ?? 0;
    const error = await parser.feed(chunk);
    if (failure) throw failure;
    if (error) throw new Problem('invalid', `line ${line + 1}: ${BAD_QUOTE}`);
    if (rowBytes > MAX_ROW_BYTES) throw new Problem('too-large', `line ${line + 1}: ${LONG_ROW}`);
  }
  let toPass = bytes;
  for await (const chunk of file()) {
    for (let at = toPass; at < chunk.length; at += CHUNK_BYTES) await feed(chunk.subarray(at, at + CHUNK_BYTES));
    toPass = Math.max(0, toPass - chunk.length);
  }
  await feed();
}

export function usualMarkOf({ delimiter }: Pick<Dialect, 'delimiter'>): Log['usualMark'] {
  return delimiter === ';' ? 'comma' : 'point';
}

/** The rows of a CSV below its header. */
export function csvLog(file: FileSource, head: CsvHead): Log {
  const { header, delimiter } = head;
  const width = widthOf(header);
  // Files that were joined end to end repeat their header.
  const isHeader = (cells: string[]): boolean => header.every((name, k) => name === (cells[k] ?? '').trim());
  function checkWidth(cells: string[]): void {
    if (cells.length >= width && (cells.length <= header.length || widthOf(cells) <= header.length)) return;
    const fix = cells.length > width ? ` Put a value that holds ${JSON.stringify(delimiter)} in double quotes.` : '';
    throw new Problem('invalid', `the header has ${width} cells, and this row has ${cells.length}.${fix}`);
  }
  return {
    header,
    preview: head.preview
      .filter((cells) => cells.length >= width && !isHeader(cells))
      .map((cells) => header.map((_, k) => cells[k] ?? '')),
    usualMark: usualMarkOf(head),
    read: (_columns, take) =>
      readCsvRows(file, head, (cells, line) => {
        checkWidth(cells);
        if (!isHeader(cells)) take(cells, line);
      }),
  };
}
