import { type GameShape, outputCount, seatCount, seatOwners } from '../game/game.ts';
import { isTableSample } from '../stats/design-seeds.ts';
import { FIELDS } from '../stats/summary.ts';
import type { Batch, BatchResult } from './batch.ts';

/** Translates between batches with a design seat (see `withDesignSeat`) and the ordinary batches of one design. */

export interface DesignBatch {
  design: number;
  batch: Batch;
}

/** A copy of rows of `width` numbers, without the first of each. It is many times quicker than a typed array's `filter`. */
export function dropDesignSeat<Rows extends Int32Array | Float64Array>(rows: Rows, width: number): Rows {
  const kept = rows.slice(rows.length / width) as Rows;
  for (let from = 0, to = 0; from < rows.length; from += width) {
    for (let column = 1; column < width; column++) kept[to++] = rows[from + column];
  }
  return kept;
}

/** Cuts a batch where the design or its seeds change, and drops the design seat. The parts keep their order. */
export function splitByDesign(game: GameShape, whole: Batch): DesignBatch[] {
  const width = 1 + seatCount(game.players);
  const parts: DesignBatch[] = [];
  for (let first = 0, end = 0; first < whole.keys.length; first = end) {
    const design = whole.seats[first * width];
    const inTable = isTableSample(whole.from[first]);
    const belongs = (entry: number): boolean =>
      whole.seats[entry * width] === design && isTableSample(whole.from[entry]) === inTable;
    while (end < whole.keys.length && belongs(end)) end++;
    const [keys, from, counts] = [whole.keys, whole.from, whole.counts].map((list) => list.slice(first, end));
    const seats = dropDesignSeat(whole.seats.subarray(first * width, end * width), width);
    parts.push({ design, batch: { ...whole, keys, from, counts, seats, added: whole.added?.slice(1) } });
  }
  return parts;
}

/** The columns of utilities in the profile at `seats[at]`. Neighbouring seats with one player and one strategy share one. */
export function countColumns(owners: Int32Array, seats: Int32Array, at: number): number {
  let columns = 1;
  for (let k = 1; k < owners.length; k++)
    if (owners[k] !== owners[k - 1] || seats[at + k] !== seats[at + k - 1]) columns++;
  return columns;
}

/** Visits each entry of the parts with the numbers that it has in an ordinary result's summaries. */
function forEachEntry(
  game: GameShape,
  parts: DesignBatch[],
  visit: (part: number, summaryLength: number) => void,
): void {
  const owners = seatOwners(game.players);
  parts.forEach(({ batch: { seats, counts } }, part) => {
    counts.forEach((_, entry) => {
      const columns = countColumns(owners, seats, entry * owners.length) + game.metrics.length;
      visit(part, columns * FIELDS);
    });
  });
}

/** Joins the parts' results into that of the whole batch. The design seat repeats the next one's value, which is sure to be in range. */
export function joinResults(game: GameShape, parts: DesignBatch[], results: BatchResult[]): BatchResult {
  const entries = parts.reduce((sum, { batch }) => sum + batch.keys.length, 0);
  const summaries = new Float64Array(results.reduce((sum, result) => sum + result.summaries.length, entries * FIELDS));
  const read = parts.map(() => 0);
  let written = 0;
  forEachEntry(game, parts, (part, length) => {
    const own = results[part].summaries.subarray(read[part], read[part] + length);
    summaries.set(own.subarray(0, FIELDS), written);
    summaries.set(own, written + FIELDS);
    read[part] += length;
    written += FIELDS + length;
  });
  const lists = results.flatMap(({ samples }) => samples ?? []);
  if (lists.length < results.length) return { summaries };

  const outputs = outputCount(game);
  const samples = new Float64Array(lists.reduce((sum, list) => sum + (list.length / outputs) * (outputs + 1), 0));
  let at = 0;
  for (const list of lists) {
    for (let k = 0; k < list.length; k++) {
      if (k % outputs === 0) samples[at++] = list[k];
      samples[at++] = list[k];
    }
  }
  return { summaries, samples };
}
