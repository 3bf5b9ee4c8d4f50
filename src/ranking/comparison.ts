import { type Range, UNBOUNDED } from '../game/game.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { geometricPrior, logWealth, stakeCap, twoPoint } from '../stats/bounds/wealth.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import type { Summary } from '../stats/summary.ts';

/**
 * Shows that one agent scores at most a margin less than another, from the differences of their results in the rounds
 * that both have played. Their noise adds in squares, and what they share cancels, so this needs at most half the
 * rounds that two separate intervals do.
 */

/** A one-sided test of a mean difference. It errs with chance at most its δ, over all counts and all margins. */
export interface MarginTest {
  /** Differences are summarised in a few bins. */
  binOf(difference: number): number;
  /** Whether the mean is surely at least `-margin`. */
  proves(bins: Summary[], margin: number): boolean;
  /** The least margin that it proves. */
  leastMargin(bins: Summary[]): number;
}

/** A summary bounds the wealth from below, exactly if its values are all one. So wins, draws and losses lose nothing. */
const BINS = 8;

/**
 * The prior on stakes is tuning. Small stakes suit close pairs, which cost most, so weight falls as the stake rises.
 * Where agents share their opponents and so their noise, differences may hardly vary, and the greatest stake gets as much as all the others.
 */
const STAKE_RATIO = 1.5;
const WEIGHT_POWER = -0.7;

const BISECTIONS = 24;

/** Bets on differences in [−c, c], where c is the width of `range`. `scale` is about the margin that will be asked. */
export function marginByBetting([low, high]: Range, delta: number, scale: number, sharesNoise: boolean): MarginTest {
  const c = high - low;
  const threshold = oneSidedThreshold(delta);
  // The best stake is about the margin over the variance, which for wins and losses is at most c² / 2.
  const least = (3 * Math.min(scale, c / 4)) / c ** 2;
  const allOthers = 1 / (1 - STAKE_RATIO ** WEIGHT_POWER);
  const weight = (stake: number): number =>
    sharesNoise && stake >= 1 / c ? allOthers : (stake / least) ** WEIGHT_POWER;
  const { stakes, logWeights } = geometricPrior(least, 1 / c, STAKE_RATIO, 1, weight);

  function proves(bins: Summary[], margin: number): boolean {
    if (margin >= c) return true;
    const cap = stakeCap(-margin, -c);
    // No stake earns more than itself times the total surplus.
    if (cap * bins.reduce((sum, { n, mean }) => sum + n * (mean + margin), 0) < threshold) return false;
    const laws = bins.map((bin) => twoPoint(bin));
    let wealth = 0;
    stakes.forEach((stake, k) => {
      const log = laws.reduce((sum, law) => sum + logWealth(law, Math.min(stake, cap), -margin), 0);
      wealth += Math.exp(logWeights[k] + log - threshold);
    });
    return wealth >= 1;
  }

  return {
    binOf: (difference) => Math.min(BINS - 1, Math.floor((BINS * (difference + c)) / (2 * c))),
    proves,
    leastMargin(bins) {
      let [open, proved] = [0, c];
      for (let step = 0; step < BISECTIONS; step++) {
        const middle = (open + proved) / 2;
        if (proves(bins, middle)) proved = middle;
        else open = middle;
      }
      return proved;
    },
  };
}

/** The same by the lower end of an asymptotic interval. */
export function marginByInterval(watcher: Watcher): MarginTest {
  const leastMargin = ([summary]: Summary[]): number => (summary ? -watcher.look(summary, UNBOUNDED)[0] : Infinity);
  return { binOf: () => 0, proves: (bins, margin) => leastMargin(bins) <= margin, leastMargin };
}
