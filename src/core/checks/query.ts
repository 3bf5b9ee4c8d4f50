import type { Batch } from '../../contracts/batch.ts';
import { type GameShape, seatCount, UNBOUNDED } from '../../game/game.ts';
import { fitsRange } from '../../simulators/collector.ts';
import { writeSeating } from '../../simulators/seating.ts';
import { seedOfDesign } from '../../stats/design-seeds.ts';
import { writeSeeds } from '../../stats/seeds.ts';

/** One query and its answer as the simulator saw them, that is, after the seats were shuffled. */
export interface SeenQuery {
  /** A strategy number per seat. */
  seats: number[];
  /** The sample number, from which the seed follows. */
  sample: number;
  /** A utility per seat, and then the metrics. */
  values: number[];
}

export function isWithinRanges({ range, metrics }: GameShape, { seats, values }: SeenQuery): boolean {
  return values.every((value, k) =>
    fitsRange(value, (k < seats.length ? range : metrics[k - seats.length].range) ?? UNBOUNDED),
  );
}

/** The seed that the simulator got for a sample. `first` is the strategy of the first seat, which may be a design. */
export function seedOf({ designSeat }: GameShape, jobSeed: number, first: number, sample: number): number {
  const seed = new Int32Array(1);
  writeSeeds(designSeat ? seedOfDesign(jobSeed, designSeat[first], sample) : jobSeed, sample, 1, seed);
  return seed[0];
}

/** The seating that the simulator saw. A design seat stays in front, and has no part in the shuffle. */
function writeSeenSeating({ players, designSeat }: GameShape, seed: number, order: Int32Array): void {
  const skipped = designSeat ? 1 : 0;
  writeSeating(players.slice(skipped), seed, order.subarray(skipped));
  for (let place = skipped; place < order.length; place++) order[place] += skipped;
}

/** The first `most` queries of each entry of an answered batch, entry by entry. */
export function* seenQueries(game: GameShape, batch: Batch, samples: Float64Array, most: number): Generator<SeenQuery> {
  const width = seatCount(game.players);
  const outputs = width + game.metrics.length;
  const shuffled = !batch.unshuffled && width > game.players.length;
  const order = Int32Array.from({ length: width }, (_, seat) => seat);
  let firstRow = 0;
  for (const [entry, count] of batch.counts.entries()) {
    for (let j = 0; j < Math.min(count, most); j++) {
      const sample = batch.from[entry] + j;
      if (shuffled) writeSeenSeating(game, seedOf(game, batch.seed, batch.seats[entry * width], sample), order);
      const row = (firstRow + j) * outputs;
      const seats: number[] = [];
      const values: number[] = [];
      for (const seat of order) {
        seats.push(batch.seats[entry * width + seat]);
        values.push(samples[row + seat]);
      }
      // A design seat repeats the value of the seat after it, which the shuffle may have changed.
      if (game.designSeat) values[0] = values[1];
      for (let k = width; k < outputs; k++) values.push(samples[row + k]);
      yield { seats, sample, values };
    }
    firstRow += count;
  }
}

/** The same for all the seatings of one profile. */
export function profileKey({ players }: GameShape, seats: number[]): string {
  if (seats.length === players.length) return seats.join();
  let first = 0;
  return players
    .map(({ count }) => {
      first += count;
      return seats.slice(first - count, first).sort((a, b) => a - b);
    })
    .join();
}

/** The seats of each entry of a batch. */
export function profilesOf({ seats, counts }: Batch): number[][] {
  const width = seats.length / counts.length;
  return Array.from(counts, (_, entry) => [...seats.subarray(entry * width, (entry + 1) * width)]);
}
