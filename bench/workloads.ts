import type { Model } from '../src/simulators/builtin/builtin.ts';
import { createModel } from '../src/simulators/builtin/index.ts';

export type Workload = (seed: number) => Model;

export const congestion: Workload = (seed) => createModel({ name: 'congestion', params: { seed } }).model;

export function zeroSum(strategies: number, beta = [1.5, 3]): Workload {
  return (seed) => createModel({ name: 'zero-sum', params: { strategies, seed, noise: { beta } } }).model;
}

export function winLoss(agents: number): Workload {
  return (seed) => createModel({ name: 'win-loss', params: { agents, seed } }).model;
}
