import { z } from 'zod';
import { type TeamGame, teamGame } from '../analysis/teams.ts';
import { isLeague } from '../game/constant-sum.ts';
import { MissingSamples } from '../game/estimate.ts';
import { Problem } from '../problem.ts';
import { type Paging, paging, refuted } from '../schemas/common.ts';
import { hasEnded, jobStatus, refutationOf } from '../schemas/job.ts';
import { teamParams } from '../schemas/welfare.ts';
import { bounds } from '../stats/bounds/index.ts';
import type { Source } from '../store/source.ts';
import { anarchy } from './anarchy.ts';
import { dominance } from './dominance.ts';
import { equilibria } from './equilibria.ts';
import { maximin } from './maximin.ts';
import { CLAMPED, notes, type Query, type QueryContext } from './query.ts';
import { rankings } from './rankings.ts';
import { ratings } from './ratings.ts';
import { withoutBounds } from './refuted.ts';
import { regret } from './regret.ts';
import { utilities } from './utilities.ts';
import { welfare } from './welfare.ts';

export const queries = { utilities, equilibria, regret, welfare, maximin, anarchy, dominance, rankings, ratings };

export type QueryName = keyof typeof queries;

/** The fields of the query string that every query takes. */
export const commonParams = { ...paging, ...teamParams };

/** The fields that every reply has: where its numbers come from, and how sure they are. */
export const provenance = z.object({
  gameId: z.string(),
  jobId: z.string().optional(),
  jobStatus: jobStatus.optional().describe('Unless it is `succeeded`, the bounds may be wider than the job asked for.'),
  delta: z.number().describe('The chance that any bound fails.'),
  asymptotic: z.boolean().describe('True when the bounds hold only in the limit of many samples.'),
  refuted,
  note: z.string().optional().describe('What to know before relying on this answer, or what to ask next.'),
});

/** A page ends early, with a `next`, rather than list more seats than this. */
const MAX_SEATS_ON_A_PAGE = 2_000_000;

/** The team game that a query asks about, if it does. */
function teamsOf(
  { estimate }: Source,
  { teams, teamKind, teamRho, teamWeights }: z.output<z.ZodObject<typeof teamParams>>,
): TeamGame | undefined {
  if (teams) return teamGame(estimate, { teams, kind: teamKind, rho: teamRho, weights: teamWeights });
  if ((teamKind ?? teamRho ?? teamWeights) === undefined) return undefined;
  throw new Problem('invalid', 'teams: is required with teamKind, teamRho and teamWeights. Name them as in a,b;c.');
}

export function provenanceOf({ game, job }: Pick<Source, 'game' | 'job'>): z.output<typeof provenance> {
  const basis = job?.settings ?? game.observed;
  const asymptotic = basis ? bounds[basis.bound].asymptotic : false;
  return {
    gameId: game.id,
    jobId: job?.id,
    jobStatus: job?.status,
    delta: basis?.delta ?? 0,
    asymptotic,
    refuted: job && refutationOf(job),
  };
}

/** How to get the samples that a query lacks. */
function adviceOnGaps({ game, job }: Source): string {
  const ratingsWork = isLeague(game.players) ? ' Ratings need no full table, and say which pairings to play next.' : '';
  const mirrors = game.players.length === 1 && game.constantSum === undefined;
  const orConstantSum = mirrors
    ? ' If the utilities always add up to the same total, a game with that constantSum needs no mirror matches.'
    : '';
  if (job && !hasEnded(job.status)) return 'Wait for the job.';
  if (job) return `Continue the job with the goal "utilities".${orConstantSum}${ratingsWork}`;
  const fill = game.kind === 'known' ? 'Fill in their payoffs.' : 'Add observations of them.';
  return `${fill}${orConstantSum}${ratingsWork}`;
}

async function runQuery(
  query: Query,
  source: Source,
  context: QueryContext,
  input: Record<string, unknown>,
): Promise<object> {
  try {
    return await query.run(context, input);
  } catch (error) {
    if (error instanceof MissingSamples) throw new Problem(error.code, `${error.message} ${adviceOnGaps(source)}`);
    throw error;
  }
}

/** Answers a query whose `input` (its parameters, its body and the common parameters) has been validated. */
export async function answerQuery(
  name: QueryName,
  source: Source,
  input: Paging & Record<string, unknown>,
): Promise<object> {
  const teams = teamsOf(source, input as Record<string, unknown>);
  const game = teams?.game ?? source.estimate;
  const limit = Math.min(input.limit, Math.floor(MAX_SEATS_ON_A_PAGE / game.space.seats));
  const origin = provenanceOf(source);
  const context = {
    game,
    table: source.table,
    teams,
    delta: origin.delta,
    refuted: origin.refuted !== undefined,
    paging: { limit, cursor: input.cursor },
  };
  const reply: { note?: string } = await runQuery(queries[name] as Query, source, context, input);
  // A query's notes speak of its bounds.
  if (origin.refuted) return { ...withoutBounds(reply), note: undefined, ...origin };
  return { ...reply, ...notes(reply.note, teams?.clamped && CLAMPED, source.game.observed?.note), ...origin };
}
