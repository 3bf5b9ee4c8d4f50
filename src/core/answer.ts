import { algorithmOf } from '../methods/choose.ts';
import { provenanceOf } from '../queries/index.ts';
import { withoutBounds } from '../queries/refuted.ts';
import type { JobInput } from '../sampler/sampler.ts';
import type { Answer } from '../schemas/answer.ts';
import type { Paging } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';

/** The answer to a job's goal, or the best so far. */
export async function answerJob(job: Job, input: JobInput & { game: Game }, paging?: Paging): Promise<Answer> {
  const { goal } = job.settings;
  const { delta, asymptotic, refuted } = provenanceOf({ game: input.game, job });
  const answer = {
    goal: goal.type,
    gameId: job.gameId,
    jobId: job.id,
    jobStatus: job.status,
    achievedEpsilon: job.tally.achievedEpsilon,
    delta,
    asymptotic,
    refuted,
    note:
      job.status === 'succeeded' || refuted
        ? undefined
        : `This is only the best answer so far: the job is ${job.status}. ${job.error?.detail ?? ''}`.trimEnd(),
    ...(await algorithmOf(input.game, job.settings).answer(input, paging)),
  };
  return refuted ? withoutBounds(answer) : answer;
}
