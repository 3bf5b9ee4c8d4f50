import { dot, extent, range, solveLinear, toProbabilities } from './vectors.ts';
import { solveMatrixGame } from './zero-sum.ts';

/**
 * The optimal mix of greatest entropy in a matrix game, which Nash averaging rests on (Balduzzi, Tuyls, Perolat and
 * Graepel, "Re-evaluating Evaluation", 2018). Rows with the same payoffs count as one and share its weight evenly.
 * Otherwise a copy would draw weight to its original wherever the optimal mix is not unique.
 */

/** Payoffs that differ by less than this share of their range are equal. */
const TIE = 1e-9;

/** The answer must secure the game's value to within this share of the range. */
const TOLERANCE = 1e-7;

/** The barrier falls by this factor at a time, down to the last weight. All three are tuning. */
const BARRIER_STEP = 10;
const LAST_BARRIER = 1e-12;
const NEWTON_STEPS = 40;

/** The rows, sorted into classes of equal ones. */
function classesOf(rows: Float64Array[]): number[][] {
  const classes: number[][] = [];
  rows.forEach((row, r) => {
    const same = classes.find(([first]) => rows[first].every((entry, c) => Math.abs(entry - row[c]) <= TIE));
    if (same) same.push(r);
    else classes.push([r]);
  });
  return classes;
}

/** What a mix of `rows` earns against each column. */
function earnings(rows: Float64Array[], mix: Float64Array): Float64Array {
  return rows[0].map((_, c) => rows.reduce((sum, row, r) => sum + mix[r] * row[c], 0));
}

/** The mix in proportion to exp(row · prices), and the log of that sum. */
function softMax(rows: Float64Array[], prices: Float64Array): { mix: Float64Array; logTotal: number } {
  const exponents = Float64Array.from(rows, (row) => dot(row, prices));
  const top = extent(exponents)[1];
  const weights = exponents.map((exponent) => Math.exp(exponent - top));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return { mix: weights.map((weight) => weight / total), logTotal: top + Math.log(total) };
}

/** Newton's step on the dual of `greatestEntropy`, and the fall that its slope promises. */
function newtonStep(rows: Float64Array[], prices: Float64Array, barrier: number): { step: Float64Array; fall: number } {
  const size = prices.length;
  const { mix } = softMax(rows, prices);
  const earned = earnings(rows, mix);
  const gradient = prices.map((price, c) => earned[c] + barrier * (1 - 1 / price));
  // Each price is measured in units of itself, and the barrier as 1, which keeps the pivots away from 0.
  const system = new Float64Array(size * (size + 1));
  rows.forEach((row, r) => {
    const centred = row.map((entry, c) => (entry - earned[c]) * prices[c]);
    for (let c = 0; c < size; c++) {
      const factor = (mix[r] * centred[c]) / barrier;
      for (let d = 0; d < size; d++) system[c * (size + 1) + d] += factor * centred[d];
    }
  });
  for (let c = 0; c < size; c++) {
    system[c * (size + 1) + c] += 1;
    system[c * (size + 1) + size] = (-gradient[c] * prices[c]) / barrier;
  }
  solveLinear(system, size, 1);
  const step = prices.map((price, c) => price * system[c * (size + 1) + size]);
  return { step, fall: -dot(gradient, step) };
}

/**
 * The mix of greatest entropy that earns at least 0 against every column. It is the softmax of row · y at the prices
 * y ≥ 0 that minimise ln Σ exp(row · y). A falling barrier Σ (y − ln y) keeps the prices positive and finite.
 */
function greatestEntropy(rows: Float64Array[], expired: () => boolean): Float64Array {
  let prices = rows[0].map(() => 1);
  for (let barrier = 1; barrier > LAST_BARRIER / 2 && !expired(); barrier /= BARRIER_STEP) {
    const dual = (at: Float64Array): number =>
      softMax(rows, at).logTotal + barrier * at.reduce((sum, price) => sum + price - Math.log(price), 0);
    for (let steps = 0; steps < NEWTON_STEPS; steps++) {
      const { step, fall } = newtonStep(rows, prices, barrier);
      if (!(fall > 1e-3 * barrier)) break;
      const moved = (length: number) => prices.map((price, c) => price + length * step[c]);
      const before = dual(prices);
      let length = 1;
      // A negative price makes the dual NaN, which fails the test too.
      while (length > 1e-9 && !(dual(moved(length)) <= before - 0.1 * length * fall + 1e-14)) length /= 2;
      if (length <= 1e-9) break;
      prices = moved(length);
    }
  }
  return toProbabilities(softMax(rows, prices).mix, TIE);
}

/** For distinct rows with entries in [0, 1]. */
function solveDistinct(rows: Float64Array[], expired: () => boolean): { mix: Float64Array; complete: boolean } {
  const columns = rows[0].length;
  const matrix = new Float64Array(rows.length * columns);
  for (const [r, row] of rows.entries()) matrix.set(row, r * columns);
  const { value, row: vertex, column: adversary } = solveMatrixGame(matrix, rows.length, columns);
  // Every optimal mix plays only best replies to the adversary's.
  const replies = range(rows.length).filter((r) => vertex[r] > 0 || dot(rows[r], adversary) >= value - TIE);
  const earned = earnings(rows, vertex);
  // A vertex that is strictly complementary to the adversary's mix is the only optimal mix, as in almost every game.
  const usesAllReplies = replies.every((r) => vertex[r] > TIE);
  if (usesAllReplies && earned.every((got, c) => got > value + TIE || adversary[c] > TIE)) {
    return { mix: vertex, complete: true };
  }
  const surpluses = replies.map((r) => rows[r].map((entry) => entry - value));
  const found = greatestEntropy(surpluses, expired);
  if (expired() || !earnings(surpluses, found).every((surplus) => surplus >= -TOLERANCE)) {
    return { mix: vertex, complete: false };
  }
  const mix = new Float64Array(rows.length);
  for (const [k, r] of replies.entries()) mix[r] = found[k];
  return { mix, complete: true };
}

/**
 * The row player wins `matrix[r * columns + c]`. The mix is always optimal. `complete` is false if time or precision
 * ran out, and another optimal mix may then have more entropy.
 */
export function maxEntropyMix(
  matrix: Float64Array,
  rows: number,
  columns: number,
  expired: () => boolean = () => false,
): { mix: Float64Array; complete: boolean } {
  const [low, high] = extent(matrix);
  const scaled = matrix.map((entry) => (entry - low) / (high - low || 1));
  const all = range(rows).map((r) => scaled.subarray(r * columns, (r + 1) * columns));
  const classes = classesOf(all);
  const distinct = classes.map(([first]) => all[first]);
  const solved = solveDistinct(distinct, expired);
  const mix = new Float64Array(rows);
  for (const [k, copies] of classes.entries()) for (const r of copies) mix[r] = solved.mix[k] / copies.length;
  return { mix, complete: solved.complete };
}
