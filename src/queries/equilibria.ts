import { z } from 'zod';
import { possibleEquilibria, pureRegret } from '../analysis/pure.ts';
import { outcomeAt } from '../game/estimate.ts';
import { interval, list, metricIntervals, numeric, pageOf, profile } from '../schemas/common.ts';
import { defineQuery } from './query.ts';

export const equilibria = defineQuery({
  summary: 'Equilibria, each with bounds on its regret',
  params: { concept: z.enum(['pure']).default('pure'), tolerance: numeric(z.number().min(0)).default(0) },
  reply: list(
    z.object({
      profile,
      regret: interval,
      certain: z.boolean(),
      utilities: z.array(interval),
      metrics: metricIntervals,
    }),
  ).shape,
  run({ game, paging }, { tolerance }) {
    const found = possibleEquilibria(game, tolerance).map((at) => ({ at, regret: pureRegret(game, at) }));
    found.sort((a, b) => a.regret.estimate - b.regret.estimate || a.regret.upper - b.regret.upper);
    return pageOf(found.length, paging, (k) => {
      const { at, regret } = found[k];
      return { profile: game.space.names(at), regret, certain: regret.upper <= tolerance, ...outcomeAt(game, at) };
    });
  },
});
