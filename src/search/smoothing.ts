import { sum } from './numbers.ts';

/**
 * Whittaker's smoother: least squares with a penalty on third differences, which leaves a parabola as it is. The
 * penalty's strength is the one under which the data are likeliest, so a jagged curve that is well measured stays jagged.
 */

/** The points in one third difference. It is also the width of the band of the normal equations. */
const SPAN = 4;

/** The strengths that are tried, over the mean precision of the data. */
const STRENGTHS = Array.from({ length: 19 }, (_, k) => 1e-5 * 6 ** k);

/** The prior on the strength falls as its power of half this, so that the weaker of two that fit alike is chosen. */
const RELUCTANCE = 0.2;

/** Closer points count as this far apart, in mean gaps, which keeps the equations well conditioned. */
const LEAST_GAP = 0.1;

export interface Smoother {
  smooth(data: number[]): number[];
  /** The covariance matrix of the smoothed data, times a vector. */
  covariance(vector: number[]): number[];
}

/** The lower band of the penalty's matrix: the entry of row i and column i − d is at `i * SPAN + d`. */
function penaltyOf(points: number[]): Float64Array {
  const meanGap = (points[points.length - 1] - points[0]) / (points.length - 1);
  const x = [0];
  for (let i = 1; i < points.length; i++) x.push(x[i - 1] + Math.max(LEAST_GAP, (points[i] - points[i - 1]) / meanGap));
  const band = new Float64Array(points.length * SPAN);
  for (let first = 0; first + SPAN <= x.length; first++) {
    const near = x.slice(first, first + SPAN);
    const difference = near.map((own) => near.reduce((c, other) => (other === own ? c : c / (own - other)), 6));
    for (let a = 0; a < SPAN; a++) {
      for (let b = 0; b <= a; b++) band[(first + a) * SPAN + a - b] += difference[a] * difference[b];
    }
  }
  return band;
}

/** The Cholesky factor of the precisions plus the penalty, as a band. */
function factorize(precisions: number[], penalty: Float64Array, strength: number): Float64Array {
  const factor = new Float64Array(penalty.length);
  for (let i = 0; i < precisions.length; i++) {
    const first = Math.max(0, i - SPAN + 1);
    for (let j = first; j <= i; j++) {
      let rest = strength * penalty[i * SPAN + i - j] + (i === j ? precisions[i] : 0);
      for (let k = first; k < j; k++) rest -= factor[i * SPAN + i - k] * factor[j * SPAN + j - k];
      factor[i * SPAN + i - j] = i === j ? Math.sqrt(rest) : rest / factor[j * SPAN];
    }
  }
  return factor;
}

function solve(factor: Float64Array, vector: number[]): number[] {
  const x = vector.slice();
  for (let i = 0; i < x.length; i++) {
    for (let d = 1; d < SPAN && d <= i; d++) x[i] -= factor[i * SPAN + d] * x[i - d];
    x[i] /= factor[i * SPAN];
  }
  for (let i = x.length - 1; i >= 0; i--) {
    for (let d = 1; d < SPAN && i + d < x.length; d++) x[i] -= factor[(i + d) * SPAN + d] * x[i + d];
    x[i] /= factor[i * SPAN];
  }
  return x;
}

/** Leaves independent data as they are. */
export function noSmoother(variances: number[]): Smoother {
  return { smooth: (data) => data, covariance: (vector) => vector.map((entry, i) => entry * variances[i]) };
}

/** The smoother that suits `data`, which were measured at the ascending `points` with independent errors. */
export function fitSmoother(points: number[], data: number[], variances: number[]): Smoother {
  let best = noSmoother(variances);
  if (points.length <= SPAN) return best;
  const precisions = variances.map((variance) => 1 / variance);
  const meanPrecision = sum(precisions) / points.length;
  const penalty = penaltyOf(points);
  let leastCost = Infinity;
  for (const strength of STRENGTHS.filter((strength) => strength < points.length ** 6 / 100)) {
    const factor = factorize(precisions, penalty, strength * meanPrecision);
    const covariance = (vector: number[]): number[] => solve(factor, vector);
    const smooth = (values: number[]): number[] => covariance(values.map((value, i) => value * precisions[i]));
    const smoothed = smooth(data);
    // The cost is −2 ln(marginal likelihood), but for a constant.
    const misfit = sum(data.map((value, i) => precisions[i] * value * (value - smoothed[i])));
    const logDeterminant = 2 * sum(points.map((_, i) => Math.log(factor[i * SPAN])));
    const cost = misfit + logDeterminant - (points.length - SPAN + 1 - RELUCTANCE) * Math.log(strength);
    if (cost < leastCost) [best, leastCost] = [{ smooth, covariance }, cost];
  }
  return best;
}
