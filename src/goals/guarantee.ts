/** How sure some bounds are. */
export interface Confidence {
  delta: number;
  asymptotic: boolean;
}

/** A smaller δ is worded as this one, which claims less. */
const LEAST_WORDED_DELTA = 1e-8;

function format(value: number, options: Intl.NumberFormatOptions): string {
  return new Intl.NumberFormat('en-US', options).format(value);
}

/** 1 − δ as a percentage, rounded down. */
export function confidence(delta: number): string {
  const chance = Number((1 - Math.max(delta, LEAST_WORDED_DELTA)).toPrecision(15));
  return format(chance, { style: 'percent', maximumFractionDigits: 6, roundingMode: 'floor' });
}

/** The tolerance that a job has reached, rounded up, but not past the one that it asked for and met. */
export function reachedTolerance(achieved: number, asked = 0): string {
  const justMet = achieved <= asked * (1 + 1e-9) && achieved > 0.9 * asked;
  if (justMet) return String(asked);
  const notation = achieved > 0 && (achieved < 1e-6 || achieved >= 1e15) ? 'scientific' : 'standard';
  return format(achieved, { maximumSignificantDigits: 2, roundingMode: 'ceil', notation });
}

/** The sentence that states a guarantee. `promise` is what holds besides the bounds. */
export function guaranteeSentence({ delta, asymptotic }: Confidence, promise?: string): string {
  const claim = promise ? `all bounds hold, and ${promise}` : 'all bounds hold';
  return asymptotic
    ? `With about ${confidence(delta)} probability, if there are enough samples for a normal approximation, ${claim}.`
    : `With at least ${confidence(delta)} probability, ${claim}.`;
}
