import { maxEntropyEquilibrium, sumOfEstimates } from '../analysis/constant-sum.ts';
import { MOST_AGENTS_WITH_ERRORS } from '../analysis/ratings/elo.ts';
import { type LeagueElo, leagueElo } from '../analysis/ratings/league-elo.ts';
import { nashAverages } from '../analysis/ratings/nash-average.ts';
import { Pairings } from '../analysis/ratings/pairings.ts';
import type { Interval } from '../game/estimate.ts';
import { listNames } from '../problem.ts';
import type { QueryContext } from './query.ts';

/** What queries say of a league alone, and the notes that go with it. */

/** Nash averaging solves a linear program, which beyond this many agents takes minutes. */
const MOST_AGENTS_FOR_NASH = 1000;

/** The count of runs behind each index. The indices of a team game are not those of the table. */
export function runsOf({ game, table, teams, delta }: QueryContext): ((index: number) => number) | undefined {
  if (!table || delta === 0) return undefined;
  return (index) => {
    const at = game.space.profileOf(index);
    return table.pooledCount(teams ? teams.baseProfile(at) : at);
  };
}

interface FittedLeague {
  pairings: Pairings;
  groups: number[][];
  /** Both are set if the league has a constant sum: one that is declared, or that its exact payoffs show. */
  constantSum?: number;
  elo?: LeagueElo;
}

export function fitLeague(context: QueryContext): FittedLeague {
  const { game, table, delta } = context;
  const pairings = new Pairings(game, runsOf(context));
  const groups = pairings.groups();
  const constantSum = delta === 0 ? sumOfEstimates(game) : game.constantSum;
  if (constantSum === undefined) return { pairings, groups };
  const range = table?.ranges[0].every(Number.isFinite) ? table.ranges[0] : undefined;
  const summaryAt = table && ((index: number) => table.pooledSummary(game.space.profileOf(index), index));
  const bounded = range !== undefined || context.asymptotic;
  const elo = leagueElo(pairings, { constantSum, range, groups, delta, bounded, summaryAt });
  return { pairings, groups, constantSum, elo };
}

export interface RatedLeague extends Pick<FittedLeague, 'pairings' | 'groups'> {
  unplayed: number;
  elo?: Interval[];
  nashAverages?: Interval[];
  nashWeights?: Float64Array;
  notes: (string | false | undefined)[];
}

function describeGaps({ game }: QueryContext, groups: number[][], unplayed: number): string | undefined {
  if (unplayed === 0) return undefined;
  const names = game.space.players[0].strategies;
  const pairs = (names.length * (names.length - 1)) / 2;
  const missing = `${unplayed} of the ${pairs} pairs ${unplayed === 1 ? 'has' : 'have'} never met`;
  if (game.scores) return `${missing}, so Nash averages have no estimate.`;
  const gaps = `${missing}, so their scores have wide bounds and no estimate.`;
  if (groups.length === 1) return gaps;
  const outsiders = groups.slice(1).flatMap((group) => group.map((agent) => names[agent]));
  return `${gaps} The agents form ${groups.length} groups that never met each other, and no rating compares across them. Outside the largest: ${listNames(outsiders, 5)}.`;
}

function describeMisfit(pairings: Pairings, { misfit }: LeagueElo): string | undefined {
  if (!misfit) return undefined;
  const { a, b, predicted } = misfit;
  const names = pairings.game.space.players[0].strategies;
  const [expected, found] = [predicted, pairings.utility(a, b).estimate].map((value) => Number(value.toPrecision(2)));
  return `Elo does not fit this league: it expects ${names[a]} to earn ${expected} against ${names[b]}, and it earns ${found}.`;
}

export function rateLeague(context: QueryContext): RatedLeague {
  const { pairings, groups, constantSum, elo } = fitLeague(context);
  let unplayed = 0;
  for (const [a, b] of pairings.pairs()) if (!pairings.isPlayed(a, b)) unplayed++;
  const league: RatedLeague = { pairings, groups, unplayed, notes: [describeGaps(context, groups, unplayed)] };
  const { notes } = league;
  if (constantSum === undefined || !elo) {
    notes.push('Elo and Nash averaging need a game that declares a constant sum.');
    return league;
  }

  league.elo = elo.ratings;
  notes.push(describeMisfit(pairings, elo));
  if (context.delta > 0 && groups[0].length > MOST_AGENTS_WITH_ERRORS) {
    notes.push(`Elo has bounds for at most ${MOST_AGENTS_WITH_ERRORS} agents.`);
  }

  if (pairings.agents > MOST_AGENTS_FOR_NASH) {
    notes.push(`Nash averaging takes at most ${MOST_AGENTS_FOR_NASH} agents.`);
    return league;
  }
  const equilibrium = unplayed === 0 ? maxEntropyEquilibrium(context.game) : undefined;
  league.nashWeights = equilibrium?.mix[0];
  league.nashAverages = nashAverages(pairings, constantSum, league.nashWeights);
  if (equilibrium?.complete === false)
    notes.push('Nash averages rest on an equilibrium that may not have the most entropy.');
  return league;
}
