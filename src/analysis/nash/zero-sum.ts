import { Budget } from './budget.ts';
import { simplexMixes } from './simplex.ts';
import { addRows, dot, extent } from './vectors.ts';

export function solveMatrixGame(
  matrix: Float64Array,
  rows: number,
  columns: number,
): { value: number; row: Float64Array; column: Float64Array } {
  const [row, column] = simplexMixes(matrix, rows, columns, new Budget());
  const secured = new Float64Array(columns);
  addRows(secured, matrix, row);
  const conceded = row.map((_, i) => dot(column, matrix.subarray(i * columns)));
  const [low, high] = extent(matrix);
  const gap = extent(conceded)[1] - extent(secured)[0];
  if (!(gap <= 1e-9 * (high - low) + 1e-13 * Math.max(high, -low))) throw new Error(`A duality gap of ${gap} remains.`);
  return { value: dot(secured, column), row, column };
}
