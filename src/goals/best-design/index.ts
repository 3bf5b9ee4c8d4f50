import { z } from 'zod';
import { provedIncentives } from '../../analysis/correlated-bound.ts';
import { correlatedRange, outcomeNames } from '../../analysis/outcomes.ts';
import type { Interval } from '../../game/estimate.ts';
import type { GameShape, Range } from '../../game/game.ts';
import { listNames, Problem } from '../../problem.ts';
import { interval, profile as namedProfile } from '../../schemas/common.ts';
import { type GoalStatement, goalSchema } from '../goal.ts';
import type { DesignRace } from './race.ts';
import type { Criterion, Study } from './study.ts';

const concept = z.enum(['pure', 'correlated']);

const schema = goalSchema('best-design', {
  metric: z.string().describe("A metric's name, or `welfare`. The job's `epsilon` is in its units."),
  extreme: z.enum(['max', 'min']).default('max'),
  concept: concept
    .default('pure')
    .describe('Under `pure`, a design with no pure equilibrium is judged by its correlated ones.'),
  tolerance: z
    .number()
    .positive()
    .optional()
    .describe('A profile with at most this regret counts as an equilibrium. By default, a thousandth of the range.'),
});

export type BestDesignSpec = z.output<typeof schema>;

const DEFAULT_TOLERANCE = 1e-3;

/** An item lists at most this many equilibria: the best and the worst ones. */
const MOST_LISTED = 6;

export interface DesignItem {
  design: string;
  value: Interval;
  ruledOut: boolean;
  queries: number;
  concept: z.output<typeof concept>;
  equilibria: { profile: string[]; value: Interval; regret: Interval }[];
}

export interface BestDesignAnswer {
  design: string;
  items: DesignItem[];
}

export function criterionOf({ range }: GameShape, { metric, extreme, concept, tolerance }: BestDesignSpec): Criterion {
  const [low, high] = range ?? [0, 0];
  return { metric, extreme, concept, tolerance: tolerance ?? DEFAULT_TOLERANCE * (high - low) };
}

/** Undoes the sign of a study's values. */
function unsigned({ extreme }: Criterion, estimate: number, [lower, upper]: Range): Interval {
  const within = Math.min(upper, Math.max(lower, estimate));
  return extreme === 'max'
    ? { estimate: within, lower, upper }
    : { estimate: 0 - within, lower: 0 - upper, upper: 0 - lower };
}

async function equilibriumValue(
  { game, basis, values, bounds, guess }: Study,
  criterion: Criterion,
): Promise<Interval> {
  const middle = (guess[0] + guess[1]) / 2;
  if (basis !== 'open') return unsigned(criterion, middle, bounds);
  // The race bounds such a design by all its profiles. A linear program, too slow for every round, does better.
  return unsigned(criterion, middle, await correlatedRange(provedIncentives(game), values));
}

function listEquilibria({ game, likely, values }: Study, criterion: Criterion): DesignItem['equilibria'] {
  const sorted = likely.toSorted((a, b) => values.estimate[b.profile] - values.estimate[a.profile]);
  sorted.splice(MOST_LISTED / 2, Math.max(0, sorted.length - MOST_LISTED));
  return sorted.map(({ profile, regret }) => ({
    profile: game.space.names(profile),
    value: unsigned(criterion, values.estimate[profile], [values.lower[profile], values.upper[profile]]),
    regret,
  }));
}

/** `queries` holds each design's. The items are in the order of the game's designs. */
async function answer(race: DesignRace, queries: number[]): Promise<BestDesignAnswer> {
  const { entrants, studies, criterion, leader } = race;
  const items: DesignItem[] = [];
  for (const [d, study] of studies.entries()) {
    items.push({
      design: entrants[d].name,
      value: await equilibriumValue(study, criterion),
      ruledOut: race.isRuledOut(d),
      queries: queries[d],
      concept: study.basis === 'pure' ? 'pure' : 'correlated',
      equilibria: listEquilibria(study, criterion),
    });
  }
  return { design: entrants[leader].name, items };
}

/** The design whose metric is best at equilibrium. `race.ts` decides it, and `methods/best-design.ts` samples for it. */
export const bestDesign: GoalStatement<typeof schema> & { answer: typeof answer } = {
  schema,
  reply: {
    design: z.string(),
    items: z.array(
      z.object({
        design: z.string(),
        value: interval.describe('Its bounds hold at every equilibrium of the design.'),
        ruledOut: z.boolean().describe('True when another design is certainly better, at all equilibria of both.'),
        queries: z.number(),
        concept: concept.describe('`pure` once the design is shown to have a pure equilibrium.'),
        equilibria: z
          .array(z.object({ profile: namedProfile, value: interval, regret: interval }))
          .describe('The best and the worst of its likely pure equilibria.'),
      }),
    ),
  },
  wording: {
    title: 'Best design',
    titleOf: ({ metric, extreme }) => `Design with the ${extreme === 'max' ? 'highest' : 'lowest'} ${metric}`,
    hint: 'The version of the rules that does best once the players have adapted to it.',
    promise: (epsilon, { metric }) =>
      `no equilibrium of another design beats any equilibrium of this one in ${metric} by more than ${epsilon}`,
  },
  route: ({ concept }) => ({ name: 'outcomes', input: { concept } }),

  check({ designs, metrics, range }, spec) {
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
    if (!range && spec.tolerance === undefined) {
      throw new Problem(
        'invalid',
        'goal.tolerance: is required where the game has no range. Give the regret that is too small to matter.',
      );
    }
  },

  answer,
};
