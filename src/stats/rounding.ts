import type { Range } from '../game/game.ts';
import type { Summary } from './summary.ts';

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

/** The tolerance of a simulator whose values are in these summaries, and of the differences of those values. */
export function roundingAmong(summaries: Summary[], range?: Readonly<Range>): number {
  const size = summaries.reduce((most, { n, min, max }) => (n > 0 ? Math.max(most, max, -min) : most), 0);
  return roundingTolerance(size, range);
}
