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
  // Stakes above 2/c help only where the mean lies near an end of the range, so they get less weight.
  return geometricPrior(epsilon / (c * c), 4 / epsilon, 1.6, mass, (stake) => {
    return stake < (2 * epsilon) / (c * c) ? 0.25 : stake > 4 / c ? 0.25 : 1;
  });
}

export const betting: Bound = {
  asymptotic: false,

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
