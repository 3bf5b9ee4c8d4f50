import { z } from 'zod';
import type { EloRatings } from '../analysis/ratings/elo.ts';
import { findCycles, Pairings, pairsToPlay } from '../analysis/ratings/pairings.ts';
import { likelyRanks, orderBy } from '../analysis/ratings/ranks.ts';
import { type Score, scoresOf } from '../analysis/ratings/scores.ts';
import { isLeague } from '../game/constant-sum.ts';
import { findStrategy, onlyOrNamedPlayer } from '../game/game.ts';
import { listNames, Problem } from '../problem.ts';
import { likelyInterval, list, type Page, pageOf, profile } from '../schemas/common.ts';
import { type LikelyInterval, withLikely } from '../stats/likely.ts';
import { averageByNash, describeMisfit, fitLeague, type League, rateByElo, samplesBehind } from './league.ts';
import { defineQuery, notes, type QueryContext } from './query.ts';
import { summarize } from './ratings-summary.ts';

export interface RatingsItem extends Score {
  strategy: string;
  rank: LikelyInterval;
  elo?: LikelyInterval & { asymptotic: true };
  eloRank?: LikelyInterval;
  nashAverage?: LikelyInterval;
  nashWeight?: number;
  group?: number;
}

export interface RatingsReply extends Page<RatingsItem> {
  player: string;
  summary: string;
  total: number;
  orderedBy: 'score' | 'elo' | 'observedScore';
  anchor?: string;
  best: { strategy: string; certain: boolean };
  weakest: { strategy: string; certain: boolean };
  cycles?: { strategies: string[]; certain: boolean }[];
  unplayed?: number;
  playNext?: string[][];
  note?: string;
}

/** A score needs every opponent. Where one is missing, the next best measure orders all strategies. */
function chooseMerits(scores: Score[], elo?: EloRatings): { orderedBy: RatingsReply['orderedBy']; merits: number[] } {
  const merits = scores.map(({ score }) => score.estimate);
  if (!merits.includes(NaN)) return { orderedBy: 'score', merits };
  if (elo) return { orderedBy: 'elo', merits: elo.merits };
  // Lower bounds keep thin evidence from leading.
  const side = scores.every(({ observedScore }) => Number.isFinite(observedScore.lower)) ? 'lower' : 'estimate';
  const observed = scores.map(({ observedScore }) =>
    Number.isNaN(observedScore.estimate) ? NaN : observedScore[side],
  );
  return { orderedBy: 'observedScore', merits: observed };
}

/** Few logs hold every table of many seats, so Elo's model gives the scores their estimates. The bounds stay. */
function estimateByElo(scores: Score[], { groups, model }: League): void {
  const predict = model?.predict;
  if (!predict || groups.length > 1) return;
  for (const [a, { score, observedScore }] of scores.entries()) {
    if (!Number.isNaN(score.estimate)) continue;
    const predicted = scores.reduce((sum, _, b) => sum + (b === a ? 0 : predict(a, b)), 0) / (scores.length - 1);
    const estimate = Math.min(score.upper, Math.max(score.lower, predicted));
    const [low, high] = observedScore.likely.map((end) => end + estimate - observedScore.estimate);
    scores[a].score = withLikely({ ...score, estimate }, [low, high]);
  }
}

function describeGaps({ game }: QueryContext, unplayed: number | undefined): string {
  if (unplayed === undefined) {
    return 'Some profiles have no samples, so scores have wide bounds. Where opponents were dealt at random, observedScore measures the same thing.';
  }
  const agents = game.space.players[0].strategies.length;
  const missing = `${unplayed} of the ${(agents * (agents - 1)) / 2} pairs ${unplayed === 1 ? 'has' : 'have'} never met`;
  return `${missing}, so ${game.scores ? 'Nash averages have' : 'their scores have wide bounds and'} no estimate.`;
}

function describeGroups(names: string[], groups: number[][]): string {
  const outsiders = groups.slice(1).flatMap((group) => group.map((agent) => names[agent]));
  return `The agents form ${groups.length} groups that never met each other, and no rating compares across them. Outside the largest: ${listNames(outsiders, 5)}.`;
}

function findAnchor({ game }: QueryContext, name: string | undefined, league?: League): number | undefined {
  if (name === undefined) return undefined;
  if (league?.model) return findStrategy(game.space.players[0], name, 'anchor');
  throw new Problem(
    'invalid',
    'anchor: fixes Elo ratings, which need one player with several seats and a constant sum.',
  );
}

