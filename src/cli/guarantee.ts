import type { GoalType } from '../library/estimate.ts';
import type { JobReply } from '../schemas/job.ts';
import { bound, decimal } from './text.ts';

const PROMISES: Record<GoalType, (epsilon: string) => string> = {
  utilities: (epsilon) => `every utility is within ${epsilon} of its estimate`,
  'pure-equilibria': (epsilon) => `the list has every pure equilibrium and no regret over ${epsilon}`,
  equilibrium: (epsilon) => `nobody gains over ${epsilon} by leaving this mix`,
  regret: (epsilon) => `the regret of this mix is known to within ${epsilon}`,
  correlated: (epsilon) => `nobody gains over ${epsilon} by changing the moves that this distribution recommends`,
  'coarse-correlated': (epsilon) => `nobody gains over ${epsilon} by leaving this distribution for a fixed strategy`,
  welfare: (epsilon) => `this profile's welfare is within ${epsilon} of the extreme`,
  maximin: (epsilon) => `this mix secures the maximin value to within ${epsilon}`,
};

/** One sentence on how sure the printed numbers are. */
export function guarantee({ delta, asymptotic }: { delta: number; asymptotic: boolean }, promise?: string): string {
  const chance = `With probability at least ${decimal(100 * (1 - delta), 12)}%`;
  const caveat = asymptotic ? ' This holds only in the limit of many samples.' : '';
  return `${chance}, all [bounds] hold${promise ? `, and ${promise}` : ''}.${caveat}`;
}

export function guaranteeOf(job: JobReply): string {
  const { status, epsilon, achievedEpsilon, goal } = job;
  const reached = achievedEpsilon !== null && Number.isFinite(achievedEpsilon) && bound(achievedEpsilon, 'upper');
  const met = status === 'succeeded' && epsilon !== undefined && (achievedEpsilon ?? 0) <= epsilon * (1 + 1e-9);
  const tolerance = met ? String(epsilon) : reached;
  return guarantee(job, tolerance ? PROMISES[goal.type](tolerance) : undefined);
}
