import { z } from 'zod';
import { maxEntropyEquilibrium, sumOfEstimates } from '../analysis/constant-sum.ts';
import { findCorrelated } from '../analysis/correlated.ts';
import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { type PureItem, pureItem } from '../analysis/items.ts';
import { add, exactly } from '../analysis/linear.ts';
import { findNash } from '../analysis/nash/index.ts';
import { estimatedEquilibria, type PureEquilibrium, pureEquilibria } from '../analysis/pure.ts';
import { distributionRegret, mixRegret, type RegretKind } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { welfareOf, welfareValues } from '../analysis/welfare.ts';
import { type Distribution, type NamedDistribution, nameDistribution } from '../game/distribution.ts';
import { type Estimate, type Interval, requireSampled } from '../game/estimate.ts';
import { type Mix, type NamedMix, nameMix } from '../game/mix.ts';
import { Problem } from '../problem.ts';
import { interval, list, metricIntervals, mix, numeric, type Page, profile } from '../schemas/common.ts';
import { atEquilibrium, atEquilibriumReply } from './at-equilibrium.ts';
import { defineQuery, notes, type QueryContext } from './query.ts';
import { rankedPage } from './ranked-page.ts';
import { distribution, REGRET_OF } from './regret.ts';

interface Reply<Item> extends Page<Item & Outcome & { regret: Interval }> {
  note?: string;
}

export type PureReply = Reply<PureItem> & { total: number; totalCertain: number };
export type NashReply = Reply<{ mix: NamedMix }> & { complete: boolean };
export type CorrelatedReply = Reply<{ distribution: NamedDistribution; welfare: Interval }> & { complete: boolean };

const TIME_LIMIT = 10;

/** The most profiles for which a correlated equilibrium is sought: each is a variable of a linear program. */
const MAX_VARIABLES = 1_000_000;

/** The further seconds for finding some correlated equilibrium when the best is out of reach. */
const GRACE = 1;

function countdown(seconds: number): () => number {
  const end = performance.now() + 1000 * seconds;
  return () => (end - performance.now()) / 1000;
}

function pure({ game, paging, refuted }: QueryContext, tolerance: number): PureReply {
  const found = (refuted ? estimatedEquilibria : pureEquilibria)(game, tolerance);
  const order = {
    key: ({ regret }: PureEquilibrium) => regret.estimate,
    tieBreak: ({ regret }: PureEquilibrium) => regret.upper,
  };
  const page = rankedPage(found, paging, order, (candidate) => pureItem(game, candidate, tolerance));
  const none = found.length === 0 && 'This game has no pure equilibrium. Ask for mixed ones with concept=nash.';
  const unsampled = found.filter(({ regret }) => Number.isNaN(regret.estimate)).length;
  const gaps =
    unsampled > 0 && `${unsampled} of these are listed only because they, or a deviation from them, have no samples.`;
  const totalCertain = found.filter(({ regret }) => regret.upper <= tolerance).length;
  return { ...page, total: found.length, totalCertain, ...notes(none, gaps) };
}

function nashItem(game: Estimate, found: Mix): NashReply['items'][number] {
  return {
    mix: nameMix(game.space.players, found),
    regret: mixRegret(game, found).regret,
    ...expectedOutcome(game, playMix(game.space, found)),
  };
}

function maxEntropy({ game }: QueryContext, secondsLeft: () => number): NashReply {
  requireSampled(game);
  if (game.space.seats !== 2 || sumOfEstimates(game) === undefined) {
    throw new Problem(
      'impossible',
      'objective: max-entropy needs a game of two seats whose utilities always add up to the same total. Declare that total as its constantSum, or leave the objective out.',
    );
  }
  const { mix: found, complete } = maxEntropyEquilibrium(game, () => secondsLeft() <= 0);
  const unfinished =
    !complete && 'This is an equilibrium, but another may have more entropy. A higher timeLimit may help.';
  return { items: [nashItem(game, found)], next: null, complete, ...notes(unfinished) };
}

/** A longer search lists equilibria in another order, so there are no pages: `limit` cuts the list. */
function nash({ game, paging }: QueryContext, secondsLeft: () => number): NashReply {
  requireSampled(game);
  const { space } = game;
  const { limit } = paging;
  const { mixes, complete } = findNash(space, game.estimate, { limit, expired: () => secondsLeft() <= 0 });
  const items = mixes.map((found) => nashItem(game, found));
  const cut = !complete && limit > 1 && items.length === limit;
  const late = !complete && items.length < limit && secondsLeft() <= 0;
  return {
    items,
    next: null,
    complete,
    ...notes(
      !space.plain &&
        'Only symmetric equilibria are listed, in which the seats of a player play alike. There may be others.',
      cut && `The list stops at ${limit} equilibria. Raise limit for more.`,
      late && 'The search stopped at its time limit. Raise timeLimit, or ask for one equilibrium with limit=1.',
    ),
  };
}

