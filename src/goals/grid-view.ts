import type { Estimate } from '../game/estimate.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { scalesOf } from '../table/policies/policy.ts';
import type { SampleTable } from '../table/table.ts';
import { sharesOf } from './shares.ts';

/** The grid's step is this many bits below ε, or below one of this many parts of the range if that is less. */
const GRID_BITS = 16;
const RANGE_PARTS = 1e4;

/**
 * A table's utilities on a fine grid, with bounds rounded outwards. Rounding differs from run to run, and must not be
 * what breaks a tie.
 */
export class GridView {
  readonly game: Estimate;
  /** The same with one-sided bounds, if the job sets δ aside for them: see `GoalInput.oneSided`. */
  readonly oneSided?: Estimate;
  /** Each profile's samples when it was last taken in. */
  readonly seen: Float64Array;
  private readonly watchOneSided?: Watcher;
  private readonly table: SampleTable;
  private readonly step: number;

  constructor(table: SampleTable, settings: JobSettings) {
    const { space } = table;
    const [low, high] = table.range(0);
    const scale = Math.min(settings.epsilon ?? Infinity, (high - low) / RANGE_PARTS);
    this.step = 2 ** (Math.floor(Math.log2(scale)) - GRID_BITS);
    this.table = table;
    this.seen = new Float64Array(space.profiles).fill(-1);
    const [estimate, lower, upper] = [0, 1, 2].map(() => new Float64Array(space.cells));
    this.game = { space, estimate, lower, upper };
    const { extreme } = sharesOf(settings);
    if (extreme > 0) {
      this.oneSided = { space, estimate, lower: lower.slice(), upper: upper.slice() };
      // A watcher gives half its δ to each side, and only one side is used.
      this.watchOneSided = betting.watch(
        table.range(0),
        (2 * extreme) / space.seats,
        scalesOf(table, settings)[0].scale,
      );
    }
  }

  /** Takes in the profiles that have new samples. */
  refresh(): void {
    const { table, game, oneSided, watchOneSided, seen, step } = this;
    const snap = (round: (x: number) => number, x: number): number => (step < Infinity ? round(x / step) * step : x);
    for (let profile = 0; profile < seen.length; profile++) {
      if (seen[profile] === table.drawn.data[profile]) continue;
      seen[profile] = table.drawn.data[profile];
      table.scanProfile(profile, (cell, estimate, lower, upper) => {
        const isMetric = cell >= game.space.indices;
        game.estimate[cell] = isMetric ? estimate : snap(Math.round, estimate);
        game.lower[cell] = isMetric ? lower : snap(Math.floor, lower);
        game.upper[cell] = isMetric ? upper : snap(Math.ceil, upper);
        if (isMetric || !oneSided || !watchOneSided) return;
        const [least, most] = watchOneSided.look(table.summary(cell, seen[profile]), [lower, upper]);
        oneSided.lower[cell] = snap(Math.floor, least);
        oneSided.upper[cell] = snap(Math.ceil, most);
      });
    }
  }
}
