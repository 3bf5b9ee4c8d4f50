import type { z } from 'zod';
import { mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import type { Estimate } from '../game/estimate.ts';
import { type Mix, parseMix } from '../game/mix.ts';
import { parsePlay } from '../game/play.ts';
import { boxFields, mixOrPlay } from '../schemas/play.ts';
import { describeMix, type MixAnswer, mixReply } from './equilibrium.ts';
import { type Goal, goalSchema } from './goal.ts';
import { lowerRegret, narrowGains } from './low-regret.ts';
import { shrinkFactor } from './sample-needs.ts';

const schema = goalSchema('regret', { mix: mixOrPlay, ...boxFields });

function mixOf({ space: { players } }: Estimate, spec: z.output<typeof schema>): Mix {
  return parseMix(players, parsePlay(players, spec.mix, 'goal.mix'));
}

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

  check: ({ players }, { mix }) => void parsePlay(players, mix, 'goal.mix'),

  enough: () => 1 / 4,

  partial: true,

  assess({ game, spec }) {
    const mix = mixOf(game, spec);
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

  answer: ({ game, spec, likely }) => describeMix(game, mixOf(game, spec), likely),
};
