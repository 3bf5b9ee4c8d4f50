import { sumOfEstimates } from '../analysis/constant-sum.ts';
import { Elo, type EloRatings } from '../analysis/ratings/elo.ts';
import { groupsOf, hasOnePrize, type Meeting } from '../analysis/ratings/meetings.ts';
import { maxEntropyAgents, nashAverages } from '../analysis/ratings/nash-average.ts';
import type { Pairings } from '../analysis/ratings/pairings.ts';
import { errorOfSum } from '../analysis/ratings/scores.ts';
import { meetingOf, type Result, rangeOfResults, resultsOf, shareScale } from '../analysis/ratings/shares.ts';
import { chanceAhead } from '../analysis/ratings/strengths.ts';
import { UNBOUNDED } from '../game/game.ts';
import { type LikelyInterval, likelyAround, withLikely } from '../stats/likely.ts';
import type { Summary } from '../stats/summary.ts';
import type { QueryContext } from './query.ts';

/** What queries say of a game whose one player has several seats, so that its strategies are agents that meet. */

/** Nash averaging solves a linear program, which beyond this many agents takes minutes. */
const MOST_AGENTS_FOR_NASH = 1000;

/** A known rate may miss the fit by this share of a match before it is worth a note. */
const NOTABLE_MISS = 0.05;

/** Tuning: in a guess, the ratings' prediction weighs as much as this many of the pair's own matches. */
const MATCHES_IN_A_PREDICTION = 50;

/**
 * The samples behind each index, with the spread that gives their mean its error, unless the payoffs are exact. The
 * indices of a team game are not those of the table.
 */
export function samplesBehind({ game, table, teams, delta }: QueryContext): ((index: number) => Summary) | undefined {
  if (!table || delta === 0) return undefined;
  return (index) => {
    const profile = game.space.profileOf(index);
    if (teams) return { n: table.pooledCount(teams.baseProfile(profile)), mean: NaN, m2: NaN, min: NaN, max: NaN };
    const summary = table.pooledSummary(profile, index);
    const factor = table.header.varianceFactors?.[profile];
    return factor ? { ...summary, m2: factor * summary.m2 } : summary;
  };
}

/** Elo's model of a game with a constant sum: one that is declared, or that its exact payoffs show. */
interface EloModel {
  constantSum: number;
  elo: Elo;
  /** What winning a match adds to losing it. */
  unit: number;
  /** What `a` earns at a table of agents like `b`. Absent where more than two seats share one prize. */
  predict?(a: number, b: number): number;
  /** False where nothing says how noisy the samples are, and no utility has bounds either. */
  bounded: boolean;
}

export interface League {
  /** The agents of each profile that has been played. */
  meetings: Pick<Meeting, 'agents'>[];
  /** The agents that chains of matches join, the largest group first. */
  groups: number[][];
  model?: EloModel;
}

export function fitLeague(context: QueryContext): League {
  const { game, table, delta } = context;
  const { seats, players } = game.space;
  const agents = players[0].strategies.length;
  const results = (): Iterable<Result> => resultsOf(game, samplesBehind(context));
  const constantSum = delta === 0 ? sumOfEstimates(game) : game.constantSum;
  if (constantSum === undefined) {
    const meetings = Array.from(results(), (result) => ({ agents: result.agents }));
    return { meetings, groups: groupsOf(agents, meetings) };
  }

  const range = table?.ranges[0].every(Number.isFinite) ? table.ranges[0] : undefined;
  const scale = shareScale(seats, constantSum, range ?? rangeOfResults(seats, constantSum, results()));
  const meetings = Array.from(results(), (result) => meetingOf(result, scale));
  const elo = new Elo(agents, meetings);
  const { zero, unit } = scale;
  const predict = (a: number, b: number): number => zero + unit * chanceAhead(elo.strengths[a] - elo.strengths[b]);
  const isPairwise = seats === 2 || !meetings.some(hasOnePrize);
  const bounded = range !== undefined || context.asymptotic;
  const model = { constantSum, elo, unit, predict: isPairwise ? predict : undefined, bounded };
  return { meetings, groups: elo.groups, model };
}

