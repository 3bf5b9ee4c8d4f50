import jStat from 'jstat';
import { type Scale, samplesToProve } from '../stats/differences.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import type { GainGuess, Proposal } from './proposer.ts';

/** Guesses at what a certificate costs. They steer a job and forecast it, and no bound rests on them. */

export const TIE: GainGuess = { mean: 0, error: 0, variance: 0 };

/** What not knowing the best stake adds to a bet's threshold. */
const PRIOR_COST = 0.5;

/** Equally likely values of a standard normal variable. */
const QUANTILES = Array.from({ length: 32 }, (_, k) => jStat.normal.inv((k + 0.5) / 32, 0, 1));

/** The queries of deviations that need so many draws: their own, and the play's for as long as any is open. */
export function queriesFor(draws: number[]): number {
  return draws.reduce((sum, each) => sum + each, 0) + draws.reduce((most, each) => Math.max(most, each), 0);
}

/** The guesses that a proposal has, but for strategies that it always plays. */
export function guessesOf({ play, gains = [] }: Proposal): GainGuess[] {
  return gains.flatMap((own, p) =>
    own.flatMap((guess, s) =>
      guess && guess.error < Infinity && !('mix' in play && play.mix[p][s] === 1) ? guess : [],
    ),
  );
}

/** At least `length` guesses. A deviation of which nothing is known counts as a tie without noise. */
export function padWithTies(guesses: GainGuess[], length: number): GainGuess[] {
  return [...guesses, ...Array.from({ length: length - guesses.length }, () => TIE)];
}

/** The prices of proving that gains are at most some target, each with the chance `delta` of being wrong. */
export class Prices {
  private readonly scale: Scale;
  private readonly threshold: number;

  constructor(scale: Scale, delta: number) {
    this.scale = scale;
    this.threshold = oneSidedThreshold(delta) + PRIOR_COST;
  }

  /** A gap that turns out smaller costs more than a larger one saves. One that is lost in the noise may go either way. */
  likelyDraws({ mean, error, variance }: GainGuess, target: number): number {
    return samplesToProve(this.scale, Math.max(target - mean - error / 2, error), variance, this.threshold);
  }

  likely(guesses: GainGuess[], target: number): number {
    return queriesFor(guesses.map((guess) => this.likelyDraws(guess, target)));
  }

  /** The queries for a play that is like this one, but an exact equilibrium. */
  ideal(guesses: GainGuess[], target: number): number {
    const drawsOf = ({ mean, variance }: GainGuess): number =>
      samplesToProve(this.scale, target - Math.min(0, mean), variance, this.threshold);
    return queriesFor(guesses.map(drawsOf));
  }

  /** What gains above 0 are expected to add to the ideal price. A great one costs no more than a new attempt. */
  excess(guesses: GainGuess[], target: number): number {
    const most = this.ideal(guesses, target);
    const excesses = guesses.map(({ mean, error, variance }) => {
      const drawsAt = (gain: number): number => samplesToProve(this.scale, target - gain, variance, this.threshold);
      const costAt = (gain: number): number => (gain > 0 ? Math.min(most, drawsAt(gain) - drawsAt(0)) : 0);
      return QUANTILES.reduce((total, z) => total + costAt(mean + z * error), 0) / QUANTILES.length;
    });
    return queriesFor(excesses);
  }

  /** About the least bound that so many queries can prove. */
  reach(guesses: GainGuess[], queries: number): number {
    const widest = guesses.reduce((most, { mean, variance }) => Math.max(most, mean + Math.sqrt(variance)), 0);
    let high = this.scale.c < Infinity ? this.scale.c : widest || 1;
    let low = 1e-9 * high;
    const costOf = (bound: number): number =>
      queriesFor(
        guesses.map(({ mean, variance }) => samplesToProve(this.scale, bound - mean, variance, this.threshold)),
      );
    while (high > 1.02 * low) {
      const middle = Math.sqrt(low * high);
      if (costOf(middle) <= queries) high = middle;
      else low = middle;
    }
    return high;
  }
}

/** The odds that some gain is above `target`. */
export function oddsOfFailing(guesses: GainGuess[], target: number): number {
  const isBelow = ({ mean, error }: GainGuess): number =>
    error > 0 ? jStat.normal.cdf(target, mean, error) : Number(mean <= target);
  return 1 / guesses.reduce((chance, guess) => chance * isBelow(guess), 1) - 1;
}
