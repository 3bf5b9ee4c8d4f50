import type { Highs, Model } from 'highs';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import { knownEstimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { seatMatrix } from './alternatives.ts';
import { forEachIncentive, type Incentive, incentivesOf } from './incentives.ts';
import { type Deviation, distributionRegret, type RegretKind } from './regret.ts';

export interface CorrelatedOptions {
  /** `swap` for a correlated equilibrium, `external` for a coarse correlated one. */
  kind: RegretKind;
  /** A number per profile, whose expectation is made as great as possible. */
  objective: Float64Array;
  /** The regret that is allowed, in the payoffs' units. */
  slack?: number;
  /** The seconds that the solver has left. */
  secondsLeft?: () => number;
}

/** How finely the program is solved. */
export interface Precision {
  /** The unit in which some numbers are measured. */
  unitOf(values: Float64Array): number;
  /** How many units a constraint may be missed by. */
  tolerance: number;
  /** An answer whose regret exceeds the slack by more units than this is not returned. */
  accepted: number;
}

/** The most deviations of one choice that join the program in one round. */
const ADDED_AT_ONCE = 4;

/** HiGHS keeps several copies of its matrix, in a memory that cannot pass 2 GB. */
const MAX_COEFFICIENTS = 10_000_000;

/**
 * Tuning: a solution is dense once it uses this many profiles, and this share of all. So many constraints then bind
 * that an interior point method on the whole program beats the simplex method. A larger program is never held whole.
 */
const DENSE = { profiles: 100, share: 0.1, mostCoefficients: 2_500_000 };

/** The interior point method needs a few dozen iterations, unless the payoffs are badly scaled. */
const MOST_INTERIOR_ITERATIONS = 100;

function nameOf({ player, from, to }: Incentive): string {
  return `${player} ${from} ${to}`;
}

/**
 * The linear program over a probability per profile. Of its constraints, one per deviation, it holds only those that
 * an earlier solution broke, as long as few of them bind. Each choice of deviations has a variable for its greatest
 * gain, and a player's variables sum to at most the slack.
 */
export class Program {
  private readonly space: ProfileSpace;
  private readonly payoffs: Float64Array;
  private readonly options: Required<CorrelatedOptions>;
  private readonly precision: Precision;
  private readonly units: number[];
  /** The column of each player's first variable, and then the number of columns. */
  private readonly firstGain: number[];
  private readonly held = new Set<string>();
  private coefficients = 0;

  constructor(space: ProfileSpace, payoffs: Float64Array, options: Required<CorrelatedOptions>, precision: Precision) {
    this.space = space;
    this.payoffs = payoffs;
    this.options = options;
    this.precision = precision;
    this.units = space.players.map((_, player) => {
      const { indices } = seatMatrix(space, player);
      return precision.unitOf(new Float64Array(indices.length).map((_, k) => payoffs[indices[k]]));
    });
    this.firstGain = [space.profiles];
    for (const [p, { strategies }] of space.lineups.entries()) {
      this.firstGain.push(this.firstGain[p] + (options.kind === 'swap' ? strategies : 1));
    }
  }

  private start(model: Model): void {
    const { objective, slack } = this.options;
    const { tolerance, unitOf } = this.precision;
    model.options.set({
      output_flag: false,
      presolve: 'off',
      primal_feasibility_tolerance: tolerance,
      dual_feasibility_tolerance: tolerance,
      small_matrix_value: 1e-12,
      ipm_iteration_limit: MOST_INTERIOR_ITERATIONS,
    });
    const numRows = this.firstGain.length;
    const numCols = this.firstGain[numRows - 1];
    const best = objective.reduce((most, value) => Math.max(most, value));
    const unit = unitOf(objective);
    const colCost = new Float64Array(numCols);
    colCost.set(objective.map((value) => (best - value) / unit));
    model.passModel({
      numCols,
      numRows,
      colCost,
      colLower: new Float64Array(numCols),
      colUpper: new Float64Array(numCols).fill(slack > 0 ? Infinity : 0).fill(Infinity, 0, this.space.profiles),
      rowLower: [1, ...this.units.map(() => -Infinity)],
      rowUpper: [1, ...this.units.map((size) => slack / size)],
      matrix: {
        format: 'csr',
        numRows,
        numCols,
        starts: [0, ...this.firstGain],
        indices: new Int32Array(numCols).map((_, column) => column),
        values: new Float64Array(numCols).fill(1),
      },
    });
  }

  /** The column of the variable that bounds a deviation's gain. */
  private gainColumn({ player, from }: Incentive): number {
    return this.firstGain[player] + Math.max(0, from);
  }

  /** The deviations of a choice that most exceed its variable in `solution`, of those that the program lacks. */
  private worst(choice: Deviation[], solution: Float64Array): Deviation[] {
    const { player } = choice[0];
    const allowed = Math.max(0, solution[this.gainColumn(choice[0])]) + this.precision.tolerance;
    return choice
      .filter(
        (deviation) => deviation.gain.estimate > allowed * this.units[player] && !this.held.has(nameOf(deviation)),
      )
      .sort((a, b) => b.gain.estimate - a.gain.estimate)
      .slice(0, ADDED_AT_ONCE);
  }

  /** Adds the deviations' constraints. Returns false if the program would grow too large. */
  private forbid(model: Model, deviations: Incentive[]): boolean {
    const { space, payoffs } = this;
    const starts = [0];
    const indices: number[] = [];
    const values: number[] = [];
    for (const deviation of deviations) {
      const { player } = deviation;
      this.held.add(nameOf(deviation));
      const unit = this.units[player] * space.players[player].count;
      forEachIncentive(space, deviation, (profile, there, here, seats) => {
        const gain = (seats * (payoffs[there] - payoffs[here])) / unit;
        if (indices[indices.length - 1] === profile) values[values.length - 1] += gain;
        else {
          indices.push(profile);
          values.push(gain);
        }
      });
      indices.push(this.gainColumn(deviation));
      values.push(-1);
      starts.push(indices.length);
      if (this.coefficients + indices.length > MAX_COEFFICIENTS) return false;
    }
    this.coefficients += indices.length;
    const numRows = deviations.length;
    model.addRows({
      lower: new Float64Array(numRows).fill(-Infinity),
      upper: new Float64Array(numRows),
      matrix: {
        format: 'csr',
        numRows,
        numCols: this.firstGain[space.players.length],
        starts: Int32Array.from(starts),
        indices: Int32Array.from(indices),
        values: Float64Array.from(values),
      },
    });
    return true;
  }

  private isDense({ profiles: support }: Distribution): boolean {
    const { profiles, indices, lineups } = this.space;
    const coefficients = indices * Math.max(...lineups.map(({ strategies }) => strategies));
    return support.length >= Math.max(DENSE.profiles, DENSE.share * profiles) && coefficients <= DENSE.mostCoefficients;
  }

  /** Adds every missing constraint, and has the interior point method find the basis from which the next run starts. */
  private complete(model: Model): void {
    const { space, held, options } = this;
    const all = space.players.flatMap((_, player) => incentivesOf(space, player, options.kind));
    const missing = all.filter((incentive) => !held.has(nameOf(incentive)));
    this.forbid(model, missing);
    model.options.set({ solver: 'ipm' });
    model.run();
    model.options.set({ solver: 'simplex' });
  }

  /** The checked solution, or undefined if HiGHS runs out of time or memory, or cannot reach this precision. */
  solve(highs: Highs): Distribution | undefined {
    const { space, units, precision } = this;
    const { kind, slack, secondsLeft } = this.options;
    const model = highs.createModel();
    try {
      this.start(model);
      for (let left = secondsLeft(); left > 0; left = secondsLeft()) {
        // HiGHS counts the time of all runs of one model.
        model.options.set({ time_limit: model.getRunTime() + left });
        // On badly scaled payoffs it can cycle.
        model.options.set({ simplex_iteration_limit: 1000 + 100 * this.held.size });
        if (model.run().modelStatus !== highs.constants.modelStatus.optimal) break;
        const solution = model.getSolution().colValue;
        const distribution = distributionOf(solution.subarray(0, space.profiles).entries());
        const { choices, players } = distributionRegret(knownEstimate(space, this.payoffs), distribution, kind);
        const broken = choices.flatMap((choice) => this.worst(choice, solution));
        if (broken.length === 0 && players.every(({ upper }, p) => upper <= slack + precision.accepted * units[p])) {
          return distribution;
        }
        if (broken.length === 0) break;
        if (this.isDense(distribution)) this.complete(model);
        else if (!this.forbid(model, broken)) break;
      }
    } catch (error) {
      // It reports numerical trouble by throwing.
      if (!(error instanceof highs.errors.HighsError) || error instanceof highs.errors.HighsValidationError)
        throw error;
    } finally {
      model.dispose();
    }
    return undefined;
  }
}
