import { type GameShape, type Range, UNBOUNDED } from '../game/game.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { broadPrior, pairedTest } from '../stats/differences.ts';
import { evenShare } from '../stats/ledger.ts';
import { type LikelyInterval, likelyMean, withLikely } from '../stats/likely.ts';
import type { Summary } from '../stats/summary.ts';

/** The outcomes of a play are each player's utility, and then each metric. */

/** For each metric that is asked for, how near its estimate both bounds must come. */
export type Tolerances = Record<string, number>;

export interface Outcomes {
  utilities: LikelyInterval[];
  metrics?: Record<string, LikelyInterval>;
}

export interface OutcomeTerms {
  /** The chance that any outcome's bound fails. */
  delta: number;
  /** The δ of each `likely` interval. */
  level: number;
  normal: boolean;
  tolerances: Tolerances;
}

/** An outcome without a tolerance is bet on as if it were wanted to this share of its range. */
const USUAL_PRECISION = 1 / 500;

/** Bounds a mean by the paired test, on its samples' differences from the middle of their range. */
export function boundMean(
  summary: Summary,
  [low, high]: Range,
  tolerance: number,
  terms: OutcomeTerms,
): LikelyInterval {
  const { delta, level, normal } = terms;
  const c = (high - low) / 2;
  const estimate = summary.n > 0 ? summary.mean : NaN;
  const bounded = (lower: number, upper: number): LikelyInterval =>
    withLikely({ estimate, lower: Math.max(low, lower), upper: Math.min(high, upper) }, likelyMean(summary, level));
  if (!normal && !(c > 0 && c < Infinity)) return bounded(low, high);
  const middle = normal ? 0 : low + c;
  const centred = { ...summary, mean: summary.mean - middle, min: summary.min - middle, max: summary.max - middle };
  const prior = broadPrior({ c, normal }, Math.min(tolerance, USUAL_PRECISION * 2 * c) / 2);
  const test = pairedTest({ c, normal }, evenShare(delta, 2), prior);
  return bounded(middle + test.lower(centred, 1, 0), middle - test.lower(centred, -1, 0));
}

function boundMetrics({ players, metrics }: GameShape, summaries: Summary[], terms: OutcomeTerms): LikelyInterval[] {
  const each = { ...terms, delta: evenShare(terms.delta, summaries.length) };
  const asked = new Map(Object.entries(terms.tolerances));
  return metrics.map(({ name, range = UNBOUNDED }, m) =>
    boundMean(summaries[players.length + m], range, asked.get(name) ?? Infinity, each),
  );
}

export function boundOutcomes(game: GameShape, summaries: Summary[], terms: OutcomeTerms): Outcomes {
  const each = { ...terms, delta: evenShare(terms.delta, summaries.length) };
  const utilities = game.players.map((_, p) => boundMean(summaries[p], game.range ?? UNBOUNDED, Infinity, each));
  if (game.metrics.length === 0) return { utilities };
  const named = boundMetrics(game, summaries, terms).map((bounds, m) => [game.metrics[m].name, bounds]);
  return { utilities, metrics: Object.fromEntries(named) };
}

/** The greatest distance from a metric's estimate to one of its bounds, as a multiple of its tolerance. */
export function metricsExcess(game: GameShape, summaries: Summary[], terms: OutcomeTerms): number {
  const asked = Object.entries(terms.tolerances);
  const bounded = asked.length > 0 ? boundMetrics(game, summaries, terms) : [];
  const excesses = asked.map(([name, tolerance]) => {
    const { estimate, lower, upper } = bounded[game.metrics.findIndex((metric) => metric.name === name)];
    return Number.isNaN(estimate) ? Infinity : Math.max(upper - estimate, estimate - lower) / tolerance;
  });
  return Math.max(0, ...excesses);
}

/** Draws that bring every asked metric within its tolerance, whatever the noise. Infinity if one has no range. */
export function mostOutcomeDraws({ players, metrics }: GameShape, tolerances: Tolerances, delta: number): number {
  // Betting never needs twice Hoeffding's count, even if its best stake has only a hundredth of the prior.
  const share = evenShare(delta, 100 * (players.length + metrics.length));
  const draws = Object.entries(tolerances).map(([name, tolerance]) => {
    const [low, high] = metrics.find((metric) => metric.name === name)?.range ?? UNBOUNDED;
    return 2 * hoeffdingSamples(high - low, tolerance, share);
  });
  return Math.max(0, ...draws);
}
