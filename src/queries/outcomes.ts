import { z } from 'zod';
import { countIncentiveTerms, MOST_INCENTIVE_TERMS } from '../analysis/correlated-bound.ts';
import { type Outcomes, outcomesOf } from '../analysis/outcomes.ts';
import type { Estimate } from '../game/estimate.ts';
import { listNames } from '../problem.ts';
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

export interface OutcomesReply extends Partial<Omit<Outcomes, 'items'>> {
  items: (Outcomes['items'][number] & Partial<Omit<Outcomes, 'items'> & { design: string }>)[];
  note?: string;
}

function caveats(game: Estimate, asked: Concept, { concept, exists }: Outcomes): (string | false)[] {
  const tooLarge = concept === 'correlated' && countIncentiveTerms(game.space) > MOST_INCENTIVE_TERMS;
  return [concept !== asked && NO_PURE, !exists && PERHAPS_NO_PURE, tooLarge && TOO_LARGE];
}

const basis = {
  concept: concept
    .optional()
    .describe('`correlated` also where `pure` was asked for and there is no pure equilibrium.'),
  exists: z.boolean().optional().describe('True when there certainly is an equilibrium of that concept.'),
};

export const outcomes = defineQuery({
  summary: 'Welfare and each metric, bounded over every equilibrium that is not ruled out',
  params: {
    concept: concept.default('pure').describe('`correlated` covers every Nash equilibrium too, mixed or pure.'),
  },
  reply: {
    ...basis,
    items: z.array(
      z.object({
        design: z
          .string()
          .optional()
          .describe('Where no `design` was named: whose item it is, with its own `concept`.'),
        name: z.string().describe("`welfare`, which is the seats' mean utility, or a metric's name."),
        value: interval.describe('Its bounds hold at every equilibrium of the concept.'),
        ...basis,
      }),
    ),
  },

  async run({ game }, input): Promise<OutcomesReply> {
    const found = await outcomesOf(game, input.concept);
    return { ...found, ...notes(...caveats(game, input.concept, found)) };
  },

  async acrossDesigns({ designs }, input): Promise<OutcomesReply> {
    const items: OutcomesReply['items'] = [];
    const designsByCaveat = new Map<string, string[]>();
    for (const { name: design, game } of designs) {
      const found = await outcomesOf(game, input.concept);
      items.push(...found.items.map((item) => ({ design, ...item, concept: found.concept, exists: found.exists })));
      for (const caveat of caveats(game, input.concept, found)) {
        if (caveat) designsByCaveat.set(caveat, [...(designsByCaveat.get(caveat) ?? []), design]);
      }
    }
    return {
      items,
      ...notes(...Array.from(designsByCaveat, ([caveat, names]) => `In ${listNames(names)}: ${caveat}`)),
    };
  },
});
