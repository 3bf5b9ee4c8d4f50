import { z } from 'zod';
import { type IndexItem, indexItem } from '../analysis/items.ts';
import { type Interval, metricsAt } from '../game/estimate.ts';
import { variance } from '../sampling/summary.ts';
import { interval, list, metricIntervals, pageOf, profile } from '../schemas/common.ts';
import { defineQuery, type QueryContext } from './query.ts';

export interface UtilityItem extends IndexItem {
  samples: number;
  mean: number;
  variance: number;
  metrics?: Record<string, Interval>;
}

function describeIndex({ game, table }: QueryContext, index: number): UtilityItem {
  const { space } = game;
  const at = space.profileOf(index);
  const slot = space.slots(at)[index - space.firstIndex[at]];
  const summary = table?.summary(index, table.drawn.data[at]);
  return {
    ...indexItem(game, at, slot),
    samples: summary?.n ?? 0,
    mean: summary?.mean ?? game.estimate[index],
    variance: summary ? variance(summary) : NaN,
    ...metricsAt(game, at),
  };
}

export const utilities = defineQuery({
  summary: 'Every utility with its bounds and statistics',
  params: { format: z.enum(['json', 'csv']).default('json').describe('`csv` streams every row.') },
  reply: list(
    z.object({
      profile,
      player: z.string(),
      strategy: z.string(),
      ...interval.shape,
      samples: z.number(),
      mean: z.number().nullable().describe('The plain mean of the samples.'),
      variance: z.number().nullable().describe('Their unbiased variance.'),
      metrics: metricIntervals,
    }),
  ).shape,
  run: (context) => pageOf(context.game.space.indices, context.paging, (index) => describeIndex(context, index)),
});
