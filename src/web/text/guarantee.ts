import { guaranteeSentence, reachedTolerance } from '../../goals/guarantee.ts';
import type { Game, Job } from '../api/types.ts';

export function reached({ achievedEpsilon, epsilon }: Job): string | undefined {
  return achievedEpsilon === null ? undefined : reachedTolerance(achievedEpsilon, epsilon);
}

/** What a job's result promises, at the tolerance that it has reached, which may not be the one that it asked for. */
export function jobGuarantee(job: Job): string {
  if (job.refuted) return 'Nothing is guaranteed. These are estimates without bounds.';
  return job.guarantee ?? 'There are too few samples to guarantee an answer.';
}

/** What the table of a game without a simulator promises. */
export function gameGuarantee({ observed }: Game): string {
  if (!observed) return 'The payoffs of this game are known, so no number here carries sampling error.';
  const sentence = guaranteeSentence({ delta: observed.delta, asymptotic: observed.bound === 'normal' });
  return `${sentence} This assumes that the observations are independent. ${observed.note ?? ''}`;
}
