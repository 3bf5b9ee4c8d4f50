/** Two payoffs that differ by at most this share of their size are one number, rounded in two ways. */
export const ROUNDING = 2 ** -48;

/** Payoffs above this are taken for penalties, which say nothing about the rounding of the others. */
const LARGEST_ORDINARY = 2 ** 24;

/** The decimal of up to 12 digits that `value` stands for, in exponential notation, if there is one. */
export function shortDecimal(value: number): string | undefined {
  const text = value.toExponential(11);
  return Math.abs(Number(text) - value) <= (ROUNDING / 2) * Math.abs(value) ? text : undefined;
}

/** Sets to 0, in place, what is left of sums such as 0.1 + 0.2 − 0.3. A tiny payoff that was typed stays. */
export function dropResidues(payoffs: Float64Array): Float64Array {
  let largest = 0;
  let smallest = Infinity;
  for (let e = 0; e < payoffs.length; e++) {
    const size = Math.abs(payoffs[e]);
    if (size > largest) largest = size;
    if (size < smallest && size > 0) smallest = size;
  }
  const tiny = ROUNDING * Math.min(largest, LARGEST_ORDINARY);
  if (smallest >= tiny) return payoffs;
  for (let e = 0; e < payoffs.length; e++) {
    if (Math.abs(payoffs[e]) < tiny && payoffs[e] !== 0 && !shortDecimal(payoffs[e])) payoffs[e] = 0;
  }
  return payoffs;
}
