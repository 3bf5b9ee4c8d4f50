import type { Builtin } from '../builtin.ts';
import { congestion } from '../congestion.ts';
import { zeroSum } from '../zero-sum.ts';
import { bertrand } from './bertrand.ts';
import { covariant } from './covariant.ts';
import { dispersion } from './dispersion.ts';
import { grabTheDollar } from './grab-the-dollar.ts';
import { travelersDilemma } from './travelers-dilemma.ts';
import { warOfAttrition } from './war-of-attrition.ts';

/**
 * Eight classes of GAMUT (Nudelman, Wortman, Shoham and Leyton-Brown, 2004), with utilities in [-1, 1] and the noise
 * of Cousins et al. (2022).
 */
export const gamut: [name: string, builtin: Builtin][] = [
  ['zero-sum', zeroSum],
  ['congestion', congestion],
  ['bertrand', bertrand],
  ['covariant', covariant],
  ['dispersion', dispersion],
  ['grab-the-dollar', grabTheDollar],
  ['travelers-dilemma', travelersDilemma],
  ['war-of-attrition', warOfAttrition],
];
