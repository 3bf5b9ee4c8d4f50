import type { Estimate, PairedBounds } from '../game/estimate.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { evenShare } from '../stats/ledger.ts';
import { alignedMeans } from '../table/aligned-means.ts';
import { scalesOf } from '../table/policies/policy.ts';
import type { SampleTable } from '../table/table.ts';
import { goalOf } from './index.ts';
import { sharesAside } from './shares.ts';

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
  /** The same with its scattered samples. */
  private readonly pooled: Float64Array;
  private readonly watchOneSided?: Watcher;
  private readonly table: SampleTable;
  private readonly step: number;
  /** The cells' own estimates. They are the game's too, unless it is aligned for a solver. */
  private readonly plain: Float64Array;
  /** The table's paired bounds on the grid, for as long as it has any. */
  private readonly pairs: PairedBounds;

  constructor(table: SampleTable, settings: JobSettings) {
    const { space } = table;
    const [low, high] = table.range(0);
    const scale = Math.min(settings.epsilon ?? Infinity, (high - low) / RANGE_PARTS);
    this.step = 2 ** (Math.floor(Math.log2(scale)) - GRID_BITS);
    this.table = table;
    this.seen = new Float64Array(space.profiles).fill(-1);
    this.pooled = this.seen.slice();
    const [estimate, lower, upper] = [0, 1, 2].map(() => new Float64Array(space.cells));
    this.pairs = {
      lower: (a, b) => this.snap(Math.floor, (table.pairs as PairedBounds).lower(a, b), a),
      mean: (a, b) => this.snap(Math.round, (table.pairs as PairedBounds).mean(a, b), a),
    };
    this.game = { space, estimate, lower, upper, constantSum: table.constantSum };
    const aligns = table.pairs !== undefined && goalOf(settings.goal.type).solve !== undefined;
    this.plain = aligns ? estimate.slice() : estimate;
    const { extreme } = sharesAside(settings);
    if (extreme > 0) {
      this.oneSided = { space, estimate, lower: lower.slice(), upper: upper.slice() };
      // A watcher gives half its δ to each side, and only one side is used.
      this.watchOneSided = betting.watch(
        table.range(0),
        2 * evenShare(extreme, space.seats),
        scalesOf(table, settings)[0].scale,
      );
    }
  }

  /** Rounds a number about a cell to the grid. Metrics have other units, and decide no ties. */
  private snap(round: (x: number) => number, x: number, cell: number): number {
    const { step } = this;
    return step < Infinity && cell < this.table.space.indices ? round(x / step) * step : x;
  }

  /** Takes in the profiles that have new samples. */
  refresh(): void {
    const { table, game, oneSided, watchOneSided, seen, pooled, plain } = this;
    for (let profile = 0; profile < seen.length; profile++) {
      if (pooled[profile] === table.pooledCount(profile)) continue;
      pooled[profile] = table.pooledCount(profile);
      seen[profile] = table.drawn.data[profile];
      table.scanProfile(profile, (cell, estimate, lower, upper) => {
        plain[cell] = this.snap(Math.round, estimate, cell);
        game.lower[cell] = this.snap(Math.floor, lower, cell);
        game.upper[cell] = this.snap(Math.ceil, upper, cell);
        if (cell >= game.space.indices || !oneSided || !watchOneSided) return;
        const [least, most] = watchOneSided.look(table.summary(cell, seen[profile]), [lower, upper]);
        oneSided.lower[cell] = this.snap(Math.floor, least, cell);
        oneSided.upper[cell] = this.snap(Math.ceil, most, cell);
      });
    }
    game.pairs = table.pairs && this.pairs;
    if (plain !== game.estimate) game.estimate.set(game.pairs ? alignedMeans(table, plain, game.pairs) : plain);
  }
}
