import { UNBOUNDED } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { bounds } from '../stats/bounds/index.ts';
import { evenShare } from '../stats/ledger.ts';
import { scalesOf } from './policies/policy.ts';
import type { SampleTable } from './table.ts';

/** Gives each cell of a table an equal share of δ, and an interval that holds at every look. */
export class CellBounds {
  private readonly table: SampleTable;
  /** For the utilities, then for each metric. */
  private readonly watchers: Watcher[];
  private readonly asymptotic: boolean;

  constructor(table: SampleTable, settings: JobSettings, delta: number) {
    const share = evenShare(delta, table.space.cells);
    this.table = table;
    this.asymptotic = bounds[settings.bound].asymptotic;
    this.watchers = scalesOf(table, settings).map(({ range, scale }) =>
      bounds[settings.bound].watch(range, share, scale),
    );
  }

  /** The least count, from `n` on, at which the job's bound would have a profile looked at. */
  nextLook(n: number): number {
    return this.watchers[0].nextLook(n);
  }

  /** Renews the bounds of a profile that has `n` samples, unless its bound has no share of δ for that count. */
  look(profile: number, n: number): void {
    if (this.asymptotic ? n < this.nextLook(1) : n !== this.nextLook(n)) return;
    const { table, watchers } = this;
    for (let column = 0, columns = table.space.columns(profile); column < columns; column++) {
      const cell = table.space.cell(profile, column);
      const watcher = watchers[table.space.metricOf(cell) + 1];
      // An asymptotic interval from before the first rare loss is wrong, and an intersection would keep it for good.
      if (this.asymptotic) table.setInterval(cell, watcher.look(table.summary(cell, n), UNBOUNDED));
      else table.tighten(cell, (known) => watcher.look(table.summary(cell, n), known));
    }
  }
}
