import { mix32 } from '../src/game/hash.ts';
import type { Model } from '../src/simulators/builtin/builtin.ts';
import { createModel } from '../src/simulators/builtin/index.ts';
import { modelOf } from '../test/support/jobs.ts';

export type Workload = (seed: number) => Model;

export const congestion: Workload = (seed) => createModel({ name: 'congestion', params: { seed } }).model;

export function zeroSum(strategies: number, beta = [1.5, 3]): Workload {
  return (seed) => createModel({ name: 'zero-sum', params: { strategies, seed, noise: { beta } } }).model;
}

export function winLoss(agents: number): Workload {
  return (seed) => createModel({ name: 'win-loss', params: { agents, seed } }).model;
}

/** A 4 × 4 game in [0, 1] in which everything ties: each utility is 1/2 ± `spread`. */
export function constant(spread: number): Workload {
  const players = ['row', 'column'].map((name) => ({ name, strategies: [...'abcd'] }));
  const sample = (seats: Int32Array, seed: number): number[] =>
    [0, 1].map((seat) => 0.5 + (mix32(seed ^ mix32(1 + seat + 2 * seats[0] + 8 * seats[1])) < 0 ? -spread : spread));
  return () => modelOf({ players, range: [0, 1] }, sample, () => [0.5, 0.5]);
}
