import { z } from 'zod';
import { type IndexItem, indexItem } from '../analysis/items.ts';
import { type Interval, metricsAt } from '../game/estimate.ts';
import { interval, list, metricIntervals, type Page, pageOf, profile } from '../schemas/common.ts';
import { variance } from '../stats/summary.ts';
import { defineQuery, type QueryContext } from './query.ts';

interface Statistics {
  samples: number;
  mean: number;
  variance: number;
}

export interface UtilityItem extends IndexItem, Statistics {
  metrics?: Record<string, Interval>;
}

function statisticsOf({ game, table, teams }: QueryContext): (profile: number, index: number) => Statistics {
  if (!table) return (_, index) => ({ samples: 0, mean: game.estimate[index], variance: NaN });
  if (!teams) {
    return (profile, index) => {
      if (table.exact.has(index)) return { samples: 0, mean: game.estimate[index], variance: NaN };
      const summary = table.pooledSummary(profile, index);
      return { samples: summary.n, mean: summary.mean, variance: variance(summary) };
    };
  }
  const { space } = table;
  const means = teams.convert(
    new Float64Array(space.cells).map((_, cell) => table.pooledSummary(space.profileOf(cell), cell).mean),
  );
  // A team's variance would need its members' covariances, which are not kept.
  return (profile, index) => ({
    samples: table.pooledCount(teams.baseProfile(profile)),
    mean: means[index],
    variance: NaN,
  });
}

function listUtilities(context: QueryContext): Page<UtilityItem> {
  const { game, paging } = context;
  const { space } = game;
  const statistics = statisticsOf(context);
  return pageOf(space.indices, paging, (index) => {
    const at = space.profileOf(index);
    const slot = space.slots(at)[index - space.firstIndex[at]];
    return { ...indexItem(game, at, slot), ...statistics(at, index), ...metricsAt(game, at) };
  });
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
  run: listUtilities,
});
