/**
 * A summary of samples is FIELDS numbers in a Float64Array: their mean's rise above the least, the sum of squared
 * deviations from the mean, the least and the greatest. The count is kept beside it, since all the cells of a profile
 * share it. The mean itself would drift where values lie far from zero, as rounding would swallow its small steps.
 */
const RISE = 0;
export const M2 = 1;
export const MIN = 2;
export const MAX = 3;
export const FIELDS = 4;

export interface Summary {
  n: number;
  mean: number;
  m2: number;
  min: number;
  max: number;
  /** The mean less the minimum, in a summary that grows by single samples. */
  rise?: number;
}

export function readMean(data: Float64Array, at: number): number {
  return data[at + MIN] + data[at + RISE];
}

export function readSummary(data: Float64Array, at: number, n: number): Summary {
  return { n, mean: readMean(data, at), m2: data[at + M2], min: data[at + MIN], max: data[at + MAX] };
}

/** The unbiased variance; NaN below two samples. */
export function variance({ n, m2 }: Summary): number {
  return n > 1 ? m2 / (n - 1) : NaN;
}

export const NO_SAMPLES: Readonly<Summary> = { n: 0, mean: 0, m2: 0, min: 0, max: 0 };

/** The summary with one more sample (Welford). */
export function withSample({ n, mean, m2, min, max, rise = mean - min }: Summary, value: number): Summary {
  if (n === 0) return { n: 1, mean: value, m2: 0, min: value, max: value, rise: 0 };
  const least = Math.min(min, value);
  const before = rise + (min - least);
  const gap = value - least - before;
  const after = before + gap / (n + 1);
  return {
    n: n + 1,
    mean: least + after,
    m2: m2 + (gap * gap * n) / (n + 1),
    min: least,
    max: Math.max(max, value),
    rise: after,
  };
}

/** The summary of two sets of samples together, neither of which is empty. */
export function combine(a: Summary, b: Summary): Summary {
  const n = a.n + b.n;
  const gap = b.mean - a.mean;
  return {
    n,
    mean: a.mean + (gap * b.n) / n,
    m2: a.m2 + b.m2 + (gap * gap * a.n * b.n) / n,
    min: Math.min(a.min, b.min),
    max: Math.max(a.max, b.max),
  };
}

/** Adds a summary of `added` samples to the one of `n` samples at `into[at]` (Chan, Golub and LeVeque). */
export function addSummary(
  into: Float64Array,
  at: number,
  n: number,
  added: number,
  mean: number,
  m2: number,
  min: number,
  max: number,
): void {
  if (n === 0) {
    into[at + RISE] = mean - min;
    into[at + M2] = m2;
    into[at + MIN] = min;
    into[at + MAX] = max;
    return;
  }
  const least = into[at + MIN];
  const gap = mean - least - into[at + RISE];
  const share = added / (n + added);
  into[at + RISE] += gap * share;
  into[at + M2] += m2 + gap * gap * n * share;
  if (min < least) {
    into[at + RISE] += least - min;
    into[at + MIN] = min;
  }
  if (max > into[at + MAX]) into[at + MAX] = max;
}

/** Adds the summary of `added` samples at `from[source]` to the one of `n` samples at `into[at]`. */
export function mergeSummary(
  into: Float64Array,
  at: number,
  n: number,
  from: Float64Array,
  source: number,
  added: number,
): void {
  if (added === 0) return;
  addSummary(into, at, n, added, readMean(from, source), from[source + M2], from[source + MIN], from[source + MAX]);
}

/**
 * Adds `values[first]` to `values[first + count - 1]` to the summary of `n` samples at `into[at]`.
 * Sums are taken about the first value, so they do not cancel as long as `count` is some thousands at most.
 */
export function addSamples(
  into: Float64Array,
  at: number,
  n: number,
  values: Float64Array,
  first: number,
  count: number,
): void {
  const shift = values[first];
  let sum = 0;
  let squares = 0;
  let min = shift;
  let max = shift;
  // Two at a time, which halves the chain of additions. An odd count starts past the first value, whose gap is 0.
  for (let i = first + (count & 1), end = first + count; i < end; i += 2) {
    const a = values[i];
    const b = values[i + 1];
    sum += a - shift + (b - shift);
    squares += (a - shift) * (a - shift) + (b - shift) * (b - shift);
    if (a < min || a > max || b < min || b > max) {
      min = Math.min(min, a, b);
      max = Math.max(max, a, b);
    }
  }
  addSummary(into, at, n, count, shift + sum / count, Math.max(0, squares - (sum * sum) / count), min, max);
}
