import type { GameShape } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { geometricPrior, lowerBound, type Prior, twoPoint } from '../stats/bounds/wealth.ts';
import { type Summary, variance } from '../stats/summary.ts';

/**
 * Bounds on the mean gain of one deviation, which hold at every count of draws at once (Ville's inequality; see
 * `stats/bounds/wealth.ts`). A gain is what the deviation earned less what the candidate did, under the same seed.
 *
 *   c          the width of the game's range, so that a gain lies in [−c, c]
 *   gap        how far the mean gain lies below the bound that is wanted
 *   threshold  the log of the wealth that a bet must reach, ln(1/δ)
 *
 * The priors on stakes and the guesses at costs are tuning: any prior that is fixed before the draws is sound.
 */

/** What is assumed of a game's gains. */
export interface GainScale {
  /** Infinity in a game with no range. */
  c: number;
  /** Whether means count as normally distributed, which holds only in the limit, in place of betting on the range. */
  normal: boolean;
}

/** What is expected of a deviation's gain, from samples other than the certificate's. */
export interface GainGuess {
  mean: number;
  /** Of one draw's gain. */
  variance: number;
  /** The number of draws that would give as good a guess. */
  draws: number;
}

/** A normal bound waits for this many draws, or it would stop on a variance that is zero by chance. */
const NORMAL_DRAWS = 100;

export function rangeWidth({ range }: GameShape): number {
  return range ? range[1] - range[0] : Infinity;
}

export function scaleOf(game: GameShape, { bound }: Pick<JobSettings, 'bound'>): GainScale {
  return { c: rangeWidth(game), normal: bounds[bound].asymptotic };
}

/** About how many draws prove that a mean gain is less than `gap` above what it is. */
export function drawsToProve({ c, normal }: GainScale, gap: number, noise: number, threshold: number): number {
  if (!(gap > 0)) return Infinity;
  if (normal) return Math.max(NORMAL_DRAWS, (2 * noise * threshold) / gap ** 2);
  const stake = Math.min(1 / c, gap / (noise + gap * gap));
  const growth = stake * gap - (stake * stake * (noise + gap * gap)) / 2;
  return threshold / growth;
}

/** With a guess, stakes lie this close together, and this much of the prior ignores the guess. */
const FINE_RATIO = 1.25;
const DOUBT = 0.02;

/** The spread of the log of the best stake around its guess: where the gap is well known, and where it is not. */
const NARROW = 0.3;
const WIDE = 0.6;

/** Fewer draws may have missed the events that make most of a gain's variance. */
const WELL_KNOWN_DRAWS = 100;

/** Without a guess, the stakes that suit only a gap far below the one that is wanted get this weight. */
const UNLIKELY = 0.15;

/** Bounds gains for one certificate, which takes at most `maxDraws` draws and aims at the bound `aim`. */
export class GainBounds {
  readonly scale: GainScale;
  /** The prior where nothing is known of a gain. */
  readonly broadPrior: Prior;
  private readonly aim: number;
  /** The stakes that can matter. A normal bound counts its stakes per standard deviation. */
  private readonly leastStake: number;
  private readonly mostStake: number;
  private readonly guessedPriors = new Map<string, Prior>();

  constructor(scale: GainScale, aim: number, maxDraws: number) {
    const { c, normal } = scale;
    this.scale = scale;
    this.aim = aim;
    this.leastStake = 1 / ((normal ? 1 : c) * Math.sqrt(Math.max(maxDraws, NORMAL_DRAWS)));
    this.mostStake = normal ? 3 / Math.sqrt(NORMAL_DRAWS) : 2 / c;
    const inWildestNoise = normal ? 0 : Math.min(aim, c / 2) / (2 * c * c);
    const weight = (stake: number): number => (stake < inWildestNoise ? UNLIKELY : 1);
    this.broadPrior = geometricPrior(this.leastStake, this.mostStake, 2, 1, weight);
  }

  /** A prior that gathers round the stake which would grow fastest if the guess were right. */
  priorFor(guess: GainGuess | undefined): Prior {
    if (!guess) return this.broadPrior;
    const error = Math.sqrt(guess.variance / guess.draws);
    const gap = Math.max(this.aim - guess.mean, error);
    const best = this.scale.normal ? gap / Math.sqrt(guess.variance) : gap / (guess.variance + gap * gap);
    const favourite = best < this.mostStake ? Math.max(best, this.leastStake) : this.mostStake;
    const step = Math.round(Math.log(favourite / this.leastStake) / Math.log(FINE_RATIO));
    const isWellKnown = error < gap / 4 && guess.draws >= WELL_KNOWN_DRAWS;
    const spread = isWellKnown || best > 2 * this.mostStake ? NARROW : WIDE;
    const key = `${step} ${spread}`;
    if (!this.guessedPriors.has(key)) this.guessedPriors.set(key, this.gathered(step, spread));
    return this.guessedPriors.get(key) as Prior;
  }

  /** A log-normal bump round one stake of the grid, on a low floor. */
  private gathered(step: number, spread: number): Prior {
    const centre = this.leastStake * FINE_RATIO ** step;
    const last = 2 * this.mostStake;
    const floor = (DOUBT * Math.sqrt(2 * Math.PI) * spread) / Math.log(last / this.leastStake);
    const weight = (stake: number): number => floor + Math.exp(-((Math.log(stake / centre) / spread) ** 2) / 2);
    return geometricPrior(this.leastStake, last, FINE_RATIO, 1, weight);
  }

  /** An upper bound on the mean gain, no higher than the `known` one. */
  upper(gains: Summary, threshold: number, known: number, prior: Prior): number {
    if (this.scale.normal)
      return Math.min(known, gains.mean + normalRadius(gains.n, variance(gains), threshold, prior));
    return -lowerBound(twoPoint(gains, -1), -this.scale.c, threshold, -known, prior);
  }

  /** A lower bound on the mean gain, no lower than the `known` one. */
  lower(gains: Summary, threshold: number, known: number, prior: Prior): number {
    if (this.scale.normal)
      return Math.max(known, gains.mean - normalRadius(gains.n, variance(gains), threshold, prior));
    return lowerBound(twoPoint(gains), -this.scale.c, threshold, known, prior);
  }
}

/**
 * How far the mean of `n` normal samples may lie from their expectation, on one side, at any `n`. At z standard errors,
 * the stake θ per standard deviation has the wealth exp(θ √n z − θ² n / 2), and the prior's average of that must reach
 * the threshold (Robbins's normal mixture). The log of the average is convex in z, so Newton's steps from above stay
 * above the root.
 */
export function normalRadius(n: number, noise: number, threshold: number, { stakes, logWeights }: Prior): number {
  if (n < NORMAL_DRAWS) return Infinity;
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
