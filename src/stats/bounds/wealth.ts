import type { Summary } from '../summary.ts';

/**
 * Testing by betting, after Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting" (2024).
 *
 * Against "the mean is at most μ", a stake λ fixed before the samples earns the wealth ∏(1 + λ(xᵢ − μ)). By Ville's
 * inequality, a true hypothesis ever reaches the wealth 1/δ with probability at most δ, so one may look as often as one
 * likes. Here the wealth is averaged over a prior on stakes, and bounded from below from a summary of the samples.
 *
 *   mu          μ, the mean that is bet against
 *   floor       the least value that a sample can take
 *   stake       λ
 *   threshold   ln(1/δ), the log wealth that rejects μ
 *
 * Proof: a stake is below 1 / (μ − floor), a prior's weights sum to at most 1, and only a μ whose wealth was computed is
 * rejected. Every constant in this file is tuning within those rules.
 */

/** A stake is cut so that the worst possible sample loses this share of the wealth, and no more. */
const MOST_LOST = 0.995;

/** Stakes whose term lies this many nats below the best are left out, which only lowers the wealth. */
const NEGLIGIBLE = 4;

/**
 * Of all samples with a given count, mean, variance and minimum, those that earn least take two values, because log
 * has a positive third derivative: `low` with frequency `p`, else `high`.
 */
export interface TwoPoint {
  n: number;
  mean: number;
  p: number;
  low: number;
  high: number;
}

/** The law that earns least for a summary. With `sign` -1 it is that of the negated samples, for tests of "the mean is at least μ". */
export function twoPoint(summary: Summary, sign: 1 | -1 = 1): TwoPoint {
  const { n } = summary;
  const mean = sign * summary.mean;
  const low = sign === 1 ? summary.min : -summary.max;
  const v = summary.m2 / n;
  const d = mean - low;
  const varies = d > 0 && v > 0;
  return { n, mean: varies ? mean : low, p: varies ? v / (v + d * d) : 1, low, high: varies ? mean + v / d : low };
}

/** The largest stake allowed against μ when no sample lies below `floor`, which is less than μ. */
export function stakeCap(mu: number, floor: number): number {
  return MOST_LOST / (mu - floor);
}

/** A lower bound on the log wealth of one stake, which is at most `stakeCap`. */
export function logWealth({ n, p, low, high }: TwoPoint, stake: number, mu: number): number {
  return n * (p * Math.log1p(stake * (low - mu)) + (1 - p) * Math.log1p(stake * (high - mu)));
}

/** Kelly's stake for the two-point law: the one with the greatest wealth. */
export function bestStake({ mean, low, high }: TwoPoint, mu: number, floor: number): number {
  const cap = stakeCap(mu, floor);
  if (mean <= mu) return 0;
  return low >= mu ? cap : Math.min(cap, (mean - mu) / ((mu - low) * (high - mu)));
}

/** A distribution over stakes, fixed before the samples that it bets on. */
export interface Prior {
  /** The rising stakes `first * ratio^k`, with the log of each one's weight. */
  first: number;
  ratio: number;
  stakes: Float64Array;
  logWeights: Float64Array;
  /** The log of the weight of stake k and all above it, which a cap merges into one. */
  logTails: Float64Array;
}

/** Stakes from `first` to at least `last`, weighted in proportion to `weight` and summing to `mass`. */
export function geometricPrior(
  first: number,
  last: number,
  ratio: number,
  mass = 1,
  weight: (stake: number) => number = () => 1,
): Prior {
  const length = Math.max(1, Math.ceil(Math.log(last / first) / Math.log(ratio)) + 1);
  const stakes = Float64Array.from({ length }, (_, k) => first * ratio ** k);
  const weights = stakes.map(weight);
  const tails = weights.slice();
  for (let k = length - 2; k >= 0; k--) tails[k] += tails[k + 1];
  const logShare = (w: number): number => Math.log((mass * w) / tails[0]);
  return { first, ratio, stakes, logWeights: weights.map(logShare), logTails: tails.map(logShare) };
}

/** A pilot's favourite stake takes this much of the prior, with its two neighbours. A grid takes the rest. */
export const FAVOURITE_MASS = 0.95;
const FAVOURITE_FACTORS = [1, 1.25, 1 / 1.25];
const FAVOURITE_LOG_WEIGHTS = [0.65, 0.15, 0.15].map(Math.log);

/** While the best stake is within this factor of the favourite, the grid adds next to nothing and is left out. */
const NEAR_FAVOURITE = 1.5;

/** The wealth against μ, averaged over a prior. One object is reused for every evaluation. */
class Mixture {
  /** The greatest term so far; `sum` and `slopes` are relative to it. */
  private top = 0;
  private sum = 0;
  private slopes = 0;

  get logWealth(): number {
    return this.top + Math.log(this.sum);
  }

  /** The derivative of `logWealth` in μ. It only steers the search, so it need not be exact. */
  get slope(): number {
    return this.slopes / this.sum;
  }

