import { type SeatMatrix, seatMatrix } from '../analysis/alternatives.ts';
import type { Estimate, PairedBounds } from '../game/estimate.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { evenShare } from '../stats/ledger.ts';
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
  private readonly watchOneSided?: Watcher;
  private readonly table: SampleTable;
  private readonly step: number;
  /** The cells' own estimates. They are the game's too, unless it is aligned for a solver. */
  private readonly plain: Float64Array;
  /** For aligning: each player's alternatives, a column per way to fill the other seats. */
  private readonly lines: SeatMatrix[];

  constructor(table: SampleTable, settings: JobSettings) {
    const { space } = table;
    const [low, high] = table.range(0);
    const scale = Math.min(settings.epsilon ?? Infinity, (high - low) / RANGE_PARTS);
    this.step = 2 ** (Math.floor(Math.log2(scale)) - GRID_BITS);
    this.table = table;
    this.seen = new Float64Array(space.profiles).fill(-1);
    const [estimate, lower, upper] = [0, 1, 2].map(() => new Float64Array(space.cells));
    const pairs: PairedBounds | undefined = table.pairs && {
      lower: (a, b) => this.snap(Math.floor, (table.pairs as PairedBounds).lower(a, b), a),
      mean: (a, b) => this.snap(Math.round, (table.pairs as PairedBounds).mean(a, b), a),
    };
    this.game = { space, estimate, lower, upper, pairs, constantSum: table.constantSum };
    const aligns = pairs !== undefined && goalOf(settings.goal.type).solve !== undefined;
    this.plain = aligns ? estimate.slice() : estimate;
    this.lines = aligns ? space.players.map((_, player) => seatMatrix(space, player)) : [];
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
    const { table, game, oneSided, watchOneSided, seen, plain } = this;
    for (let profile = 0; profile < seen.length; profile++) {
      if (seen[profile] === table.drawn.data[profile]) continue;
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
    if (plain !== game.estimate) this.alignLines();
  }

  /**
   * Cells with different numbers of samples have met different noise, which a solver would take for gains. So where
   * noise is shared, each of a seat's alternatives is estimated as the best known of them plus their paired difference.
   */
  private alignLines(): void {
    const { table, game, plain } = this;
    const { space, estimate, pairs } = game;
    const drawn = (cell: number): number => table.drawn.data[space.profileOf(cell)];
    estimate.set(plain);
    for (const { rows, columns, indices } of this.lines) {
      for (let column = 0; column < columns; column++) {
        const line = Array.from({ length: rows }, (_, row) => indices[row * columns + column]);
        const known = line.reduce((a, b) => (drawn(b) > drawn(a) ? b : a));
        for (const cell of line) {
          if (cell === known || !pairs || !table.pairs?.isSharper(cell, known)) continue;
          estimate[cell] = plain[known] + pairs.mean(cell, known);
        }
      }
    }
  }
}
