import { maximinOf } from './maximin.ts';
import { range, support } from './nash/vectors.ts';

/**
 * Looks for a mix of a matrix's rows that is positive in every column, by the double oracle method (McMahan, Gordon and
 * Blum, 2003): solve a small part of the matrix, and add each side's best replies to it. Mostly a few rows and columns
 * already hold such a mix, or a mix of columns that proves there is none.
 */

/** A matrix with at most this many entries is solved whole, and a larger one starts from this many rows and columns. Tuning. */
const SMALL = 1000;
const FIRST = 4;

export interface LazyMatrix {
  rows: number;
  columns: number;
  entry(row: number, column: number): number;
}

/** Pairs of a row or column and its probability. */
export type SparseMix = [number, number][];

function solvePart({ entry }: LazyMatrix, rows: number[], columns: number[]): [SparseMix, SparseMix] {
  const values = new Float64Array(rows.length * columns.length);
  rows.forEach((row, i) => {
    for (const [j, column] of columns.entries()) values[i * columns.length + j] = entry(row, column);
  });
  const indices = new Int32Array(values.length).map((_, at) => at);
  const { mix, adversary } = maximinOf({ rows: rows.length, columns: columns.length, indices }, values);
  const sparse = (weights: Float64Array, names: number[]): SparseMix =>
    support(weights).map((k) => [names[k], weights[k]]);
  return [sparse(mix, rows), sparse(adversary, columns)];
}

/** What each of `length` places earns against a mix. */
function against(mix: SparseMix, length: number, entry: (place: number, other: number) => number): Float64Array {
  const earned = new Float64Array(length);
  for (const [other, probability] of mix) {
    for (let place = 0; place < length; place++) earned[place] += probability * entry(place, other);
  }
  return earned;
}

/** Of the places with a score above `bar` that `held` lacks, the best ones: up to half as many as it has. */
function bestReplies(scores: Float64Array, bar: number, held: number[]): number[] {
  const isHeld = new Set(held);
  const better = range(scores.length).filter((k) => scores[k] > bar && !isHeld.has(k));
  return better.sort((a, b) => scores[b] - scores[a]).slice(0, Math.max(FIRST, held.length / 2));
}

/** A mix that is positive in every column, if there is one. Otherwise it gives nothing, or a mix that is not. */
export function positiveMix(matrix: LazyMatrix): SparseMix | undefined {
  const { entry } = matrix;
  if (matrix.rows * matrix.columns <= SMALL) return solvePart(matrix, range(matrix.rows), range(matrix.columns))[0];
  const [rows, columns] = [matrix.rows, matrix.columns].map((size) => range(Math.min(FIRST, size)));
  for (;;) {
    const [mix, adversary] = solvePart(matrix, rows, columns);
    const ofRows = against(adversary, matrix.rows, entry);
    if (ofRows.every((value) => value <= 0)) return undefined;
    const losses = against(mix, matrix.columns, (column, row) => -entry(row, column));
    if (losses.every((loss) => loss < 0)) return mix;
    const value = Math.max(...rows.map((row) => ofRows[row]));
    const [newRows, newColumns] = [bestReplies(ofRows, value, rows), bestReplies(losses, -value, columns)];
    if (newRows.length + newColumns.length === 0) return mix;
    rows.push(...newRows);
    columns.push(...newColumns);
  }
}
