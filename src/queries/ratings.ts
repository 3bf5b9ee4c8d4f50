import { z } from 'zod';
import { type Cycle, findCycles, pairsToPlay } from '../analysis/ratings/pairings.ts';
import { orderBy, ranksOf } from '../analysis/ratings/ranks.ts';
import { type Score, scoresOf } from '../analysis/ratings/scores.ts';
import { isLeague } from '../game/constant-sum.ts';
import type { Interval } from '../game/estimate.ts';
import { onlyOrNamedPlayer } from '../game/game.ts';
import { listNames } from '../problem.ts';
import { interval, list, type Page, pageOf, profile } from '../schemas/common.ts';
import { rateLeague, runsOf } from './league.ts';
import { defineQuery, notes, type QueryContext } from './query.ts';

export interface RatingsItem extends Score {
  strategy: string;
  rank: Interval;
  elo?: Interval & { asymptotic: true };
  nashAverage?: Interval;
  nashWeight?: number;
  group?: number;
}

export interface RatingsReply extends Page<RatingsItem> {
  player: string;
  summary: string;
  total: number;
  orderedBy: 'score' | 'elo' | 'observedScore';
  best: { strategy: string; certain: boolean };
  weakest: { strategy: string; certain: boolean };
  cycles?: { strategies: string[]; certain: boolean }[];
  unplayed?: number;
  playNext?: string[][];
  note?: string;
}

/** What the ratings prove, in sentences. Bounds that hold only in the limit make nothing certain. */
function summarize(
  { asymptotic }: QueryContext,
  names: string[],
  order: number[],
  ranks: Interval[],
  cycles: Cycle[],
): string {
  const [first, last] = [order[0], order[order.length - 1]];
  if (Number.isNaN(ranks[first].estimate)) return 'Nothing has been played.';
  const is = asymptotic ? 'appears to be' : 'is certainly';
  const sentences: string[] = [];
  if (cycles[0]?.certain) {
    const [a, b, c] = cycles[0].agents.map((agent) => names[agent]);
    sentences.push(`There ${asymptotic ? is : 'is'} a cycle: ${a} beats ${b}, ${b} beats ${c}, and ${c} beats ${a}.`);
  }
  const contenders = order.filter((strategy) => ranks[strategy].lower === 1);
  const contenderNames = contenders.map((strategy) => names[strategy]);
  if (contenders.length === 1) sentences.push(`${contenderNames[0]} ${is} the best by score.`);
  else if (contenders.every((strategy) => ranks[strategy].upper === 1)) {
    sentences.push(`The best score is shared by ${listNames(contenderNames, 5)}.`);
  } else
    sentences.push(`${names[first]} leads, but ${contenders.length} of the ${names.length} may have the best score.`);
  if (names.length > 2 && ranks[last].lower === names.length) sentences.push(`${names[last]} ${is} the weakest.`);
  return sentences.join(' ');
}

/** A score needs every opponent. Where one is missing, the next best measure orders all strategies. */
function chooseMerits(scores: Score[], elo?: Interval[]): { orderedBy: RatingsReply['orderedBy']; merits: number[] } {
  const merits = scores.map(({ score }) => score.estimate);
  if (!merits.includes(NaN)) return { orderedBy: 'score', merits };
  if (elo) return { orderedBy: 'elo', merits: elo.map(({ estimate }) => estimate) };
  return { orderedBy: 'observedScore', merits: scores.map(({ observedScore }) => observedScore.estimate) };
}

function rate(context: QueryContext, input: { player?: string }): RatingsReply {
  const { game, paging } = context;
  const { players } = game.space;
  const player = onlyOrNamedPlayer(players, input.player, 'player');
  const names = players[player].strategies;
  const scores = scoresOf(game, player, runsOf(context));
  const league = isLeague(players) ? rateLeague(context) : undefined;
  const { orderedBy, merits } = chooseMerits(scores, league?.elo);
  const order = orderBy(merits);
  const ranks = ranksOf(
    scores.map(({ score }) => score),
    merits,
  );
  const cycles = league ? findCycles(league.pairings, order) : [];

  const groupOf = new Map(league?.groups.flatMap((group, g) => group.map((agent) => [agent, g + 1])));
  const page = pageOf(order.length, paging, (place): RatingsItem => {
    const strategy = order[place];
    return {
      strategy: names[strategy],
      rank: ranks[strategy],
      ...scores[strategy],
      elo: league?.elo && { ...league.elo[strategy], asymptotic: true },
      nashAverage: league?.nashAverages?.[strategy],
      nashWeight: league?.nashWeights?.[strategy],
      group: league && league.groups.length > 1 ? groupOf.get(strategy) : undefined,
    };
  });
  const [first, last] = [order[0], order[order.length - 1]];
  const named = (agents: number[]): string[] => agents.map((agent) => names[agent]);
  const unsampled =
    !league && orderedBy !== 'score' && 'Some profiles have no samples, so scores have wide bounds and no estimate.';
  const raced =
    game.scores?.player === player &&
    "These ranks rest on each score's own bounds. The job's answer compares pairs directly, and may prove more.";
  return {
    player: players[player].name,
    summary: summarize(context, names, order, ranks, cycles),
    ...page,
    total: order.length,
    orderedBy,
    best: { strategy: names[first], certain: ranks[first].upper === 1 },
    weakest: { strategy: names[last], certain: ranks[last].lower === names.length },
    ...(league && {
      cycles: cycles.map(({ agents, certain }) => ({ strategies: named(agents), certain })),
      unplayed: league.unplayed,
      playNext: pairsToPlay(league.pairings, order, ranks, league.groups).map(named),
    }),
    ...notes(unsampled, raced, ...(league?.notes ?? [])),
  };
}

const extreme = z.object({
  strategy: z.string(),
  certain: z.boolean().describe('True if the bounds on the scores prove it.'),
});

export const ratings = defineQuery({
  summary: "A player's strategies, best first: scores, ranks, Elo and Nash averaging",
  params: { player: z.string().optional().describe('Required if the game has several.') },
  reply: {
    player: z.string(),
    summary: z.string().describe('What the bounds prove, in sentences.'),
    ...list(
      z.object({
        strategy: z.string(),
        rank: interval.describe('1 is best. The bounds are the best and the worst rank by score that the data allow.'),
        samples: z.number(),
        score: interval.describe('Its expected utility against uniform opponents: in a league, the other strategies.'),
        observedScore: interval.describe('The same against the opponents that it met, as often as it met them.'),
        elo: z
          .object({ ...interval.shape, asymptotic: z.literal(true) })
          .optional()
          .describe('In a constant-sum league: the Bradley-Terry rating, with mean 0. Its bounds rest on that model.'),
        nashAverage: interval
          .optional()
          .describe('In such a league: its utility against the maximum-entropy equilibrium.'),
        nashWeight: z.number().optional().describe('Its probability in that equilibrium of the estimates.'),
        group: z.int().optional().describe('Where groups of agents never met: its own, counted from the largest.'),
      }),
    ).shape,
    total: z.int(),
    orderedBy: z.enum(['score', 'elo', 'observedScore']),
    best: extreme,
    weakest: extreme,
    cycles: z
      .array(z.object({ strategies: z.array(z.string()), certain: z.boolean() }))
      .optional()
      .describe('In a league: three agents of which each beats the next, and the last the first.'),
    unplayed: z.int().optional().describe('In a league: the number of pairs that never met.'),
    playNext: z.array(profile).optional().describe('In a league: the pairings whose matches would tell most.'),
  },
  run: rate,
});
