import type { UtilityItem } from '../queries/utilities.ts';
import { csvText } from './csv-write.ts';

/**
 * Items of the `utilities` query as CSV, under a header if they are the first. A profile is its seats joined by `|`.
 * The `design` that they belong to fills a last column.
 */
export function utilitiesCsv(items: UtilityItem[], first: boolean, design?: string): string {
  const ends = ['estimate', 'lower', 'upper'] as const;
  const plain = ['player', 'strategy', ...ends, 'samples', 'mean', 'variance'] as const;
  const metrics = Object.keys(items[0]?.metrics ?? {});
  const header = ['profile', ...plain, ...metrics.flatMap((name) => ends.map((end) => `${name}_${end}`))];
  if (design !== undefined) header.push('design');
  const rows = items.map((item) => [
    item.profile.join('|'),
    ...plain.map((field) => item[field]),
    ...Object.values(item.metrics ?? {}).flatMap((metric) => ends.map((end) => metric[end])),
    ...(design === undefined ? [] : [design]),
  ]);
  return csvText(first ? [header, ...rows] : rows);
}
