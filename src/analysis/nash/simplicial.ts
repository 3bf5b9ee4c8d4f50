import type { Mix } from '../../game/mix.ts';
import { Basis } from './basis.ts';
import type { Expectation } from './expectation.ts';
import { range, toProbabilities } from './vectors.ts';

/** The mix nearest to a point. */
function project(point: Float64Array): Float64Array {
  let level = -Infinity;
  let sum = -1;
  for (const [k, value] of point.toSorted().reverse().entries()) {
    sum += value;
    level = Math.max(level, sum / (k + 1));
  }
  return toProbabilities(point.map((value) => value - level));
}

/**
 * Merrill's restart algorithm, which converges in every game and needs no derivatives.
 *
 * With x the mix nearest to a point q, a zero of `q − x + loss(x)` makes x an equilibrium. Between two copies of a
 * grid, one labelled with that function and one with `q − start`, a chain of simplices whose labels surround 0 leads
 * from the start to a zero of the interpolated function. The chain cannot revisit a simplex, nor run off, because
 * `x − loss(x)` is bounded. Each restart halves the grid.
 */
export class Simplicial {
  private readonly expectation: Expectation;
  private start: Float64Array;
  private mesh = 0.5;

  constructor(expectation: Expectation) {
    this.expectation = expectation;
    this.start = new Float64Array(expectation.strategies);
  }

  /** The approximate equilibrium of the next finer grid. If the budget ends it, the next call tries that grid again. */
  refine(): Mix {
    const { expectation, start, mesh } = this;
    const size = start.length;
    // A simplex is its first corner and the order in which the axes are stepped along. Axis `size` joins the grids.
    const corner = new Float64Array(size + 1);
    const order = range(size + 1);
    // Each corner's variable in the basis, and each variable's point.
    const variables = range(size + 2);
    const points: Float64Array[] = [];
    const basis = new Basis(size + 1, size + 2);
    const load = (k: number): void => {
      expectation.budget.spend(5000 + 2 * size ** 2);
      const vertex = corner.slice();
      for (let step = 0; step < k; step++) vertex[order[step]]++;
      const label = vertex.map((at, i) => (i < size ? at - (size - i) / (size + 1) : 0));
      const point = start.map((at, i) => at + mesh * label[i]);
      points[variables[k]] = point;
      if (vertex[size] === 1) {
        const mix = expectation.split(point).map(project);
        expectation.evaluate(mix);
        let i = 0;
        for (const weights of mix)
          for (const weight of weights) label[i] = (point[i] - weight + expectation.losses[i++]) / mesh;
      }
      // With 1 added, weights that sum to 1 and cancel the labels are the solutions of M z = 1.
      basis.load(label.map((value) => value + 1));
    };
    for (let k = 0; k <= size; k++) {
      load(k);
      const sizes = basis.column.map((entry, i) => (basis.basic[i] < basis.variables ? 0 : Math.abs(entry)));
      basis.pivot(sizes.indexOf(Math.max(...sizes)), k);
    }
    for (let k = size + 1; ; ) {
      load(k);
      k = variables.indexOf(basis.pivot(basis.leavingRow(), variables[k]));
      if (k === 0) {
        if (order[0] === size) break;
        corner[order[0]]++;
        order.push(order.shift() as number);
        k = variables.push(variables.shift() as number) - 1;
      } else if (k === size + 1) {
        if (order[size] === size) break;
        corner[order[size]]--;
        order.unshift(order.pop() as number);
        variables.unshift(variables.pop() as number);
        k = 0;
      } else [order[k - 1], order[k]] = [order[k], order[k - 1]];
    }
    this.start = start.map((at, i) =>
      basis.basic.reduce((sum, v, row) => sum + basis.values[row] * (points[v][i] - at), at),
    );
    this.mesh /= 2;
    return expectation.split(this.start).map(project);
  }
}
