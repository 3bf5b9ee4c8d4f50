import { z } from 'zod';
import { findCorrelated } from '../analysis/correlated.ts';
import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { add, exactly, rising } from '../analysis/linear.ts';
import { findNash } from '../analysis/nash/index.ts';
import { pureEquilibria } from '../analysis/pure.ts';
import { distributionRegret, mixRegret, type RegretKind } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { welfareOf, welfareValues } from '../analysis/welfare.ts';
import { type NamedDistribution, nameDistribution } from '../game/distribution.ts';
import { type Interval, outcomeAt, requireSampled } from '../game/estimate.ts';
import { type NamedMix, nameMix } from '../game/mix.ts';
import { Problem } from '../problem.ts';
import { interval, list, metricIntervals, mix, numeric, type Page, pageOf, profile } from '../schemas/common.ts';
import { defineQuery, notes, type QueryContext } from './query.ts';
import { distribution, REGRET_OF } from './regret.ts';

interface Reply<Item> extends Page<Item & Outcome & { regret: Interval }> {
  note?: string;
}

export type PureReply = Reply<{ profile: string[]; certain: boolean }> & { total: number };
export type NashReply = Reply<{ mix: NamedMix }> & { complete: boolean };
export type CorrelatedReply = Reply<{ distribution: NamedDistribution; welfare: Interval }> & { complete: boolean };

const TIME_LIMIT = 10;

/** The most profiles for which a correlated equilibrium is sought: each is a variable of a linear program. */
const MAX_VARIABLES = 1_000_000;

function pure({ game, paging }: QueryContext, tolerance: number): PureReply {
  const found = pureEquilibria(game, tolerance);
  found.sort((a, b) => rising(a.regret.estimate, b.regret.estimate) || rising(a.regret.upper, b.regret.upper));
  const page = pageOf(found.length, paging, (k) => {
    const { profile: at, regret } = found[k];
    return { profile: game.space.names(at), regret, certain: regret.upper <= tolerance, ...outcomeAt(game, at) };
  });
  const none = found.length === 0 && 'This game has no pure equilibrium. Ask for mixed ones with concept=nash.';
  return { ...page, total: found.length, ...notes(none) };
}

function nash({ game, paging }: QueryContext, secondsLeft: () => number): NashReply {
  requireSampled(game);
  const { space } = game;
  const wanted = Number(paging.cursor ?? 0) + paging.limit;
  // One more than the page shows whether there is another page. A single equilibrium has a quicker method.
  const limit = wanted === 1 ? 1 : wanted + 1;
  const found = findNash(space, game.estimate, { limit, expired: () => secondsLeft() <= 0 });
  const page = pageOf(found.mixes.length, paging, (k) => ({
    mix: nameMix(space.players, found.mixes[k]),
    regret: mixRegret(game, found.mixes[k]).regret,
    ...expectedOutcome(game, playMix(space, found.mixes[k])),
  }));
  const late = !found.complete && secondsLeft() <= 0;
  return {
    ...page,
    complete: found.complete && page.items.length === found.mixes.length,
    ...notes(late && 'The search stopped at its time limit. Raise timeLimit, or ask for one equilibrium with limit=1.'),
  };
}

async function correlated(
  { game, paging }: QueryContext,
  kind: RegretKind,
  sign: number,
  secondsLeft: () => number,
): Promise<CorrelatedReply> {
  const { space } = game;
  if (space.profiles > MAX_VARIABLES) {
    throw new Problem(
      422,
      `concept: this game has ${space.profiles} profiles, and the linear program takes at most ${MAX_VARIABLES}. Run a job with algorithm "no-regret", which certifies such an equilibrium.`,
    );
  }
  requireSampled(game);
  const values = welfareValues(game, welfareOf(space.players), 'max');
  const objective = values.estimate.map((value) => sign * value);
  const found = await findCorrelated(space, game.estimate, { kind, objective, secondsLeft });
  if (!found) {
    const note =
      'The solver reached its limit of time or memory. Raise timeLimit, or run a job with algorithm "no-regret".';
    return { items: [], next: null, complete: false, note };
  }
  const outcome = expectedOutcome(game, found);
  const welfare = exactly(0);
  for (const [p, { count }] of space.players.entries()) add(welfare, outcome.utilities[p], count / space.seats);
  const { regret } = distributionRegret(game, found, kind);
  const item = { distribution: nameDistribution(space, found), regret, welfare, ...outcome };
  return { ...pageOf(1, paging, () => item), complete: true };
}

export const equilibria = defineQuery({
  summary: 'Equilibria, each with bounds on its regret',
  params: {
    concept: z.enum(['pure', 'nash', 'correlated', 'coarse-correlated']).default('pure'),
    tolerance: numeric(z.number().min(0)).default(0).describe('For `pure`: the regret that still counts.'),
    objective: z
      .enum(['max-welfare', 'min-welfare'])
      .default('max-welfare')
      .describe("For `correlated` and `coarse-correlated`: which one, by the seats' mean utility."),
    timeLimit: numeric(z.number().positive().max(3600))
      .default(TIME_LIMIT)
      .describe('The seconds after which a solver returns what it has found.'),
  },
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
    total: z.int().optional().describe('For `pure`: the number of items on all pages.'),
    complete: z
      .boolean()
      .optional()
      .describe('For `nash`: these are all the extreme equilibria of the estimates. Else: this one is optimal.'),
  },
  async run(context, { concept, tolerance, objective, timeLimit }): Promise<PureReply | NashReply | CorrelatedReply> {
    if (concept === 'pure') return pure(context, tolerance);
    if (tolerance > 0) throw new Problem(400, `tolerance: applies to concept=pure alone. Leave it out for ${concept}.`);
    const end = performance.now() + 1000 * timeLimit;
    const secondsLeft = () => (end - performance.now()) / 1000;
    if (concept === 'nash') return nash(context, secondsLeft);
    return correlated(context, REGRET_OF[concept], objective === 'max-welfare' ? 1 : -1, secondsLeft);
  },
});
