import type { Range } from '../../game/game.ts';
import { deriveKey } from '../../game/hash.ts';
import type { Batch } from '../../sampler/sampler.ts';
import { addSummary, FIELDS } from '../../stats/summary.ts';
import { CHUNK, fitsRange, seedSource } from '../collector.ts';

/**
 * A profile at which each seat tosses a fair coin for every seed, and gets its mean plus its spread for heads, or minus
 * it for tails. Seats toss in twos, with the two top bits of one hash. An odd seat out takes the second bit.
 */
export interface Coins {
  /** Stands for the profile in the hash. */
  key: number;
  means: number[];
  spreads: number[];
}

/** The middle of `mix32`, which is enough for the top bits of a seed that is itself a hash. */
function topBits(x: number): number {
  const h = Math.imul(x, 0x7feb352d);
  return Math.imul(h ^ (h >>> 15), 0x846ca68b);
}

/** The low and the high outcome of each of two seats. */
const OUTCOMES = new Float64Array(4);

/** Writes the seats' utilities for each seed, laid out as for `Draw`. */
export function drawCoins({ key, means, spreads }: Coins, seeds: Int32Array, count: number, out: Float64Array): void {
  for (let seat = 0; seat < means.length; seat += 2) {
    const next = Math.min(seat + 1, means.length - 1);
    OUTCOMES[0] = means[seat] - spreads[seat];
    OUTCOMES[1] = means[seat] + spreads[seat];
    OUTCOMES[2] = means[next] - spreads[next];
    OUTCOMES[3] = means[next] + spreads[next];
    writeOutcomes(seeds, count, deriveKey(key, seat), out, seat * count, next * count);
  }
}

function writeOutcomes(
  seeds: Int32Array,
  count: number,
  key: number,
  out: Float64Array,
  first: number,
  second: number,
): void {
  // Two seeds a turn is a fifth faster. An odd one out is written twice.
  for (let j = 0; j < count; j += 2) {
    const k = Math.min(j + 1, count - 1);
    const these = topBits(seeds[j] ^ key);
    const those = topBits(seeds[k] ^ key);
    out[first + j] = OUTCOMES[these >>> 31];
    out[first + k] = OUTCOMES[those >>> 31];
    out[second + j] = OUTCOMES[2 + ((these >>> 30) & 1)];
    out[second + k] = OUTCOMES[2 + ((those >>> 30) & 1)];
  }
}

/** Tosses the same coins as `drawCoins`, and adds each seat's heads to `heads`. */
function countHeads(key: number, seeds: Int32Array, count: number, heads: Int32Array): void {
  for (let seat = 0; seat < heads.length; seat += 2) {
    const pairKey = deriveKey(key, seat);
    let first = 0;
    let second = 0;
    for (let j = 0; j < count; j++) {
      const bits = topBits(seeds[j] ^ pairKey);
      first = (first + (bits >>> 31)) | 0;
      second = (second + ((bits >>> 30) & 1)) | 0;
    }
    if (seat + 1 < heads.length) heads[seat] += first;
    heads[Math.min(seat + 1, heads.length - 1)] += second;
  }
}

/** As in a `Collector`, an outcome that is outside the range only by rounding is put on the edge. */
function inRange(outcome: number, range: Range): number {
  if (outcome >= range[0] && outcome <= range[1]) return outcome;
  if (!fitsRange(outcome, range)) throw new Error(`A builtin's utility ${outcome} is outside its range.`);
  return outcome < range[0] ? range[0] : range[1];
}

/** Summarises a batch of a game with `width` seats, none interchangeable. A count of heads tells all of a summary. */
export function summariseCoins(
  batch: Batch,
  width: number,
  range: Range,
  coinsAt: (seats: Int32Array) => Coins,
): Float64Array {
  const summaries = new Float64Array(batch.counts.length * width * FIELDS);
  const seedsOf = seedSource(batch);
  const heads = new Int32Array(width);
  for (let entry = 0; entry < batch.counts.length; entry++) {
    const { key, means, spreads } = coinsAt(batch.seats.subarray(entry * width, (entry + 1) * width));
    const n = batch.counts[entry];
    heads.fill(0);
    for (let done = 0; done < n; done += CHUNK) {
      const count = Math.min(CHUNK, n - done);
      countHeads(key, seedsOf(batch.from[entry] + done, count), count, heads);
    }
    for (let seat = 0; seat < width; seat++) {
      const share = heads[seat] / n;
      const min = inRange(share < 1 ? means[seat] - spreads[seat] : means[seat] + spreads[seat], range);
      const max = inRange(share > 0 ? means[seat] + spreads[seat] : means[seat] - spreads[seat], range);
      const m2 = n * share * (1 - share) * (max - min) ** 2;
      addSummary(summaries, (entry * width + seat) * FIELDS, 0, n, min + share * (max - min), m2, min, max);
    }
  }
  return summaries;
}
