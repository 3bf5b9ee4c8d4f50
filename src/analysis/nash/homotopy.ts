import type { Mix } from '../../game/mix.ts';
import type { Expectation } from './expectation.ts';
import type { Newton } from './newton.ts';
import { solveLinear } from './vectors.ts';

const MAX_STEPS = 400;

/**
 * Follows an interior path from a prior mix to an equilibrium. On it, each strategy has a weight x and a slack y with
 *
 *     x y = t² prior        y = (1 − t) loss(x) − v        Σ x = 1
 *
 * where v is one number per player. At t = 1 the only solution is the prior, and at t = 0 these are the conditions of
 * an equilibrium. For almost every prior a smooth path joins the two, even in a degenerate game. It may turn back in
 * t, so it is followed by its length, in the coordinates x − y, v and t.
 */
export class Homotopy {
  private readonly expectation: Expectation;
  private readonly newton: Newton;
  private readonly size: number;
  private readonly jacobian: Float64Array;
  private readonly system: Float64Array;
  private readonly weights: Float64Array;
  private readonly mix: Mix;
  private readonly slacks: Float64Array;
  private readonly sums: Float64Array;
  /** The derivatives of each weight by its own coordinate and by t. */
  private readonly byOwn: Float64Array;
  private readonly byTime: Float64Array;

  constructor(expectation: Expectation, newton: Newton) {
    const { strategies, game } = expectation;
    this.expectation = expectation;
    this.newton = newton;
    this.size = strategies + game.sizes.length + 1;
    this.jacobian = new Float64Array(strategies ** 2);
    this.system = new Float64Array(this.size * (this.size + 2));
    this.weights = new Float64Array(strategies);
    this.mix = expectation.split(this.weights);
    this.slacks = new Float64Array(strategies);
    this.sums = new Float64Array(strategies);
    this.byOwn = new Float64Array(strategies);
    this.byTime = new Float64Array(strategies);
  }

  /** A checked equilibrium, unless the path is lost. `prior` is positive, and `scales` multiplies each player's losses. */
  follow(prior: Float64Array, scales: number[]): Mix | undefined {
    const { size, system } = this;
    const time = size - 1;
    const point = new Float64Array(size).fill(-1);
    for (let s = 0; s < prior.length; s++) point[s] += prior[s];
    point[time] = 1;
    const tangent = new Float64Array(size);
    tangent[time] = -1;
    const trial = new Float64Array(size);
    const orientation = this.linearise(point, tangent, prior, scales);
    const turn = (): void => {
      let squares = 0;
      for (let i = 0; i < size; i++) squares += system[i * (size + 2) + size + 1] ** 2;
      for (let i = 0; i < size; i++) tangent[i] = system[i * (size + 2) + size + 1] / Math.sqrt(squares);
    };
    turn();
    for (let steps = 0, length = 1, nextTry = 0.2; steps < MAX_STEPS && length > 1e-13; steps++) {
      if (tangent[time] < 0) length = Math.min(length, (-0.7 * point[time]) / tangent[time]);
      for (let i = 0; i < size; i++) trial[i] = point[i] + length * tangent[i];
      let corrections = 0;
      let converged = false;
      for (let allowed = 0.5 * length; !converged && corrections < 5; corrections++) {
        // A change of orientation means a jump to another stretch of the path.
        if (this.linearise(trial, tangent, prior, scales) !== orientation) break;
        let squares = 0;
        for (let i = 0; i < size; i++) {
          trial[i] -= system[i * (size + 2) + size];
          squares += system[i * (size + 2) + size] ** 2;
        }
        const moved = Math.sqrt(squares);
        if (!(moved < allowed && trial[time] > 0 && trial[time] < 1)) break;
        converged = moved < 0.05 * Math.min(length, trial[time]);
        allowed = moved / 2;
      }
      if (!converged) {
        length /= 2;
        continue;
      }
      point.set(trial);
      turn();
      if (corrections <= 2) length *= corrections === 1 ? 2 : 1.4;
      if (point[time] > nextTry) continue;
      const equilibrium = this.newton.solve(this.mix, 1);
      if (equilibrium || point[time] < 1e-12) return equilibrium;
      nextTry = point[time] / 2;
    }
    return undefined;
  }

  /** Leaves in `system` the correction towards the path across `tangent`, and the new tangent. Returns the orientation. */
  private linearise(point: Float64Array, tangent: Float64Array, prior: Float64Array, scales: number[]): number {
    const { expectation, size, system, jacobian, weights, slacks, sums, byOwn, byTime } = this;
    const { offsets, strategies, losses } = expectation;
    const width = size + 2;
    const time = size - 1;
    const t = point[time];
    expectation.budget.spend(size ** 3 / 2);
    system.fill(0);
    for (let p = 0; p < scales.length; p++) {
      const row = (strategies + p) * width;
      let sum = 0;
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        const product = t * t * prior[s];
        const root = Math.sqrt(point[s] ** 2 + 4 * product);
        const larger = (root + Math.abs(point[s])) / 2;
        weights[s] = point[s] > 0 ? larger : product / larger;
        slacks[s] = point[s] > 0 ? product / larger : larger;
        byOwn[s] = weights[s] / root;
        byTime[s] = (2 * t * prior[s]) / root;
        sum += weights[s];
        system[row + s] = byOwn[s];
        system[row + time] += byTime[s];
      }
      system[row + size] = sum - 1;
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        weights[s] /= sum;
        sums[s] = 1 / sum;
      }
    }
    expectation.evaluate(this.mix, jacobian);
    for (let p = 0; p < scales.length; p++) {
      const scale = (1 - t) * scales[p];
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        const row = s * width;
        let drift = 0;
        for (let other = 0; other < strategies; other++) {
          const slope = scale * jacobian[s * strategies + other] * sums[other];
          system[row + other] = slope * byOwn[other];
          drift += slope * byTime[other];
        }
        system[row + s] += 1 - byOwn[s];
        system[row + strategies + p] = -1;
        system[row + time] = drift - scales[p] * losses[s] - byTime[s];
        system[row + size] = scale * losses[s] - point[strategies + p] - slacks[s];
      }
    }
    system.set(tangent, time * width);
    system[time * width + size + 1] = 1;
    return solveLinear(system, size, 2);
  }
}
