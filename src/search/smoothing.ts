import { indexOfGreatest, sum } from './numbers.ts';

/**
 * Whittaker's smoother: least squares with a penalty on third differences, which leaves a parabola as it is. The
 * penalty's strength is the one under which the data are likeliest, so a jagged curve that is well measured stays jagged.
 */

/** The points in one third difference. It is also the width of the band of the normal equations. */
const SPAN = 4;

/** The strengths that are tried, over the mean precision of the data. */
const STRENGTHS = Array.from({ length: 19 }, (_, k) => 1e-5 * 6 ** k);

/** The prior on the strength falls as its power of half this, so that the weaker of two that fit alike is chosen. */
const RELUCTANCE = 0.7;

/** A penalty is plainly too strong for a curve if it scores this much less than the best one. */
const PLAINLY_WORSE = 10;

/** The standard deviations by which a list must be smoother than a shuffled one, for its order to be trusted. */
const PLAINLY_ORDERED = 2;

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

/**
 * Whether neighbours in `data` are plainly more alike than in a shuffled list. In that, the squared steps over the squared
 * deviations are 2 on average, with a standard deviation just under 2 / √n (von Neumann, 1941).
 */
export function isOrdered(data: number[]): boolean {
  const mean = sum(data) / data.length;
  const steps = sum(data.slice(1).map((value, i) => (value - data[i]) ** 2));
  const deviations = sum(data.map((value) => (value - mean) ** 2));
  return steps / deviations < 2 - (PLAINLY_ORDERED * 2) / Math.sqrt(data.length);
}

/** Leaves independent data as they are. */
export function noSmoother(variances: number[]): Smoother {
  return { smooth: (data) => data, covariance: (vector) => vector.map((entry, i) => entry * variances[i]) };
}

/**
 * The smoother that suits `data` best, among those that are not plainly too strong for the curve `probe`. Both were
 * measured at the ascending `points`, with independent errors of these variances.
 */
export function fitSmoother(points: number[], data: number[], probe: number[], variances: number[]): Smoother {
  if (points.length <= SPAN) return noSmoother(variances);
  const precisions = variances.map((variance) => 1 / variance);
  const meanPrecision = sum(precisions) / points.length;
  const penalty = penaltyOf(points);
  const fits = STRENGTHS.filter((strength) => strength < points.length ** 6 / 100).map((strength) => {
    const factor = factorize(precisions, penalty, strength * meanPrecision);
    const covariance = (vector: number[]): number[] => solve(factor, vector);
    const smooth = (curve: number[]): number[] => covariance(curve.map((value, i) => value * precisions[i]));
    const logDeterminant = 2 * sum(points.map((_, i) => Math.log(factor[i * SPAN])));
    const simplicity = (points.length - SPAN + 1 - RELUCTANCE) * Math.log(strength) - logDeterminant;
    /** Twice the logarithm of the marginal likelihood times the prior, but for a constant. */
    const scoreOf = (curve: number[]): number =>
      simplicity - sum(smooth(curve).map((value, i) => precisions[i] * curve[i] * (curve[i] - value)));
    return { smooth, covariance, score: scoreOf(data), probeScore: scoreOf(probe) };
  });
  // Rounding can spoil the factor of a strong penalty.
  const sound = fits.filter(({ score }) => Number.isFinite(score));
  const passing = Math.max(...sound.map(({ probeScore }) => probeScore)) - PLAINLY_WORSE;
  const strongest = sound.findLastIndex(({ probeScore }) => probeScore >= passing);
  return sound[Math.min(strongest, indexOfGreatest(sound.map(({ score }) => score)))] ?? noSmoother(variances);
}
