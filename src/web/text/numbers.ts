import type { Interval } from '../api/types.ts';

type Rounding = 'floor' | 'ceil' | 'halfExpand';

const formats = new Map<string, Intl.NumberFormat>();

function format(value: number, options: Intl.NumberFormatOptions): string {
  const key = JSON.stringify(options);
  const known = formats.get(key) ?? new Intl.NumberFormat('en', { signDisplay: 'negative', ...options });
  formats.set(key, known);
  // Without the last bits, 0.05 that was computed as 0.05000000000000001 is not rounded up to 0.051.
  return known.format(Number(value.toPrecision(14))).replaceAll('-', '−');
}

/** A number to some significant digits, and to more if it has more before the point. */
export function digits(value: number, most = 3, roundingMode: Rounding = 'halfExpand'): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-5))
    return format(value, { maximumSignificantDigits: most, roundingMode, notation: 'scientific' });
  return format(value, {
    maximumSignificantDigits: most,
    roundingMode,
    maximumFractionDigits: 0,
    roundingPriority: 'morePrecision',
  });
}

/** A number without sampling error: in full if it is as short as a typed one, or else to six digits and more. */
export function exact(value: number, roundingMode: Rounding = 'halfExpand'): string {
  const isShort = Number(value.toPrecision(12)) === Number(value.toPrecision(15));
  const wholeDigits = Math.ceil(Math.log10(Math.abs(value)));
  return digits(value, isShort ? 12 : Math.min(12, Math.max(6, wholeDigits + 3)), roundingMode);
}

/** An upper bound. It is rounded up, so that what is shown still holds. */
export function atMost(value: number, most = 2): string {
  return digits(value, most, 'ceil');
}

export function count(value: number): string {
  if (value >= 1e15) return digits(value, 2);
  return format(
    value,
    value < 1e5 ? { maximumFractionDigits: 0 } : { notation: 'compact', maximumSignificantDigits: 3 },
  );
}

export function counted(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

export function percent(share: number): string {
  return share > 0 && share < 0.001 ? '<0.1%' : format(share, { style: 'percent', maximumFractionDigits: 1 });
}

export function duration(seconds: number): string {
  if (seconds < 0.1) return 'under 0.1 s';
  if (seconds < 90) return `${digits(seconds, 2)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${digits(seconds / 3600, 2)} h` : `${digits(seconds / 86_400, 2)} days`;
}

export function when(time: string): string {
  return new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
}

export function isExact({ lower, upper }: Interval): boolean {
  return lower !== null && lower === upper;
}

/** The furthest that the truth lies from the estimate. */
export function margin({ estimate, lower, upper }: Interval): number | null {
  return estimate === null || lower === null || upper === null ? null : Math.max(estimate - lower, upper - estimate);
}

/** The decimal places that an interval of this width makes worth reading. */
export function placesFor(width: number): number {
  return Math.max(0, 1 - Math.floor(Math.log10(1.5 * width)));
}

/** A number to some decimal places, or as if it were exact where that would be too long. */
export function fixed(value: number, places: number, roundingMode: Rounding = 'halfExpand'): string {
  if (!(places <= 8) || Math.abs(value) >= 1e12) return exact(value, roundingMode);
  return format(value, { minimumFractionDigits: places, maximumFractionDigits: places, roundingMode });
}

/** An estimate to some decimal places, and a margin around that rounded number which covers the bounds. */
export function plusMinus(interval: Interval, places: number): [string, string] {
  const estimate = fixed(interval.estimate as number, places);
  const shown = Number(estimate.replace('−', '-').replaceAll(',', ''));
  const most = margin({ ...interval, estimate: shown }) as number;
  return [estimate, `±${places <= 8 ? fixed(most, places, 'ceil') : atMost(most)}`];
}

function within(value: number, { lower, upper }: Interval, roundingMode: Rounding): string {
  if (lower === null || upper === null) return digits(value, 3, roundingMode);
  const shown = fixed(value, placesFor(upper - lower), roundingMode).replace(/^0\.0+$/, '0');
  // Bounds that leave out 0 must not seem to hold it.
  return shown === '0' && (lower > 0 || upper < 0) ? digits(value, 1, roundingMode) : shown;
}

/** An estimate, to the digits that its narrowest interval makes worth reading. */
export function estimateOf(interval: Interval): string {
  const { estimate } = interval;
  return estimate === null ? 'unknown' : within(estimate, likelyOf(interval) ?? interval, 'halfExpand');
}

/** The bounds, rounded outwards. */
export function boundsOf(interval: Interval): string {
  const low = interval.lower === null ? undefined : within(interval.lower, interval, 'floor');
  const high = interval.upper === null ? undefined : within(interval.upper, interval, 'ceil');
  if (low && high) return `${low} to ${high}`;
  if (low) return `at least ${low}`;
  return high ? `at most ${high}` : 'no bounds';
}

export const LIKELY = 'where the number likely lies, without any guarantee';

/**
 * Where a number likely lies, with its ends in the place of the bounds. It is left out if it repeats them, or has no
 * width, as when the few runs so far happen to agree.
 */
export function likelyOf({
  estimate,
  lower,
  upper,
  likely: [low, high] = [null, null],
}: Interval): Interval | undefined {
  const adds = low !== null && high !== null && low < high && (low !== lower || high !== upper);
  return adds && !isExact({ estimate, lower, upper }) ? { estimate, lower: low, upper: high } : undefined;
}
