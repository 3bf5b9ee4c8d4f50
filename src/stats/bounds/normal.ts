import jStat from 'jstat';
import { UNBOUNDED } from '../../game/game.ts';
import { variance } from '../summary.ts';
import { around, type Bound, watchOnSchedule } from './bound.ts';

/** With fewer samples there is no interval: a variance that is zero by chance would give a point. */
const NORMAL_FLOOR = 30;

/** A job that chooses when to stop starts later still, since it would stop on just such a chance. */
const FIRST_LOOK = 100;

/** Student's t quantile that leaves `tail` above it, by the first terms of its Cornish-Fisher expansion. */
export function normalQuantile(tail: number, freedom: number): number {
  const z = -jStat.normal.inv(tail, 0, 1);
  return z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
}

/** The central limit theorem's interval. It needs no range, and holds only in the limit. */
export const normal: Bound = {
  asymptotic: true,
  fixed(summary, _range, delta) {
    const { n, mean } = summary;
    if (n < NORMAL_FLOOR) return UNBOUNDED;
    return around(mean, normalQuantile(delta / 2, n - 1) * Math.sqrt(variance(summary) / n));
  },
  watch: (range, delta) => watchOnSchedule(normal.fixed, range, delta, FIRST_LOOK),
};
