import { type Range, UNBOUNDED } from '../../game/game.ts';
import { bounds } from '../../stats/bounds/index.ts';
import type { Summary } from '../../stats/summary.ts';

export type ObservedBound = 'betting' | 'normal';

/** Tuning: stakes cover intervals down to this share of the range, which takes millions of samples of one profile. */
const NARROWEST = 1 / 400;

/**
 * Bounds the mean of samples in `range`, and fails with chance `delta`. The stakes depend on nothing in the data, not
 * even on its amount, so `delta` covers every count at once: a log that was stopped on its results, and later rows.
 */
export function intervalMaker(
  range: Range | undefined,
  bound: ObservedBound,
  delta: number,
): (summary: Summary) => Range {
  if (bound === 'normal') return (summary) => bounds.normal.fixed(summary, range ?? UNBOUNDED, delta, summary.n);
  if (!range) return () => UNBOUNDED;
  const watcher = bounds.betting.watch(range, delta, (range[1] - range[0]) * NARROWEST);
  return (summary) => watcher.look(summary, range);
}
