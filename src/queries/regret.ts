import { z } from 'zod';
import { pureRegret } from '../analysis/pure.ts';
import { outcomeAt } from '../game/estimate.ts';
import { interval, metricIntervals, profile } from '../schemas/common.ts';
import { defineQuery } from './query.ts';

export const regret = defineQuery({
  summary: 'The regret of a profile',
  params: {},
  body: { profile },
  reply: { regret: interval, utilities: z.array(interval), metrics: metricIntervals },
  run({ game }, input) {
    const at = game.space.parse(input.profile);
    return { regret: pureRegret(game, at), ...outcomeAt(game, at) };
  },
});