  evaluate(law: TwoPoint, mu: number, floor: number, prior: Prior, favourite: number): void {
    const cap = stakeCap(mu, floor);
    this.top = -Infinity;
    this.sum = 0;
    this.slopes = 0;
    for (let k = 0; favourite > 0 && k < FAVOURITE_FACTORS.length; k++) {
      this.add(law, mu, favourite * FAVOURITE_FACTORS[k], cap, FAVOURITE_LOG_WEIGHTS[k]);
    }
    const best = bestStake(law, mu, floor);
    const favouriteIsNear = best < NEAR_FAVOURITE * favourite && favourite < NEAR_FAVOURITE * best;
    if (!favouriteIsNear) this.addGrid(law, mu, prior, best, cap);
  }

  /** Log wealth is concave in the stake, so this starts beside the best one and walks both ways while terms matter. */
  private addGrid(law: TwoPoint, mu: number, prior: Prior, best: number, cap: number): void {
    const { stakes, logWeights, logTails } = prior;
    const place = Math.log(best / prior.first) / Math.log(prior.ratio);
    const start = Math.max(0, Math.min(stakes.length - 1, Math.ceil(place - 1e-9)));
    for (let k = start; k < stakes.length; k++) {
      const capped = stakes[k] >= cap;
      if (!this.add(law, mu, stakes[k], cap, capped ? logTails[k] : logWeights[k]) || capped) break;
    }
    for (let k = start - 1; k >= 0; k--) if (!this.add(law, mu, stakes[k], cap, logWeights[k])) break;
  }

  /** Adds one stake's term, and says whether it mattered. */
  private add(law: TwoPoint, mu: number, wanted: number, cap: number, logWeight: number): boolean {
    const stake = Math.min(wanted, cap);
    const term = logWeight + logWealth(law, stake, mu);
    if (term < this.top - NEGLIGIBLE) return false;
    const { n, p, low, high } = law;
    const fall = p / (1 + stake * (low - mu)) + (1 - p) / (1 + stake * (high - mu));
    // A capped stake shrinks as μ rises, which adds (1 - fall) / (μ - floor) to the rate.
    const slope = -n * stake * (wanted < cap ? fall : fall + (1 - fall) / MOST_LOST);
    if (term > this.top) {
      const shrink = Math.exp(this.top - term);
      this.sum = this.sum * shrink + 1;
      this.slopes = this.slopes * shrink + slope;
      this.top = term;
    } else {
      const weight = Math.exp(term - this.top);
      this.sum += weight;
      this.slopes += weight * slope;
    }
    return true;
  }
}

const mixture = new Mixture();

/** The search stops within this share of the bound's distance from the mean, or after so many steps. */
const PRECISION = 1e-3;
const MOST_STEPS = 60;

/** About where the bound will lie, by Bernstein's inequality. */
function firstGuess(law: TwoPoint, floor: number, threshold: number): number {
  const { n, mean, p, low, high } = law;
  const variance = p * (1 - p) * (high - low) ** 2;
  const byVariance = Math.sqrt((2 * variance * threshold) / n);
  const byRange = ((mean - floor) * threshold) / n;
  return mean - Math.sqrt(byVariance * byVariance + byRange * byRange);
}

/**
 * A lower bound on the mean: the greatest μ found whose log wealth reaches `threshold`, or `known` (a bound from an
 * earlier look, or the floor) if that is greater. True wealth falls as μ rises, so rejecting μ rejects all below it.
 *
 * The root lies between `rejected` and `open`. Newton's method proposes each μ, and bisection takes over where it would
 * leave that bracket.
 */
export function lowerBound(
  law: TwoPoint,
  floor: number,
  threshold: number,
  known: number,
  prior: Prior,
  favourite = 0,
): number {
  if (!(law.n > 0 && Math.max(known, floor) < law.mean)) return known;
  let rejected = known;
  let open = law.mean;
  // Trying the weakest claim that would be news shows in one step whether the bound can move at all.
  const settled = Math.max(known, floor);
  const weakest = settled + PRECISION * (law.mean - settled);
  if (weakest === floor) return known;
  let mu = Math.max(weakest, firstGuess(law, floor, threshold));
  for (let step = 0; step < MOST_STEPS; step++) {
    mixture.evaluate(law, mu, floor, prior, favourite);
    const excess = mixture.logWealth - threshold;
    if (excess >= 0) rejected = mu;
    else open = mu;
    const slack = PRECISION * (law.mean - mu);
    const root = mu - excess / mixture.slope;
    const isNearRoot = excess >= 0 && root - mu <= slack;
    if (isNearRoot || open <= weakest || open - rejected <= slack) break;
    // Aiming just below the root makes the next μ one that is rejected.
    const proposal = root - slack / 2;
    if (proposal > Math.max(rejected, weakest) && proposal < open) mu = proposal;
    else mu = rejected < weakest ? weakest : (rejected + open) / 2;
  }
  return rejected;
}
