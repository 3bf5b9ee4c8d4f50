import { dot, solveLinear } from './nash/vectors.ts';

/** Tuning: the steps that are remembered, and the weight that keeps nearly parallel ones from cancelling. */
const MEMORY = 12;
const RIDGE = 1e-10;

/**
 * Speeds up a fixed-point iteration that converges slowly in a few directions (Anderson, 1965). The next point is the
 * combination of the last few results whose changes come nearest to cancelling.
 */
export class AndersonMixer {
  private last?: { result: Float64Array; change: Float64Array };
  /** The differences of consecutive results and of their changes, scaled so that the latter have length 1. */
  private steps: { result: Float64Array; change: Float64Array }[] = [];

  forget(): void {
    this.last = undefined;
    this.steps = [];
  }

  /** Given an iteration's `result` and its `change` from the point before, returns the point to go on from. */
  next(result: Float64Array, change: Float64Array): Float64Array {
    const { last } = this;
    this.last = { result, change };
    if (!last) return result.slice();
    const turn = change.map((value, k) => value - last.change[k]);
    const length = Math.sqrt(dot(turn, turn)) || 1;
    const step = {
      result: result.map((value, k) => (value - last.result[k]) / length),
      change: turn.map((value) => value / length),
    };
    this.steps = [...this.steps, step].slice(-MEMORY);

    const size = this.steps.length;
    const normalEquations = Float64Array.from(
      this.steps.flatMap((row) => [
        ...this.steps.map((column) => dot(row.change, column.change) + (row === column ? RIDGE : 0)),
        dot(row.change, change),
      ]),
    );
    solveLinear(normalEquations, size, 1);
    const point = result.slice();
    this.steps.forEach(({ result: direction }, s) => {
      const weight = normalEquations[s * (size + 1) + size];
      for (let k = 0; k < point.length; k++) point[k] -= weight * direction[k];
    });
    return point;
  }
}
