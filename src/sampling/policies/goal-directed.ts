import type { JobSettings } from '../../schemas/job-settings.ts';
import type { Watcher } from '../bounds/bound.ts';
import { bounds } from '../bounds/index.ts';
import type { SampleTable } from '../table.ts';
import { type Policy, tolerances, widestIndex } from './policy.ts';

/** Keeps an interval per cell that holds at every look, and grows the profiles that keep the answer too wide. */
export function goalDirected(table: SampleTable, settings: JobSettings): Policy {
  const { space, drawn, target } = table;
  const watchers: Watcher[] = [];
  const watcherOf = (cell: number): Watcher => {
    const range = table.range(cell);
    const scale = settings.epsilon ?? (range[1] - range[0]) / Math.sqrt(settings.maxQueries ?? 1);
    watchers[space.metricOf(cell) + 1] ??= bounds[settings.bound].watch(range, settings.delta / space.cells, scale);
    return watchers[space.metricOf(cell) + 1];
  };
  table.header.tolerance = settings.epsilon;
  return {
    look(profile, n) {
      if (watcherOf(0).nextLook(n) !== n) return;
      for (let column = 0; column < space.columns(profile); column++) {
        const cell = space.cell(profile, column);
        table.tighten(cell, (known) => watcherOf(cell).look(table.summary(cell, n), known));
      }
    },
    async plan() {
      const tolerance = tolerances(table, settings, settings.epsilon ?? 0.8 * (widestIndex(table) || 0));
      let remaining = 0;
      for (let cell = 0; cell < space.cells; cell++) {
        const profile = space.profileOf(cell);
        const n = drawn.data[profile];
        if (n > 0 && table.radius(cell) <= tolerance(cell)) continue;
        target.set(profile, watcherOf(0).nextLook(Math.max(n + 8, Math.ceil(n * 1.1))));
        remaining += n + 8;
      }
      return remaining;
    },
    achievedEpsilon: () => widestIndex(table),
  };
}
