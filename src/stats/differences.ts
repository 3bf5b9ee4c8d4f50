import type { Range } from '../game/game.ts';
import type { Watcher } from './bounds/bound.ts';
import { normal, normalQuantile } from './bounds/normal.ts';
import { geometricPrior, lowerBound, type Prior, twoPoint } from './bounds/wealth.ts';
import { oneSidedThreshold } from './ledger.ts';
import { addSamples, addSummary, FIELDS, readSummary, type Summary, variance } from './summary.ts';

/**
 * Bounds on the difference of two means, from samples that share their seeds (common random numbers).
 *
 * Sample number j has the same seed wherever it is drawn. So the differences dⱼ = aⱼ − bⱼ, over the numbers that both
 * sides have, are independent and alike, whatever the simulator does with its seeds. They are bet on like any other
 * samples. Noise that both sides share cancels, and what is left to pay for is a rare event as large as the range.
 */

/** The values of one quantity at the sample numbers `first` to `first + count - 1`. */
export interface Series {
  first: number;
  count: number;
  /** Its k-th value is the average of the `span` numbers from `values[k * stride + offset]` on. */
  values: Float64Array;
  stride: number;
  offset: number;
  span: number;
}

const CHUNK = 512;
const chunk = new Float64Array(CHUNK);

function valueAt({ first, values, stride, offset, span }: Series, sample: number): number {
  const at = (sample - first) * stride + offset;
  if (span === 1) return values[at];
  // Summing about the first seat keeps equal values exact.
  let gaps = 0;
  for (let seat = 1; seat < span; seat++) gaps += values[at + seat] - values[at];
  return values[at] + gaps / span;
}

/** The number of sample numbers that two series share. */
export function sharedCount(a: Series, b: Series): number {
  return Math.max(0, Math.min(a.first + a.count, b.first + b.count) - Math.max(a.first, b.first));
}

/** The same series from the sample number `first` on. */
export function startingAt(series: Series, first: number): Series {
  const skipped = first - series.first;
  return { ...series, first, count: series.count - skipped, offset: series.offset + skipped * series.stride };
}

const scratch = new Float64Array(FIELDS);

/** A summary of the first `n` differences a − b, at most `sharedCount`. `earlier` summarises fewer, and saves time. */
export function summarizeDifferences(a: Series, b: Series, n: number, earlier?: Summary): Summary {
  const start = Math.max(a.first, b.first);
  let done = earlier?.n ?? 0;
  if (earlier) addSummary(scratch, 0, 0, done, earlier.mean, earlier.m2, earlier.min, earlier.max);
  for (; done < n; done += CHUNK) {
    const count = Math.min(CHUNK, n - done);
    for (let k = 0; k < count; k++) chunk[k] = valueAt(a, start + done + k) - valueAt(b, start + done + k);
    addSamples(scratch, 0, done, chunk, 0, count);
  }
  return readSummary(scratch, 0, n);
}

/**
 * Bounds the mean of differences from below. A bound fails with chance at most the test's δ, over all counts at once.
 * A betting test also takes a `weight`, chosen without those differences, by which its δ is multiplied.
 */
export interface DifferenceTest {
  /** How many of `n` shared samples it reads. */
  usable(n: number): number;
  /** `spread` is the standard deviation of the two sides themselves. With `sign` -1 it bounds b − a. */
  lower(differences: Summary, sign: 1 | -1, spread: number, weight?: number): number;
  /** A guess at the samples that bring the bound within `gap` of the mean, for differences of this variance. */
  samplesFor(gap: number, variance: number, spread: number, weight?: number): number;
}

/** A lower bound on the mean of a − b, from all the samples that they share. */
export function leastSeriesDifference(test: DifferenceTest, a: Series, b: Series): number {
  const n = test.usable(sharedCount(a, b));
  if (n === 0) return -Infinity;
  const spread = Math.sqrt(Math.max(...[a, b].map((series) => variance(summarizeSeries(series)) || 0)));
  return test.lower(summarizeDifferences(a, b, n), 1, spread);
}

function summarizeSeries(series: Series): Summary {
  const zero = { ...series, values: Float64Array.of(0), stride: 0, offset: 0, span: 1 };
  return summarizeDifferences(series, zero, series.count);
}

/** The prior's stakes lie this ratio apart, and the greatest has this much of its weight. Both are tuning. */
const STAKE_RATIO = 1.7;
const TOP_WEIGHT = 0.5;

/**
 * Stakes up to 1/c, the most that is safe against a difference of −c. Where noise is shared that one is best, so it has
 * most weight. The least suits a gap of `scale` under the greatest possible variance, c².
 */
function differencePrior(c: number, scale: number): Prior {
  const below = Math.max(1, Math.ceil(Math.log(c / (2 * scale)) / Math.log(STAKE_RATIO)));
  const top = 1 / c;
  const isTop = (stake: number): boolean => stake > top / Math.sqrt(STAKE_RATIO);
  const weight = (stake: number): number => (isTop(stake) ? TOP_WEIGHT : (1 - TOP_WEIGHT) / below);
  return geometricPrior(top / STAKE_RATIO ** below, top / Math.sqrt(STAKE_RATIO), STAKE_RATIO, 1, weight);
}

/** By betting, for differences in [−c, c] and gaps down to about `scale`. */
export function bettingTest(c: number, delta: number, scale: number): DifferenceTest {
  const prior = differencePrior(c, scale);
  return {
    usable: (n) => n,
    lower: (differences, sign, _spread, weight = 1) =>
      lowerBound(twoPoint(differences, sign), -c, oneSidedThreshold(weight * delta), -c, prior),
    samplesFor(gap, variance, _spread, weight = 1) {
      if (!(gap > 0)) return Infinity;
      const square = variance + gap * gap;
      const capped = gap / square >= 1 / c;
      const stake = capped ? 1 / c : gap / square;
      const priorCost = capped ? -Math.log(TOP_WEIGHT) : Math.log(prior.stakes.length);
      return (oneSidedThreshold(weight * delta) + priorCost) / (stake * gap - (stake * stake * square) / 2);
    },
  };
}

const UNKNOWN: Range = [-Infinity, Infinity];

/**
 * By the central limit theorem, which holds only in the limit. Differences are often 0 except for a rare event, so the
 * variance is taken as if one more pair had shared none of its noise.
 */
export function normalTest(delta: number): DifferenceTest {
  // A watcher gives half its δ to each side.
  const watcher: Watcher = normal.watch(UNKNOWN, 2 * delta, 0);
  const z = normalQuantile(delta / LATER_LOOKS, Infinity);
  const looks = [watcher.nextLook(1)];
  return {
    usable(n) {
      while (looks[looks.length - 1] < n) looks.push(watcher.nextLook(looks[looks.length - 1] + 1));
      return looks.findLast((count) => count <= n) ?? 0;
    },
    lower(differences, sign, spread) {
      const [lower, upper] = watcher.look({ ...differences, m2: differences.m2 + 2 * spread * spread }, UNKNOWN);
      return sign === 1 ? lower : -upper;
    },
    samplesFor: (gap, variance, spread) =>
      gap > 0 ? Math.max(looks[0], (z * z * variance) / (gap * gap), (z * Math.SQRT2 * spread) / gap) : Infinity,
  };
}

/** For guesses only: about the factor by which a later look's share of δ is smaller. */
const LATER_LOOKS = 50;
