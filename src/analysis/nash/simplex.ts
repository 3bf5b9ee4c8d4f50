import { Basis } from './basis.ts';
import type { Budget } from './budget.ts';
import { DUST, extent, range, toProbabilities } from './vectors.ts';

/**
 * Maximises the sum of z subject to `matrix z ≤ 1`, and returns z and the constraints' prices. It takes the edge that
 * gains most for its length in z (Forrest and Goldfarb's projected steepest edge).
 */
function maximise(matrix: Float64Array, rows: number, columns: number, budget: Budget): [Float64Array, Float64Array] {
  const basis = new Basis(rows, columns);
  const { basic, tight, column } = basis;
  // For each variable: its edge's gain and squared length, and its entry in the pivot's row and along the pivot's edge.
  const gains = new Float64Array(columns + rows).fill(1, 0, columns);
  const lengths = new Float64Array(columns + rows).fill(1);
  const inRow = new Float64Array(columns + rows);
  const alongEdge = new Float64Array(columns + rows);
  let entering = 0;
  for (let pivots = 0; entering >= 0 && pivots < 1000 + 100 * rows; pivots++) {
    budget.spend((tight.length + 4) * 2 * (rows + columns));
    if (entering < columns) basis.load(matrix, entering, columns);
    else basis.loadSlack(entering - columns);
    const row = basis.leavingRow();
    if (row < 0) break;
    const moving = range(rows).filter((i) => basic[i] < columns);
    const length = moving.reduce((sum, i) => sum + column[i] ** 2, entering < columns ? 1 : 0);
    const { inverse } = basis;
    inRow.fill(0);
    alongEdge.fill(0);
    for (let t = 0; t < tight.length; t++) {
      let product = 0;
      for (let k = 0; k < moving.length; k++) product += inverse[t * rows + moving[k]] * column[moving[k]];
      alongEdge[columns + tight[t]] = product;
      inRow[columns + tight[t]] = inverse[t * rows + row];
    }
    if (basic[row] >= columns) inRow[basic[row]] = 1;
    extendToColumns(inRow, alongEdge, matrix, columns, basic[row] < columns ? tight : [...tight, basic[row] - columns]);
    const pivot = column[row];
    const step = gains[entering];
    const leaving = basis.pivot(row, entering);
    for (let i = 0; i < rows; i++) inRow[basic[i]] = gains[basic[i]] = 0;
    lengths[leaving] = alongEdge[leaving] = 0;
    entering = -1;
    for (let j = 0, best = 0; j < gains.length; j++) {
      const ratio = inRow[j] / pivot;
      const gain = gains[j] - step * ratio;
      gains[j] = gain;
      lengths[j] = Math.max(lengths[j] + ratio * (ratio * length - 2 * alongEdge[j]), 1e-6);
      if (gain * Math.abs(gain) > best * lengths[j] && gain > 1e-13) {
        best = (gain * gain) / lengths[j];
        entering = j;
      }
    }
  }
  return [basis.solution((i, j) => matrix[i * columns + j]), refinePrices(basis, matrix)];
}

/**
 * Fills in the first `columns` entries of two vectors, each as the sum of the matrix's rows weighted by its later
 * entries, of which only those in `used` are not 0. Most of the time goes here, so one pass serves both and four rows.
 */
function extendToColumns(
  x: Float64Array,
  y: Float64Array,
  matrix: Float64Array,
  columns: number,
  used: number[],
): void {
  const weight = (vector: Float64Array, k: number) => (k < used.length ? vector[columns + used[k]] : 0);
  const start = (k: number) => used[Math.min(k, used.length - 1)] * columns;
  for (let k = 0; k < used.length; k += 4) {
    const [xa, xb, xc, xd] = [weight(x, k), weight(x, k + 1), weight(x, k + 2), weight(x, k + 3)];
    const [ya, yb, yc, yd] = [weight(y, k), weight(y, k + 1), weight(y, k + 2), weight(y, k + 3)];
    const [ia, ib, ic, id] = [start(k), start(k + 1), start(k + 2), start(k + 3)];
    for (let j = 0; j < columns; j++) {
      const a = matrix[ia + j];
      const b = matrix[ib + j];
      const c = matrix[ic + j];
      const d = matrix[id + j];
      x[j] += xa * a + xb * b + xc * c + xd * d;
      y[j] += ya * a + yb * b + yc * c + yd * d;
    }
  }
}

/** The prices under which each basic column costs 1, solved for twice as in `Basis.solution`. */
function refinePrices({ basic, tight, inverse, size, variables }: Basis, matrix: Float64Array): Float64Array {
  const prices = new Float64Array(size);
  const residual = new Float64Array(size);
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < size; i++) {
      if (basic[i] >= variables) continue;
      residual[i] = 1;
      for (const c of tight) residual[i] -= prices[c] * matrix[c * variables + basic[i]];
    }
    tight.forEach((c, t) => {
      for (let i = 0; i < size; i++) prices[c] += residual[i] * inverse[t * size + i];
    });
  }
  return prices;
}

/** Both players' mixes in a matrix game, by the simplex method in floats. They are not checked. */
export function simplexMixes(
  matrix: Float64Array,
  rows: number,
  columns: number,
  budget: Budget,
): [row: Float64Array, column: Float64Array] {
  const [low, high] = extent(matrix);
  const centre = low / 2 + high / 2;
  const width = high - low || 1;
  const scaled = new Float64Array(rows * columns);
  // The player with fewer strategies supplies the constraints, which keeps the basis small.
  if (rows <= columns) {
    for (let e = 0; e < scaled.length; e++) scaled[e] = 1 + (matrix[e] - centre) / width;
    const [column, row] = maximise(scaled, rows, columns, budget);
    return [toProbabilities(row, DUST), toProbabilities(column, DUST)];
  }
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) scaled[j * rows + i] = 1 - (matrix[i * columns + j] - centre) / width;
  }
  const [row, column] = maximise(scaled, columns, rows, budget);
  return [toProbabilities(row, DUST), toProbabilities(column, DUST)];
}
