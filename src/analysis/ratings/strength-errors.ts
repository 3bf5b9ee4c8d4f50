import { randomSource } from '../../game/hash.ts';
import { normalQuantile } from '../../stats/bounds/normal.ts';
import { dot } from '../nash/vectors.ts';
import type { Laplacian } from './laplacian.ts';

/**
 * The errors of fitted strengths, by the sandwich H⁻¹ B H⁻¹ of the curvature H and the noise B (Huber, 1967). It allows
 * for draws, for groups of games, and for a league that the model does not fit.
 */
export interface StrengthErrors {
  /** The covariance of two strengths, each measured from the mean of the group. */
  covariance(a: number, b: number): number;
  /** The number of standard errors that an error exceeds with chance `tail`. */
  quantile(tail: number): number;
}

/** The exact sandwich takes two solves for each agent. A larger group gets a bootstrap of one solve for each draw. */
const MOST_EXACT = 400;
const DRAWS = 128;

const EXACT_PRECISION = 1e-5;
const DRAW_PRECISION = 1e-3;

/** Shifts the values of a group so that their mean is 0. */
export function centre(values: Float64Array, group: number[]): Float64Array {
  const mean = group.reduce((sum, agent) => sum + values[agent], 0) / group.length;
  for (const agent of group) values[agent] -= mean;
  return values;
}

function exactErrors(curvature: Laplacian, noise: Laplacian, group: number[]): StrengthErrors {
  const columns: Float64Array[] = [];
  for (const agent of group) {
    const unit = new Float64Array(curvature.graph.agents).fill(1, agent, agent + 1);
    const influence = curvature.solve(centre(unit, group), EXACT_PRECISION);
    columns[agent] = centre(curvature.solve(centre(noise.times(influence), group), EXACT_PRECISION), group);
  }
  return { covariance: (a, b) => columns[a][b], quantile: (tail) => normalQuantile(tail, Infinity) };
}

/** The wild bootstrap gives each pair's noise a random sign. Student's quantile pays for having only so many draws. */
function bootstrapErrors(curvature: Laplacian, noise: Laplacian, group: number[]): StrengthErrors {
  const { agents, first, second } = noise.graph;
  const deviations = noise.weights.map(Math.sqrt);
  const errors = Array.from({ length: agents }, () => new Float64Array(DRAWS));
  const random = randomSource(agents);
  for (let draw = 0; draw < DRAWS; draw++) {
    const luck = new Float64Array(agents);
    for (let edge = 0, signs = 0; edge < deviations.length; edge++) {
      if (edge % 32 === 0) signs = random() * 2 ** 32;
      const gain = (2 * ((signs >>> (edge % 32)) & 1) - 1) * deviations[edge];
      luck[first[edge]] += gain;
      luck[second[edge]] -= gain;
    }
    const shifts = centre(curvature.solve(luck, DRAW_PRECISION), group);
    for (const agent of group) errors[agent][draw] = shifts[agent];
  }
  return { covariance: (a, b) => dot(errors[a], errors[b]) / DRAWS, quantile: (tail) => normalQuantile(tail, DRAWS) };
}

/** The errors within one `group` of agents. */
export function strengthErrors(curvature: Laplacian, noise: Laplacian, group: number[]): StrengthErrors {
  return (group.length <= MOST_EXACT ? exactErrors : bootstrapErrors)(curvature, noise, group);
}
