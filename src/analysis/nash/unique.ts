import { extent, solveLinear, support } from './vectors.ts';

/** A system whose inverse has a greater norm than this is too near to singular for floats to judge. */
const MOST_CONDITION = 1e8;

/** Covers the rounding of a sum of a few thousand terms in [0, 1]. */
const ROUNDING = 1e-12;

/**
 * Whether these optimal mixes of a matrix game are its only ones, which spares an enumeration in exact arithmetic.
 *
 * They are if every unused strategy is strictly worse, and the equations that make the used ones indifferent have one
 * solution (Bohnenblust, Karlin and Shapley, 1950). The mixes come from floats, so each inequality must hold by more
 * than they can be from that solution. False means only that this was not shown.
 */
export function isOnlySolution(matrix: Float64Array, row: Float64Array, column: Float64Array): boolean {
  const [rows, columns] = [support(row), support(column)];
  if (rows.length !== columns.length) return false;
  const [low, high] = extent(matrix);
  const entry = (i: number, j: number): number => (matrix[i * column.length + j] - low) / (high - low);
  const condition = inverseNorm(rows.map((i) => columns.map((j) => entry(i, j))));
  if (!(condition <= MOST_CONDITION)) return false;

  const ofRows = row.map((_, i) => columns.reduce((sum, j) => sum + column[j] * entry(i, j), 0));
  const ofColumns = column.map((_, j) => -rows.reduce((sum, i) => sum + row[i] * entry(i, j), 0));
  const value = ofRows[rows[0]];
  const residual = Math.max(
    ...rows.map((i) => Math.abs(ofRows[i] - value)),
    ...columns.map((j) => Math.abs(ofColumns[j] + value)),
  );
  const weightError = 2 * condition * (residual + ROUNDING);
  const isStrict = (weights: Float64Array, earnings: Float64Array, best: number): boolean =>
    weights.every((weight, s) =>
      weight > 0 ? weight > weightError : best - earnings[s] > (rows.length + 1) * weightError,
    );
  return isStrict(row, ofRows, value) && isStrict(column, ofColumns, -value);
}

/** The greatest row or column sum in the inverse of the matrix, once it is bordered for a value and for weights that sum to 1. */
function inverseNorm(square: number[][]): number {
  const size = square.length + 1;
  const system = new Float64Array(2 * size * size);
  for (let i = 0; i < size; i++) {
    system.set(i < square.length ? [...square[i], -1] : [...square.map(() => 1), 0], 2 * size * i);
    system[2 * size * i + size + i] = 1;
  }
  if (solveLinear(system, size, size) === 0) return Infinity;
  const sums = new Float64Array(2 * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      const magnitude = Math.abs(system[2 * size * i + size + j]);
      sums[i] += magnitude;
      sums[size + j] += magnitude;
    }
  }
  return Math.max(...sums);
}
