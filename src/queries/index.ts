import { z } from 'zod';
import { bounds } from '../sampling/bounds/index.ts';
import { type Paging, paging } from '../schemas/common.ts';
import { jobStatus } from '../schemas/job.ts';
import type { Source } from '../store/source.ts';
import { equilibria } from './equilibria.ts';
import type { Query } from './query.ts';
import { regret } from './regret.ts';
import { utilities } from './utilities.ts';

export const queries = { utilities, equilibria, regret };

export type QueryName = keyof typeof queries;

/** The fields of the query string that every query takes. */
export const commonParams = { ...paging };

/** The fields that every reply has: where its numbers come from, and how sure they are. */
export const provenance = z.object({
  gameId: z.string(),
  jobId: z.string().optional(),
  jobStatus: jobStatus.optional().describe('Unless it is `succeeded`, the bounds may be wider than the job asked for.'),
  delta: z.number().describe('The chance that any bound fails.'),
  asymptotic: z.boolean().describe('True when the bounds hold only in the limit of many samples.'),
});

export function provenanceOf({ game, job }: Pick<Source, 'game' | 'job'>): z.output<typeof provenance> {
  const basis = job?.settings ?? game.observed;
  const asymptotic = basis ? bounds[basis.bound].asymptotic : false;
  return { gameId: game.id, jobId: job?.id, jobStatus: job?.status, delta: basis?.delta ?? 0, asymptotic };
}

/** Answers a query whose `input` (its parameters, its body and the common parameters) has been validated. */
export async function answerQuery(
  name: QueryName,
  source: Source,
  input: Paging & Record<string, unknown>,
): Promise<object> {
  const context = { game: source.estimate, table: source.table, paging: input };
  return { ...(await (queries[name] as Query).run(context, input)), ...provenanceOf(source) };
}
