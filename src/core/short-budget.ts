import type { Step } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';

/** A guess at the queries left is seldom too high by more than this factor. */
const MOST_EXCESS = 3;

/** Warns, while a job runs, that the queries `left` will not reach its ε. It names no guess, so its words stay the same. */
export function warnOfShortBudget({ epsilon, maxQueries }: JobSettings, step: Step, left: number): string[] {
  const least = Math.max(step.remainingRange?.[0] ?? 0, (step.remainingQueries ?? 0) / MOST_EXCESS);
  if (epsilon === undefined || maxQueries === undefined || !(least > left)) return [];
  return [
    `A budget of ${maxQueries.toLocaleString('en-US')} queries will probably not reach a tolerance of ${epsilon}. ` +
      'The job will prove what it can, and a forecast from it then gives the likely cost.',
  ];
}
