import { drawsToProve, type GainScale } from '../certify/gain-bounds.ts';
import { queriesFor } from '../certify/probes.ts';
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
const CONTENDERS_SHARE = 0.01;
const CONTENDERS_SEEDS = 36;

/** For guesses at progress: the search leaves no gain above this share of ε. */
const NEAR_TIE = 0.2;

/** A solved mix ties its strategies only in the search's own samples, so it takes this many times what it seems to. */
const AGAINST_MIX = 1.8;

/** The search spends about this share of the draws that noise costs a certificate. */
const SEARCH_PER_DRAW = 0.8;

/**
 * A typical value of a normal variable, given that it lies below `cap`: its mean if that is far below, and 0.6 standard
 * deviations below the cap if its mean is there.
 */
function typicalBelow(cap: number, mean: number, deviation: number): number {
  const room = cap - mean;
  return cap - (room + Math.hypot(room, 1.2 * deviation)) / 2;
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
    return queriesFor(deviations.map(({ mean, variance }) => this.draws(aim, Math.min(mean, tolerated), variance)));
  }

  /** A guess at the queries of the rest of the search and of its certificate. */
  queriesLeft(deviations: MeasuredDeviation[], aim: number): number {
    let searching = 0;
    const certifying = deviations.map(({ mean, error, variance, seeds, cost }) => {
      const gain = typicalBelow(NEAR_TIE * aim, mean, error);
      const draws = this.draws(aim, gain, variance) * (cost > 1 ? AGAINST_MIX : 1);
      const forNoise = draws - this.draws(aim, Math.min(gain, 0), 0);
      searching += Math.max(0, SEARCH_PER_DRAW * forNoise - seeds * cost);
      return draws;
    });
    return searching + queriesFor(certifying);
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
