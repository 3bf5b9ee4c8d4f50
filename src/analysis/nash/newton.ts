import type { Mix } from '../../game/mix.ts';
import type { Expectation } from './expectation.ts';
import { solveLinear, toProbabilities } from './vectors.ts';

/** Newton's method on the conditions of an equilibrium. It converges in a few steps from nearby, or not at all. */
export class Newton {
  private readonly expectation: Expectation;
  private readonly jacobian: Float64Array;
  private readonly system: Float64Array;
  private readonly weights: Float64Array;
  private readonly mix: Mix;

  constructor(expectation: Expectation) {
    const { strategies, game } = expectation;
    this.expectation = expectation;
    this.jacobian = new Float64Array(strategies ** 2);
    this.system = new Float64Array((strategies + game.sizes.length + 1) ** 2);
    this.weights = new Float64Array(strategies);
    this.mix = expectation.split(this.weights);
  }

  /**
   * A checked equilibrium reached from `start`. It gives up after `patience` steps that fail to halve the regret.
   * With `withinSupport`, no strategy joins the support, and one leaves only when its weight falls to 0: this reaches
   * the equilibria that better replies lead away from.
   */
  solve(start: Mix, patience: number, withinSupport = false): Mix | undefined {
    const { expectation, mix } = this;
    for (let p = 0; p < mix.length; p++) mix[p].set(start[p]);
    for (let best = Infinity, failures = 0; ; ) {
      expectation.evaluate(mix, this.jacobian);
      const regret = expectation.relativeRegret;
      if (regret < 1e-14) break;
      if (regret < best / 2) best = regret;
      else if (regret < 1e-11 || ++failures > patience) break;
      if (!this.step(withinSupport)) return undefined;
    }
    if (!(expectation.relativeRegret < 1e-6)) return undefined;
    // Weights that tend to 0 do so slowly in a degenerate game.
    for (const floor of [1e-6, 1e-12, 0]) {
      const rounded = mix.map((weights) => toProbabilities(weights.slice(), floor));
      if (expectation.isEquilibrium(rounded)) return rounded;
    }
    return undefined;
  }

  /** Makes each player indifferent, to first order, among the strategies whose weight exceeds their excess loss. */
  private step(withinSupport: boolean): boolean {
    const { jacobian, system, weights, mix } = this;
    const { losses, played, offsets, strategies, budget } = this.expectation;
    const active: number[] = [];
    const owners: number[] = [];
    const dropped: number[] = [];
    for (let p = 0; p < mix.length; p++) {
      for (let s = offsets[p]; s < offsets[p + 1]; s++) {
        const excess = withinSupport || losses[s] === played[p] ? 0 : losses[s] / played[p] - 1 + 1e-14;
        if (weights[s] > excess) {
          active.push(s);
          owners.push(p);
        } else if (weights[s] > 0) dropped.push(s);
      }
    }
    // The unknowns are each player's common loss, then the change in each active weight.
    const players = mix.length;
    const size = players + active.length;
    const width = size + 1;
    budget.spend(size ** 3 / 2);
    system.fill(0, 0, size * width);
    for (let p = 0; p < players; p++) system[p * width + size] = 1;
    for (let a = 0; a < active.length; a++) {
      const s = active[a];
      const p = owners[a];
      const row = (players + a) * width;
      const scale = 1 / (played[p] || 1);
      let excess = losses[s] - played[p];
      for (const t of dropped) excess -= jacobian[s * strategies + t] * weights[t];
      for (let b = 0; b < active.length; b++) system[row + players + b] = jacobian[s * strategies + active[b]] * scale;
      system[row + p] = -1;
      system[row + size] = -excess * scale;
      system[p * width + players + a] = 1;
      system[p * width + size] -= weights[s];
    }
    solveLinear(system, size, 1);
    for (const s of dropped) weights[s] = 0;
    for (let a = 0; a < active.length; a++) weights[active[a]] += system[(players + a) * width + size];
    for (const part of mix) toProbabilities(part);
    return !weights.some(Number.isNaN);
  }
}
