import { variance } from '../summary.ts';
import { around, type Bound, watchOnSchedule } from './bound.ts';
import { hoeffdingRadius } from './hoeffding.ts';

/**
 * The empirical Bennett radius of Cousins et al. (2022), Algorithm 1, for `m` samples of unbiased variance `v` in a
 * range of width `c`. It rests on three events, each failing with chance exp(-L).
 */
function bennettRadius(c: number, m: number, v: number, L: number): number {
  if (m < 2) return hoeffdingRadius(c, m, L);
  const k = c * c * L;
  const slack = Math.sqrt((1 / 3 + 1 / (2 * L)) * (k / (m - 1)) ** 2 + (2 * k * v) / m);
  const upperVariance = v + (2 * k) / (3 * m) + slack;
  return Math.min(hoeffdingRadius(c, m, L), (c * L) / (3 * m) + Math.sqrt((2 * upperVariance * L) / m));
}

export const bennett: Bound = {
  asymptotic: false,
  scheduled: true,
  fixed(summary, [low, high], delta, planned) {
    const { n, mean } = summary;
    const L = Math.log(3 / delta);
    const c = high - low;
    return around(mean, n > planned ? hoeffdingRadius(c, planned, L) : bennettRadius(c, n, variance(summary), L));
  },
  watch: (range, delta) => watchOnSchedule(bennett.fixed, range, delta),
};
