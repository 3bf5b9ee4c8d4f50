import { z } from 'zod';
import { countIncentiveTerms, MOST_INCENTIVE_TERMS } from '../analysis/correlated-bound.ts';
import { outcomeNames, outcomeValues, overCorrelated, overPure } from '../analysis/outcomes.ts';
import { pureEquilibria } from '../analysis/pure.ts';
import type { Estimate, Interval } from '../game/estimate.ts';
import { interval } from '../schemas/common.ts';
import { defineQuery, notes } from './query.ts';

const concept = z.enum(['pure', 'correlated']);

type Concept = z.output<typeof concept>;

const NO_PURE =
  'There is no pure equilibrium, so the bounds cover every correlated equilibrium, which includes every mixed one.';

const PERHAPS_NO_PURE =
  'No profile is certain to be a pure equilibrium. If none is, these bounds say nothing: the concept "correlated" covers mixed equilibria too.';

const TOO_LARGE =
  'The game is too large for the linear program, so the bounds are those over all profiles. They hold, but are wide.';

export interface OutcomesReply {
  /** The concept whose equilibria the bounds cover. */
  concept: Concept;
  items: { name: string; value: Interval }[];
  note?: string;
}

export async function outcomesOf(game: Estimate, asked: Concept): Promise<OutcomesReply> {
  const names = outcomeNames(game.space.metrics);
  const values = names.map((name) => outcomeValues(game, name));
  const possible = asked === 'pure' ? pureEquilibria(game) : [];
  if (possible.length > 0) {
    return {
      concept: 'pure',
      items: names.map((name, k) => ({ name, value: overPure(values[k], possible) })),
      ...notes(possible.every(({ regret }) => regret.upper > 0) && PERHAPS_NO_PURE),
    };
  }
  const intervals = await overCorrelated(game, values);
  return {
    concept: 'correlated',
    items: names.map((name, k) => ({ name, value: intervals[k] })),
    ...notes(asked === 'pure' && NO_PURE, countIncentiveTerms(game.space) > MOST_INCENTIVE_TERMS && TOO_LARGE),
  };
}

export const outcomes = defineQuery({
  summary: 'Welfare and each metric, bounded over every equilibrium that is not ruled out',
  params: {
    concept: concept.default('pure').describe('`correlated` covers every Nash equilibrium too, mixed or pure.'),
  },
  reply: {
    concept: concept.describe('`correlated` also where `pure` was asked for and there is no pure equilibrium.'),
    items: z.array(
      z.object({
        name: z.string().describe("`welfare`, which is the seats' mean utility, or a metric's name."),
        value: interval.describe('Its bounds hold at every equilibrium of the concept.'),
      }),
    ),
  },
  run: ({ game }, input) => outcomesOf(game, input.concept),
});
