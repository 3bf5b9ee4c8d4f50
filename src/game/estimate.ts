import { listNames, Problem } from '../problem.ts';
import type { Range } from './game.ts';
import type { ListedPlay } from './play.ts';
import type { ProfileSpace } from './space.ts';

/** A number with its bounds. NaN (unsampled) and ±Infinity (unbounded) leave the API as null. */
export interface Interval {
  estimate: number;
  lower: number;
  upper: number;
}

/** An interval as JSON keeps it, which writes null for NaN and ±Infinity. */
export type SavedInterval = Record<keyof Interval, number | null>;

export function restoreInterval({ estimate, lower, upper }: SavedInterval): Interval {
  return { estimate: estimate ?? NaN, lower: lower ?? -Infinity, upper: upper ?? Infinity };
}

export interface MeasuredScores<Bounds> {
  player: number;
  /** Per strategy. JSON writes null for an end of `likely` that is unbounded. */
  intervals: (Bounds & { likely?: (number | null)[] })[];
  /** What the ranking that measured them has proved, as a sentence. */
  proof?: string;
}

/** One play near an equilibrium, with welfare and each metric there. */
export interface FoundPlay {
  play: ListedPlay;
  regret: Interval;
  items: { name: string; value: Interval }[];
}

/** A weighted sum of distinct cells. No coefficient is 0, so an unbounded cell never meets one. */
export interface LinearForm {
  cells: number[];
  coefficients: number[];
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
  /** The total of all seats' utilities in every run, if the game declares one. */
  constantSum?: number;
  /** Bounds a weighted sum directly, where the samples say more of it than its cells' intervals do. */
  boundSum?(form: LinearForm): Range;
  /** The scores of one player's strategies, where they were measured directly, against opponents drawn at random. */
  scores?: MeasuredScores<Interval>;
  /** The play at which a job for the best design has judged this design. */
  found?: FoundPlay;
  /** Bounds on differences that may be far tighter than the cells' own. Read them through `analysis/differences.ts`. */
  pairs?: PairedBounds;
}

/**
 * What samples with the same seeds say of the cell `a` less the cell `b`: two utilities, or two cells of one metric.
 * These bounds hold together with the cells' own, under the same δ. The upper bound on a − b is −lower(b, a).
 */
export interface PairedBounds {
  /** -Infinity if they share no samples. */
  lower(a: number, b: number): number;
  /** NaN if they share no samples. */
  mean(a: number, b: number): number;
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

/** A question needs profiles that have no samples. Whoever knows where the samples came from adds how to get more. */
export class MissingSamples extends Problem {}

/** Refuses to go on unless every one of `profiles` (by default all) has been sampled. */
export function requireSampled(game: Estimate, profiles?: Iterable<number>): void {
  const { space, estimate } = game;
  const missing = new Set<number>();
  if (profiles) {
    for (const profile of profiles) {
      for (let i = space.firstIndex[profile]; i < space.firstIndex[profile + 1]; i++) {
        if (Number.isNaN(estimate[i])) missing.add(profile);
      }
    }
  } else {
    for (let i = 0; i < space.indices; i++) {
      if (Number.isNaN(estimate[i])) missing.add(space.profileOf(i));
    }
  }
  if (missing.size === 0) return;
  const some = listNames([...missing].slice(0, 5).map((profile) => space.names(profile)));
  const count = missing.size === 1 ? 'a profile that has' : `${missing.size} profiles that have`;
  throw new MissingSamples('conflict', `This needs ${count} no samples, such as ${some}.`);
}
