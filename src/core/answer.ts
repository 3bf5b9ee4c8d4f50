import type { JobInput } from '../contracts/job-input.ts';
import { findDesign } from '../game/designs.ts';
import { statementOf } from '../goals/index.ts';
import { algorithmOf } from '../methods/choose.ts';
import { atEquilibrium } from '../queries/at-equilibrium.ts';
import { provenanceOf } from '../queries/index.ts';
import { notes, onlyListedNumbers } from '../queries/query.ts';
import { withoutBounds } from '../queries/refuted.ts';
import { inOneDesign } from '../queries/source.ts';
import type { AnswerRequest } from '../samples/method.ts';
import { SampleStore } from '../samples/store.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { everyLikely } from '../stats/likely.ts';
import type { Answer } from './answer-reply.ts';
import { sourceOf } from './source.ts';

type Input = JobInput & { game: Game };

/** The goal's own fields: those of one design, or of a game that has none, or a list of them for every design. */
interface GoalFields {
  design?: string;
  designs?: GoalFields[];
  note?: string;
}

/** Adds the range of each metric at equilibrium beside an answer that gives metrics at one approximate equilibrium. */
async function withMetricRanges(job: Job, input: Input, fields: GoalFields): Promise<GoalFields> {
  const concept = statementOf(job.settings.goal.type).nearEquilibrium;
  if (!concept || input.game.metrics.length === 0) return fields;
  const sources = job.tally.hasTable && !input.opened ? sourceOf(input.game, job, input.saved) : undefined;
  async function beside(one: GoalFields): Promise<GoalFields> {
    const table = input.table ?? input.opened?.toEstimate() ?? (sources && inOneDesign(sources, one.design).estimate);
    const ranges: GoalFields = await atEquilibrium(table, concept as NonNullable<typeof concept>);
    return { ...one, ...ranges, ...notes(one.note, ranges.note) };
  }
  return fields.designs ? { designs: await Promise.all(fields.designs.map(beside)) } : beside(fields);
}

/** The answer to a job's goal, or the best so far. */
export async function answerJob(job: Job, input: Input, request?: AnswerRequest): Promise<Answer> {
  const { game } = input;
  if (request?.design !== undefined) findDesign(game, request.design, 'design');
  const { delta, asymptotic, refuted } = provenanceOf({ game, job });
  const asked = request && { ...request, refuted: refuted !== undefined };
  const { note, ...fields } = await withMetricRanges(
    job,
    input,
    await algorithmOf(job.settings).answer(new SampleStore(input).job, asked),
  );
  const answer = {
    goal: job.settings.goal.type,
    gameId: job.gameId,
    jobId: job.id,
    jobStatus: job.status,
    achievedEpsilon: job.tally.achievedEpsilon,
    delta,
    asymptotic,
    refuted,
    ...everyLikely(fields),
  };
  if (refuted) return withoutBounds(answer);
  const unfinished = job.status !== 'succeeded' && [
    `This is only the best answer so far: the job is ${job.status}.`,
    ...(job.error ? [job.error.detail] : job.tally.warnings.filter((warning) => !note?.includes(warning))),
  ];
  return { ...answer, ...notes(...(unfinished || []), note, game.observed?.note, onlyListedNumbers(game.players)) };
}
