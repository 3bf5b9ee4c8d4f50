import { findCorrelated } from '../analysis/correlated.ts';
import { expectedOutcome } from '../analysis/expected.ts';
import { pureRegret } from '../analysis/pure.ts';
import { distributionRegret, type RegretKind } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { type Distribution, nameDistribution } from '../game/distribution.ts';
import { knownEstimate } from '../game/estimate.ts';
import { oneNash } from './equilibrium.ts';
import type { Candidate, Goal } from './goal.ts';
import { lowerRegret } from './low-regret.ts';

function toDistribution([profiles, probabilities]: Candidate): Distribution {
  return { profiles: Int32Array.from(profiles), probabilities: Float64Array.from(probabilities) };
}

/** A distribution with little swap regret (correlated) or external regret (coarse correlated). */
export function correlated(kind: RegretKind): Goal {
  return {
    enough: () => 3 / 8,

    async solve(space, payoffs) {
      // Profiles that are nearly equilibria themselves make for a small support, which is cheap to certify.
      const game = knownEstimate(space, payoffs);
      const objective = Float64Array.from(
        { length: space.profiles },
        (_, profile) => -pureRegret(game, profile).estimate,
      );
      // Should the linear program give up, a Nash equilibrium is a correlated one too.
      const found =
        (await findCorrelated(space, payoffs, { kind, objective })) ?? playMix(space, oneNash(space, payoffs));
      return [[...found.profiles], [...found.probabilities]];
    },

    fromProfile: (_space, profile) => [[profile], [1]],

    assess({ game, candidate }) {
      const regret = distributionRegret(game, toDistribution(candidate), kind);
      return {
        epsilon: regret.regret.upper,
        drift: regret.regret.estimate,
        request: (needs, aim) => lowerRegret(regret, aim, needs),
        outcomes: () => [toDistribution(candidate)],
      };
    },

    answer({ game, candidate }) {
      const distribution = toDistribution(candidate);
      const { regret } = distributionRegret(game, distribution, kind);
      return {
        distribution: nameDistribution(game.space, distribution),
        regret,
        ...expectedOutcome(game, distribution),
      };
    },
  };
}
