import { z } from 'zod';
import { outcomeNames } from '../../analysis/outcomes.ts';
import type { Interval } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';
import type { ListedPlay } from '../../game/play.ts';
import { listNames, Problem } from '../../problem.ts';
import { interval, likelyInterval, profile as namedProfile } from '../../schemas/common.ts';
import { type Concept, concept } from '../../schemas/concept.ts';
import { type BoxReply, boxFields, boxReply, play } from '../../schemas/play.ts';
import type { LikelyInterval } from '../../stats/likely.ts';
import { type GoalStatement, goalSchema } from '../goal.ts';
import { answerOnTables } from './table-answer.ts';

const schema = goalSchema('best-design', {
  metric: z.string().describe("A metric's name, or `welfare`. The job's `epsilon` is in its units."),
  extreme: z.enum(['max', 'min']).default('max'),
  concept: concept.default('found'),
  tolerance: z
    .number()
    .positive()
    .optional()
    .describe(
      'The regret that still counts as an equilibrium. Under `found`, every play must be proved to have no more. ' +
        "Under `pure` it is by default a thousandth of the spread of a design's estimated utilities.",
    ),
  ...boxFields,
});

export type BestDesignSpec = z.output<typeof schema>;

export interface DesignItem extends Omit<BoxReply, 'curves'> {
  design: string;
  value: Interval & { likely?: Range };
  ruledOut: boolean;
  queries: number;
  concept: Concept;
  play?: ListedPlay;
  regret?: LikelyInterval;
  otherPlay?: { play: ListedPlay; value: number };
  equilibria?: { profile: string[]; value: Interval; regret: Interval }[];
}

export interface BestDesignAnswer {
  design: string;
  proved: boolean;
  concept: Concept;
  /** In the order of the game's designs. */
  items: DesignItem[];
  note?: string;
}

const item = z.object({
  design: z.string(),
  value: likelyInterval.describe(
    "The metric. Its bounds hold at the item's `play`, or else at every equilibrium of its `concept`. `likely` includes the doubt about that play.",
  ),
  ruledOut: z.boolean().describe('True when another design is certainly better, at the equilibria that are covered.'),
  queries: z.number(),
  concept: concept.describe('Under `pure`, it is `correlated` until the design is shown to have a pure equilibrium.'),
  play: play.optional().describe('Under `found`: the play at which the design is judged.'),
  regret: likelyInterval.optional().describe('Under `found`: the most that a seat gains by leaving that play.'),
  deviations: boxReply.deviations,
  untested: boxReply.untested,
  otherPlay: z
    .object({ play, value: z.number() })
    .optional()
    .describe("Under `found`: where a second search ended, if the metric's estimate there would change the winner."),
  equilibria: z
    .array(z.object({ profile: namedProfile, value: interval, regret: interval }))
    .optional()
    .describe('Under `pure`: the best and the worst of its likely pure equilibria.'),
});

function promise(epsilon: string, { metric, concept }: BestDesignSpec): string {
  const margin = `in ${metric} by more than ${epsilon}`;
  return {
    found: `no other design's play beats this one's ${margin}, where each design is judged at the one play that was found for it, with the regret given`,
    pure: `no pure equilibrium of another design beats any pure equilibrium of this one ${margin}, where mixed equilibria count only in a design in which no profile is a pure one within the tolerance`,
    correlated: `no equilibrium of another design, pure, mixed or correlated, beats any equilibrium of this one ${margin}`,
  }[concept];
}

/** The design whose metric is best at equilibrium. `methods/best-design.ts` and `methods/found-design.ts` sample for it. */
export const bestDesign: GoalStatement<typeof schema> & { answer: typeof answerOnTables } = {
  schema,
  reply: {
    design: z.string().describe('The winner or, while `proved` is false, the leader by the estimates.'),
    proved: z.boolean().describe('True if the job reached its `epsilon` or, with none, ruled out every rival.'),
    concept,
    items: z.array(item),
  },
  wording: {
    title: 'Best design',
    titleOf: ({ metric, extreme }) => `Design with the ${extreme === 'max' ? 'highest' : 'lowest'} ${metric}`,
    hint: 'The version of the rules that does best once the players have adapted to it.',
    promise,
  },
  route: ({ concept }) => ({ name: 'outcomes', input: { concept } }),

  check({ designs, metrics }, spec) {
    if (!designs) throw new Problem('impossible', 'goal.type: "best-design" needs a game with designs. Give it some.');
    const names = outcomeNames(metrics);
    if (!names.includes(spec.metric)) {
      throw new Problem(
        'invalid',
        `goal.metric: there is no metric ${JSON.stringify(spec.metric)}. Use one of ${listNames(names)}.`,
      );
    }
    if (spec.metrics)
      throw new Problem('invalid', 'goal.metrics: this goal compares one metric. Name it in goal.metric.');
  },

  answer: answerOnTables,
};
