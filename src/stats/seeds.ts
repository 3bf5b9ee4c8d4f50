import { deriveKey } from '../game/hash.ts';

/**
 * Where a job's randomness comes from. Every query has a sample number, and its seed is a hash of that number and the
 * job's seed. The hash is a bijection, so distinct sample numbers never share a seed, and the same number has the same
 * seed at every profile.
 */

/** Sample numbers and seeds both lie in [0, SEED_SPACE). */
export const SEED_SPACE = 2 ** 31;

/** The sample numbers `first` to `first + size - 1`. */
export interface SampleRange {
  first: number;
  size: number;
}

/**
 * The one map of sample numbers. Each use has a range of its own, and samples/seed-allocator.ts hands out those that
 * enter bounds. Jobs of format 2 used the numbers that lie in none.
 */
export const SAMPLE_RANGES = {
  /** The consecutive samples of a table's profiles. */
  table: { first: 0, size: 2 ** 30 },
  draws: { first: 2 ** 30 + 2 ** 24, size: 2 ** 28 - 2 ** 24 },
  /** Queries that only check the simulator, and enter no bound. */
  checks: { first: 3 * 2 ** 29 - 2 ** 20, size: 2 ** 20 },
} as const satisfies Record<string, SampleRange>;

export function isIn({ first, size }: SampleRange, sample: number): boolean {
  return sample >= first && sample < first + size;
}

const LOW_31_BITS = 0x7fffffff;

/**
 * Writes the seeds of samples `from` to `from + count - 1`.
 *
 * Each of the four rounds adds a key, multiplies by an odd number and folds the high bits into the low ones, all of
 * which are bijections of 31 bits. Simulators often pass the seed to a linear congruential generator, which undoes a
 * multiplication: with two rounds some multipliers gave biased coins, and with three a few still did.
 */
export function writeSeeds(jobSeed: number, from: number, count: number, out: Int32Array): void {
  const [key1, key2, key3, key4] = [1, 2, 3, 4].map((round) => deriveKey(jobSeed, round));
  for (let i = 0, sample = from | 0; i < count; i++, sample = (sample + 1) | 0) {
    let x = Math.imul(sample ^ key1, 0x7feb352d) & LOW_31_BITS;
    x = Math.imul((x ^ (x >>> 15)) + key2, 0x846ca68b) & LOW_31_BITS;
    x = Math.imul((x ^ (x >>> 16)) + key3, 0x21f0aaad) & LOW_31_BITS;
    x = Math.imul((x ^ (x >>> 15)) + key4, 0x735a2d97) & LOW_31_BITS;
    out[i] = x ^ (x >>> 15);
  }
}
