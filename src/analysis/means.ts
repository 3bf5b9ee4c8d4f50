/** Sums of the same numbers in another order differ by less than this share of their terms. */
export const ROUNDING = 1e-14;

/** A welfare of the first `size` of `values`, whose positive `weights` sum to `total`. */
export type Mean = (values: Float64Array, weights: Float64Array, size: number, total: number) => number;

/** Terms that cancel give 0, not a rounding error that would pass for a positive welfare. */
const arithmeticMean: Mean = (values, weights, size, total) => {
  let sum = 0;
  let terms = 0;
  for (let k = 0; k < size; k++) {
    sum += weights[k] * values[k];
    terms += weights[k] * Math.abs(values[k]);
  }
  return Math.abs(sum) < Number.EPSILON * terms ? 0 : sum / total;
};

const least: Mean = (values, _, size) => {
  let low = Infinity;
  for (let k = 0; k < size; k++) low = Math.min(low, values[k]);
  return low;
};

const most: Mean = (values, _, size) => {
  let high = -Infinity;
  for (let k = 0; k < size; k++) high = Math.max(high, values[k]);
  return high;
};

export function needsNonNegative(rho: number): boolean {
  return rho !== 1 && Number.isFinite(rho);
}

/** The weighted power mean, with its limits at 0 and ±∞. Where it needs non-negative values, a negative one is 0. */
export function powerMean(rho: number): Mean {
  if (rho === 1) return arithmeticMean;
  const dominant = rho > 0 ? most : least;
  if (!needsNonNegative(rho)) return dominant;
  return (values, weights, size, total) => {
    // Relative to the value that dominates, no power overflows.
    const unit = Math.max(0, dominant(values, weights, size, total));
    if (!(unit > 0 && unit < Infinity)) return unit;
    let sum = 0;
    if (Math.abs(rho) >= 0.01) {
      for (let k = 0; k < size; k++) sum += weights[k] * (Math.max(0, values[k]) / unit) ** rho;
      return unit * (sum / total) ** (1 / rho);
    }
    for (let k = 0; k < size; k++) {
      const log = Math.log(Math.max(0, values[k]) / unit);
      sum += weights[k] * (rho === 0 ? log : Math.expm1(rho * log));
    }
    return unit * Math.exp(rho === 0 ? sum / total : Math.log1p(Math.max(-1, sum / total)) / rho);
  };
}
