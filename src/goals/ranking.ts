import { z } from 'zod';
import { boundForm } from '../analysis/linear.ts';
import { orderBy, ranksOf } from '../analysis/ratings/ranks.ts';
import { scoreForms } from '../analysis/ratings/scores.ts';
import type { Interval } from '../game/estimate.ts';
import { onlyOrNamedPlayer, type Player } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { interval } from '../schemas/common.ts';
import { type Goal, goalSchema } from './goal.ts';
import { shrinkFactor } from './sample-needs.ts';

const schema = goalSchema('ranking', {
  top: z.int().min(1).optional().describe('How many of the best to find. Without it, the whole order.'),
  player: z.string().optional().describe('Whose strategies to rank. Required if the game has several players.'),
});

export type RankingSpec = z.output<typeof schema>;

export interface RankingAnswer {
  player: string;
  top: string[];
  items: { strategy: string; score: Interval; rank: Interval }[];
}

export function rankedPlayer(players: readonly Player[], spec: RankingSpec): number {
  return onlyOrNamedPlayer(players, spec.player, 'goal.player');
}

/** The answer that goes with these scores of the strategies `names`. */
export function rankingAnswer(player: string, names: string[], scores: Interval[], top?: number): RankingAnswer {
  const estimates = scores.map(({ estimate }) => estimate);
  const ranks = ranksOf(scores, estimates);
  const items = orderBy(estimates).map((s) => ({ strategy: names[s], score: scores[s], rank: ranks[s] }));
  return { player, top: items.slice(0, top).map(({ strategy }) => strategy), items };
}

/**
 * The best strategies of a player by score. The race in `ranking/` meets this goal by default. `assess` and `answer`
 * serve the algorithms that fill a table, which need far more queries for it.
 */
export const ranking: Goal<typeof schema, RankingAnswer> = {
  schema,
  reply: {
    player: z.string(),
    top: z.array(z.string()).describe('The best, in order: all of them if the goal names no `top`.'),
    items: z.array(z.object({ strategy: z.string(), score: interval, rank: interval })),
  },
  wording: {
    title: 'Ranking',
    titleOf: ({ top }) => (top === undefined ? 'Ranking' : top === 1 ? 'Best strategy' : `Top ${top}`),
    hint: 'The best strategy, the best few or the whole order, against opponents drawn at random.',
    promise(epsilon, { top }) {
      if (top === undefined) return `no strategy scores more than ${epsilon} above one that is listed before it`;
      if (top === 1) return `no strategy scores more than ${epsilon} above the first`;
      return `no strategy outside the top ${top} scores more than ${epsilon} above one inside`;
    },
  },
  route: ({ player }) => ({ name: 'ratings', input: { player } }),

  check({ players }, spec) {
    const { name, strategies } = players[rankedPlayer(players, spec)];
    if (spec.metrics)
      throw new Problem('invalid', 'goal.metrics: a ranking names no play to measure them at. Leave it out.');
    if ((spec.top ?? 0) > strategies.length) {
      throw new Problem(
        'invalid',
        `goal.top: player ${JSON.stringify(name)} has only ${strategies.length} strategies.`,
      );
    }
  },

  enough: () => 1 / 4,

  assess({ game, spec: { top, ...spec } }) {
    const forms = scoreForms(game, rankedPlayer(game.space.players, spec));
    const scores = forms.map((form) => boundForm(game, form));
    const order = orderBy(scores.map(({ estimate }) => estimate));
    const pairs = order
      .slice(0, top)
      .flatMap((ahead, place) => order.slice(top ?? place + 1).map((behind) => [ahead, behind]));
    const excess = ([ahead, behind]: number[]): number => scores[behind].upper - scores[ahead].lower;
    return {
      epsilon: pairs.reduce((most, pair) => Math.max(most, excess(pair)), 0),
      request(needs, aim) {
        const factors = new Map<number, number>();
        for (const pair of pairs.filter((open) => excess(open) > aim)) {
          const factor = shrinkFactor(scores[pair[1]].estimate - scores[pair[0]].estimate, excess(pair), aim);
          for (const strategy of pair) factors.set(strategy, Math.max(factor, factors.get(strategy) ?? 0));
        }
        for (const [strategy, factor] of factors) needs.narrow(forms[strategy], factor);
      },
      outcomes: () => [],
    };
  },

  answer({ game, spec }) {
    const player = rankedPlayer(game.space.players, spec);
    const { name, strategies } = game.space.players[player];
    const scores = scoreForms(game, player).map((form) => boundForm(game, form));
    return rankingAnswer(name, strategies, scores, spec.top);
  },
};