function rate(context: QueryContext, input: { player?: string; anchor?: string }): RatingsReply {
  const { game, paging, delta, asymptotic } = context;
  const { players, seats } = game.space;
  const player = onlyOrNamedPlayer(players, input.player, 'player');
  const names = players[player].strategies;
  const named = (agents: number[]): string[] => agents.map((agent) => names[agent]);

  const scores = scoresOf(game, player, delta, samplesBehind(context));
  const league = players.length === 1 && seats > 1 ? fitLeague(context) : undefined;
  const { model, groups = [] } = league ?? {};
  const anchor = findAnchor(context, input.anchor, league);
  const elo = model && rateByElo(context, model, anchor);
  const { orderedBy, merits } = chooseMerits(scores, elo);
  if (league && seats > 2 && players[0].distinct) estimateByElo(scores, league);
  // Agents that have no merit, as they are outside the rated group, keep the order of their own ratings.
  const byRating = orderBy(elo?.ratings.map(({ estimate }) => estimate) ?? merits);
  const order = [...orderBy(merits), ...byRating].filter(
    (strategy, k) => Number.isNaN(merits[strategy]) === k >= names.length,
  );
  const ranks = likelyRanks(
    scores.map(({ score }) => score),
    merits,
  );

  const pairings = isLeague(players) ? new Pairings(game, samplesBehind(context)) : undefined;
  const unplayed = pairings && league && (names.length * (names.length - 1)) / 2 - league.meetings.length;
  const nash = pairings && model && averageByNash(context, pairings, model.constantSum, unplayed as number);
  const cycles = pairings ? findCycles(pairings, order) : [];
  const misfit = pairings && league && describeMisfit(context, pairings, league);
  const omitsMirrors =
    pairings !== undefined &&
    !model &&
    !players[0].distinct &&
    names.every((_, agent) => !Number.isNaN(pairings.utility(agent, agent).estimate));

  const groupOf = new Map(groups.flatMap((group, g) => group.map((agent) => [agent, g + 1])));
  const page = pageOf(order.length, paging, (place): RatingsItem => {
    const strategy = order[place];
    return {
      strategy: names[strategy],
      rank: ranks[strategy],
      ...scores[strategy],
      elo: elo && { ...elo.ratings[strategy], asymptotic: true },
      eloRank: elo?.ranks[strategy],
      nashAverage: nash?.averages?.[strategy],
      nashWeight: nash?.weights?.[strategy],
      group: groups.length > 1 ? groupOf.get(strategy) : undefined,
    };
  });
  const [first, last] = [order[0], order[order.length - 1]];
  const raced = game.scores?.player === player;
  const proof = raced ? game.scores?.proof : undefined;
  return {
    player: players[player].name,
    summary: summarize({
      names,
      order,
      ranks,
      eloRanks: elo?.ranks,
      cycles,
      misfit: Boolean(misfit),
      asymptotic,
      omitsMirrors,
      proof,
    }),
    ...page,
    total: order.length,
    orderedBy,
    anchor: input.anchor,
    best: { strategy: names[first], certain: ranks[first].upper === 1 },
    weakest: { strategy: names[last], certain: ranks[last].lower === names.length },
    ...(pairings && {
      cycles: cycles.map(({ agents, certain }) => ({ strategies: named(agents), certain })),
      unplayed,
      playNext: pairsToPlay(pairings, order, ranks, groups).map(named),
    }),
    ...notes(
      raced &&
        "These ranks rest on each score's own bounds. The job's answer compares pairs directly, and may prove more.",
      (unplayed ? unplayed > 0 : orderedBy !== 'score') && describeGaps(context, unplayed),
      groups.length > 1 && !raced && describeGroups(names, groups),
      pairings && !model && 'Elo and Nash averaging need a game that declares a constant sum.',
      misfit,
      nash?.note,
    ),
  };
}

const extreme = z.object({
  strategy: z.string(),
  certain: z.boolean().describe('True if the bounds on the scores prove it.'),
});

export const ratings = defineQuery({
  summary: "A player's strategies, best first: scores, ranks, Elo and Nash averaging",
  params: {
    player: z.string().optional().describe('Required if the game has several.'),
    anchor: z
      .string()
      .optional()
      .describe('The agent whose Elo is 0. The others then have the bounds of their difference from it.'),
  },
  reply: {
    player: z.string(),
    summary: z.string().describe('What is known, in sentences that say whether they rest on scores or on Elo.'),
    ...list(
      z.object({
        strategy: z.string(),
        rank: likelyInterval.describe(
          '1 is best. The bounds are the best and the worst rank by score that the data allow.',
        ),
        samples: z.number(),
        score: likelyInterval.describe(
          'Its expected utility against uniform opponents: in a league, the other strategies.',
        ),
        observedScore: likelyInterval.describe('The same against the opponents that it met, as often as it met them.'),
        elo: z
          .object({ ...likelyInterval.shape, asymptotic: z.literal(true) })
          .optional()
          .describe('With one player and a constant sum: the Plackett-Luce rating. Its bounds rest on that model.'),
        eloRank: likelyInterval.optional().describe('The rank by Elo, whose bounds are asymptotic too.'),
        nashAverage: likelyInterval
          .optional()
          .describe('In a constant-sum league: its utility against the maximum-entropy equilibrium.'),
        nashWeight: z.number().optional().describe('Its probability in that equilibrium of the estimates.'),
        group: z.int().optional().describe('Where groups of agents never met: its own, counted from the largest.'),
      }),
    ).shape,
    total: z.int(),
    orderedBy: z.enum(['score', 'elo', 'observedScore']),
    anchor: z.string().optional(),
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
