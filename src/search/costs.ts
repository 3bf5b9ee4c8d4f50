import { drawsToProve, type GainScale } from '../certify/gain-bounds.ts';
import type { MeasuredDeviation } from './deviations.ts';

/**
 * When is a candidate good enough to certify? A search's samples prove nothing, and are worth only what they save the
 * certificate. So a deviation is sampled while a plausible error in its gain would cost the certificate more than the
 * search has spent on it. Every constant here is tuning.
 */

/** A plausible error is this many standard errors. Against a mix, many deviations tie, and the worst one counts. */
const PLAUSIBLE = { againstProfile: 1, againstMix: 1.7 };

/** A deviation is in doubt while that error would cost this many times what it has had. */
const WORTH = 4;

/** Each deviation gets at least this share of its certificate's draws, so that events that are rare in it show. */
const LEAST_SHARE = 0.015;

/** Without a range, nothing says how rare an event may matter. */
const LEAST_NORMAL = 24;

/** Contenders get this share of their certificate's draws, and this many seeds besides. */
const CONTENDERS_SHARE = 0.04;
const CONTENDERS_SEEDS = 36;

/** For guesses at progress: the errors that a gain may have, and the share of ε that one is then left at. */
const SPREAD = [-1.5, -0.5, 0, 0.5, 1.5];
const NEAR_TIE = 0.2;

/** A solved mix ties its strategies only in the search's own samples, so it takes this many times what it seems to. */
const AGAINST_MIX = 1.8;

/** The search spends about this share of the draws that noise costs a certificate. */
const SEARCH_PER_DRAW = 0.8;

/** The mean square of the true gains, as far as their estimates show it. */
export function signalOf(deviations: MeasuredDeviation[]): number {
  return deviations.reduce((sum, { mean, error }) => sum + mean ** 2 - error ** 2, 0) / deviations.length;
}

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
  queries(deviations: MeasuredDeviation[], aim: number, tolerated = 0): number {
    let [sum, most] = [0, 0];
    for (const { mean, variance } of deviations) {
      const draws = this.draws(aim, Math.min(mean, tolerated), variance);
      sum += draws;
      most = Math.max(most, draws);
    }
    return sum + most;
  }

  /**
   * A guess at the queries of the rest of the search and of its certificate. A gain that is still uncertain may turn
   * out to be a near tie, which costs far more than its estimate would.
   */
  queriesLeft(deviations: MeasuredDeviation[], aim: number): number {
    let [sum, most] = [0, 0];
    const signal = Math.max(0, signalOf(deviations));
    for (const deviation of deviations) {
      const { variance, seeds, cost } = deviation;
      // Noise spreads the estimates out, so each is drawn back towards 0 as far as it is noise.
      const trust = signal / (signal + deviation.error ** 2) || 0;
      const [mean, error] = [trust * deviation.mean, Math.sqrt(trust) * deviation.error];
      const gains = SPREAD.map((errors) => Math.min(mean + errors * error, error, NEAR_TIE * aim));
      const logDraws = gains.reduce((total, gain) => total + Math.log(this.draws(aim, gain, variance)), 0);
      const draws = Math.exp(logDraws / gains.length) * (cost > 1 ? AGAINST_MIX : 1);
      const forNoise = draws - this.draws(aim, Math.min(mean, 0), 0);
      sum += draws + Math.max(0, SEARCH_PER_DRAW * forNoise - seeds * cost);
      most = Math.max(most, draws);
    }
    return sum + most;
  }

  /** About the least bound that a certificate reaches in `budget` queries, but no less than `epsilon`. */
  affordableAim(deviations: MeasuredDeviation[], epsilon: number, budget: number): number {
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
  seedsDeserved(deviation: MeasuredDeviation, aim: number, tolerated: number, care: number): number {
    const { mean, variance, error, seeds, cost } = deviation;
    const atBest = this.draws(aim, Math.min(mean, tolerated), variance);
    if (atBest === Infinity) return seeds;
    const fewest = Math.max(LEAST_SHARE * atBest, this.scale.normal ? LEAST_NORMAL : 0);
    const plausible = cost > 1 ? PLAUSIBLE.againstMix : PLAUSIBLE.againstProfile;
    const inDoubt = (gain: number, n: number): boolean => {
      const atWorst = this.draws(aim, gain + plausible * error * Math.sqrt(seeds / n), variance);
      return care * (atWorst - atBest) > WORTH * n * cost || n * cost < care * fewest;
    };
    if (!inDoubt(mean, seeds)) return seeds;
    let deserved = seeds + 1;
    while (inDoubt(Math.min(mean, tolerated), deserved)) deserved = Math.ceil(1.2 * deserved);
    return deserved;
  }

  /** The same among contenders, whose certificate settles their doubts itself. */
  seedsToContend({ mean, variance, seeds }: MeasuredDeviation, aim: number, care: number): number {
    const draws = this.draws(aim, Math.min(mean, 0), variance);
    return draws < Infinity ? care * (CONTENDERS_SHARE * draws + Math.min(CONTENDERS_SEEDS, draws / 2)) : seeds;
  }
}
