import { z } from 'zod';
import { countIncentiveTerms, MOST_INCENTIVE_TERMS } from '../analysis/correlated-bound.ts';
import { type Outcomes, outcomesOf } from '../analysis/outcomes.ts';
import type { Estimate } from '../game/estimate.ts';
import { listNames } from '../problem.ts';
import { interval } from '../schemas/common.ts';
import { type Concept, concept } from '../schemas/concept.ts';
import { play } from '../schemas/play.ts';
import { defineQuery, notes } from './query.ts';

export const askedConcept = concept
  .optional()
  .describe(
    `${concept.description} The default is \`correlated\`, or \`found\` in a job that found the designs' plays.`,
  );

export function conceptFor({ found }: Estimate, asked?: Concept): Concept {
  return asked ?? (found ? 'found' : 'correlated');
}

/** What the bounds of a concept leave out. */
export const NOT_COVERED: Record<Concept, string | false> = {
  found: 'Outcomes are those at one play, which may be only near an equilibrium. Other equilibria may have others.',
  pure: 'Outcomes cover pure equilibria only. A mixed one may lie outside their bounds: the concept "correlated" covers all.',
  correlated: false,
};

const NO_PURE =
  'There is no pure equilibrium, so the bounds cover every correlated equilibrium, which includes every mixed one.';

const PERHAPS_NO_PURE = 'No profile is certain to be a pure equilibrium. If none is, these bounds say nothing.';

const TOO_LARGE =
  'The game is too large for the linear program, so the bounds are those over all profiles. They hold, but are wide.';

type Basis = Omit<Outcomes, 'items'>;

export interface OutcomesReply extends Partial<Basis> {
  concept: Concept;
  items: (Outcomes['items'][number] & Partial<Basis & { design: string }>)[];
  note?: string;
}

function caveats(game: Estimate, asked: Concept, { concept, exists }: Outcomes): (string | false)[] {
  const tooLarge = concept === 'correlated' && countIncentiveTerms(game.space) > MOST_INCENTIVE_TERMS;
  return [concept !== asked && NO_PURE, !exists && PERHAPS_NO_PURE, tooLarge && TOO_LARGE];
}

const basis = {
  exists: z.boolean().optional().describe('True when there certainly is an equilibrium of that concept.'),
  play: play.optional().describe('Under `found`: the play at which the bounds hold.'),
  regret: interval.optional().describe("Under `found`: that play's regret."),
};

export const outcomes = defineQuery({
  summary: 'Welfare and each metric, bounded over every equilibrium that is not ruled out, or at one',
  params: { concept: askedConcept },
  reply: {
    concept,
    ...basis,
    items: z.array(
      z.object({
        design: z
          .string()
          .optional()
          .describe('Where no `design` was named: whose item it is, with its own `concept`.'),
        name: z.string().describe("`welfare`, which is the seats' mean utility, or a metric's name."),
        value: interval.describe('Its bounds hold at every equilibrium of the concept.'),
        concept: concept.optional(),
        ...basis,
      }),
    ),
  },

  async run({ game }, input): Promise<OutcomesReply> {
    const asked = conceptFor(game, input.concept);
    const found = await outcomesOf(game, asked);
    return { ...found, ...notes(NOT_COVERED[found.concept], ...caveats(game, asked, found)) };
  },

  async acrossDesigns({ designs }, input): Promise<OutcomesReply> {
    const asked = conceptFor(designs[0].game, input.concept);
    const items: OutcomesReply['items'] = [];
    const designsByCaveat = new Map<string, string[]>();
    for (const { name: design, game } of designs) {
      const found = await outcomesOf(game, asked);
      const { items: own, ...basis } = found;
      items.push(...own.map((item) => ({ design, ...item, ...basis })));
      for (const caveat of caveats(game, asked, found)) {
        if (caveat) designsByCaveat.set(caveat, [...(designsByCaveat.get(caveat) ?? []), design]);
      }
    }
    const byDesign = Array.from(designsByCaveat, ([caveat, names]) => `In ${listNames(names)}: ${caveat}`);
    return { concept: asked, items, ...notes(NOT_COVERED[asked], ...byDesign) };
  },
});
