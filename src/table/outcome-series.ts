import type { Series } from '../stats/differences.ts';
import type { SampleTable } from './table.ts';

/** The kept values of a metric at a profile or, for a name that is no metric's, those of the seats' mean utility. */
export function outcomeSeries(table: SampleTable, profile: number, name: string): Series | undefined {
  const { space, pairs } = table;
  const metric = space.metrics.findIndex((other) => other.name === name);
  if (metric >= 0) return pairs?.series(space.metricCell(profile, metric));
  const first = pairs?.series(space.firstIndex[profile]);
  return first && { ...first, offset: 0, span: space.seats };
}
