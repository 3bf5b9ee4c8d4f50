import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { goalOf } from './index.ts';

/** How a job with a goal divides its δ. The parts sum to it. */
export interface Shares {
  /** For the bounds of all cells together. */
  table: number;
  /** For direct tests of a Nash candidate. */
  tests: number;
  /** For the one-sided bounds of the one profile that is truly extreme. */
  extreme: number;
}

/** The share of δ that is set aside for either. A radius grows only with the log of what the table loses. */
const ASIDE = 0.3;

export function sharesOf({ goal, delta, algorithm, bound, epsilon }: JobSettings): Shares {
  const adaptive = algorithm === 'psp' && bounds[bound].bets;
  const tests = adaptive && goal.type === 'equilibrium' && epsilon !== undefined ? ASIDE * delta : 0;
  const extreme = adaptive && goalOf(goal.type).seeksExtreme ? ASIDE * delta : 0;
  return { table: delta - tests - extreme, tests, extreme };
}
