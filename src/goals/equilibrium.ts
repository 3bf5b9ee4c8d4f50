import { expectedOutcome } from '../analysis/expected.ts';
import { findNash } from '../analysis/nash/index.ts';
import { mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import type { Estimate } from '../game/estimate.ts';
import { type Mix, nameMix } from '../game/mix.ts';
import type { ProfileSpace } from '../game/space.ts';
import type { Candidate, Goal, SpecOf } from './goal.ts';
import { lowerRegret } from './low-regret.ts';

export function toMix(candidate: Candidate): Mix {
  return candidate.map((weights) => Float64Array.from(weights));
}

/** It has no time limit, so that a job repeats. Cancelling the job ends a long search. */
export function oneNash(space: ProfileSpace, payoffs: Float64Array): Mix {
  return findNash(space, payoffs, { limit: 1, expired: () => false }).mixes[0];
}

export function describeMix(game: Estimate, mix: Mix): object {
  const { regret } = mixRegret(game, mix);
  return { mix: nameMix(game.space.players, mix), regret, ...expectedOutcome(game, playMix(game.space, mix)) };
}

export const equilibrium: Goal<SpecOf<'equilibrium'>> = {
  enough: () => 3 / 8,

  solve: async (space, payoffs) => oneNash(space, payoffs).map((weights) => [...weights]),

  fromProfile(space, profile) {
    const slots = space.slots(profile);
    // All of a player's seats use its mix, so they must agree.
    if (slots.length > space.players.length) return undefined;
    return slots.map(({ player, strategy }) => space.players[player].strategies.map((_, s) => Number(s === strategy)));
  },

  assess({ game, candidate }) {
    const regret = mixRegret(game, toMix(candidate));
    return {
      epsilon: regret.regret.upper,
      drift: regret.regret.estimate,
      request: (needs, aim) => lowerRegret(regret, aim, needs),
      outcomes: () => [playMix(game.space, toMix(candidate))],
    };
  },

  answer: ({ game, candidate }) => describeMix(game, toMix(candidate)),
};
