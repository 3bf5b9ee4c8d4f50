import type { Range } from '../../game/game.ts';
import type { Summary } from '../summary.ts';
import type { Bound } from './bound.ts';
import { geometricPrior, lowerBound, type Prior, twoPoint } from './wealth.ts';

/**
 * Tightens `known` by betting on each side, with the wealth 2/δ to reach (`threshold` is its log). The favourites are
 * the stakes that a pilot chose for the lower and the upper side, if there was one.
 */
export function bettingInterval(
  summary: Summary,
  [low, high]: Range,
  known: Range,
  threshold: number,
  prior: Prior,
  lowerFavourite = 0,
  upperFavourite = 0,
): Range {
  return [
    lowerBound(twoPoint(summary, 1), low, threshold, known[0], prior, lowerFavourite),
    -lowerBound(twoPoint(summary, -1), -high, threshold, -known[1], prior, upperFavourite),
  ];
}

/** The stakes that can matter for intervals about `scale` wide in a range of width `c`. */
export function flatPrior(c: number, scale: number, mass = 1): Prior {
  const epsilon = Math.min(scale, c / 2);
  // The best stake is about the radius over the variance. Small stakes belong to the cells that cost most samples, so
  // they get most weight, down to the stake of a variance near the greatest possible.
  const peak = (8 * epsilon) / (c * c);
  const weight = (stake: number): number => (stake < peak ? (stake / peak) ** 1.5 : (peak / stake) ** 0.4 + 0.02);
  return geometricPrior(peak / 8, 4 / epsilon, 1.6, mass, weight);
}

export const betting: Bound = {
  asymptotic: false,
  bets: true,

  fixed(summary, range, delta, planned) {
    const c = range[1] - range[0];
    const threshold = Math.log(2 / delta);
    // The best stake is about this one at the greatest possible variance, and rises as the variance falls.
    const least = Math.min(Math.sqrt((8 * threshold) / planned), 1) / c;
    const prior = geometricPrior(least, (4 * planned) / c, 1.4, 1, (stake) => (least / stake) ** 0.75 + 0.02);
    return bettingInterval(summary, range, range, threshold, prior);
  },

  watch(range, delta, scale) {
    const prior = flatPrior(range[1] - range[0], scale);
    const threshold = Math.log(2 / delta);
    return { nextLook: (n) => n, look: (summary, known) => bettingInterval(summary, range, known, threshold, prior) };
  },
};
