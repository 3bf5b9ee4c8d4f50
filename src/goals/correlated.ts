import { z } from 'zod';
import { findCorrelated } from '../analysis/correlated.ts';
import { expectedOutcome } from '../analysis/expected.ts';
import { pureRegret } from '../analysis/pure.ts';
import { distributionRegret, type RegretKind } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { type Distribution, type NamedDistribution, nameDistribution } from '../game/distribution.ts';
import { knownEstimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { profile as namedProfile } from '../schemas/common.ts';
import { oneNash } from './equilibrium.ts';
import { type Goal, goalSchema, type Solution } from './goal.ts';
import { lowerRegret } from './low-regret.ts';
import { type Certified, certifiedReply } from './replies.ts';

function toDistribution([profiles, probabilities]: Solution): Distribution {
  return { profiles: Int32Array.from(profiles), probabilities: Float64Array.from(probabilities) };
}

/** The linear program is tried before the Nash solver while it has at most this many constraints. Tuning. */
const FEW_CONSTRAINTS = 700;

/** The equilibrium that leans most on profiles that are nearly equilibria themselves. Its support is cheap to certify. */
function byLinearProgram(
  space: ProfileSpace,
  payoffs: Float64Array,
  kind: RegretKind,
  secondsLeft: () => number,
): Promise<Distribution | undefined> {
  const game = knownEstimate(space, payoffs);
  const objective = Float64Array.from({ length: space.profiles }, (_, profile) => -pureRegret(game, profile).estimate);
  return findCorrelated(space, payoffs, { kind, objective, secondsLeft });
}

/** A Nash equilibrium is a correlated one too. The solver that is likely to be quicker gets half of the time first. */
async function solve(
  space: ProfileSpace,
  payoffs: Float64Array,
  kind: RegretKind,
  secondsLeft: () => number,
): Promise<Distribution | undefined> {
  const byProgram = (left: () => number) => byLinearProgram(space, payoffs, kind, left);
  const byNash = (left: () => number): Distribution | undefined => {
    const mix = oneNash(space, payoffs, left);
    return mix && playMix(space, mix);
  };
  const constraints = space.lineups.reduce((sum, { strategies }) => sum + strategies ** (kind === 'swap' ? 2 : 1), 0);
  const programFirst = constraints <= FEW_CONSTRAINTS && (space.seats > 2 || space.profiles <= FEW_CONSTRAINTS);
  const [first, second] = programFirst ? [byProgram, byNash] : [byNash, byProgram];
  const reserve = secondsLeft() / 2;
  return (await first(() => secondsLeft() - reserve)) ?? second(secondsLeft);
}

type DistributionAnswer = Certified<{ distribution: NamedDistribution }>;

/** What the two goals share: a distribution with little swap regret, or with little external regret. */
function lowRegretDistribution(kind: RegretKind): Omit<Goal<z.ZodObject, DistributionAnswer>, 'schema' | 'wording'> {
  return {
    reply: { distribution: z.array(z.object({ profile: namedProfile, probability: z.number() })), ...certifiedReply },
    nearEquilibrium: 'correlated',
    route: ({ type }) => ({ name: 'equilibria', input: { concept: type } }),

    enough: () => 3 / 8,

    async solve(space, payoffs, secondsLeft) {
      const found = await solve(space, payoffs, kind, secondsLeft);
      return found && [[...found.profiles], [...found.probabilities]];
    },

    fromProfile: (_space, profile) => [[profile], [1]],

    assess({ game, solution }) {
      const regret = distributionRegret(game, toDistribution(solution), kind);
      return {
        epsilon: regret.regret.upper,
        drift: regret.regret.estimate,
        request: (needs, aim) => lowerRegret(regret, aim, needs),
        outcomes: () => [toDistribution(solution)],
      };
    },

    answer({ game, solution, likely }) {
      const distribution = toDistribution(solution);
      return {
        distribution: nameDistribution(game.space, distribution),
        regret: likely.regret(distributionRegret(game, distribution, kind)),
        ...likely.outcome(expectedOutcome(game, distribution), distribution),
      };
    },
  };
}

const swapSchema = goalSchema('correlated', {});

export const correlated: Goal<typeof swapSchema, DistributionAnswer> = {
  ...lowRegretDistribution('swap'),
  schema: swapSchema,
  wording: {
    title: 'Correlated equilibrium',
    hint: 'A lottery of private advice that each player wants to follow.',
    promise: (epsilon) =>
      `no player can gain more than ${epsilon} on average by departing from the advice that this lottery gives it`,
  },
};

const externalSchema = goalSchema('coarse-correlated', {});

export const coarseCorrelated: Goal<typeof externalSchema, DistributionAnswer> = {
  ...lowRegretDistribution('external'),
  schema: externalSchema,
  wording: {
    title: 'Coarse correlated equilibrium',
    hint: 'A lottery of play that no fixed strategy beats.',
    promise: (epsilon) =>
      `no player can gain more than ${epsilon} on average by leaving this lottery for one fixed strategy`,
  },
};