/** A Nash equilibrium is a correlated one too. */
function playNash({ space, estimate }: Estimate, secondsLeft: () => number): Distribution | undefined {
  const [found] = findNash(space, estimate, { limit: 1, expired: () => secondsLeft() <= 0 }).mixes;
  return found && playMix(space, found);
}

async function correlated(
  { game }: QueryContext,
  kind: RegretKind,
  sign: number,
  secondsLeft: () => number,
): Promise<CorrelatedReply> {
  const { space } = game;
  if (space.profiles > MAX_VARIABLES) {
    throw new Problem(
      'impossible',
      `concept: this game has ${space.profiles} profiles, and the linear program takes at most ${MAX_VARIABLES}. Run a job with algorithm "no-regret", which certifies such an equilibrium.`,
    );
  }
  requireSampled(game);
  const values = welfareValues(game, welfareOf(space.players), 'max');
  const objective = values.estimate.map((value) => sign * value);
  // Where welfare is constant every equilibrium is optimal, and a Nash equilibrium is much the quickest to find.
  const constant = objective.every((value, at) => Math.abs(value - objective[0]) <= (values.rounding?.[at] ?? 0));
  const best =
    (constant ? playNash(game, secondsLeft) : undefined) ??
    (await findCorrelated(space, game.estimate, { kind, objective, secondsLeft }));
  const found = best ?? playNash(game, countdown(Math.max(GRACE, secondsLeft())));
  const note = notes(
    !best && 'The best one was not found within the limits of time, memory and precision. A higher timeLimit may help.',
    !best && found && 'This one is a Nash equilibrium, whatever its welfare.',
  );
  if (!found) return { items: [], next: null, complete: false, ...note };
  const outcome = expectedOutcome(game, found);
  const welfare = exactly(0);
  for (const [p, { count }] of space.players.entries()) add(welfare, outcome.utilities[p], count / space.seats);
  const { regret } = distributionRegret(game, found, kind);
  const item = { distribution: nameDistribution(space, found), regret, welfare, ...outcome };
  return { items: [item], next: null, complete: best !== undefined, ...note };
}

const params = {
  concept: z.enum(['pure', 'nash', 'correlated', 'coarse-correlated']).default('pure'),
  tolerance: numeric(z.number().min(0)).default(0).describe('For `pure`: the regret that still counts.'),
  objective: z
    .enum(['max-welfare', 'min-welfare', 'max-entropy'])
    .default('max-welfare')
    .describe(
      "For `correlated` and `coarse-correlated`: which one, by the seats' mean utility. For `nash` in a constant-sum game of two seats: `max-entropy`.",
    ),
  timeLimit: numeric(z.number().positive().max(3600))
    .default(TIME_LIMIT)
    .describe('The seconds after which a solver returns what it has found.'),
};

type AnyReply = PureReply | NashReply | CorrelatedReply;

function findEquilibria(
  context: QueryContext,
  { concept, tolerance, objective, timeLimit }: z.output<z.ZodObject<typeof params>>,
): AnyReply | Promise<AnyReply> {
  if (objective === 'max-entropy' && concept !== 'nash') {
    throw new Problem('invalid', 'objective: max-entropy applies to concept=nash alone.');
  }
  if (concept === 'pure') return pure(context, tolerance);
  if (tolerance > 0)
    throw new Problem('invalid', `tolerance: applies to concept=pure alone. Leave it out for ${concept}.`);
  const secondsLeft = countdown(timeLimit);
  if (concept === 'nash') return (objective === 'max-entropy' ? maxEntropy : nash)(context, secondsLeft);
  return correlated(context, REGRET_OF[concept], objective === 'max-welfare' ? 1 : -1, secondsLeft);
}

export const equilibria = defineQuery({
  summary: 'Equilibria, each with bounds on its regret',
  params,
  reply: {
    ...list(
      z.object({
        profile: profile.optional().describe('For `pure`.'),
        certain: z.boolean().optional().describe('For `pure`: true when the bounds prove it an equilibrium.'),
        mix: mix.optional().describe('For `nash`.'),
        distribution: distribution.optional().describe('For `correlated` and `coarse-correlated`.'),
        welfare: interval.optional().describe("Beside a distribution: the seats' mean utility."),
        regret: interval,
        utilities: z.array(interval).describe('One per seat beside a profile, else one per player.'),
        metrics: metricIntervals,
      }),
    ).shape,
    atEquilibrium: atEquilibriumReply(interval),
    total: z.int().optional().describe('For `pure`: the number of items on all pages.'),
    totalCertain: z.int().optional().describe('For `pure`: how many of those are `certain`.'),
    complete: z
      .boolean()
      .optional()
      .describe(
        'For `nash`: these are all the extreme equilibria of the estimates in which the seats of a player play alike. Else: this one is optimal.',
      ),
  },
  async run(context, input): Promise<AnyReply> {
    const reply = await findEquilibria(context, input);
    if (context.game.space.metrics.length === 0 || reply.items.length === 0) return reply;
    const beside = await atEquilibrium(context.game, input.concept === 'pure' ? 'pure' : 'correlated');
    return { ...reply, ...beside, ...notes(reply.note, beside.note) };
  },
});
