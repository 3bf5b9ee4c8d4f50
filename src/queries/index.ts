import { z } from 'zod';
import { type TeamGame, teamGame } from '../analysis/teams.ts';
import { isLeague } from '../game/constant-sum.ts';
import { type Estimate, MissingSamples } from '../game/estimate.ts';
import type { Design } from '../game/game.ts';
import { noDeviations } from '../game/lineups.ts';
import { Problem } from '../problem.ts';
import { type Paging, paging, refuted } from '../schemas/common.ts';
import { hasEnded, jobStatus, refutationOf } from '../schemas/job.ts';
import { teamParams } from '../schemas/welfare.ts';
import { bounds } from '../stats/bounds/index.ts';
import { independentChanges, pairedChanges } from '../table/design-changes.ts';
import type { SampleTable } from '../table/table.ts';
import { anarchy } from './anarchy.ts';
import { compare } from './compare.ts';
import { dominance } from './dominance.ts';
import { equilibria } from './equilibria.ts';
import { maximin } from './maximin.ts';
import { outcomes } from './outcomes.ts';
import { CLAMPED, type DesignsContext, notes, onlyListedNumbers, type Query, type QueryContext } from './query.ts';
import { rankings } from './rankings.ts';
import { ratings } from './ratings.ts';
import { withoutBounds } from './refuted.ts';
import { regret } from './regret.ts';
import { type DesignSources, inOneDesign, type Source } from './source.ts';
import { utilities } from './utilities.ts';
import { welfare } from './welfare.ts';

export const queries = {
  utilities,
  equilibria,
  regret,
  welfare,
  maximin,
  anarchy,
  dominance,
  rankings,
  ratings,
  outcomes,
  compare,
};

export type QueryName = keyof typeof queries;

/** The queries that never move a seat to another strategy, and so suit a player with `distinct` seats. */
const WITHOUT_DEVIATIONS: QueryName[] = ['utilities', 'welfare', 'ratings', 'compare'];

/** Whether a query does with a table that holds only the profiles that have been played. */
export function readsOnlyPlayed(name: QueryName, input: object): boolean {
  return name === 'ratings' && !('teams' in input && input.teams);
}

/** The fields of the query string that every query takes. */
export const commonParams = {
  ...paging,
  ...teamParams,
  design: z.string().optional().describe('In a game with designs: the one that is asked about.'),
};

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
    ? ' If the utilities always add up to the same total, a game that declares this constant sum needs no mirror matches.'
    : '';
  if (job && !hasEnded(job.status)) return 'Wait for the job.';
  if (job) return `Continue the job for every payoff (the goal "utilities").${orConstantSum}${ratingsWork}`;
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

type Input = Paging & Record<string, unknown>;

type Reply = { note?: string };

function pagingFor({ space }: Estimate, { limit, cursor }: Input): Paging {
  return { limit: Math.min(limit, Math.floor(MAX_SEATS_ON_A_PAGE / space.seats)), cursor };
}

async function answerOnTable(query: Query, source: Source, input: Input): Promise<Reply> {
  const teams = teamsOf(source, input as Record<string, unknown>);
  const game = teams?.game ?? source.estimate;
  const { delta, asymptotic, refuted } = provenanceOf(source);
  const context = {
    game,
    table: source.table,
    teams,
    delta: source.delta ?? delta,
    asymptotic,
    refuted: refuted !== undefined,
    paging: pagingFor(game, input),
    entrants: source.game.observed?.entrants,
  };
  const reply: Reply = await runQuery(query, source, context, input);
  return { ...reply, ...notes(reply.note, teams?.clamped && CLAMPED) };
}

function designsContext({ game, job, designs }: DesignSources, input: Input): DesignsContext {
  if (input.teams) throw new Problem('invalid', 'teams: applies to one design at a time. Name it in design.');
  const tables = designs.map(({ table }) => table as SampleTable);
  return {
    designs: designs.map(({ estimate }, d) => ({ name: (game.designs as Design[])[d].name, game: estimate })),
    changesBetween(first, second) {
      const both: [SampleTable, SampleTable] = [tables[first], tables[second]];
      if (job) return pairedChanges(both, designs.length, job.settings.delta);
      return game.observed && independentChanges(both, [first, second], game, game.observed);
    },
    paging: pagingFor(designs[0].estimate, input),
  };
}

/** Answers a query whose `input` (its parameters, its body and the common parameters) has been validated. */
export async function answerQuery(name: QueryName, sources: Source | DesignSources, input: Input): Promise<object> {
  const query = queries[name] as Query;
  if (sources.game.players.some(({ distinct }) => distinct) && !WITHOUT_DEVIATIONS.includes(name)) throw noDeviations();
  const design = input.design as string | undefined;
  const reply: Reply =
    'designs' in sources && design === undefined && query.acrossDesigns
      ? await query.acrossDesigns(designsContext(sources, input), input)
      : await answerOnTable(query, inOneDesign(sources, design), input);
  const origin = provenanceOf(sources);
  // A query's notes speak of its bounds.
  if (origin.refuted) return { ...withoutBounds(reply), note: undefined, ...origin };
  const { observed } = sources.game;
  const { players } = ('designs' in sources ? sources.designs[0] : sources).estimate.space;
  return {
    ...reply,
    ...notes(reply.note, observed?.note, name !== 'utilities' && onlyListedNumbers(players)),
    ...origin,
  };
}
