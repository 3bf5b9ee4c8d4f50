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

/** False for a file of bare estimates, which has neither a range nor an approximation to bound them by. */
export function hasBounds({ observed, range }: Game): boolean {
  return !observed || range !== undefined || observed.bound === 'normal';
}

/** What the table of a game without a simulator promises. */
function gameGuarantee(game: Game): string {
  const { observed } = game;
  if (!observed) return 'The payoffs of this game are known, so no number here carries sampling error.';
  if (!hasBounds(game))
    return 'The file holds estimates without their bounds, so nothing is guaranteed. To take them as the truth, upload it as exact payoffs.';
  const sentence = guaranteeSentence({ delta: observed.delta, asymptotic: observed.bound === 'normal' });
  return [sentence, 'This assumes that the observations are independent.', observed.note].filter(Boolean).join(' ');
}

export function guaranteeOf(game: Game, job?: Job): string {
  return job ? jobGuarantee(job) : gameGuarantee(game);
}
