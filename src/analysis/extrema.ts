import type { Interval } from '../game/estimate.ts';
import { exactly } from './linear.ts';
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
  const pick = Math[extreme];
  const value = exactly(-sign * Infinity);
  let bar = -Infinity;
  for (let profile = 0; profile < sure.length; profile++) bar = Math.max(bar, sign * sure[profile] - rounding[profile]);
  const witnesses: number[] = [];
  for (let profile = 0; profile < hoped.length; profile++) {
    if (sign * hoped[profile] + rounding[profile] < bar) continue;
    witnesses.push(profile);
    value.estimate = pick(value.estimate, values.estimate[profile]);
    value.lower = pick(value.lower, values.lower[profile]);
    value.upper = pick(value.upper, values.upper[profile]);
  }
  return { value, witnesses };
}
