import { z } from 'zod';
import { alternatives } from '../analysis/alternatives.ts';
import { differenceOf } from '../analysis/differences.ts';
import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { exactly } from '../analysis/linear.ts';
import { pureRegret } from '../analysis/pure.ts';
import { distributionRegret, mixRegret, type Regret, type RegretKind } from '../analysis/regret.ts';
import { byAdvice, playMix } from '../analysis/support.ts';
import { type Distribution, parseDistribution } from '../game/distribution.ts';
import { type Estimate, type Interval, intervalAt, outcomeAt } from '../game/estimate.ts';
import { type Mix, parseMix } from '../game/mix.ts';
import { Problem } from '../problem.ts';
import { givenProfile, interval, metricIntervals, mix } from '../schemas/common.ts';
import { defineQuery } from './query.ts';

export const distribution = z
  .array(z.object({ profile: givenProfile, probability: z.number().min(0, { abort: true }) }))
  .describe('Profiles with probabilities that sum to 1.');

/** The regret that defines each concept. */
export const REGRET_OF = { correlated: 'swap', 'coarse-correlated': 'external' } as const;

/** The most pairs of a strategy in use and a strategy to change to. */
const MAX_SWAPS = 2_000_000;

export interface RegretReply extends Outcome {
  regret: Interval;
  swapRegret?: Interval;
  externalRegret?: Interval;
  deviations: { player: string; from?: string; strategy: string; utility: Interval; gain: Interval }[];
}

function nameDeviations({ space }: Estimate, { choices }: Regret): RegretReply['deviations'] {
  return choices.flat().map(({ player, to, utility, gain }) => {
    const { name, strategies } = space.players[player];
    return { player: name, strategy: strategies[to], utility, gain };
  });
}

function ofProfile(game: Estimate, at: number): RegretReply {
  const { space } = game;
  const deviations = space.slots(at).flatMap(({ index, player, strategy: from }) => {
    const { name, strategies } = space.players[player];
    const indices = new Int32Array(strategies.length);
    alternatives(space, at, player, from, indices);
    return strategies.map((strategy, to) => {
      const utility = intervalAt(game, indices[to]);
      const gain = to === from ? exactly(0) : differenceOf(game, indices[to], index);
      return { player: name, from: strategies[from], strategy, utility, gain };
    });
  });
  return { regret: pureRegret(game, at), ...outcomeAt(game, at), deviations };
}

function ofMix(game: Estimate, played: Mix): RegretReply {
  const found = mixRegret(game, played);
  const outcome = expectedOutcome(game, playMix(game.space, played));
  return { regret: found.regret, ...outcome, deviations: nameDeviations(game, found) };
}

function ofDistribution(game: Estimate, played: Distribution, kind: RegretKind): RegretReply {
  const { space } = game;
  const swaps = space.lineups.reduce((sum, { strategies }, p) => sum + byAdvice(space, played, p).size * strategies, 0);
  if (swaps > MAX_SWAPS) {
    throw new Problem(
      'impossible',
      `distribution: it allows ${swaps} swaps of one strategy for another, and at most ${MAX_SWAPS} are weighed. Use fewer strategies in it.`,
    );
  }
  const external = distributionRegret(game, played, 'external');
  const swap = distributionRegret(game, played, 'swap');
  return {
    regret: { swap, external }[kind].regret,
    swapRegret: swap.regret,
    externalRegret: external.regret,
    ...expectedOutcome(game, played),
    deviations: nameDeviations(game, external),
  };
}

export const regret = defineQuery({
  summary: 'The regret of a profile, a mix or a distribution, and what each strategy would earn against it',
  params: {},
  body: {
    profile: givenProfile.optional(),
    mix: mix.optional(),
    distribution: distribution.optional(),
    concept: z
      .enum(['correlated', 'coarse-correlated'])
      .default('correlated')
      .describe('For a distribution: whether `regret` is its swap regret or its external regret.'),
  },
  reply: {
    regret: interval,
    swapRegret: interval.optional().describe('For a distribution: 0 at a correlated equilibrium.'),
    externalRegret: interval.optional().describe('For a distribution: 0 at a coarse correlated equilibrium.'),
    utilities: z.array(interval).describe('One per seat beside a profile, else one per player.'),
    metrics: metricIntervals,
    deviations: z
      .array(
        z.object({
          player: z.string(),
          from: z.string().optional().describe('Beside a profile: the strategy that the seat leaves.'),
          strategy: z.string(),
          utility: interval,
          gain: interval,
        }),
      )
      .describe('What one seat would earn and gain with each strategy.'),
  },
  run({ game }, input): RegretReply {
    const { space } = game;
    if ([input.profile, input.mix, input.distribution].filter(Boolean).length === 1) {
      if (input.profile) return ofProfile(game, space.parse(input.profile));
      if (input.mix) return ofMix(game, parseMix(space.players, input.mix));
      if (input.distribution) {
        return ofDistribution(game, parseDistribution(space, input.distribution), REGRET_OF[input.concept]);
      }
    }
    throw new Problem('invalid', 'body: give exactly one of profile, mix and distribution.');
  },
});
