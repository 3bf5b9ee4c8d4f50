import type { Estimate, Interval, LinearForm } from '../game/estimate.ts';

export type { LinearForm };

export function evaluate({ cells, coefficients }: LinearForm, values: Float64Array): number {
  return cells.reduce((sum, cell, k) => sum + coefficients[k] * values[cell], 0);
}

export function exactly(value: number): Interval {
  return { estimate: value, lower: value, upper: value };
}

/** Adds `weight` times a cell to `sum`. The weight must be positive. */
export function addCell(sum: Interval, game: Estimate, cell: number, weight: number): void {
  sum.estimate += weight * game.estimate[cell];
  sum.lower += weight * game.lower[cell];
  sum.upper += weight * game.upper[cell];
}

/** Adds `weight` times `term` to `sum`. The weight must be positive. */
export function add(sum: Interval, term: Interval, weight = 1): void {
  sum.estimate += weight * term.estimate;
  sum.lower += weight * term.lower;
  sum.upper += weight * term.upper;
}

export function difference(a: Interval, b: Interval): Interval {
  return { estimate: a.estimate - b.estimate, lower: a.lower - b.upper, upper: a.upper - b.lower };
}

/** Narrows an interval to other bounds on the same number, and moves its estimate into them. */
export function narrowed(interval: Interval, [low, high]: [number, number]): Interval {
  const [lower, upper] = [Math.max(interval.lower, low), Math.min(interval.upper, high)];
  // Bounds that contradict each other have used up δ, and neither is to be preferred.
  if (lower > upper) return interval;
  return { estimate: Math.min(upper, Math.max(lower, interval.estimate)), lower, upper };
}

/** A weighted sum with the best bounds that the game has for it. */
export function boundForm(game: Estimate, form: LinearForm): Interval {
  const sum = exactly(0);
  form.cells.forEach((cell, k) => {
    const weight = form.coefficients[k];
    sum.estimate += weight * game.estimate[cell];
    sum.lower += weight * (weight > 0 ? game.lower : game.upper)[cell];
    sum.upper += weight * (weight > 0 ? game.upper : game.lower)[cell];
  });
  return game.boundSum ? narrowed(sum, game.boundSum(form)) : sum;
}

/** Bounds the greatest of several numbers. Its estimate is NaN if one of theirs is. */
export function greatest(intervals: Iterable<Interval>): Interval {
  const most = exactly(-Infinity);
  for (const { estimate, lower, upper } of intervals) {
    most.estimate = Math.max(most.estimate, estimate);
    most.lower = Math.max(most.lower, lower);
    most.upper = Math.max(most.upper, upper);
  }
  return most;
}
