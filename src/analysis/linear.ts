import type { Estimate, Interval } from '../game/estimate.ts';

/** A weighted sum of distinct cells. No coefficient is 0, so an unbounded cell never meets one. */
export interface LinearForm {
  cells: number[];
  coefficients: number[];
}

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
