import { pspSchedule } from '../../src/table/policies/psp.ts';
import type { Facts } from './games.ts';

/** The sample counts that Cousins et al. (2022) prove, for a profile whose largest variance is `v`. */

/** The paper's settings. */
export const PSP = { bound: 'bennett', delta: 0.05, beta: 1.1 };

/** Theorem 3.2: Bennett's inequality, with the variance known. */
export function bennettSamples({ c, indices }: Facts, epsilon: number, v: number): number {
  const x = (c * epsilon) / v;
  return (c * c * Math.log((2 * indices) / PSP.delta)) / (v * ((1 + x) * Math.log1p(x) - x));
}

/** Corollary 3.1: the most that the empirical Bennett bound is likely to need. */
export function empiricalBennettSamples({ c, indices }: Facts, epsilon: number, v: number): number {
  return 1 + 2 * Math.log((3 * indices) / PSP.delta) * ((5 * c) / (2 * epsilon) + v / epsilon ** 2);
}

/** Lemma 4.1, in its sharper form: the most that PSP is likely to draw. */
export function pspSamples({ c, indices }: Facts, epsilon: number, v: number): number {
  const rounds = pspSchedule([c / epsilon], indices, PSP.delta, PSP.beta).length;
  const L = Math.log((3 * rounds * indices) / PSP.delta);
  const scale = ((4 / 3 + Math.sqrt(1 + 1 / (2 * L))) * c) / epsilon;
  const spread = v / epsilon ** 2;
  return 1 + PSP.beta * L * (scale + spread + Math.sqrt(2 * scale * spread + spread ** 2));
}
