import type { Lineups } from '../../game/lineups.ts';
import type { Mix } from '../../game/mix.ts';
import type { Budget } from './budget.ts';
import { ROUNDING } from './rounding.ts';
import type { Tables } from './tables.ts';
import { addRows } from './vectors.ts';

/** An equilibrium's regret is at most this share of what its player loses against a best reply to each setting. */
const TOLERANCE = 1e-9;
/** Stands in for the logarithm of 0: its exponential is 0, and it can still be subtracted. */
const LOG_ZERO = -1000;

/** The chance of each lineup when its seats draw from one mix. Logarithms keep thousands of seats from overflowing. */
class LineupChances {
  readonly chances: Float64Array;
  /** For each entry of each lineup, the derivative of the lineup's chance by that strategy's probability. */
  readonly slopes: Float64Array;
  private readonly lineups: Lineups;
  private readonly logWays: Float64Array;

  constructor(lineups: Lineups) {
    const { count, size, start, seats } = lineups;
    this.lineups = lineups;
    this.chances = new Float64Array(size);
    this.slopes = new Float64Array(seats.length).fill(1);
    const logFactorial = new Float64Array(count + 1);
    for (let n = 2; n <= count; n++) logFactorial[n] = logFactorial[n - 1] + Math.log(n);
    this.logWays = new Float64Array(size).fill(logFactorial[count]);
    for (let k = 0; k < size; k++)
      for (let e = start[k]; e < start[k + 1]; e++) this.logWays[k] -= logFactorial[seats[e]];
  }

  update(weights: Float64Array, withSlopes: boolean): void {
    const { count, size, start, strategy, seats } = this.lineups;
    if (count === 1) {
      for (let s = 0; s < size; s++) this.chances[s] = weights[s];
      return;
    }
    const logs = weights.map((weight) => Math.max(Math.log(weight), LOG_ZERO));
    for (let k = 0; k < size; k++) {
      let log = this.logWays[k];
      for (let e = start[k]; e < start[k + 1]; e++) log += seats[e] * logs[strategy[e]];
      this.chances[k] = Math.exp(log);
      if (!withSlopes) continue;
      for (let e = start[k]; e < start[k + 1]; e++) this.slopes[e] = seats[e] * Math.exp(log - logs[strategy[e]]);
    }
  }
}

/** What each strategy loses on average against a mix. Strategies are numbered through all the players. */
export class Expectation {
  readonly game: Tables;
  readonly budget: Budget;
  /** Player p's strategies run from `offsets[p]` to `offsets[p + 1] - 1`. */
  readonly offsets: number[] = [0];
  readonly strategies: number;
  /** Each strategy's expected loss against the mix last evaluated. */
  readonly losses: Float64Array;
  /** Each player's expected loss under that mix, and that of its best reply. */
  readonly played: Float64Array;
  readonly least: Float64Array;
  private readonly chances = new Map<Lineups, { player: number; of: LineupChances }>();
  /** Per player and axis: the table once that axis is averaged out, and the chances of the later axes' settings. */
  private readonly stages: { chances: LineupChances; averaged: Float64Array; later: Float64Array }[][];
  private readonly work: number;

  constructor(game: Tables, budget: Budget) {
    this.game = game;
    this.budget = budget;
    for (const size of game.sizes) this.offsets.push(this.offsets[this.offsets.length - 1] + size);
    this.strategies = this.offsets[game.sizes.length];
    this.losses = new Float64Array(this.strategies);
    this.played = new Float64Array(game.sizes.length);
    this.least = new Float64Array(game.sizes.length);
    let work = 500 + game.entries;
    this.stages = game.axes.map((axes, p) => {
      let length = game.payoffs[p].length;
      return axes.map(({ player, lineups }) => {
        let known = this.chances.get(lineups);
        if (!known) {
          known = { player, of: new LineupChances(lineups) };
          this.chances.set(lineups, known);
          work += 10 * lineups.seats.length;
        }
        length /= lineups.size;
        const later = new Float64Array(length / game.sizes[p]).fill(1);
        return { chances: known.of, averaged: new Float64Array(length), later };
      });
    });
    this.work = work;
  }

