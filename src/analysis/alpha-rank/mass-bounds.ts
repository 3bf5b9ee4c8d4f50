import type { Interval } from '../../game/estimate.ts';
import { logSum } from '../stationary.ts';

/**
 * Bounds on the stationary distribution π of a chain whose rates q are known only to lie in intervals. Three arguments
 * each give bounds, and the best is kept. docs/proofs.md has them under "Alpha-rank". Every constant is tuning.
 */

/** The moves out of state s are `start[s]` to `start[s + 1] - 1`, each with bounds on the log of its rate. */
export interface IntervalChain {
  states: number;
  start: Int32Array;
  target: Int32Array;
  logLower: Float64Array;
  logUpper: Float64Array;
}

const MOST_SWEEPS = 20;

/** The steps of one search for a potential, and the moves that all searches may read together. */
const MOST_STEPS = 300;
const LEAST_STEPS = 20;
const POTENTIAL_WORK = 3e7;

/**
 * By the Markov chain tree theorem a state's weight is a sum of products that take one move out of every other state,
 * so the odds of a state change by at most `drift` nats: the sum over states of how far their rates may move.
 */
export function boundsByTrees(logMasses: number[], drift: number): Interval[] {
  return logMasses.map((log, state) => {
    const estimate = Math.exp(log);
    if (drift === 0) return { estimate, lower: estimate, upper: estimate };
    // A share that rounds to 1 hides the rest, so the odds are taken from the other states.
    const rest = estimate > 0.5 ? logSum(logMasses.toSpliced(state, 1)) : Math.log1p(-estimate);
    const [lower, upper] = [drift, -drift].map((shift) => 1 / (1 + Math.exp(rest - log + shift)));
    return { estimate, lower: Math.min(lower, estimate), upper: Math.max(upper, estimate) };
  });
}

/**
 * What flows into a state flows out of it, so π(from) q(from, to) ≤ π(to) q(to, any). A state that surely leads to one
 * that is hard to leave therefore has little mass. `order` has the states by falling estimates.
 */
function upperBoundsByFlows(
  { states, start, target, logLower, logUpper }: IntervalChain,
  order: number[],
): Float64Array {
  const logOut = Float64Array.from({ length: states }, (_, s) =>
    logSum([...logUpper.subarray(start[s], start[s + 1])]),
  );
  const logs = new Float64Array(states);
  for (let sweep = 0, changed = true; changed && sweep < MOST_SWEEPS; sweep++) {
    changed = false;
    for (const from of order) {
      for (let move = start[from]; move < start[from + 1]; move++) {
        const log = logs[target[move]] + logOut[target[move]] - logLower[move];
        if (!(log < logs[from])) continue;
        logs[from] = log;
        changed = true;
      }
    }
  }
  return logs.map(Math.exp);
}

/** The chain's rates themselves, and a step size for each state. */
interface Rates extends Pick<IntervalChain, 'states' | 'start' | 'target'> {
  lower: Float64Array;
  upper: Float64Array;
  stepSizes: Float64Array;
}

function ratesOf(chain: IntervalChain): Rates {
  const { states, start } = chain;
  const upper = chain.logUpper.map(Math.exp);
  const fastest = upper.reduce((most, rate) => Math.max(most, rate), 0);
  const outOf = (state: number): number =>
    upper.subarray(start[state], start[state + 1]).reduce((sum, rate) => sum + rate, 0);
  const stepSizes = Float64Array.from({ length: states }, (_, state) => 1 / (outOf(state) + fastest));
  return { ...chain, lower: chain.logLower.map(Math.exp), upper, stepSizes };
}

/**
 * An upper bound on `reward` times π(state). For any potential h, the mean under π of Σ q(from, to) (h(to) − h(from)) is
 * 0. So the mean reward is at most the greatest sum of a state's reward and that drift, with each rate at its worse end.
 * Relative value iteration looks for the potential, which stays 0 at `anchor`.
 */
function boundByPotential(rates: Rates, state: number, reward: number, anchor: number, steps: number): number {
  const { states, start, target, lower, upper, stepSizes } = rates;
  const potential = new Float64Array(states);
  const gains = new Float64Array(states);
  let best = Infinity;
  for (let step = 0; step < steps; step++) {
    let most = -Infinity;
    for (let from = 0; from < states; from++) {
      let gain = from === state ? reward : 0;
      for (let move = start[from], end = start[from + 1]; move < end; move++) {
        const rise = potential[target[move]] - potential[from];
        gain += rise * (rise > 0 ? upper[move] : lower[move]);
      }
      gains[from] = gain;
      most = Math.max(most, gain);
    }
    best = Math.min(best, most);
    if (most - gains[anchor] < 1e-6 && gains.every((gain) => most - gain < 1e-5)) break;
    for (let from = 0; from < states; from++) potential[from] += stepSizes[from] * (gains[from] - gains[anchor]);
  }
  return best;
}

/** Narrows `masses` in place. `order` has the states by falling estimates, and the first get most of the work. */
export function narrowMasses(masses: Interval[], chain: IntervalChain, order: number[]): void {
  const narrow = (mass: Interval, lower: number, upper: number): void => {
    mass.lower = Math.min(mass.estimate, Math.max(mass.lower, lower));
    mass.upper = Math.max(mass.estimate, Math.min(mass.upper, upper));
  };
  for (const [state, upper] of upperBoundsByFlows(chain, order).entries()) narrow(masses[state], 0, upper);

  const affordable = Math.floor(POTENTIAL_WORK / (2 * chain.target.length));
  const steps = Math.min(MOST_STEPS, affordable);
  if (steps >= LEAST_STEPS) {
    const rates = ratesOf(chain);
    const wide = order.filter((state) => masses[state].upper - masses[state].lower > 1e-6);
    for (const state of wide.slice(0, Math.floor(affordable / steps))) {
      const [loss, gain] = [-1, 1].map((reward) => boundByPotential(rates, state, reward, order[0], steps));
      narrow(masses[state], -loss, gain);
    }
  }

  // The masses sum to 1.
  const lowers = masses.reduce((sum, { lower }) => sum + lower, 0);
  const uppers = masses.reduce((sum, { upper }) => sum + upper, 0);
  for (const mass of masses) narrow(mass, 1 - (uppers - mass.upper), 1 - (lowers - mass.lower));
}
