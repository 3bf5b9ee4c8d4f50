import type { Pause } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { CellBounds } from './cell-bounds.ts';
import type { ScatteredSamples } from './scattered-samples.ts';
import type { SampleTable } from './table.ts';

/** Fewer samples seldom say more than the range does. */
const FEWEST_TO_BOUND = 16;

/** While a job runs, a profile's bounds are renewed each time that its samples double. */
function doublings(count: number): number {
  return Math.floor(Math.log2(count));
}

/** Narrows the bounds of a table's cells to those that their scattered samples give, under a share of δ of their own. */
export class ScatteredBounds {
  private readonly table: SampleTable;
  /** Only a bet holds at whatever counts chance brings, so under another bound the samples serve only the estimates. */
  private readonly cellBounds?: CellBounds;

  /** From now on the table's estimates and counts include the scattered samples. */
  constructor(table: SampleTable, settings: JobSettings, delta: number) {
    this.table = table;
    if (bounds[settings.bound].bets) this.cellBounds = new CellBounds(table, settings, delta);
    table.header.countsScattered = true;
  }

  /** Lets the samples of a complete round count. */
  async closeRound(pause: Pause): Promise<void> {
    const { scattered, header } = this.table;
    if (!scattered || header.scattered !== 'open') return;
    header.scattered = 'closed';
    for (const [profile, before] of scattered.closeRound()) {
      if (doublings(scattered.count(profile)) > doublings(before)) await this.look(scattered, profile, pause);
    }
  }

  async lookAtAll(pause: Pause): Promise<void> {
    const { scattered, space } = this.table;
    if (!scattered) return;
    for (let profile = 0; profile < space.profiles; profile++) {
      if (scattered.count(profile) > 0) await this.look(scattered, profile, pause);
    }
  }

  private look(scattered: ScatteredSamples, profile: number, pause: Pause): ReturnType<Pause> {
    if (scattered.count(profile) < FEWEST_TO_BOUND) return undefined;
    this.cellBounds?.tighten(profile, (cell) => scattered.summary(profile, cell));
    return pause();
  }
}
