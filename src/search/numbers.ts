export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The sum of `values`, each times its weight. */
export function weighted(values: ArrayLike<number>, weights: readonly number[]): number {
  return weights.reduce((total, weight, k) => total + weight * values[k], 0);
}

export function normalized(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
}

export function indexOfGreatest(values: readonly number[]): number {
  return values.reduce((best, value, k) => (value > values[best] ? k : best), 0);
}
