import jStat from 'jstat';
import type { Interval } from '../game/estimate.ts';
import { type Range, UNBOUNDED } from '../game/game.ts';
import { type Summary, variance } from './summary.ts';

/**
 * The `likely` interval of one number: the plain asymptotic one at level δ, as a bootstrap would give it. It takes no
 * share of δ, since it is no part of the guarantee, and it must never decide when a job stops.
 */

export interface LikelyInterval extends Interval {
  likely: Range;
}

/** The number of standard errors that a normal error exceeds with chance `tail`. */
export function standardErrors(tail: number): number {
  return -jStat.normal.inv(tail, 0, 1);
}

/** The two-sided interval around an estimate with this standard error. It is unbounded if either is unknown (NaN). */
export function likelyAround(estimate: number, standardError: number, delta: number): Range {
  const radius = standardError === 0 ? 0 : standardErrors(delta / 2) * standardError;
  return Number.isNaN(estimate + radius) ? UNBOUNDED : [estimate - radius, estimate + radius];
}

/** The standard error of a mean of independent samples; NaN below two. */
export function standardErrorOf(summary: Summary): number {
  return Math.sqrt(variance(summary) / summary.n);
}

export function likelyMean(summary: Summary, delta: number): Range {
  return likelyAround(summary.mean, standardErrorOf(summary), delta);
}

/** The fields of a reply whose keys are the user's own names. */
const BY_NAME = ['mix', 'play', 'distribution'];

/** Gives `likely` to each interval in a reply that has none. No standard error is known of those, so it repeats the bounds. */
export function everyLikely<Reply>(reply: Reply): Reply {
  if (Array.isArray(reply)) return reply.map(everyLikely) as Reply;
  if (typeof reply !== 'object' || reply === null) return reply;
  const entries = Object.entries(reply).map(([key, inner]) => [
    key,
    BY_NAME.includes(key) ? inner : everyLikely(inner),
  ]);
  const fields = Object.fromEntries(entries);
  const isInterval = ['estimate', 'lower', 'upper'].every(
    (key) => typeof fields[key] === 'number' || fields[key] === null,
  );
  return isInterval ? { ...fields, likely: fields.likely ?? [fields.lower, fields.upper] } : fields;
}

/** An interval with `likely`, which is cut to the guaranteed bounds. */
export function withLikely({ estimate, lower, upper }: Interval, [low, high]: Range): LikelyInterval {
  const cut = (value: number): number => Math.min(upper, Math.max(lower, value));
  return { estimate, lower, upper, likely: [cut(low), cut(high)] };
}
