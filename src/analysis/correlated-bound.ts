import type { Model } from 'highs';
import type { Estimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { greatestDifference, leastDifference } from './differences.ts';
import { loadHighs } from './highs.ts';
import { forEachIncentive, type Incentive as Swap } from './incentives.ts';
import { extent } from './nash/vectors.ts';

/**
 * Bounds a value over every correlated equilibrium, and so every Nash equilibrium, of a game known only by intervals.
 *
 * A correlated equilibrium σ has Σₚ σ(p) gₖ(p) ≤ 0 for each swap k of one advised strategy for another, where gₖ(p) is
 * what that swap gains at profile p. The same holds with a lower bound on each gain. So for any prices yₖ ≥ 0,
 *
 *     Σₚ σ(p) value(p)  ≤  maxₚ [ value(p) − Σₖ yₖ gₖ(p) ].
 *
 * A linear program finds the best prices. The bound is then worked out from them, so it does not rest on the solver's
 * precision. A swap that the program lacks has the price 0, so it holds only those that an earlier solution broke.
 */

/** A game whose swaps have more terms than this gets no program. */
export const MOST_INCENTIVE_TERMS = 2_000_000;

const MOST_SECONDS = 20;

/** A round adds so many of the swaps from each advised strategy, if they gain this share of their terms' size. */
const ADDED_AT_ONCE = 4;
const BROKEN = 1e-9;

/** One term of a swap's constraint: at `profile`, some seats would earn the index `there` in place of `here`. */
export interface Incentive {
  profile: number;
  there: number;
  here: number;
  seats: number;
  /** What one of those seats gains, or a lower bound on it. */
  gain: number;
}

export interface CorrelatedBound {
  /** No correlated equilibrium has a greater expected value. */
  most: number;
  /** Per profile: its value less its priced gains. The greatest is `most`. */
  priced: Float64Array;
  /** The swaps that the bound rests on. */
  binding: { price: number; terms: Incentive[] }[];
}

export function countIncentiveTerms(space: ProfileSpace): number {
  return space.lineups.reduce(
    (sum, { size, strategy, strategies }) => sum + (space.profiles / size) * strategy.length * (strategies - 1),
    0,
  );
}

/** What each deviation of a game gains, or a lower bound on that. */
export interface Gains {
  space: ProfileSpace;
  of(there: number, here: number): number;
}

/** The most favourable gains within the bounds. */
export function provedIncentives(game: Estimate): Gains {
  return { space: game.space, of: (there, here) => leastDifference(game, there, here) };
}

/** The gains of the estimated game. One is read from paired samples where there are any. */
export function estimatedIncentives(game: Estimate): Gains {
  function of(there: number, here: number): number {
    const paired = game.pairs?.mean(there, here) ?? NaN;
    const gain = Number.isNaN(paired) ? game.estimate[there] - game.estimate[here] : paired;
    return Math.min(greatestDifference(game, there, here), Math.max(leastDifference(game, there, here), gain));
  }
  return { space: game.space, of };
}

/** For each advised strategy, the swaps that gain most under a distribution, of those that are not yet `known`. */
function brokenSwaps({ space, of }: Gains, probabilities: Float64Array, known: Set<string>): Swap[] {
  const byAdvice = new Map<string, (Swap & { gain: number; size: number })[]>();
  for (const [profile, probability] of probabilities.entries()) {
    for (const { index, player, strategy: from, seats } of probability > 0 ? space.slots(profile) : []) {
      const advice = `${player} ${from}`;
      const swaps =
        byAdvice.get(advice) ??
        space.players[player].strategies.map((_, to) => ({ player, from, to, gain: 0, size: 0 }));
      byAdvice.set(advice, swaps);
      for (const swap of swaps.filter(({ to }) => to !== from)) {
        const there = space.index(space.deviate(profile, player, from, swap.to), player, swap.to);
        const term = probability * seats * of(there, index);
        swap.gain += term;
        swap.size += Math.abs(term);
      }
    }
  }
  return [...byAdvice].flatMap(([advice, swaps]) => {
    const broken = swaps.filter(({ to, gain, size }) => gain > BROKEN * size && !known.has(`${advice} ${to}`));
    const worst = broken.sort((a, b) => b.gain - a.gain).slice(0, ADDED_AT_ONCE);
    for (const { to } of worst) known.add(`${advice} ${to}`);
    return worst;
  });
}

function termsOf({ space, of }: Gains, swap: Swap): Incentive[] {
  const terms: Incentive[] = [];
  forEachIncentive(space, swap, (profile, there, here, seats) => {
    terms.push({ profile, there, here, seats, gain: of(there, here) });
  });
  return terms;
}

const unitOf = (terms: Incentive[]): number => terms.reduce((most, { gain }) => Math.max(most, Math.abs(gain)), 0);

/** Adds the constraints that these swaps gain nothing, each scaled to its greatest term. */
function addSwaps(model: Model, numCols: number, swaps: Incentive[][]): void {
  const starts = new Int32Array(swaps.length + 1);
  for (const [k, terms] of swaps.entries()) starts[k + 1] = starts[k] + terms.length;
  const units = swaps.map(unitOf);
  const indices = Int32Array.from(swaps.flat(), ({ profile }) => profile);
  const values = Float64Array.from(
    swaps.flatMap((terms, k) => terms.map(({ seats, gain }) => (seats * gain) / units[k])),
  );
  model.addRows({
    lower: new Float64Array(swaps.length).fill(-Infinity),
    upper: new Float64Array(swaps.length),
    matrix: { format: 'csr', numRows: swaps.length, numCols, starts, indices, values },
  });
}

/** The swaps with their dual values, in the last program for the greatest value that had an optimum. */
async function bestPrices(gains: Gains, values: Float64Array): Promise<CorrelatedBound['binding']> {
  const [least, top] = extent(values);
  const spread = top - least;
  if (!(spread > 0 && spread < Infinity) || countIncentiveTerms(gains.space) > MOST_INCENTIVE_TERMS) return [];
  const known = new Set<string>();
  const atTop = new Float64Array(values.length).with(values.indexOf(top), 1);
  let broken = brokenSwaps(gains, atTop, known);
  if (broken.length === 0) return [];
  const highs = await loadHighs();
  const model = highs.createModel();
  const held: Incentive[][] = [];
  let prices: number[] = [];
  try {
    const numCols = values.length;
    model.options.set({ output_flag: false, presolve: 'off', time_limit: MOST_SECONDS });
    model.passModel({
      numCols,
      numRows: 1,
      colCost: values.map((value) => (top - value) / spread),
      colLower: new Float64Array(numCols),
      colUpper: new Float64Array(numCols).fill(Infinity),
      rowLower: [1],
      rowUpper: [1],
      matrix: {
        format: 'csr',
        numRows: 1,
        numCols,
        starts: [0, numCols],
        indices: [...values.keys()],
        values: values.map(() => 1),
      },
    });
    while (broken.length > 0) {
      // A swap that may lose without limit constrains nothing.
      const added = broken.map((swap) => termsOf(gains, swap)).filter((terms) => unitOf(terms) < Infinity);
      if (added.length > 0) addSwaps(model, numCols, added);
      held.push(...added);
      if (model.run().modelStatus !== highs.constants.modelStatus.optimal) break;
      const { colValue, rowDual } = model.getSolution();
      prices = held.map((terms, k) => (rowDual[1 + k] < 0 ? (-rowDual[1 + k] * spread) / unitOf(terms) : 0));
      broken = brokenSwaps(gains, colValue, known);
    }
  } finally {
    model.dispose();
  }
  return prices.map((price, k) => ({ price, terms: held[k] })).filter(({ price }) => price > 0);
}

/** The greatest expectation of `values`, one per profile, at a correlated equilibrium of a game with these gains. */
export async function boundOverCorrelated(gains: Gains, values: Float64Array): Promise<CorrelatedBound> {
  const binding = await bestPrices(gains, values);
  const priced = values.slice();
  for (const { price, terms } of binding) {
    for (const { profile, seats, gain } of terms) priced[profile] -= price * seats * gain;
  }
  return { most: priced.reduce((a, b) => Math.max(a, b)), priced, binding };
}
