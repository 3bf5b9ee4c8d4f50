import { listNames, Problem } from '../problem.ts';
import type { ProfileSpace } from './space.ts';

/** A number with its bounds. NaN (unsampled) and ±Infinity (unbounded) leave the API as null. */
export interface Interval {
  estimate: number;
  lower: number;
  upper: number;
}

/**
 * All that analysis knows of a game: an estimate and bounds per cell of `space`. An unsampled cell has the estimate
 * NaN and its range as bounds. In a known game the three are one array.
 */
export interface Estimate {
  space: ProfileSpace;
  estimate: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

export function knownEstimate(space: ProfileSpace, payoffs: Float64Array): Estimate {
  return { space, estimate: payoffs, lower: payoffs, upper: payoffs };
}

export function isKnown(game: Estimate): boolean {
  return game.lower === game.upper;
}

export function intervalAt(game: Estimate, cell: number): Interval {
  return { estimate: game.estimate[cell], lower: game.lower[cell], upper: game.upper[cell] };
}

/** What the API lists beside a profile: one utility per seat, and the metrics by name if the game has any. */
export function outcomeAt(
  game: Estimate,
  profile: number,
): { utilities: Interval[]; metrics?: Record<string, Interval> } {
  const utilities = game.space
    .slots(profile)
    .flatMap(({ index, seats }) => new Array<Interval>(seats).fill(intervalAt(game, index)));
  return { utilities, ...metricsAt(game, profile) };
}

export function metricsAt(game: Estimate, profile: number): { metrics?: Record<string, Interval> } {
  const { space } = game;
  if (space.metrics.length === 0) return {};
  const entries = space.metrics.map(({ name }, m) => [name, intervalAt(game, space.metricCell(profile, m))]);
  return { metrics: Object.fromEntries(entries) };
}

/** Refuses, with 409, to go on unless every one of `profiles` (by default all) has been sampled. */
export function requireSampled(game: Estimate, profiles?: Iterable<number>): void {
  const { space, estimate } = game;
  const missing = new Set<number>();
  if (profiles) {
    for (const profile of profiles) {
      const own = estimate.subarray(space.firstIndex[profile], space.firstIndex[profile + 1]);
      if (own.includes(NaN)) missing.add(profile);
    }
  } else {
    for (let i = 0; i < space.indices && missing.size <= 1000; i++) {
      if (Number.isNaN(estimate[i])) missing.add(space.profileOf(i));
    }
  }
  if (missing.size === 0) return;
  const some = listNames([...missing].slice(0, 5).map((profile) => space.names(profile)));
  throw new Problem(
    'conflict',
    `This query needs profiles that have no samples, such as ${some}. Wait for the job, continue it with the goal "utilities", or add observations.`,
  );
}
