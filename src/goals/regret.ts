import { mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { parseMix } from '../game/mix.ts';
import { mix as namedMix } from '../schemas/common.ts';
import { describeMix, type MixAnswer, mixReply } from './equilibrium.ts';
import { type Goal, goalSchema } from './goal.ts';
import { lowerRegret, narrowGains } from './low-regret.ts';
import { shrinkFactor } from './sample-needs.ts';

const schema = goalSchema('regret', { mix: namedMix });

export const regret: Goal<typeof schema, MixAnswer> = {
  schema,
  reply: mixReply,
  wording: {
    title: 'Regret of a mix',
    hint: 'How much a player can gain against a given mix.',
    promise: (epsilon) =>
      `the most that a player can gain by switching lies in the range shown, which is at most ${epsilon} wide`,
  },
  route: ({ mix }) => ({ name: 'regret', input: { mix } }),

  check: ({ players }, { mix }) => void parseMix(players, mix, 'goal.mix'),

  enough: () => 1 / 4,

  partial: true,

  assess({ game, spec }) {
    const mix = parseMix(game.space.players, spec.mix);
    const found = mixRegret(game, mix);
    const { estimate, lower, upper } = found.regret;
    return {
      epsilon: upper - lower,
      request(needs, aim) {
        // The interval is brought to lie around the estimate, or to start at 0 if that is near.
        const floor = Math.max(lower, estimate - aim / 2 || 0);
        lowerRegret(found, floor + aim, needs);
        if (floor === lower) return;
        const best = found.choices.flat().reduce((a, b) => (b.gain.estimate > a.gain.estimate ? b : a));
        narrowGains(found, [best], shrinkFactor(estimate, best.gain.lower, floor), needs);
      },
      outcomes: () => [playMix(game.space, mix)],
    };
  },

  answer: ({ game, spec, likely }) => describeMix(game, parseMix(game.space.players, spec.mix), likely),
};
