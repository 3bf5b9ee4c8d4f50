import { type Estimate, type FoundPlay, type Interval, requireSampled } from '../game/estimate.ts';
import type { Metric } from '../game/game.ts';
import { nameMix } from '../game/mix.ts';
import { playOf } from '../game/play.ts';
import { Problem } from '../problem.ts';
import {
  boundOverCorrelated,
  countIncentiveTerms,
  estimatedIncentives,
  type Gains,
  provedIncentives,
} from './correlated-bound.ts';
import { findNash } from './nash/index.ts';
import { type PureEquilibrium, possibleEquilibria, pureEquilibria } from './pure.ts';
import { mixRegret } from './regret.ts';
import { playMix } from './support.ts';
import { type ProfileValues, welfareOf, welfareValues } from './welfare.ts';

/** Welfare and metrics at equilibrium: bounds that hold at every equilibrium, and not only at one that was found. */

/** The name of the seats' mean utility, among the names of metrics. A metric of that name takes its place. */
const WELFARE = 'welfare';

/** The solver may ask this often whether to stop looking for one equilibrium, which takes about ten seconds. */
const MOST_LOOKS = 10_000;

export function outcomeNames(metrics: readonly Metric[]): string[] {
  return [...new Set([WELFARE, ...metrics.map(({ name }) => name)])];
}

/** Each profile's value of one of `outcomeNames`. */
export function outcomeValues(game: Estimate, name: string): ProfileValues {
  const { space } = game;
  const metric = space.metrics.findIndex((other) => other.name === name);
  if (metric < 0 && game.constantSum !== undefined) {
    const exact = new Float64Array(space.profiles).fill(game.constantSum / space.seats);
    return { estimate: exact, lower: exact, upper: exact };
  }
  if (metric < 0) return welfareValues(game, welfareOf(space.players), 'max');
  const [estimate, lower, upper] = [game.estimate, game.lower, game.upper].map((cells) =>
    Float64Array.from({ length: space.profiles }, (_, profile) => cells[space.metricCell(profile, metric)]),
  );
  return { estimate, lower, upper };
}

export function negatedValues({ estimate, lower, upper }: ProfileValues): ProfileValues {
  const negated = (values: Float64Array): Float64Array => values.map((value) => -value);
  return { estimate: negated(estimate), lower: negated(upper), upper: negated(lower) };
}

function within(estimate: number, lower: number, upper: number): Interval {
  return { estimate: Math.min(upper, Math.max(lower, estimate)), lower, upper };
}

/**
 * Bounds a value at all of `possible`, the profiles that may be equilibria, of which there is at least one. The
 * estimate is the midpoint of the values at those with the least estimated regret.
 */
export function overPure(values: ProfileValues, possible: PureEquilibrium[]): Interval {
  const leastRegret = possible.reduce(
    (least, { regret }) => (Number.isNaN(regret.estimate) ? least : Math.min(least, regret.estimate)),
    Infinity,
  );
  const likeliest = possible.filter(({ regret }) => regret.estimate === leastRegret);
  const least = (list: PureEquilibrium[], of: Float64Array): number =>
    list.reduce((low, { profile }) => Math.min(low, of[profile]), Infinity);
  const most = (list: PureEquilibrium[], of: Float64Array): number =>
    list.reduce((high, { profile }) => Math.max(high, of[profile]), -Infinity);
  const middle = (least(likeliest, values.estimate) + most(likeliest, values.estimate)) / 2;
  return within(middle, least(possible, values.lower), most(possible, values.upper));
}

/** The least and the greatest expectation of a value at the correlated equilibria of a game with these gains. */
export async function correlatedRange(gains: Gains, values: ProfileValues): Promise<[number, number]> {
  const [below, above] = [negatedValues(values), values].map(({ upper }) => boundOverCorrelated(gains, upper));
  const [lower, upper] = [0 - (await below).most, (await above).most];
  // Where there is one equilibrium and the game is known, rounding may swap the two.
  return [Math.min(lower, upper), Math.max(lower, upper)];
}

/** Bounds each value at every correlated equilibrium. An estimate is the midpoint of its range in the estimated game. */
async function overCorrelated(game: Estimate, outcomes: ProfileValues[]): Promise<Interval[]> {
  const swaps = provedIncentives(game);
  const estimatedSwaps = game.estimate.includes(NaN) ? undefined : estimatedIncentives(game);
  const intervals: Interval[] = [];
  for (const values of outcomes) {
    const { estimate } = values;
    const estimated = { estimate, lower: estimate, upper: estimate };
    const [low, high] = estimatedSwaps ? await correlatedRange(estimatedSwaps, estimated) : [NaN, NaN];
    intervals.push(within((low + high) / 2, ...(await correlatedRange(swaps, values))));
  }
  return intervals;
}

export interface Outcomes extends Partial<FoundPlay> {
  /** The concept whose equilibria the bounds cover. */
  concept: 'found' | 'pure' | 'correlated';
  /** Whether there certainly is an equilibrium of that concept. */
  exists: boolean;
  items: { name: string; value: Interval }[];
}

/** Welfare and each metric at one equilibrium of the estimates, in which the seats of a player play alike. */
function findPlay(game: Estimate): FoundPlay {
  requireSampled(game);
  const { space } = game;
  let looks = 0;
  const [mix] = findNash(space, game.estimate, { limit: 1, expired: () => ++looks > MOST_LOOKS }).mixes;
  if (!mix) {
    throw new Problem(
      'impossible',
      'concept: no equilibrium of the estimates was found in time. Ask for "correlated".',
    );
  }
  const { profiles, probabilities } = playMix(space, mix);
  const items = outcomeNames(space.metrics).map((name) => {
    const values = outcomeValues(game, name);
    const mean = (of: Float64Array): number => probabilities.reduce((sum, p, at) => sum + p * of[profiles[at]], 0);
    return { name, value: within(mean(values.estimate), mean(values.lower), mean(values.upper)) };
  });
  return { play: playOf(space.players, nameMix(space.players, mix)), regret: mixRegret(game, mix).regret, items };
}

/** Welfare and each metric at the equilibria of a concept. With no pure one, the correlated ones stand in. */
export async function outcomesOf(game: Estimate, concept: Outcomes['concept']): Promise<Outcomes> {
  if (concept === 'found') return { concept, exists: true, ...(game.found ?? findPlay(game)) };
  const names = outcomeNames(game.space.metrics);
  const values = names.map((name) => outcomeValues(game, name));
  const possible = concept === 'pure' ? pureEquilibria(game) : [];
  const isPure = possible.length > 0;
  const intervals = isPure ? values.map((one) => overPure(one, possible)) : await overCorrelated(game, values);
  return {
    concept: isPure ? 'pure' : 'correlated',
    exists: !isPure || possible.some(({ regret }) => regret.upper <= 0),
    items: names.map((name, k) => ({ name, value: intervals[k] })),
  };
}

/** Linear programs with at most this many terms take well under a second. */
const QUICK_TERMS = 50_000;

/** The same as an aside to another reply, which it must not hold up. It gives nothing where it would. */
export async function quickOutcomes(game: Estimate, concept: Outcomes['concept']): Promise<Outcomes | undefined> {
  const isQuick = concept === 'found' || countIncentiveTerms(game.space) <= QUICK_TERMS;
  return isQuick || (concept === 'pure' && possibleEquilibria(game).length > 0) ? outcomesOf(game, concept) : undefined;
}
