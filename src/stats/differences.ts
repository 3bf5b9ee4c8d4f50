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

export function valueAt({ first, values, stride, offset, span }: Series, sample: number): number {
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
  /** `spread` is the standard deviation of the two sides themselves. With `sign` -1 it bounds b − a. */
  lower(differences: Summary, sign: 1 | -1, spread: number, weight?: number): number;
  /** A guess at the samples that bring the bound within `gap` of the mean, for differences of this variance. */
  samplesFor(gap: number, variance: number, spread: number, weight?: number): number;
}

/** A lower bound on the mean of a − b, from all the samples that they share. */
export function leastSeriesDifference(test: DifferenceTest, a: Series, b: Series): number {
  const n = sharedCount(a, b);
  if (n === 0) return -Infinity;
  const spread = Math.sqrt(Math.max(...[a, b].map((series) => variance(summarizeSeries(series)) || 0)));
  return test.lower(summarizeDifferences(a, b, n), 1, spread);
}

function summarizeSeries(series: Series): Summary {
  const zero = { ...series, values: Float64Array.of(0), stride: 0, offset: 0, span: 1 };
  return summarizeDifferences(series, zero, series.count);
}

/** What is assumed of differences. */
export interface Scale {
  /** They lie in [−c, c]. Infinity in a game with no range. */
  c: number;
  /** Whether their means count as normally distributed, which holds only in the limit, in place of betting on c. */
  normal: boolean;
}

/** A normal bound waits for this many samples, or it would stop on a variance that is zero by chance. */
export const NORMAL_SAMPLES = 100;

/**
 * The paired test. It bets with stakes from `prior`, which must be chosen without the differences that it reads. Under
 * a normal scale, the stakes count per standard deviation.
 */
export function pairedTest(scale: Scale, delta: number, prior: Prior): DifferenceTest {
  const { c, normal } = scale;
  return {
    lower(differences, sign, spread, weight = 1) {
      const threshold = oneSidedThreshold(weight * delta);
      if (!normal) return lowerBound(twoPoint(differences, sign), -c, threshold, -c, prior);
      // Differences are often 0 except for a rare event, so one more pair counts as if it had shared none of its noise.
      const noise = variance({ ...differences, m2: differences.m2 + 2 * spread * spread });
      return sign * differences.mean - normalRadius(differences.n, noise, threshold, prior);
    },
    samplesFor(gap, noise, spread, weight = 1) {
      const threshold = oneSidedThreshold(weight * delta) + priorCost(prior, kellyStake(scale, gap, noise));
      const forRareEvent = normal ? (2 * spread * Math.sqrt(threshold)) / gap : 0;
      return gap > 0 ? Math.max(samplesToProve(scale, gap, noise, threshold), forRareEvent) : Infinity;
    },
  };
}

/** The greatest stake that is safe against a difference of −c or, under a normal scale, of use after the wait. */
export function topStake({ c, normal }: Scale): number {
  return normal ? 4 / Math.sqrt(NORMAL_SAMPLES) : 1 / c;
}

/** The stake that grows fastest against a mean that is `gap` off, in differences whose variance is `noise`. */
export function kellyStake({ normal }: Scale, gap: number, noise: number): number {
  return normal ? gap / Math.sqrt(noise) : gap / (noise + gap * gap);
}

/** About how many samples that stake needs to reach the log wealth `threshold`. */
export function samplesToProve(scale: Scale, gap: number, noise: number, threshold: number): number {
  if (!(gap > 0)) return Infinity;
  if (scale.normal) return Math.max(NORMAL_SAMPLES, (2 * noise * threshold) / gap ** 2);
  const stake = Math.min(topStake(scale), kellyStake(scale, gap, noise));
  return threshold / (stake * gap - (stake * stake * (noise + gap * gap)) / 2);
}

/** Stakes within this factor of the best one earn about as much. */
const NEAR_BEST = 1.4;

/** What a prior adds to the threshold by not knowing that `best` is the best stake. */
function priorCost({ stakes, logWeights }: Prior, best: number): number {
  const nearest = Math.max(stakes[0], Math.min(best, stakes[stakes.length - 1]));
  const isNear = (stake: number): boolean => stake * NEAR_BEST >= nearest && stake <= nearest * NEAR_BEST;
  return -Math.log(stakes.reduce((mass, stake, k) => mass + (isNear(stake) ? Math.exp(logWeights[k]) : 0), 0));
}

/** A broad prior's stakes lie this ratio apart, and the greatest has this much of its weight. Both are tuning. */
const STAKE_RATIO = 1.7;
const TOP_WEIGHT = 0.5;

/** This stake per standard deviation suits about 10⁹ samples. */
const LEAST_NORMAL_STAKE = 1e-4;

/** The stake for a gap of `leastGap` under the greatest possible variance. */
export function leastStake({ c, normal }: Scale, leastGap: number): number {
  return normal ? LEAST_NORMAL_STAKE : (2 * leastGap) / (c * c);
}

/** The prior where nothing is known but that gaps go down to about `leastGap`. Shared noise suits the greatest stake. */
export function broadPrior(scale: Scale, leastGap: number): Prior {
  const top = topStake(scale);
  const below = Math.max(1, Math.ceil(Math.log(top / leastStake(scale, leastGap)) / Math.log(STAKE_RATIO)));
  const last = top / Math.sqrt(STAKE_RATIO);
  const weight = (stake: number): number => {
    if (scale.normal) return stake ** 0.25;
    return stake > last ? TOP_WEIGHT : (1 - TOP_WEIGHT) / below;
  };
  return geometricPrior(top / STAKE_RATIO ** below, last, STAKE_RATIO, 1, weight);
}

export function bettingTest(c: number, delta: number, leastGap: number): DifferenceTest {
  return pairedTest({ c, normal: false }, delta, broadPrior({ c, normal: false }, leastGap));
}

export function normalTest(delta: number): DifferenceTest {
  return pairedTest({ c: Infinity, normal: true }, delta, broadPrior({ c: Infinity, normal: true }, 0));
}

/**
 * How far the mean of `n` normal samples may lie from their expectation, on one side, at any `n`. At z standard errors,
 * the stake θ per standard deviation has the wealth exp(θ √n z − θ² n / 2), and the prior's average of that must reach
 * the threshold (Robbins's normal mixture). The log of the average is convex in z, so Newton's steps from above stay
 * above the root.
 */
export function normalRadius(n: number, noise: number, threshold: number, { stakes, logWeights }: Prior): number {
  if (n < NORMAL_SAMPLES) return Infinity;
  const slopes = stakes.map((stake) => stake * Math.sqrt(n));
  const offsets = slopes.map((slope, k) => logWeights[k] - (slope * slope) / 2 - threshold);
  let z = Math.min(...slopes.map((slope, k) => -offsets[k] / slope));
  for (let step = 0; step < 3; step++) {
    const terms = slopes.map((slope, k) => Math.exp(slope * z + offsets[k]));
    const wealth = terms.reduce((sum, term) => sum + term, 0);
    const derivative = terms.reduce((sum, term, k) => sum + term * slopes[k], 0);
    z -= (Math.log(wealth) * wealth) / derivative;
  }
  // The first term of Student's correction, for a variance that is itself estimated.
  return z * (1 + (z * z + 1) / (4 * n)) * Math.sqrt(noise / n);
}
