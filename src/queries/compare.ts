import { z } from 'zod';
import { add, boundForm, difference, exactly, narrowed } from '../analysis/linear.ts';
import { quickOutcomes } from '../analysis/outcomes.ts';
import { scoreForms } from '../analysis/ratings/scores.ts';
import { type Estimate, type Interval, intervalAt } from '../game/estimate.ts';
import { listNames, Problem } from '../problem.ts';
import { interval, list, type Page, pageOf, profile } from '../schemas/common.ts';
import { type Concept, concept } from '../schemas/concept.ts';
import { askedConcept, conceptFor, NOT_COVERED } from './outcomes.ts';
import { type DesignsContext, defineQuery, notes } from './query.ts';

const NO_OUTCOMES =
  'Outcomes are left out, as bounding them over every equilibrium takes long in a game this large. Ask for the outcomes of each design, or for the concept "found".';

interface Change {
  change: Interval;
  certain: boolean;
}

export interface CompareReply extends Page<Change & { profile: string[]; player: string; strategy: string }> {
  designs: string[];
  concept: Concept;
  totalCertain: number;
  outcomes: (Change & { name: string })[];
  scores: (Change & { player: string; strategy: string })[];
  note?: string;
}

const changeReply = {
  change: interval.describe('The second design less the first.'),
  certain: z.boolean().describe('True when the bounds leave out 0.'),
};

function judged(change: Interval): Change {
  return { change, certain: change.lower > 0 || change.upper < 0 };
}

/** How far 0 lies from the estimate, in units of the bound on that side. It is above 1 for a certain change. */
function sureness({ estimate, lower, upper }: Interval): number {
  return Math.abs(estimate) / (estimate > 0 ? estimate - lower : upper - estimate) || 0;
}

/** The numbers of the two designs that are asked for. A name may hold commas, so each comma is tried as the separator. */
function findPair({ designs }: DesignsContext, asked: string | string[] | undefined): number[] {
  const names = designs.map(({ name }) => name);
  const splits = (text: string): string[][] =>
    [...text.matchAll(/,/g)].map(({ index }) => [text.slice(0, index).trim(), text.slice(index + 1).trim()]);
  const readings = typeof asked === 'string' ? splits(asked) : [asked ?? names];
  const pair = readings.find(
    (two) => two.length === 2 && two[0] !== two[1] && two.every((name) => names.includes(name)),
  );
  if (pair) return pair.map((name) => names.indexOf(name));
  throw new Problem(
    'invalid',
    `designs: name two different designs, with a comma between them. There are ${listNames(names)}.`,
  );
}

/** A score's change is bounded by its two scores, and as the average of its indices' changes. */
function scoreChanges([before, after]: Estimate[], changes: Interval[]): CompareReply['scores'] {
  return before.space.players.flatMap(({ name, strategies }, player) =>
    scoreForms(before, player).map((form, s) => {
      const average = exactly(0);
      for (const [k, cell] of form.cells.entries()) add(average, changes[cell], form.coefficients[k]);
      const byScores = difference(boundForm(after, form), boundForm(before, form));
      return { player: name, strategy: strategies[s], ...judged(narrowed(average, [byScores.lower, byScores.upper])) };
    }),
  );
}

async function outcomeChanges(games: Estimate[], asked: Concept): Promise<CompareReply['outcomes'] | undefined> {
  const [before, after] = [await quickOutcomes(games[0], asked), await quickOutcomes(games[1], asked)];
  if (!before || !after) return undefined;
  return after.items.map(({ name, value }, k) => {
    const { change, certain } = judged(difference(value, before.items[k].value));
    return { name, change, certain: certain && before.exists && after.exists };
  });
}

export const compare = defineQuery({
  summary: 'What changes between two designs: each payoff, each score and each outcome',
  params: {
    designs: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe('Two names, as in `a,b`. It may be left out if the game has just two designs.'),
    concept: askedConcept,
  },
  reply: {
    designs: z.array(z.string()),
    concept: concept.describe('The equilibria that `outcomes` covers.'),
    ...list(z.object({ profile, player: z.string(), strategy: z.string(), ...changeReply })).shape,
    totalCertain: z.int().describe('The certain changes on all pages. They come first.'),
    outcomes: z
      .array(z.object({ name: z.string(), ...changeReply }))
      .describe(
        'Between the equilibria of the two that `concept` covers, as the query `outcomes` bounds them. `certain` needs both to have one for sure.',
      ),
    scores: z.array(z.object({ player: z.string(), strategy: z.string(), ...changeReply })),
  },

  run(): CompareReply {
    throw new Problem('invalid', 'designs: this compares two designs. Use a game that has them, and name no `design`.');
  },

  async acrossDesigns(context, input): Promise<CompareReply> {
    const pair = findPair(context, input.designs);
    const games = pair.map((design) => context.designs[design].game);
    const [before, after] = games;
    const { space } = before;
    const closer = context.changesBetween(pair[0], pair[1]);
    const changes = Array.from({ length: space.indices }, (_, index) => {
      const byCells = difference(intervalAt(after, index), intervalAt(before, index));
      return closer ? narrowed(byCells, closer(index)) : byCells;
    });
    const surenesses = changes.map(sureness);
    const order = [...changes.keys()].sort((a, b) => surenesses[b] - surenesses[a] || a - b);
    const page = pageOf(order.length, context.paging, (k) => {
      const at = space.profileOf(order[k]);
      const slot = space.slots(at)[order[k] - space.firstIndex[at]];
      const { name, strategies } = space.players[slot.player];
      return {
        profile: space.names(at),
        player: name,
        strategy: strategies[slot.strategy],
        ...judged(changes[order[k]]),
      };
    });
    const asked = conceptFor(games[0], input.concept);
    const outcomes = await outcomeChanges(games, asked);
    return {
      designs: pair.map((design) => context.designs[design].name),
      concept: asked,
      ...page,
      totalCertain: changes.filter((change) => judged(change).certain).length,
      outcomes: outcomes ?? [],
      scores: scoreChanges(games, changes),
      ...notes(outcomes ? NOT_COVERED[asked] : NO_OUTCOMES),
    };
  },
});
