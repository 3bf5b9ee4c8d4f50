import { expectedOutcome } from '../analysis/expected.ts';
import { findNash } from '../analysis/nash/index.ts';
import { mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import type { Estimate } from '../game/estimate.ts';
import { type Mix, type NamedMix, nameMix, toMix } from '../game/mix.ts';
import { type ListedPlay, parsePlay, playOf } from '../game/play.ts';
import type { ProfileSpace } from '../game/space.ts';
import { mix as namedMix } from '../schemas/common.ts';
import { type BoxReply, boxFields, boxReply, mixOrPlay, play } from '../schemas/play.ts';
import type { LikelyTable } from '../table/likely-table.ts';
import { type Goal, goalSchema } from './goal.ts';
import { lowerRegret } from './low-regret.ts';
import { type Certified, certifiedReply } from './replies.ts';

export type MixAnswer = Certified<{ mix: NamedMix; play: ListedPlay }> & BoxReply;

export const mixReply = { mix: namedMix, play, ...certifiedReply, ...boxReply };

export function oneNash(space: ProfileSpace, payoffs: Float64Array, secondsLeft: () => number): Mix | undefined {
  return findNash(space, payoffs, { limit: 1, expired: () => secondsLeft() <= 0 }).mixes[0];
}

export function describeMix(game: Estimate, mix: Mix, likely: LikelyTable): MixAnswer {
  const regret = likely.regret(mixRegret(game, mix));
  const played = playMix(game.space, mix);
  const { players } = game.space;
  const named = nameMix(players, mix);
  return { mix: named, play: playOf(players, named), regret, ...likely.outcome(expectedOutcome(game, played), played) };
}

const schema = goalSchema('equilibrium', {
  start: mixOrPlay.optional().describe('A mix or a play to begin from. If it meets ε, the job only certifies it.'),
  ...boxFields,
});

export const equilibrium: Goal<typeof schema, MixAnswer> = {
  schema,
  reply: mixReply,
  wording: {
    title: 'One equilibrium',
    hint: 'One stable way to play, in which players may pick at random.',
    promise: (epsilon) => `no player can gain more than ${epsilon} by switching from this play to another strategy`,
  },
  nearEquilibrium: 'correlated',
  route: () => ({ name: 'equilibria', input: { concept: 'nash', limit: 1 } }),

  check: ({ players }, { start }) => void (start && parsePlay(players, start, 'goal.start')),

  enough: () => 3 / 8,

  solve: async (space, payoffs, secondsLeft) => oneNash(space, payoffs, secondsLeft)?.map((weights) => [...weights]),

  fromProfile(space, profile) {
    const slots = space.slots(profile);
    // All of a player's seats use its mix, so they must agree.
    if (slots.length > space.players.length) return undefined;
    return slots.map(({ player, strategy }) => space.players[player].strategies.map((_, s) => Number(s === strategy)));
  },

  assess({ game, solution }) {
    const regret = mixRegret(game, toMix(solution));
    return {
      epsilon: regret.regret.upper,
      drift: regret.regret.estimate,
      request: (needs, aim) => lowerRegret(regret, aim, needs),
      outcomes: () => [playMix(game.space, toMix(solution))],
    };
  },

  answer: ({ game, solution, likely }) => describeMix(game, toMix(solution), likely),
};