export function rateByElo({ delta, entrants = 2 }: QueryContext, model: EloModel, anchor?: number): EloRatings {
  if (delta === 0 || !model.bounded) return model.elo.estimates(delta === 0, anchor);
  // The pairs of one contest are not independent: a place among n equals has (n + 1) / 3 times the variance of its pairs.
  return model.elo.intervals(delta, anchor, (entrants + 1) / 3);
}

/** A utility per index: what Elo predicts, moved towards the pair's own results as far as it has any. */
export function guessByElo(context: QueryContext, pairings: Pairings): Float64Array | undefined {
  const { model } = fitLeague(context);
  if (!model?.predict) return undefined;
  const values = new Float64Array(context.game.space.indices).fill(model.constantSum / 2);
  for (const [a, b] of pairings.pairs()) {
    const { estimate } = pairings.utility(a, b);
    const trust = context.delta === 0 ? 1 : 1 / (1 + MATCHES_IN_A_PREDICTION / pairings.matches(a, b));
    const predicted = model.predict(a, b);
    const value = Number.isNaN(estimate) ? predicted : predicted + trust * (estimate - predicted);
    values[pairings.index(a, b)] = value;
    values[pairings.index(b, a)] = model.constantSum - value;
  }
  return values;
}

/** A sentence on the pair that Elo misses most, if some pair's bounds exclude what it predicts. */
export function describeMisfit({ delta }: QueryContext, pairings: Pairings, league: League): string | undefined {
  const { predict, unit = 0 } = league.model ?? {};
  if (!predict) return undefined;
  const names = pairings.game.space.players[0].strategies;
  let worst = delta === 0 ? NOTABLE_MISS * unit : 0;
  let sentence: string | undefined;
  for (const { agents } of league.meetings) {
    const [a, b] = agents;
    const { estimate, lower, upper } = pairings.utility(a, b);
    const miss = Math.max(lower - predict(a, b), predict(a, b) - upper);
    if (miss <= worst) continue;
    worst = miss;
    const [expected, found] = [predict(a, b), estimate].map((value) => Number(value.toPrecision(2)));
    sentence = `Elo does not fit this league: it expects ${names[a]} to earn ${expected} against ${names[b]}, and it earns ${found}.`;
  }
  return sentence;
}

export interface NashAveraging {
  averages?: LikelyInterval[];
  weights?: Float64Array;
  note?: string;
}

export function averageByNash(
  context: QueryContext,
  pairings: Pairings,
  constantSum: number,
  unplayed: number,
): NashAveraging {
  if (pairings.agents > MOST_AGENTS_FOR_NASH)
    return { note: `Nash averaging takes at most ${MOST_AGENTS_FOR_NASH} agents.` };
  const { mix, complete = true } = unplayed === 0 ? maxEntropyAgents(pairings) : {};
  const samplesOf = samplesBehind(context);
  // The likely interval takes the equilibrium as given.
  const averages = nashAverages(pairings, constantSum, mix).map((average, a) => {
    if (!mix || !samplesOf) return withLikely(average, UNBOUNDED);
    const opponents = [...mix.keys()].filter((b) => b !== a && mix[b] > 0);
    const summaries = opponents.map((b) => samplesOf(pairings.index(a, b)));
    const error = errorOfSum(
      summaries,
      opponents.map((b) => mix[b]),
      context.game.boundSum !== undefined,
    );
    return withLikely(average, likelyAround(average.estimate, opponents.length > 0 ? error : 0, context.delta));
  });
  const note = complete ? undefined : 'Nash averages rest on an equilibrium that may not have the most entropy.';
  return { averages, weights: mix, note };
}
