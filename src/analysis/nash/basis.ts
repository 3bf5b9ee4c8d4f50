import { randomSource } from '../../game/hash.ts';
import { addRows, subtractOuter } from './vectors.ts';

/** The right-hand side is raised at random by up to this, so that no two ratios tie and no path cycles. */
const PERTURBATION = 1e-10;
const SMALLEST_PIVOT = 1e-9;

/** Most paths stay within this many columns of the inverse, and clearing room for all would take as long as they do. */
const FIRST_COLUMNS = 16;

/**
 * A basis of `M z + slack = 1` in floats, for long paths through large games. It proves nothing: check what it finds.
 *
 * Variable j < `variables` is z[j], and `variables + c` is the slack of constraint c. Of the basis's inverse only the
 * columns of tight constraints are stored, so a pivot costs the size of the support times the number of constraints.
 */
export class Basis {
  readonly size: number;
  readonly variables: number;
  /** The variable of each row. */
  readonly basic: Int32Array;
  readonly values: Float64Array;
  /** The column last loaded, in terms of the basis. */
  readonly column: Float64Array;
  /** The constraints whose slack is not basic. */
  readonly tight: number[] = [];
  /** The inverse's column for each of `tight`. A pivot may replace it with a longer array. */
  inverse: Float64Array;
  private readonly start: Float64Array;
  private readonly weights: Float64Array;

  constructor(size: number, variables: number, seed = 0) {
    this.size = size;
    this.variables = variables;
    const random = randomSource(seed);
    const most = Math.min(size, variables) + 1;
    this.start = new Float64Array(size);
    for (let c = 0; c < size; c++) this.start[c] = 1 + PERTURBATION * random();
    this.basic = new Int32Array(size);
    this.values = new Float64Array(size);
    this.column = new Float64Array(size);
    this.inverse = new Float64Array(Math.min(most, FIRST_COLUMNS) * size);
    this.weights = new Float64Array(most);
    this.reset();
  }

  /** Returns to z = 0. */
  reset(): void {
    this.tight.length = 0;
    this.values.set(this.start);
    const { basic, variables } = this;
    for (let c = 0; c < basic.length; c++) basic[c] = variables + c;
  }

  /** Loads the column whose entry for constraint c is `matrix[at + c * stride]`. */
  load(matrix: Float64Array, at = 0, stride = 1): void {
    const { column, basic, tight, weights, size, variables } = this;
    for (let i = 0; i < size; i++) {
      const slack = basic[i] - variables;
      column[i] = slack >= 0 ? matrix[at + slack * stride] : 0;
    }
    for (let t = 0; t < tight.length; t++) weights[t] = matrix[at + tight[t] * stride];
    addRows(column, this.inverse, weights, tight.length);
  }

  loadSlack(constraint: number): void {
    const at = this.tight.indexOf(constraint) * this.size;
    this.column.set(this.inverse.subarray(at, at + this.size));
  }

  /** The row that first blocks the loaded column, or -1. */
  leavingRow(): number {
    const { column, values } = this;
    let row = -1;
    let least = Infinity;
    for (let i = 0; i < column.length; i++) {
      const value = Math.abs(values[i]);
      if (value < least * column[i] && column[i] > SMALLEST_PIVOT) {
        least = value / column[i];
        row = i;
      }
    }
    return row;
  }

  private makeRoom(): void {
    const { inverse, tight, weights, size } = this;
    if (tight.length * size < inverse.length) return;
    this.inverse = new Float64Array(Math.min(weights.length, 4 * tight.length) * size);
    this.inverse.set(inverse);
  }

  /** Makes the loaded column, that of `entering`, basic in `row`. Returns the variable that leaves. */
  pivot(row: number, entering: number): number {
    this.makeRoom();
    const { column, values, inverse, tight, weights, size, variables } = this;
    const leaving = this.basic[row];
    this.basic[row] = entering;
    if (entering >= variables) {
      const t = tight.indexOf(entering - variables);
      const last = tight.length - 1;
      inverse.copyWithin(t * size, last * size, tight.length * size);
      tight[t] = tight[last];
      tight.pop();
    }
    if (leaving >= variables) {
      const at = tight.length * size;
      inverse.fill(0, at, at + size);
      inverse[at + row] = 1;
      tight.push(leaving - variables);
    }
    for (let t = 0; t < tight.length; t++) weights[t] = inverse[t * size + row] / column[row];
    subtractOuter(inverse, weights, column, tight.length);
    for (let t = 0; t < tight.length; t++) inverse[t * size + row] = weights[t];
    const step = values[row] / column[row];
    for (let i = 0; i < size; i++) values[i] -= step * column[i];
    values[row] = step;
    return leaving;
  }

  /**
   * The z of this basis without the perturbation, given M's entries. Solving again for the residual undoes the rounding
   * of a long path.
   */
  solution(entry: (constraint: number, variable: number) => number): Float64Array {
    const { basic, column, size, variables } = this;
    const z = new Float64Array(variables);
    const residual = new Float64Array(size);
    for (const c of this.tight) residual[c] = 1;
    for (let pass = 0; pass < 2; pass++) {
      this.load(residual);
      for (let i = 0; i < size; i++) {
        const j = basic[i];
        if (j >= variables) continue;
        z[j] += column[i];
        for (const c of this.tight) residual[c] -= entry(c, j) * column[i];
      }
    }
    return z;
  }
}
