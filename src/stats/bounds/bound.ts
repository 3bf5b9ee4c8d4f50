import type { Range } from '../../game/game.ts';
import { nthShare } from '../ledger.ts';
import type { Summary } from '../summary.ts';

/** Looks at one cell's samples again and again, and fails with chance at most δ over all its looks. */
export interface Watcher {
  /** The least count, from `n` on, at which it can look. */
  nextLook(n: number): number;
  /** The interval now, at a count that `nextLook` gave. `known` is the interval so far, which it may return. */
  look(summary: Summary, known: Range): Range;
}

/** A value of the job's `bound` field: a way from a summary of samples in `range` to an interval for their mean. */
export interface Bound {
  /** True when the interval holds only in the limit of many samples. Such a bound needs no range. */
  asymptotic: boolean;
  /** True if it is never wider than Hoeffding's, and the goal `utilities` should follow the paper's schedule with it. */
  scheduled?: boolean;
  /** True if it is the betting bound, which pilots, direct tests and one-sided bounds build on. */
  bets?: boolean;
  /** The count at which its radius is `epsilon` in a range of width `c`, if the samples have no part in that. */
  samplesFor?(c: number, epsilon: number, delta: number): number;
  /**
   * Fails with chance at most `delta`, for a count `planned` before the samples. The summary holds that many, or more
   * if an earlier job drew more. The interval may reach outside the range.
   */
  fixed(summary: Summary, range: Range, delta: number, planned: number): Range;
  /** A watcher for a job that wants intervals about `scale` wide, as far as it can tell beforehand. */
  watch(range: Range, delta: number, scale: number): Watcher;
}

export function around(mean: number, radius: number): Range {
  return [mean - radius, mean + radius];
}

/** A smaller ratio overshoots the needed count by less, and divides δ among more looks. */
const RATIO = 1.2;

/** Fewer samples seldom say more than the range does. */
const FIRST_LOOK = 32;

/** Watches with a bound that holds only at fixed counts: the k-th of a geometric schedule gets δ / (k (k + 1)). */
export function watchOnSchedule(fixed: Bound['fixed'], range: Range, delta: number, first = FIRST_LOOK): Watcher {
  const counts = [first];
  const position = (n: number): number => {
    while (counts[counts.length - 1] < n) counts.push(Math.ceil(counts[counts.length - 1] * RATIO));
    return counts.findIndex((count) => count >= n);
  };
  return {
    nextLook: (n) => counts[position(n)],
    look(summary) {
      const k = position(summary.n) + 1;
      return fixed(summary, range, nthShare(delta, k), summary.n);
    },
  };
}
