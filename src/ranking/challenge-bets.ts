import type { Range } from '../game/game.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import type { Summary } from '../stats/summary.ts';

/**
 * Wald's sequential test between "the advantage is at most `low`" and "it is at least `high`", as two bets.
 *
 * Against `low`, the wealth is ∏(1 + λ(xᵢ − low)) with the stake λ = (high − low) / variance. To second order its log is
 * Wald's log likelihood ratio, which is what fishtest computes. But each stake is set by the samples before it, so if
 * the advantage is at most `low` the wealth is a supermartingale, and by Ville's inequality it ever reaches 1/δ with
 * chance at most δ. The same goes against `high`. The truth lies beyond one threshold at most, so each bet has all of δ.
 */

/** The log of the wealth against `low`, and against `high`. */
export type Wealth = [againstLow: number, againstHigh: number];

/** A stake is cut so that the worst possible sample loses this share of the wealth, and no more. */
const MOST_LOST = 0.9;

/** Tuning: a lead beyond the thresholds raises the stake, once it is this many standard errors clear. */
const CLEAR = 2.5;

/** About nine tests in ten take within this factor of their mean length. */
const LENGTH_SPREAD = 3;

export class ChallengeBets {
  private readonly thresholds: Range;
  /** Samples lie in [−width, width]. */
  private readonly width: number;
  private readonly goal: number;

  constructor(thresholds: Range, width: number, delta: number) {
    this.thresholds = thresholds;
    this.width = width;
    this.goal = oneSidedThreshold(delta);
  }

  /** The variance, counting one more sample at that of two coin flips, since the first few may all agree. */
  private variance({ n, m2 }: Summary): number {
    return (m2 + this.width ** 2 / 2) / (n + 1);
  }

  /** What a sample adds for each unit staked against the threshold of this side. */
  private gain(side: number, sample: number): number {
    return side === 0 ? sample - this.thresholds[0] : this.thresholds[1] - sample;
  }

  private stake(side: number, before: Summary): number {
    const variance = this.variance(before);
    const clearGain = this.gain(side, before.mean) - CLEAR * Math.sqrt(variance / before.n);
    const gain = Math.max(this.thresholds[1] - this.thresholds[0], clearGain);
    const worstLoss = -Math.min(this.gain(side, -this.width), this.gain(side, this.width));
    return Math.min(gain / (variance + gain ** 2), MOST_LOST / Math.max(0, worstLoss));
  }

  /** The wealth after one more sample. `before` sums up the earlier ones. */
  after(wealth: Wealth, before: Summary, sample: number): Wealth {
    return wealth.map((log, side) => log + Math.log1p(this.stake(side, before) * this.gain(side, sample))) as Wealth;
  }

  /** True once `low` is rejected, and false once `high` is. */
  verdict([againstLow, againstHigh]: Wealth): boolean | null {
    if (againstLow >= this.goal) return true;
    return againstHigh >= this.goal ? false : null;
  }

  /** Each bet as a random walk, if the advantage is `mean`: how far it has to go, and its drift and variance a sample. */
  private walks(wealth: Wealth, seen: Summary, mean: number): { distance: number; drift: number; spread: number }[] {
    return wealth.map((log, side) => {
      const stake = this.stake(side, seen);
      const spread = stake ** 2 * this.variance(seen);
      return { distance: this.goal - log, drift: Math.log1p(stake * this.gain(side, mean)) - spread / 2, spread };
    });
  }

  /** A number of further samples that will seldom bring a verdict before their end. */
  safeSamples(wealth: Wealth, seen: Summary): number {
    const walks = this.walks(wealth, seen, seen.mean);
    const byLuck = walks.map(({ distance, spread }) => (distance / 3) ** 2 / spread);
    const byDrift = walks.map(({ distance, drift }) => distance / (3 * Math.max(0, drift)));
    return Math.min(...byLuck, ...byDrift);
  }

  /** The further samples that a verdict takes on average, and a range for them. */
  remainingSamples(wealth: Wealth, seen: Summary): { expected: number; range: Range } {
    const lengthAt = (mean: number): number => {
      const [low, high] = this.walks(wealth, seen, mean);
      const undriven = (low.distance * high.distance) / Math.max(low.spread, high.spread);
      return Math.min(undriven, ...[low, high].map(({ distance, drift }) => distance / Math.max(0, drift)));
    };
    const error = Math.sqrt(this.variance(seen) / (seen.n + 1));
    const within = (mean: number): number => Math.min(this.width, Math.max(-this.width, mean));
    const lengths = [-2, -1, 0, 1, 2].map((errors) => lengthAt(within(seen.mean + errors * error)));
    return {
      expected: lengths[2],
      range: [Math.min(...lengths) / LENGTH_SPREAD, Math.max(...lengths) * LENGTH_SPREAD],
    };
  }
}
