import type { Game, Job } from '../api/types.ts';
import { goalWords } from './goals.ts';
import { atMost, confidence } from './numbers.ts';

function sentence(delta: number, asymptotic: boolean, claim: string): string {
  return asymptotic
    ? `With about ${confidence(delta)} probability, if there are enough samples for a normal approximation, ${claim}.`
    : `With at least ${confidence(delta)} probability, ${claim}.`;
}

/** The tolerance that a job has reached, rounded up, but not past the one that it asked for and met. */
export function reached({ achievedEpsilon, epsilon = 0 }: Job): string | undefined {
  if (achievedEpsilon === null) return undefined;
  const justMet = achievedEpsilon <= epsilon && achievedEpsilon > 0.9 * epsilon;
  return justMet ? atMost(epsilon, 6) : atMost(achievedEpsilon);
}

/** What a job's result promises, at the tolerance that it has reached, which may not be the one that it asked for. */
export function jobGuarantee(job: Job): string {
  const tolerance = reached(job);
  if (tolerance === undefined) return 'There are too few samples to guarantee an answer.';
  return sentence(job.delta, job.asymptotic, goalWords[job.goal.type].promise(tolerance));
}

/** What the table of a game without a simulator promises. */
export function gameGuarantee({ observed }: Game): string {
  if (!observed) return 'The payoffs of this game are known, so no number here carries sampling error.';
  return sentence(
    observed.delta,
    observed.bound === 'normal',
    'every true value lies in the range shown for it, provided that the observations are independent',
  );
}
