import type { Highs, Model } from 'highs';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import { knownEstimate } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { ALWAYS, type Deviation, distributionRegret, type RegretKind } from './regret.ts';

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

/** How far a constraint may be missed, as a share of a typical difference between payoffs. */
const TOLERANCE = 1e-10;

/** An answer whose regret exceeds the slack by this share of a typical difference is not returned. */
const ACCEPTED = 1e-6;

/** The most deviations of one choice that join the program in one round. */
const ADDED_AT_ONCE = 4;

/** HiGHS keeps several copies of its matrix, in a memory that cannot pass 2 GB. */
const MAX_COEFFICIENTS = 10_000_000;

let loading: Promise<Highs> | undefined;

/** A typical distance of some numbers from their median. Unlike their range, it does not follow one huge penalty. */
function typicalSpread(values: Float64Array): number {
  const sorted = values.toSorted();
  const middle = sorted[sorted.length >> 1];
  const gaps = sorted
    .map((value) => Math.abs(value - middle))
    .filter((gap) => gap > 0)
    .sort();
  return gaps.length === 0 ? 1 : Math.max(gaps[gaps.length >> 1], 1e-9 * gaps[gaps.length - 1]);
}

/**
 * The linear program over a probability per profile. Of its constraints, one per deviation, it holds only those that
 * an earlier solution broke: few of them bind. Each choice of deviations has a variable for its greatest gain, and a
 * player's variables sum to at most the slack.
 */
class Program {
  /** A typical difference between payoffs, for each player. */
  readonly units: number[];
  private coefficients = 0;
  private readonly model: Model;
  private readonly space: ProfileSpace;
  private readonly payoffs: Float64Array;
  private readonly firstGain: number[] = [];
  private readonly held = new Set<string>();

  constructor(model: Model, space: ProfileSpace, payoffs: Float64Array, options: CorrelatedOptions) {
    const { kind, objective, slack = 0 } = options;
    this.model = model;
    this.space = space;
    this.payoffs = payoffs;
    this.units = space.players.map((_, player) => {
      const { start, strategy } = space.lineups[player];
      const first = (profile: number) => space.index(profile, player, strategy[start[space.lineup(profile, player)]]);
      return typicalSpread(objective.map((_, profile) => payoffs[first(profile)]));
    });
    const gains = space.players.map(({ strategies }) => (kind === 'swap' ? strategies.length : 1));
    const columns = gains.reduce((sum, size) => sum + size, space.profiles);
    const best = objective.reduce((most, value) => Math.max(most, value));
    const unit = typicalSpread(objective);
    const colCost = new Float64Array(columns);
    colCost.set(objective.map((value) => (best - value) / unit));
    const starts = [0, space.profiles];
    for (const size of gains) {
      this.firstGain.push(starts[starts.length - 1]);
      starts.push(starts[starts.length - 1] + size);
    }
    const numRows = starts.length - 1;
    model.passModel({
      numCols: columns,
      numRows,
      colCost,
      colLower: new Float64Array(columns),
      colUpper: new Float64Array(columns).fill(slack > 0 ? Infinity : 0).fill(Infinity, 0, space.profiles),
      rowLower: [1, ...gains.map(() => -Infinity)],
      rowUpper: [1, ...this.units.map((size) => slack / size)],
      matrix: {
        format: 'csr',
        numRows,
        numCols: columns,
        starts,
        indices: new Int32Array(columns).map((_, column) => column),
        values: new Float64Array(columns).fill(1),
      },
    });
  }

  /** The column of the variable that bounds a deviation's gain. */
  private gainColumn({ player, from }: Deviation): number {
    return this.firstGain[player] + Math.max(0, from);
  }

  /** The deviations of a choice that most exceed its variable in `solution`, of those that the program lacks. */
  worst(choice: Deviation[], solution: Float64Array): Deviation[] {
    const { player, from } = choice[0];
    const allowed = (Math.max(0, solution[this.gainColumn(choice[0])]) + TOLERANCE) * this.units[player];
    return choice
      .filter(({ to, gain }) => gain.estimate > allowed && !this.held.has(`${player} ${from} ${to}`))
      .sort((a, b) => b.gain.estimate - a.gain.estimate)
      .slice(0, ADDED_AT_ONCE);
  }

