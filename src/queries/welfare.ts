import { z } from 'zod';
import { type FoundExtremum, welfareExtrema } from '../analysis/paired-welfare.ts';
import { checkSigns, type Extreme, welfareOf } from '../analysis/welfare.ts';
import { type Interval, metricsAt } from '../game/estimate.ts';
import { interval, metricIntervals, paging, profile } from '../schemas/common.ts';
import { welfareParams } from '../schemas/welfare.ts';
import { CLAMPED, defineQuery, notes, type QueryContext } from './query.ts';
import { rankedPage } from './ranked-page.ts';

export interface WelfareExtremum {
  value: Interval;
  witnesses: { profile: string[]; value: Interval; metrics?: Record<string, Interval> }[];
  total: number;
  next: string | null;
}

function describeExtremum(context: QueryContext, found: FoundExtremum, extreme: Extreme): WelfareExtremum {
  const { game } = context;
  const { value, witnesses, values } = found;
  const { estimate, lower, upper } = values;
  const sign = extreme === 'max' ? -1 : 1;
  const { items, next } = rankedPage(witnesses, context.paging, { key: (at) => sign * estimate[at] }, (at) => {
    const own = { estimate: estimate[at], lower: lower[at], upper: upper[at] };
    return { profile: game.space.names(at), value: own, ...metricsAt(game, at) };
  });
  return { value, witnesses: items, total: witnesses.length, next };
}

const extremumReply = z.object({
  value: interval,
  witnesses: z
    .array(z.object({ profile, value: interval, metrics: metricIntervals }))
    .describe('The profiles that may attain it, the likeliest first.'),
  total: z.int().describe('The number of witnesses on all pages.'),
  next: z.string().nullable(),
});

export const welfare = defineQuery({
  summary: 'The greatest and the least welfare, and the profiles that may attain them',
  params: { ...welfareParams, limit: paging.limit.unwrap().default(1000).describe('The most witnesses on a page.') },
  reply: { max: extremumReply, min: extremumReply },
  run(context, input) {
    const { game } = context;
    const chosen = welfareOf(game.space.players, input);
    const clamped = checkSigns(game, chosen);
    const { max, min } = welfareExtrema(game, chosen);
    return {
      max: describeExtremum(context, max, 'max'),
      min: describeExtremum(context, min, 'min'),
      ...notes(clamped && CLAMPED),
    };
  },
});
