import { z } from 'zod';
import { boundForm, narrowed } from '../analysis/linear.ts';
import { likelyRanks, orderBy, promisedPairs } from '../analysis/ratings/ranks.ts';
import { scoreForms, scoresOf } from '../analysis/ratings/scores.ts';
import type { Interval } from '../game/estimate.ts';
import { onlyOrNamedPlayer, type Player } from '../game/game.ts';
import { listNames, Problem } from '../problem.ts';
import { likelyInterval } from '../schemas/common.ts';
import { type LikelyInterval, withLikely } from '../stats/likely.ts';
import type { Summary } from '../stats/summary.ts';
import { type Goal, goalSchema } from './goal.ts';
import { reachedTolerance } from './guarantee.ts';
import { shrinkFactor } from './sample-needs.ts';

const schema = goalSchema('ranking', {
  top: z.int().min(1).optional().describe('How many of the best to find. Without it, the whole order.'),
  player: z.string().optional().describe('Whose strategies to rank. Required if the game has several players.'),
});

export type RankingSpec = z.output<typeof schema>;

export interface RankingAnswer {
  summary: string;
  proved: boolean;
  player: string;
  top: string[];
  items: { strategy: string; score: LikelyInterval; rank: LikelyInterval }[];
}

export function rankedPlayer(players: readonly Player[], spec: RankingSpec): number {
  return onlyOrNamedPlayer(players, spec.player, 'goal.player');
}

/** What a job asked for, and the least ε for which it has shown the promise. */
interface Outcome {
  top?: number;
  epsilon?: number;
  achievedEpsilon: number;
  /** The strategies that some unsettled comparison involves, if that is known. */
  inDoubt?: number[];
}

function summarize(leaders: string[], { top, epsilon, achievedEpsilon }: Outcome, proved: boolean): string {
  const margin = reachedTolerance(achievedEpsilon, epsilon);
  const names = listNames(leaders, 10);
  if (proved) {
    const claim = top === 1 ? `${leaders[0]} is the best` : `The ${top ? `best ${top} are` : 'order is'} ${names}`;
    return achievedEpsilon > 0 ? `${claim}, to within a score of ${margin}.` : `${claim}.`;
  }
  const lead = top === 1 ? `${leaders[0]} leads` : `By the estimates, the ${top ? 'leaders are' : 'order is'} ${names}`;
  const doubt = Number.isFinite(achievedEpsilon) ? `: a strategy behind may score up to ${margin} more` : '';
  return `${lead}, but that is not proved${doubt}.`;
}

/**
 * Narrows the ranks by what the comparisons prove, which the scores' own bounds may not show. Without an ε, a strategy
 * that is no longer in doubt is surely on its side of the `top`.
 */
function settleRanks(ranks: LikelyInterval[], order: number[], { top, epsilon, inDoubt }: Outcome): LikelyInterval[] {
  if (!top || !inDoubt || epsilon !== undefined) return ranks;
  const [open, leaders] = [new Set(inDoubt), new Set(order.slice(0, top))];
  return ranks.map((rank, strategy) => {
    if (open.has(strategy)) return rank;
    return withLikely(narrowed(rank, leaders.has(strategy) ? [1, top] : [top + 1, order.length]), rank.likely);
  });
}

/** The answer that goes with these scores of the strategies `names`. */
export function rankingAnswer(
  player: string,
  names: string[],
  scores: LikelyInterval[],
  outcome: Outcome,
): RankingAnswer {
  const estimates = scores.map(({ estimate }) => estimate);
  const order = orderBy(estimates);
  const ranks = settleRanks(likelyRanks(scores, estimates), order, outcome);
  const items = order.map((s) => ({ strategy: names[s], score: scores[s], rank: ranks[s] }));
  const top = items.slice(0, outcome.top).map(({ strategy }) => strategy);
  const proved = outcome.achievedEpsilon <= (outcome.epsilon ?? 0);
  const isUnplayed = !proved && estimates.every(Number.isNaN);
  return {
    summary: isUnplayed ? 'Nothing has been played.' : summarize(top, outcome, proved),
    proved,
    player,
    top,
    items,
  };
}

/** The pairs that the promise speaks of, each with the most by which the one behind may score more. */
function comparePairs(scores: Interval[], top?: number): { ahead: number; behind: number; excess: number }[] {
  return [...promisedPairs(scores, top)].flatMap(([ahead, rivals]) =>
    rivals.map((behind) => ({ ahead, behind, excess: scores[behind].upper - scores[ahead].lower })),
  );
}

function greatestExcess(pairs: { excess: number }[]): number {
  return pairs.reduce((most, { excess }) => Math.max(most, excess), 0);
}

/**
 * The best strategies of a player by score. The race in `ranking/` meets this goal by default. `assess` and `answer`
 * serve the algorithms that fill a table, which need far more queries for it.
 */
export const ranking: Goal<typeof schema, RankingAnswer> = {
  schema,
  reply: {
    summary: z.string().describe('What is proved, as a sentence.'),
    proved: z.boolean().describe('True once ε is reached or, with no ε, every rival is ruled out.'),
    player: z.string(),
    top: z.array(z.string()).describe('The best in order, or until that is `proved` the leaders by the estimates.'),
    items: z.array(z.object({ strategy: z.string(), score: likelyInterval, rank: likelyInterval })),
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
    const pairs = comparePairs(scores, top);
    return {
      epsilon: greatestExcess(pairs),
      request(needs, aim) {
        const factors = new Map<number, number>();
        for (const { ahead, behind, excess } of pairs.filter((pair) => pair.excess > aim)) {
          const factor = shrinkFactor(scores[behind].estimate - scores[ahead].estimate, excess, aim);
          for (const strategy of [ahead, behind]) factors.set(strategy, Math.max(factor, factors.get(strategy) ?? 0));
        }
        for (const [strategy, factor] of factors) needs.narrow(forms[strategy], factor);
      },
      outcomes: () => [],
    };
  },

  answer({ game, table, spec, settings }) {
    const player = rankedPlayer(game.space.players, spec);
    const { name, strategies } = game.space.players[player];
    const samplesOf = (index: number): Summary => table.pooledSummary(game.space.profileOf(index), index);
    const scores = scoresOf(game, player, settings.delta, samplesOf).map(({ score }) => score);
    const achievedEpsilon = greatestExcess(comparePairs(scores, spec.top));
    return rankingAnswer(name, strategies, scores, { top: spec.top, epsilon: settings.epsilon, achievedEpsilon });
  },
};
