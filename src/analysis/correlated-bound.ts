import type { Highs } from 'highs';
import type { Estimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { greatestDifference, leastDifference } from './differences.ts';
import { loadHighs } from './highs.ts';
import { forEachIncentive } from './incentives.ts';

/**
 * Bounds a value over every correlated equilibrium, and so every Nash equilibrium, of a game known only by intervals.
 *
 * A correlated equilibrium σ has Σₚ σ(p) gₖ(p) ≤ 0 for each swap k of one advised strategy for another, where gₖ(p) is
 * what that swap gains at profile p. The same holds with a lower bound on each gain. So for any prices yₖ ≥ 0,
 *
 *     Σₚ σ(p) value(p)  ≤  maxₚ [ value(p) − Σₖ yₖ gₖ(p) ].
 *
 * A linear program finds the best prices. The bound is then worked out from them, so it does not rest on the solver's
 * precision, and prices of 0 stand in where the program is too large.
 */

/** The most terms in all the swaps' constraints together. */
export const MOST_INCENTIVE_TERMS = 2_000_000;

const MOST_SECONDS = 20;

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

/** The constraints that hold for the most favourable gains within the bounds. */
export function provedIncentives(game: Estimate): Incentive[][] {
  return incentivesOf(game.space, (there, here) => leastDifference(game, there, here));
}

/** The constraints of the estimated game. A gain is read from paired samples where there are any. */
export function estimatedIncentives(game: Estimate): Incentive[][] {
  return incentivesOf(game.space, (there, here) => {
    const paired = game.pairs?.mean(there, here) ?? NaN;
    const gain = Number.isNaN(paired) ? game.estimate[there] - game.estimate[here] : paired;
    return Math.min(greatestDifference(game, there, here), Math.max(leastDifference(game, there, here), gain));
  });
}

/** The terms of each swap's constraint. A swap that never gains, or may lose without limit, constrains nothing. */
function incentivesOf(space: ProfileSpace, gainOf: (there: number, here: number) => number): Incentive[][] {
  if (countIncentiveTerms(space) > MOST_INCENTIVE_TERMS) return [];
  const swaps: Incentive[][] = [];
  space.lineups.forEach(({ strategies }, player) => {
    for (let from = 0; from < strategies; from++) {
      for (let to = 0; to < strategies; to++) {
        const terms: Incentive[] = [];
        forEachIncentive(space, { player, from, to }, (profile, there, here, seats) => {
          terms.push({ profile, there, here, seats, gain: gainOf(there, here) });
        });
        const constrains = terms.some(({ gain }) => gain > 0);
        if (constrains && terms.every(({ gain }) => Number.isFinite(gain))) swaps.push(terms);
      }
    }
  });
  return swaps;
}

/** The dual values of the swaps in the program that maximises the value. They are 0 if it finds no optimum. */
function bestPrices(highs: Highs, swaps: Incentive[][], values: Float64Array): number[] {
  const top = values.reduce((a, b) => Math.max(a, b));
  const spread = top - values.reduce((a, b) => Math.min(a, b));
  if (!(spread > 0 && spread < Infinity)) return swaps.map(() => 0);
  const units = swaps.map((terms) => terms.reduce((most, { gain }) => Math.max(most, Math.abs(gain)), 0));
  const [numCols, numRows] = [values.length, 1 + swaps.length];
  const starts = [0, numCols];
  for (const terms of swaps) starts.push(starts[starts.length - 1] + terms.length);
  const model = highs.createModel();
  try {
    model.options.set({ output_flag: false, time_limit: MOST_SECONDS });
    model.passModel({
      numCols,
      numRows,
      colCost: values.map((value) => (top - value) / spread),
      colLower: new Float64Array(numCols),
      colUpper: new Float64Array(numCols).fill(Infinity),
      rowLower: [1, ...swaps.map(() => -Infinity)],
      rowUpper: [1, ...swaps.map(() => 0)],
      matrix: {
        format: 'csr',
        numRows,
        numCols,
        starts,
        indices: [...values.keys(), ...swaps.flatMap((terms) => terms.map(({ profile }) => profile))],
        values: [
          ...values.map(() => 1),
          ...swaps.flatMap((terms, k) => terms.map(({ seats, gain }) => (seats * gain) / units[k])),
        ],
      },
    });
    if (model.run().modelStatus !== highs.constants.modelStatus.optimal) return swaps.map(() => 0);
    const { rowDual } = model.getSolution();
    return units.map((unit, k) => (Math.max(0, -rowDual[1 + k]) * spread) / unit);
  } finally {
    model.dispose();
  }
}

/** The greatest expectation of `values`, one per profile, under the constraints of `swaps`. */
export async function boundOverCorrelated(swaps: Incentive[][], values: Float64Array): Promise<CorrelatedBound> {
  const prices = swaps.length > 0 ? bestPrices(await loadHighs(), swaps, values) : [];
  const binding = prices.map((price, k) => ({ price, terms: swaps[k] })).filter(({ price }) => price > 0);
  const priced = values.slice();
  for (const { price, terms } of binding) {
    for (const { profile, seats, gain } of terms) priced[profile] -= price * seats * gain;
  }
  return { most: priced.reduce((a, b) => Math.max(a, b)), priced, binding };
}