  /** The players' parts of a vector with an entry per strategy. They share its memory. */
  split(vector: Float64Array): Mix {
    return this.game.sizes.map((_, p) => vector.subarray(this.offsets[p], this.offsets[p + 1]));
  }

  /**
   * Sets `losses`, `played` and `least`. `jacobian[s * strategies + t]`, if given, becomes the derivative of the loss
   * of s by the weight of t, where each player's weights are scaled to sum to 1.
   */
  evaluate(mix: Mix, jacobian?: Float64Array): void {
    const { game, offsets, losses, strategies } = this;
    this.budget.spend(jacobian ? 4 * this.work : this.work);
    for (const { player, of } of this.chances.values()) of.update(mix[player], jacobian !== undefined);
    jacobian?.fill(0);
    for (let p = 0; p < mix.length; p++) {
      if (jacobian) this.weighLaterAxes(p);
      let table = game.losses[p];
      for (let axis = 0; axis < this.stages[p].length; axis++) {
        const { chances, averaged } = this.stages[p][axis];
        if (jacobian) this.addSlopes(p, axis, table, jacobian);
        addRows(averaged.fill(0), table, chances.chances);
        table = averaged;
      }
      let played = 0;
      let least = Infinity;
      for (let s = 0; s < table.length; s++) {
        losses[offsets[p] + s] = table[s];
        played += mix[p][s] * table[s];
        least = Math.min(least, table[s]);
      }
      this.played[p] = played;
      this.least[p] = least;
      if (!jacobian) continue;
      for (const { player, lineups } of game.axes[p]) {
        for (let s = offsets[p]; s < offsets[p + 1]; s++) {
          const scaling = lineups.count * losses[s];
          for (let t = offsets[player]; t < offsets[player + 1]; t++) jacobian[s * strategies + t] -= scaling;
        }
      }
    }
  }

  private weighLaterAxes(player: number): void {
    const stages = this.stages[player];
    for (let axis = stages.length - 1; axis > 0; axis--) {
      const { chances } = stages[axis].chances;
      const inner = stages[axis].later;
      const outer = stages[axis - 1].later;
      for (let k = 0, at = 0; k < chances.length; k++) {
        for (let r = 0; r < inner.length; r++) outer[at++] = chances[k] * inner[r];
      }
    }
  }

  private addSlopes(p: number, axis: number, table: Float64Array, jacobian: Float64Array): void {
    const { player, lineups } = this.game.axes[p][axis];
    const { start, strategy } = lineups;
    const { chances, later } = this.stages[p][axis];
    const own = this.game.sizes[p];
    const { slopes } = chances;
    const { strategies, offsets } = this;
    for (let k = 0; k < lineups.size; k++) {
      for (let s = 0, row = offsets[p] * strategies + offsets[player]; s < own; s++, row += strategies) {
        let loss = 0;
        for (let r = 0, at = k * later.length * own + s; r < later.length; r++, at += own) loss += later[r] * table[at];
        for (let e = start[k]; e < start[k + 1]; e++) jacobian[row + strategy[e]] += loss * slopes[e];
      }
    }
  }

  /** The greatest regret under the mix last evaluated, as a share of its player's expected loss. */
  get relativeRegret(): number {
    let worst = 0;
    for (let p = 0; p < this.played.length; p++) {
      if (this.played[p] !== 0) worst = Math.max(worst, 1 - this.least[p] / this.played[p]);
    }
    return worst;
  }

  /** Checks a mix's regret. The test is relative, so a huge loss that nobody risks does not blunt it. */
  isEquilibrium(mix: Mix): boolean {
    this.evaluate(mix);
    return this.relativeRegret <= TOLERANCE;
  }

  /** The laxer check, against each player's greatest loss and the rounding of its payoffs. */
  isNearEquilibrium(mix: Mix): boolean {
    this.evaluate(mix);
    return this.game.scales.every(({ low, high, greatestLoss }, p) => {
      const allowance = greatestLoss > 0 ? TOLERANCE + 4 * ROUNDING * (Math.max(high, -low) / greatestLoss) : 0;
      return this.played[p] - this.least[p] <= allowance;
    });
  }
}
