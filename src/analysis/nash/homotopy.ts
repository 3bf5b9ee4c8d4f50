import type { Mix } from '../../game/mix.ts';
import type { Expectation } from './expectation.ts';
import type { Newton } from './newton.ts';
import { solveLinear, toProbabilities } from './vectors.ts';

const MAX_STEPS = 1000;
/** The path is taken up at this t, where losses, being at most 1, hardly move the mix from the prior. */
const START = 20;
const END = 1e-60;

/**
 * Follows an interior path from a prior mix to an equilibrium. On it, each strategy's weight x satisfies
 *
 *     loss(x) + t = v + t · prior / 2x        Σ x = 1
 *
 * where v is one number per player. For large t the only solution is near the prior. As t falls to 0, each strategy's
 * loss comes down to v or its weight to 0, which is an equilibrium. For almost every prior a smooth path joins the two,
 * even in a degenerate game. It may turn back in t, so it is followed by its length.
 *
 * Every term is positive, so equations and unknowns (x, v, then t) are all taken in logarithms. That makes payoffs and
 * weights that differ by many orders of magnitude as easy as any others.
 */
export class Homotopy {
  private readonly expectation: Expectation;
  private readonly newton: Newton;
  private readonly size: number;
  private readonly jacobian: Float64Array;
  private readonly system: Float64Array;
  private readonly weights: Float64Array;
  private readonly mix: Mix;
  private readonly tangent: Float64Array;

  constructor(expectation: Expectation, newton: Newton) {
    const { strategies, game } = expectation;
    this.expectation = expectation;
    this.newton = newton;
    this.size = strategies + game.sizes.length + 1;
    this.jacobian = new Float64Array(strategies ** 2);
    this.system = new Float64Array(this.size * (this.size + 2));
    this.weights = new Float64Array(strategies);
    this.mix = expectation.split(this.weights);
    this.tangent = new Float64Array(this.size);
  }

  /** A checked equilibrium, unless the path is lost. Every weight of `prior` is positive. */
  follow(prior: Float64Array): Mix | undefined {
    const { size, tangent } = this;
    const time = size - 1;
    const point = new Float64Array(size).fill(Math.log(START / 2));
    point.set(prior.map(Math.log));
    point[time] = Math.log(START);
    tangent.fill(0)[time] = -1;
    const orientation = this.linearise(point, prior);
    this.correct(point);
    this.turn();
    const trial = new Float64Array(size);
    for (let steps = 0, length = 3, nextTry = 0.4; steps < MAX_STEPS && length > 1e-7; steps++) {
      for (let i = 0; i < size; i++) trial[i] = point[i] + length * tangent[i];
      let corrections = 0;
      let converged = false;
      for (let allowed = Math.min(length / 2, 2); !converged && corrections < 5; corrections++) {
        // A change of orientation means a jump to another stretch of the path.
        if (this.linearise(trial, prior) !== orientation) break;
        const moved = this.correct(trial);
        if (!(moved < allowed)) break;
        converged = moved < 0.03 * Math.min(length, 1);
        allowed = moved / 2;
      }
      if (!converged) {
        length /= 2;
        continue;
      }
      point.set(trial);
      this.turn();
      if (corrections <= 2) length = Math.min(length * (corrections === 1 ? 2 : 1.4), 20);
      const t = Math.exp(point[time]);
      if (t > START || t < END) return undefined;
      if (t > nextTry) continue;
      nextTry = t / 8;
      const equilibrium = this.newton.solve(this.limit(), 1, true);
      if (equilibrium) return equilibrium;
    }
    return undefined;
  }

  /** The mix without the weights that fall with t, and so are on their way to 0. */
  private limit(): Mix {
    const { tangent, size, weights, expectation } = this;
    const lasting = weights.map((weight, s) => (tangent[s] < tangent[size - 1] / 4 ? 0 : weight));
    return expectation.split(lasting).map((part) => toProbabilities(part));
  }

  /** Moves a point by the correction in `system`, and returns how far. */
  private correct(point: Float64Array): number {
    const { size, system } = this;
    let squares = 0;
    for (let i = 0; i < size; i++) {
      point[i] -= system[i * (size + 2) + size];
      squares += system[i * (size + 2) + size] ** 2;
    }
    return Math.sqrt(squares);
  }

  /** Takes the tangent from `system`. */
  private turn(): void {
    const { size, system, tangent } = this;
    let squares = 0;
    for (let i = 0; i < size; i++) squares += system[i * (size + 2) + size + 1] ** 2;
    for (let i = 0; i < size; i++) tangent[i] = system[i * (size + 2) + size + 1] / Math.sqrt(squares);
  }

  /** Leaves in `system` the correction towards the path across the tangent, and the new tangent. Returns the orientation. */
  private linearise(point: Float64Array, prior: Float64Array): number {
    const { expectation, size, system, jacobian, weights, mix } = this;
    const { offsets, strategies, losses } = expectation;
    const width = size + 2;
    const time = size - 1;
    const t = Math.exp(point[time]);
    expectation.budget.spend(size ** 3 / 2);
    system.fill(0);
    for (let p = 0; p < mix.length; p++) {
      const row = (strategies + p) * width;
      let sum = 0;
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        weights[s] = Math.exp(point[s]);
        sum += weights[s];
      }
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        weights[s] /= sum;
        system[row + s] = weights[s];
      }
      system[row + size] = Math.log(sum);
    }
    expectation.evaluate(mix, jacobian);
    for (let p = 0; p < mix.length; p++) {
      const v = Math.exp(point[strategies + p]);
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        const row = s * width;
        const slack = (prior[s] / 2) * Math.exp(point[time] - point[s]);
        const left = 1 / (losses[s] + t);
        const right = 1 / (v + slack);
        for (let other = 0; other < strategies; other++) {
          system[row + other] = jacobian[s * strategies + other] * weights[other] * left;
        }
        system[row + s] += slack * right;
        system[row + strategies + p] = -v * right;
        system[row + time] = t * left - slack * right;
        system[row + size] = Math.log(right / left);
      }
    }
    system.set(this.tangent, time * width);
    system[time * width + size + 1] = 1;
    return solveLinear(system, size, 2);
  }
}
