import { type Range, UNBOUNDED } from '../../game/game.ts';
import { bounds } from '../../stats/bounds/index.ts';
import type { Summary } from '../../stats/summary.ts';

export type ObservedBound = 'betting' | 'normal';

/** Tuning: stakes cover intervals down to this share of the range, which takes millions of samples of one profile. */
const NARROWEST = 1 / 400;

/** The summaries whose intervals are remembered. Pairings of a few wins and losses have the same ones again and again. */
const MOST_REMEMBERED = 20_000;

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
  const known = new Map<string, Range>();
  return (summary) => {
    const { n, mean, m2, min, max } = summary;
    const key = `${n} ${mean} ${m2} ${min} ${max}`;
    const interval = known.get(key) ?? watcher.look(summary, range);
    if (known.size < MOST_REMEMBERED) known.set(key, interval);
    return interval;
  };
}
