import type { Budget } from '../budget.ts';
import { ROUNDING, shortDecimal } from '../rounding.ts';

/**
 * Whole numbers that are the payoffs in another unit and from another origin, up to rounding.
 *
 * Reading floats bit for bit would make 0.1 + 0.2 beat 0.3, and would let a change of units split three lines that
 * meet in a point. So each payoff is read as the simplest number that it could stand for. Only the set of values
 * matters, not their order.
 */
export function toIntegers(payoffs: Float64Array, budget: Budget): bigint[] {
  budget.spend(200 * payoffs.length);
  if (payoffs.every(Number.isSafeInteger)) return Array.from(payoffs, BigInt);
  const values = payoffs.toSorted().filter((value, k, sorted) => k === 0 || value !== sorted[k - 1]);
  const integers = asDecimals(values, budget) ?? onCoarsestGrid(values, budget);
  const byValue = new Map(integers.map((integer, k) => [values[k], integer]));
  return Array.from(payoffs, (payoff) => byValue.get(payoff) as bigint);
}

function asDecimals(values: Float64Array, budget: Budget): bigint[] | undefined {
  const decimals: [digits: bigint, exponent: number][] = [];
  let least = Infinity;
  for (const value of values) {
    budget.spend(1000);
    const text = shortDecimal(value);
    if (!text) return undefined;
    const [digits, exponent] = text.split('e');
    decimals.push([BigInt(digits.replace('.', '')), Number(exponent)]);
    least = Math.min(least, Number(exponent));
  }
  return decimals.map(([digits, exponent]) => digits * 10n ** BigInt(exponent - least));
}

/**
 * Puts the sorted values on a grid through the one nearest 0. Working outwards, the grid is divided only when a value
 * misses it by more than rounding. Values with no common measure end on a grid as fine as their rounding.
 */
function onCoarsestGrid(sorted: Float64Array, budget: Budget): bigint[] {
  const largest = Math.max(-sorted[0], sorted[sorted.length - 1]);
  const values = sorted.map((value) => (Math.abs(value / largest) < 1e-200 ? 0 : value / largest));
  for (let k = 1; k < values.length; k++) {
    if (values[k] - values[k - 1] <= ROUNDING * Math.abs(values[k])) values[k] = values[k - 1];
  }
  const origin = values.reduce((best, value) => (Math.abs(value) < Math.abs(best) ? value : best));
  const outwards = [...new Set(values)].sort((a, b) => Math.abs(a - origin) - Math.abs(b - origin));
  const places = new Map([[origin, { steps: 0n, divisions: 1n }]]);
  let divisions = 1n;
  // The grid's step lies between these.
  let low = 0;
  let high = 0;
  for (const value of outwards.slice(1)) {
    budget.spend(500);
    const distance = Math.abs(value - origin);
    const error = (ROUNDING / 4) * (Math.abs(value) + Math.abs(origin));
    if (high === 0) [low, high] = [distance - error, distance + error];
    const parts = leastDenominator((distance - error) / high, (distance + error) / low);
    divisions *= BigInt(parts);
    const steps = Math.round((2 * distance * parts) / (low + high));
    [low, high] = [
      Math.max(low / parts, (distance - error) / steps),
      Math.min(high / parts, (distance + error) / steps),
    ];
    if (low > high) [low, high] = [high, low];
    places.set(value, { steps: BigInt(value < origin ? -steps : steps), divisions });
  }
  return Array.from(values, (value) => {
    const place = places.get(value) as { steps: bigint; divisions: bigint };
    return place.steps * (divisions / place.divisions);
  });
}

/** The least denominator of a fraction between two positive numbers, by their continued fractions. */
function leastDenominator(from: number, to: number): number {
  let [low, high, earlier, last] = [from, to, 1, 0];
  while (Math.ceil(low) > high) {
    const whole = Math.floor(low);
    [low, high, earlier, last] = [1 / (high - whole), 1 / (low - whole), last, whole * last + earlier];
  }
  return Math.ceil(low) * last + earlier;
}

export function gcd(first: bigint, second: bigint): bigint {
  let [a, b] = [first, second];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

export function signOf(value: bigint): number {
  return value > 0n ? 1 : value < 0n ? -1 : 0;
}

/** At most 3 more than the number of bits. */
export function bitLength(value: bigint): number {
  return (value < 0n ? -value : value).toString(16).length * 4;
}

/** A fraction as a float, within 2⁻⁵¹ of its size, however long its terms are. */
export function quotient(numerator: bigint, denominator: bigint): number {
  const top = Number(numerator);
  const bottom = Number(denominator);
  if (Number.isFinite(top) && Number.isFinite(bottom)) return top / bottom;
  const shift = 64 + bitLength(denominator) - bitLength(numerator);
  return Number((numerator << BigInt(shift)) / denominator) * 2 ** -(shift >> 1) * 2 ** -(shift - (shift >> 1));
}
