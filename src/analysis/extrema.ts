import type { Interval } from '../game/estimate.ts';
import type { Extreme, ProfileValues } from './welfare.ts';

export interface Extremum {
  value: Interval;
  /** Every profile that may attain it, by rising number. */
  witnesses: number[];
}

/** The greatest or least of the profiles' values. Its estimate is NaN while a witness is unsampled. */
export function extremum(values: ProfileValues, extreme: Extreme): Extremum {
  const sign = extreme === 'max' ? 1 : -1;
  const [sure, hoped] = extreme === 'max' ? [values.lower, values.upper] : [values.upper, values.lower];
  const { rounding = new Float64Array(sure.length) } = values;
  let [estimate, lower, upper] = [-Infinity, -Infinity, -Infinity];
  let bar = -Infinity;
  for (let profile = 0; profile < sure.length; profile++) bar = Math.max(bar, sign * sure[profile] - rounding[profile]);
  const witnesses: number[] = [];
  for (let profile = 0; profile < hoped.length; profile++) {
    if (sign * hoped[profile] + rounding[profile] < bar) continue;
    witnesses.push(profile);
    estimate = Math.max(estimate, sign * values.estimate[profile]);
    lower = Math.max(lower, sign * values.lower[profile]);
    upper = Math.max(upper, sign * values.upper[profile]);
  }
  return { value: { estimate: sign * estimate, lower: sign * lower, upper: sign * upper }, witnesses };
}
