import { drawsToProve, type GainScale } from '../certify/gain-bounds.ts';
import type { Deviation } from './deviations.ts';

/**
 * When is a candidate good enough to certify? A search's samples prove nothing, and are worth only what they save the
 * certificate. So a deviation is sampled while a plausible error in its gain would cost the certificate more than the
 * search has spent on it. Every constant here is tuning.
 */

/** A plausible error is this many standard errors. */
const PLAUSIBLE = 1;

/** A deviation is in doubt while that error would cost this many times what it has had. */
const WORTH = 4;

/** Each deviation gets at least this share of its certificate's draws, so that events that are rare in it show. */
const LEAST_SHARE = 0.02;

/** Without a range, nothing says how rare an event may matter. */
const LEAST_NORMAL = 24;

export class CertificateCosts {
  private readonly scale: GainScale;
  private readonly threshold: number;

  /** `threshold` is the log of the wealth that each deviation's bet must reach. */
  constructor(scale: GainScale, threshold: number) {
    this.scale = scale;
    this.threshold = threshold;
  }

  /** The draws that prove a gain to be at most `aim`. */
  draws(aim: number, gain: number, variance: number): number {
    return drawsToProve(this.scale, aim - gain, variance, this.threshold);
  }

  /** The queries of a certificate, if the search goes on until no deviation gains more than `tolerated`. */
  queries(deviations: Deviation[], aim: number, tolerated = 0): number {
    let [sum, most] = [0, 0];
    for (const { mean, variance } of deviations) {
      const draws = this.draws(aim, Math.min(mean, tolerated), variance);
      sum += draws;
      most = Math.max(most, draws);
    }
    return sum + most;
  }

  /** About the least bound that a certificate reaches in `budget` queries, but no less than `epsilon`. */
  affordableAim(deviations: Deviation[], epsilon: number, budget: number): number {
    if (this.queries(deviations, epsilon) <= budget) return epsilon;
    const spread = deviations.reduce(
      (most, { mean, variance }) => Math.max(most, Math.abs(mean), Math.sqrt(variance)),
      0,
    );
    let high = Math.max(epsilon, this.scale.normal ? spread : this.scale.c);
    let low = 1e-9 * high;
    for (let step = 0; step < 12 && low > 0; step++) {
      const middle = Math.sqrt(low * high);
      if (this.queries(deviations, middle) <= budget) high = middle;
      else low = middle;
    }
    return Math.max(epsilon, high);
  }

  /**
   * The seeds that a deviation deserves, if its gain stays as it is. Gains up to `tolerated` are left as they are, and
   * `care` multiplies what the search is willing to spend.
   */
  seedsDeserved(deviation: Deviation, aim: number, tolerated: number, care: number): number {
    const { mean, variance, error, seeds, cost } = deviation;
    const atBest = this.draws(aim, Math.min(mean, tolerated), variance);
    if (atBest === Infinity) return seeds;
    const fewest = Math.max(LEAST_SHARE * atBest, this.scale.normal ? LEAST_NORMAL : 0);
    const inDoubt = (gain: number, n: number): boolean => {
      const atWorst = this.draws(aim, gain + PLAUSIBLE * error * Math.sqrt(seeds / n), variance);
      return care * (atWorst - atBest) > WORTH * n * cost || n * cost < care * fewest;
    };
    if (!inDoubt(mean, seeds)) return seeds;
    let deserved = seeds + 1;
    while (inDoubt(Math.min(mean, tolerated), deserved)) deserved = Math.ceil(1.2 * deserved);
    return deserved;
  }
}
