import { type Interval, isKnown } from '../../game/estimate.ts';
import { exactly } from '../linear.ts';
import { maxEntropyMix } from '../nash/max-entropy.ts';
import { range } from '../nash/vectors.ts';
import { solveMatrixGame } from '../nash/zero-sum.ts';
import type { Pairings } from './pairings.ts';

/** With more agents, two linear programs for each would take seconds, and its worst and best opponent bound it. */
const MOST_AGENTS_FOR_PROGRAMS = 64;

/** The price of breaking a constraint. It is tuning: any price gives a bound, and a higher one a tighter bound. */
const PENALTY = 100;

/**
 * A lower bound on `costs` · x over the mixes x with row · x ≤ 0 for each of `constraints`. Charging for the worst
 * violation turns that linear program into a matrix game.
 */
function leastCost(costs: number[], constraints: number[][]): number {
  if (constraints.length === 0 || !costs.every(Number.isFinite)) return Math.min(...costs);
  const charged = constraints.flatMap((row) => costs.map((cost, c) => cost + PENALTY * row[c]));
  return solveMatrixGame(Float64Array.from([...costs, ...charged]), constraints.length + 1, costs.length).value;
}

/**
 * What each agent earns against `mix`, the estimates' equilibrium of greatest entropy, which is undefined while pairs
 * are unplayed. That equilibrium can jump when utilities change a little, so the bounds cover every mix that may be an
 * equilibrium: those against which no agent surely earns more than half the constant sum.
 */
export function nashAverages(pairings: Pairings, constantSum: number, mix?: Float64Array): Interval[] {
  const agents = range(pairings.agents);
  const even = constantSum / 2;
  const utility = (a: number, b: number): Interval => (a === b ? exactly(even) : pairings.utility(a, b));
  const rowOf = (a: number, side: keyof Interval): number[] => agents.map((b) => utility(a, b)[side]);
  const constraints = (agents.length <= MOST_AGENTS_FOR_PROGRAMS ? agents : [])
    .map((a) => rowOf(a, 'lower').map((lower) => lower - even))
    .filter((row) => row.every(Number.isFinite) && row.some((surplus) => surplus > 0));
  return agents.map((a) => {
    const earned = mix ? rowOf(a, 'estimate').reduce((sum, value, b) => sum + mix[b] * value, 0) : NaN;
    const estimate = mix && mix[a] > 0 ? even : Math.min(even, earned);
    if (mix && isKnown(pairings.game)) return exactly(estimate);
    const lower = leastCost(rowOf(a, 'lower'), constraints);
    const losses = rowOf(a, 'upper').map((upper) => -upper);
    const upper = Math.min(even, -leastCost(losses, constraints));
    return { estimate: Math.min(upper, Math.max(lower, estimate)), lower, upper };
  });
}

/**
 * The estimates' equilibrium of greatest entropy, where every pair has played. An agent plays for its lead over the
 * other, which makes the game zero-sum exactly.
 */
export function maxEntropyAgents(pairings: Pairings): { mix: Float64Array; complete: boolean } {
  const { agents } = pairings;
  const leads = new Float64Array(agents * agents);
  for (const [a, b] of pairings.pairs()) {
    leads[a * agents + b] = pairings.utility(a, b).estimate - pairings.utility(b, a).estimate;
    leads[b * agents + a] = -leads[a * agents + b];
  }
  return maxEntropyMix(leads, agents, agents);
}
