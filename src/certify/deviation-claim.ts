import type { Marks } from '../stats/change.ts';
import { pairedTest } from '../stats/differences.ts';
import { standardErrorOf } from '../stats/likely.ts';
import { NO_SAMPLES, type Summary, withSample } from '../stats/summary.ts';
import type { Betting, Claim, Reading } from './claim.ts';
import type { PlayerDraw } from './draws.ts';
import { TIE } from './prices.ts';
import type { GainGuess } from './proposer.ts';

export interface DeviationRecord {
  player: number;
  strategy: number;
  guess: GainGuess | null;
  gains: Summary;
  /** The gains over the seat's own utility, which are alike from draw to draw, and so show a change. */
  plain: Summary;
  marks: Marks;
  /** Sums for the regression that weighs the seat's own baseline against the average of all the player's seats. */
  products: number;
  squares: number;
}

export function deviationRecord(player: number, strategy: number, guess: GainGuess | null): DeviationRecord {
  return { player, strategy, guess, gains: NO_SAMPLES, plain: NO_SAMPLES, marks: [], products: 0, squares: 0 };
}

/** The regression starts as if so many draws had shown that the seat's own baseline is best. */
const HEAD_START = 8;

/** A search has fitted its play to its own draws, so each of them counts for only this much in a guess. */
const SEARCH_WEIGHT = 0.5;

/** A search's guess at a variance counts as this many draws. */
const VARIANCE_DRAWS = 50;

/** What one fixed strategy gains over the play: a part of external regret. */
export class DeviationClaim implements Claim {
  readonly player: number;
  readonly strategies: number[];
  private readonly record: DeviationRecord;
  private readonly betting: Betting;
  /** The most that it can gain or lose, since it changes nothing whenever it would have been played anyway. */
  private readonly reach: number;

  /** `probability` is that of its strategy in the play, if that is a mix. */
  constructor(record: DeviationRecord, betting: Betting, probability: number) {
    this.player = record.player;
    this.strategies = [record.strategy];
    this.record = record;
    this.betting = betting;
    this.reach = (1 - probability) * betting.scale.c;
  }

  /**
   * Every seat of the drawn profile is a sample of what the play earns. The deviating seat's shares its luck with the
   * deviation, and the average of all has less noise. Any blend that earlier draws choose has the same expectation.
   */
  add({ earned, own, average }: PlayerDraw, place: number, baseline: number): void {
    const { record } = this;
    const { n } = record.gains;
    const slope = record.squares > 0 ? Math.min(1, Math.max(0, record.products / record.squares)) : 1;
    const ownWeight = (n * slope + HEAD_START) / (n + HEAD_START);
    record.gains = withSample(record.gains, earned[place] - baseline + (1 - ownWeight) * (baseline - average));
    record.plain = withSample(record.plain, earned[place] - own);
    record.products += (earned[place] - average) * (baseline - average);
    record.squares += (baseline - average) ** 2;
  }

  read({ scale, prior, upperDelta, lowerDelta, likelyErrors, spread } = this.betting): Reading {
    const { gains } = this.record;
    const bound = (delta: number, sign: 1 | -1): number =>
      Math.max(-this.reach, delta > 0 ? pairedTest(scale, delta, prior).lower(gains, sign, spread()) : -Infinity);
    const estimate = gains.n > 0 ? gains.mean : NaN;
    const error = gains.n > 1 ? standardErrorOf(gains) : Infinity;
    const [lower, upper] = [bound(lowerDelta, 1), -bound(upperDelta, -1)];
    const expected = this.expected();
    // A few draws may have met none of the rare losses, which the guess at the variance allows for.
    const low = gains.mean - likelyErrors[0] * Math.max(error, Math.sqrt(expected.variance / gains.n) || 0);
    const high = gains.mean + likelyErrors[1] * error;
    return { draws: gains.n, estimate, error, lower, upper, likely: [low, high], expected };
  }

  /** With neither draws nor a guess, it counts as a tie without noise. */
  private expected(): GainGuess {
    const { gains, guess } = this.record;
    if (gains.n === 0) return guess ?? TIE;
    const trusted = guess && guess.error > 0 && guess.error < Infinity ? guess : undefined;
    const pooled = trusted ? VARIANCE_DRAWS : 0;
    const variance = (gains.m2 + pooled * (trusted?.variance ?? 0)) / (gains.n + pooled);
    const guessed = trusted ? (SEARCH_WEIGHT * Math.min(variance, trusted.variance)) / trusted.error ** 2 : 0;
    const draws = gains.n + guessed;
    const mean = (gains.n * gains.mean + guessed * (trusted?.mean ?? 0)) / draws;
    return { mean, error: Math.sqrt(variance / draws), variance };
  }
}
