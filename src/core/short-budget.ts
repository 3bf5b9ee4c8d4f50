import type { Step } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';

/** A guess at the queries left is seldom too high by more than this factor. */
const MOST_EXCESS = 3;

/**
 * Warns, while a job runs, that the queries `left` will not reach its ε. The shortfall is rounded down to a power of
 * two, so that the words seldom change.
 */
export function warnOfShortBudget({ epsilon, maxQueries }: JobSettings, step: Step, left: number): string[] {
  const least = Math.max(step.remainingRange?.[0] ?? 0, (step.remainingQueries ?? 0) / MOST_EXCESS);
  if (epsilon === undefined || maxQueries === undefined || !(least > left)) return [];
  const times = 2 ** Math.floor(Math.log2((maxQueries - left + least) / maxQueries));
  const cost = times > 1 && times < Infinity ? `, which takes over ${times.toLocaleString('en-US')} times as many` : '';
  return [
    `A budget of ${maxQueries.toLocaleString('en-US')} queries will probably not reach a tolerance of ${epsilon}${cost}. ` +
      'The job will prove the best bound that it can.',
  ];
}
