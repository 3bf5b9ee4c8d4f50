import { dot } from '../nash/vectors.ts';

/** The pairs of agents that have met. Edge e joins `first[e]` and `second[e]`. */
export interface Graph {
  agents: number;
  first: Int32Array;
  second: Int32Array;
}

/** A Laplacian is singular, since ratings have no origin. This share of the diagonal keeps rounding from growing. */
const RIDGE = 1e-12;

/** The Laplacian of a graph with a weight on each edge. All its work is in proportion to the edges. */
export class Laplacian {
  readonly graph: Graph;
  readonly weights: Float64Array;
  /** The weight of each agent's edges together. */
  readonly diagonal: Float64Array;

  constructor(graph: Graph, weights: Float64Array) {
    this.graph = graph;
    this.weights = weights;
    this.diagonal = new Float64Array(graph.agents);
    weights.forEach((weight, edge) => {
      this.diagonal[graph.first[edge]] += weight;
      this.diagonal[graph.second[edge]] += weight;
    });
  }

  times(vector: Float64Array, product = new Float64Array(vector.length)): Float64Array {
    const { weights, diagonal } = this;
    const { first, second } = this.graph;
    for (let agent = 0; agent < vector.length; agent++) product[agent] = RIDGE * diagonal[agent] * vector[agent];
    for (let edge = 0; edge < weights.length; edge++) {
      const pull = weights[edge] * (vector[first[edge]] - vector[second[edge]]);
      product[first[edge]] += pull;
      product[second[edge]] -= pull;
    }
    return product;
  }

  /**
   * A vector whose product is `target`, to the relative `precision`, by conjugate gradients that the diagonal scales.
   * The target must sum to 0 in each connected group.
   */
  solve(target: Float64Array, precision: number): Float64Array {
    const { agents } = this.graph;
    const scales = this.diagonal.map((weight) => (weight > 0 ? 1 / weight : 0));
    const solution = new Float64Array(agents);
    const curved = new Float64Array(agents);
    const residual = target.slice();
    const direction = residual.map((value, agent) => value * scales[agent]);
    let error = dot(residual, direction);
    const enough = precision ** 2 * error;
    for (let pass = 0; pass < 10 * agents && error > enough; pass++) {
      const length = error / dot(direction, this.times(direction, curved));
      const before = error;
      error = 0;
      for (let agent = 0; agent < agents; agent++) {
        solution[agent] += length * direction[agent];
        residual[agent] -= length * curved[agent];
        error += residual[agent] * residual[agent] * scales[agent];
      }
      for (let agent = 0; agent < agents; agent++) {
        direction[agent] = residual[agent] * scales[agent] + (error / before) * direction[agent];
      }
    }
    return solution;
  }
}