  /** Appends a deviation's gain in each profile where it applies. */
  private writeGains({ player, from, to }: Deviation, profiles: number[], gains: number[]): void {
    const { space, payoffs } = this;
    const lineups = space.lineups[player];
    const stride = space.strides[player];
    for (let k = 0; k < lineups.size; k++) {
      const moves: { strategy: number; shift: number; weight: number }[] = [];
      for (let e = lineups.start[k]; e < lineups.start[k + 1]; e++) {
        const strategy = lineups.strategy[e];
        if (strategy === to || (from !== ALWAYS && strategy !== from)) continue;
        const weight = lineups.seats[e] / lineups.count / this.units[player];
        moves.push({ strategy, shift: (lineups.move(k, strategy, to) - k) * stride, weight });
      }
      if (moves.length === 0) continue;
      for (let block = k * stride; block < space.profiles; block += lineups.size * stride) {
        for (let profile = block; profile < block + stride; profile++) {
          let gain = 0;
          for (const { strategy, shift, weight } of moves) {
            const there = payoffs[space.index(profile + shift, player, to)];
            gain += weight * (there - payoffs[space.index(profile, player, strategy)]);
          }
          profiles.push(profile);
          gains.push(gain);
        }
      }
    }
  }

  /** Adds the deviations' constraints. Returns false if the program would grow too large. */
  forbid(deviations: Deviation[]): boolean {
    const starts = [0];
    const indices: number[] = [];
    const values: number[] = [];
    for (const deviation of deviations) {
      this.held.add(`${deviation.player} ${deviation.from} ${deviation.to}`);
      this.writeGains(deviation, indices, values);
      indices.push(this.gainColumn(deviation));
      values.push(-1);
      starts.push(indices.length);
      if (this.coefficients + indices.length > MAX_COEFFICIENTS) return false;
    }
    this.coefficients += indices.length;
    const numRows = deviations.length;
    this.model.addRows({
      lower: new Float64Array(numRows).fill(-Infinity),
      upper: new Float64Array(numRows),
      matrix: {
        format: 'csr',
        numRows,
        numCols: this.model.getDimensions().numCols,
        starts: Int32Array.from(starts),
        indices: Int32Array.from(indices),
        values: Float64Array.from(values),
      },
    });
    return true;
  }
}

/**
 * The correlated or coarse correlated equilibrium of `payoffs` (finite, one per index) that is best for the objective.
 * It is undefined if the solver runs out of time or memory, or cannot reach its tolerance.
 */
export async function findCorrelated(
  space: ProfileSpace,
  payoffs: Float64Array,
  options: CorrelatedOptions,
): Promise<Distribution | undefined> {
  loading ??= import('highs').then((module) => (module.default as unknown as () => Promise<Highs>)());
  const highs = await loading;
  const { kind, slack = 0, secondsLeft = () => 1e9 } = options;
  const game = knownEstimate(space, payoffs);
  return highs.withModel((model) => {
    model.options.set({
      output_flag: false,
      presolve: 'off',
      primal_feasibility_tolerance: TOLERANCE,
      dual_feasibility_tolerance: TOLERANCE,
      small_matrix_value: 1e-12,
    });
    const program = new Program(model, space, payoffs, options);
    while (secondsLeft() > 0) {
      model.options.set({ time_limit: model.getRunTime() + Math.max(0, secondsLeft()) });
      if (model.run().modelStatus !== highs.constants.modelStatus.optimal) {console.log('STATUS',model.getModelStatus());break;}
      const solution = model.getSolution().colValue;
      const distribution = distributionOf(solution.subarray(0, space.profiles).entries());
      const { choices, players } = distributionRegret(game, distribution, kind);
      const broken = choices.flatMap((choice) => program.worst(choice, solution));
      if (broken.length === 0 && players.every(({ upper }, p) => upper <= slack + ACCEPTED * program.units[p])) {
        return distribution;
      }
      if (broken.length === 0 || !program.forbid(broken)) break;
    }
    return undefined;
  });
}
