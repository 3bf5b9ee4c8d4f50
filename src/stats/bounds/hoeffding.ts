import { around, type Bound, watchOnSchedule } from './bound.ts';

/**
 * Hoeffding's inequality for `n` samples in a range of width `c`. Each side fails with chance exp(-L). In its maximal
 * form the same event covers the mean at every greater count.
 */
export function hoeffdingRadius(c: number, n: number, L: number): number {
  return c * Math.sqrt(L / (2 * n));
}

/** The count at which Hoeffding's radius reaches `epsilon`, with both sides failing with chance `delta` in all. */
export function hoeffdingSamples(c: number, epsilon: number, delta: number): number {
  return Math.ceil((c * c * Math.log(2 / delta)) / (2 * epsilon * epsilon));
}

export const hoeffding: Bound = {
  asymptotic: false,
  scheduled: true,
  samplesFor: hoeffdingSamples,
  fixed: ({ mean }, [low, high], delta, planned) =>
    around(mean, hoeffdingRadius(high - low, planned, Math.log(2 / delta))),
  watch: (range, delta) => watchOnSchedule(hoeffding.fixed, range, delta),
};
