import type { Range } from '../game/game.ts';

/** A long sum in single precision, taken in another order, stays within about this share of its terms' size. */
const ROUNDING = 1e-5;

/**
 * The difference below which two values of a simulator are the same but for rounding. `size` is the greatest absolute
 * value that it has been seen to give, since a value near zero may be what is left of larger terms. The tolerance is
 * never more than the same share of the range.
 */
export function roundingTolerance(size: number, range?: Readonly<Range>): number {
  const width = range ? range[1] - range[0] : Infinity;
  return ROUNDING * Math.min(size, width) + 8 * Number.EPSILON * size;
}
