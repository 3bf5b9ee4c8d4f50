import type { Range } from '../game/game.ts';
import { logWealth, stakeCap, type TwoPoint, twoPoint } from './bounds/wealth.ts';
import { twoSidedThreshold } from './ledger.ts';
import type { Summary } from './summary.ts';

/**
 * Bounds the difference of two means from independent samples, at all counts at once.
 *
 * Against "the first mean is at least m, and the second at most m + Δ", one bet is placed on each sample. The product of
 * the two wealths is again the wealth of a fair game, so Ville's inequality holds for its average over pairs of stakes.
 * The difference is above Δ once that is rejected for every m. Errors then add in squares, where those of two separate
 * intervals add up plainly. The stakes, their weights and the grid are tuning.
 */

/** One side: its samples, and an interval that holds its mean under a δ of its own. */
export interface Side {
  summary: Summary;
  interval: Range;
}

/** Stakes in a range of width 1. The best is about twice the difference, and most that matter lie in USUAL. */
const STAKES = Array.from({ length: 14 }, (_, k) => 0.0075 * 1.5 ** k);
const USUAL: Range = [0.12, 0.5];

/** The best stakes of the two sides are in inverse proportion to their counts, which are mostly alike. */
const WEIGHTS = normalised(
  STAKES.flatMap((first, i) =>
    STAKES.map((second, j) => {
      const stake = Math.sqrt(first * second);
      return Math.min(stake / USUAL[0], 1, (USUAL[1] / stake) ** 2) / (1 + (i - j) ** 2) ** 2;
    }),
  ),
);

/** The first mean's interval is cut into this many pieces, and Δ is found in this many halvings. */
const PIECES = 192;
const HALVINGS = 10;

/** Far more than any threshold. It keeps a product of wealths finite, and only lowers them. */
const MOST_LOG_WEALTH = 300;

function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** The wealth of each stake against "the mean is at most μ", where no sample lies below `floor`. */
function wealths(law: TwoPoint, mu: number, floor: number, width: number): number[] {
  // Beside the floor any stake is safe, and the greatest of the grid stands in for them.
  const cap = mu > floor ? stakeCap(mu, floor) : Infinity;
  const at = Math.max(mu, floor);
  return STAKES.map((stake) => Math.exp(Math.min(MOST_LOG_WEALTH, logWealth(law, Math.min(stake / width, cap), at))));
}

/** A lower bound on the second mean less the first. Each wealth falls as its hypothesis nears the samples. */
function leastRise(first: Side, second: Side, [low, high]: Range, threshold: number): number {
  const [from, to] = first.interval;
  const step = (to - from) / PIECES;
  const [firstLaw, secondLaw] = [twoPoint(first.summary, -1), twoPoint(second.summary)];
  // For each piece: the least that the bets on the first side earn anywhere in it, weighted for each second stake.
  const firstWealths = Array.from({ length: PIECES }, (_, piece) => {
    const own = wealths(firstLaw, -(from + piece * step), -high, high - low);
    return STAKES.map((_, j) => own.reduce((sum, wealth, i) => sum + WEIGHTS[i * STAKES.length + j] * wealth, 0));
  });
  const isRejected = (rise: number): boolean =>
    firstWealths.every((weighted, piece) => {
      const mu = from + (piece + 1) * step + rise;
      if (mu < second.interval[0]) return true;
      const own = wealths(secondLaw, mu, low, high - low);
      return Math.log(own.reduce((sum, wealth, j) => sum + weighted[j] * wealth, 0)) >= threshold;
    });
  let rejected = second.interval[0] - to;
  let open = second.summary.mean - first.summary.mean;
  for (let k = 0; k < HALVINGS && rejected < open; k++) {
    const middle = (rejected + open) / 2;
    if (isRejected(middle)) rejected = middle;
    else open = middle;
  }
  return rejected;
}

/** Bounds the second mean less the first, for samples in `range`. Beyond the sides' own δ, it fails with chance `delta`. */
export function riseInterval(first: Side, second: Side, range: Range, delta: number): Range {
  const threshold = twoSidedThreshold(delta);
  return [leastRise(first, second, range, threshold), -leastRise(second, first, range, threshold)];
}
