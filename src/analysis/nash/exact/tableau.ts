import type { IntegerTableau } from './integer-tableau.ts';
import { quotient, signOf } from './integers.ts';

/** Twice the rounding error of one operation on floats. */
const EPSILON = 2 ** -52;
/** Added to error bounds, to cover underflow. */
const TINY = 1e-150;

/** How the floats were last computed, from the least accurate way to the most. */
const PIVOTED = 0;
const REFACTORED = 1;
const ROUNDED = 2;

/** What all the tableaux of one system share. */
interface System {
  integers: IntegerTableau;
  /** The basis whose order breaks ties. */
  anchor: Int32Array;
  origin?: Tableau;
  scratch?: Tableau;
  /** The scale of each variable, by which to compare entries. */
  units: Float64Array;
  /** Room for a number per variable. */
  places: Int32Array;
}

/**
 * One basis of an `IntegerTableau`, whose every decision is the one that exact arithmetic would make.
 *
 * It pivots in floats and carries a bound on each entry's error. When the bound leaves a sign open, the floats are
 * computed afresh from the first basis, and if that fails the integers are brought to this one.
 * Row `rows` is the objective, and column `columns` the right-hand side.
 */
export class Tableau {
  readonly rows: number;
  readonly columns: number;
  readonly basic: Int32Array;
  readonly nonbasic: Int32Array;
  readonly values: Float64Array;
  /** The columns before this one are held at 0, and their entries are no longer kept up. */
  held = 0;
  private readonly errors: Float64Array;
  /** At least the common denominator. An entry nearer to 0 than its inverse is 0, which settles most ties. */
  private denominator = 1;
  private accuracy = PIVOTED;
  private readonly system: System;

  private constructor(system: System) {
    const { basic, nonbasic, entries } = system.integers;
    this.system = system;
    this.rows = basic.length;
    this.columns = nonbasic.length;
    this.basic = basic.slice();
    this.nonbasic = nonbasic.slice();
    this.values = new Float64Array(entries.length);
    this.errors = new Float64Array(entries.length);
  }

  /** The tableau at the basis of `integers`, which must be feasible. */
  static of(integers: IntegerTableau): Tableau {
    const { basic, nonbasic } = integers;
    const variables = 1 + [...basic, ...nonbasic].reduce((a, b) => Math.max(a, b));
    const units = new Float64Array(variables).fill(1);
    const system: System = {
      integers: integers.copy(),
      anchor: basic.slice(),
      units,
      places: new Int32Array(variables),
    };
    const origin = new Tableau(system);
    system.origin = origin;
    origin.round();
    for (let e = 0; e < origin.values.length; e++) {
      const j = e % (origin.columns + 1);
      if (j < origin.columns) units[nonbasic[j]] = Math.min(units[nonbasic[j]], 1 / Math.abs(origin.values[e]));
    }
    return origin.copy();
  }

  copy(target = new Tableau(this.system)): Tableau {
    this.system.integers.budget.spend(200 + this.values.length);
    target.values.set(this.values);
    target.errors.set(this.errors);
    target.basic.set(this.basic);
    target.nonbasic.set(this.nonbasic);
    target.held = this.held;
    target.denominator = this.denominator;
    target.accuracy = this.accuracy;
    return target;
  }

  /** The integers at this basis. They are valid until another tableau of this system is used. */
  exact(): IntegerTableau {
    const { basic, nonbasic } = this;
    const { integers } = this.system;
    if (basic.some((v, i) => v !== integers.basic[i]) || nonbasic.some((v, j) => v !== integers.nonbasic[j])) {
      integers.moveTo(basic, nonbasic);
    }
    if (this.accuracy < ROUNDED) this.round();
    return integers;
  }

  private round(): void {
    const { entries, denominator, budget } = this.system.integers;
    budget.spend(50 * entries.length);
    for (let e = 0; e < entries.length; e++) {
      this.values[e] = quotient(entries[e], denominator);
      this.errors[e] = entries[e] === 0n ? 0 : 2 * EPSILON * Math.abs(this.values[e]) + TINY;
    }
    this.denominator = Number(denominator);
    this.accuracy = ROUNDED;
  }

  /** Reaches this basis from the first by the fewest pivots, and keeps each entry that comes out more accurate. */
  private refactor(): void {
    const { system, rows, columns, basic, nonbasic, values, errors } = this;
    const { places } = system;
    const width = columns + 1;
    this.accuracy = REFACTORED;
    const fresh = (system.origin as Tableau).copy(system.scratch);
    system.scratch = fresh;
    for (let i = 0; i < rows; i++) places[basic[i]] = i;
    for (let j = 0; j < columns; j++) places[nonbasic[j]] = ~j;
    for (let j = 0; j < columns; j++) {
      if (places[fresh.nonbasic[j]] < 0) continue;
      let row = -1;
      for (let i = 0, largest = 0; i < rows; i++) {
        if (places[fresh.basic[i]] >= 0 || !(Math.abs(fresh.values[i * width + j]) > largest)) continue;
        largest = Math.abs(fresh.values[i * width + j]);
        row = i;
      }
      if (row < 0 || !(Math.abs(fresh.values[row * width + j]) > 2 * fresh.errors[row * width + j])) return;
      fresh.eliminate(row, j);
    }
    for (let i = 0, from = 0; i <= rows; i++) {
      const at = (i < rows ? places[fresh.basic[i]] : rows) * width;
      for (let j = 0; j <= columns; j++, from++) {
        const to = at + (j < columns ? ~places[fresh.nonbasic[j]] : columns);
        if (errors[to] <= fresh.errors[from]) continue;
        values[to] = fresh.values[from];
        errors[to] = fresh.errors[from];
      }
    }
    this.denominator = fresh.denominator;
  }

  /** The sign of a number with this tableau's denominator, or NaN if its error leaves it open. */
  private decide(value: number, error: number): number {
    if (value > 2 * error) return 1;
    if (value < -2 * error) return -1;
    return error === 0 || 4 * error * this.denominator < 1 ? 0 : Number.NaN;
  }

  /** Roughly how fast a column's variable moves a row's. It guides choices that any answer would leave correct. */
  slope(row: number, column: number): number {
    return Math.abs(this.values[row * (this.columns + 1) + column]) * this.system.units[this.nonbasic[column]];
  }

  sign(row: number, column: number): number {
    const e = row * (this.columns + 1) + column;
    const sign = this.decide(this.values[e], this.errors[e]);
    if (!Number.isNaN(sign)) return sign;
    if (this.accuracy > PIVOTED) return signOf(this.exact().entries[e]);
    this.refactor();
    return this.sign(row, column);
  }

  /** The sign that entry (i, j) would have after a pivot on the positive entry (row, column). */
  signAfter(i: number, j: number, row: number, column: number): number {
    const { values, errors } = this;
    const width = this.columns + 1;
    const a = i * width + j;
    const b = i * width + column;
    const c = row * width + j;
    const d = row * width + column;
    // Each error is at least the rounding of its entry, so `decide`'s margin covers the rounding of these products.
    const sign = this.decide(
      values[a] * values[d] - values[b] * values[c],
      errors[a] * (Math.abs(values[d]) + errors[d]) +
        errors[d] * Math.abs(values[a]) +
        errors[b] * (Math.abs(values[c]) + errors[c]) +
        errors[c] * Math.abs(values[b]),
    );
    if (!Number.isNaN(sign)) return sign;
    if (this.accuracy > PIVOTED) {
      const { entries } = this.exact();
      return signOf(entries[a] * entries[d] - entries[b] * entries[c]);
    }
    this.refactor();
    return this.signAfter(i, j, row, column);
  }

  /** The shares of these rows, which are positive, in the sum of their values. Each is right to 10 digits or more. */
  shares(rows: number[]): number[] {
    const { values, errors } = this;
    const cells = rows.map((i) => (i + 1) * (this.columns + 1) - 1);
    // Short integers cost little, and make a half come out as 0.5.
    if (this.denominator > 2 ** 53) {
      if (this.accuracy === PIVOTED) this.refactor();
      const sum = cells.reduce((total, e) => total + values[e], 0);
      if (cells.every((e) => errors[e] < 1e-11 * values[e])) return cells.map((e) => values[e] / sum);
    }
    const { entries } = this.exact();
    const sum = cells.reduce((total, e) => total + entries[e], 0n);
    return cells.map((e) => quotient(entries[e], sum));
  }

  /** Starts a new path from this basis. Other tableaux of the system must not be in the middle of one. */
  anchor(): void {
    this.system.anchor.set(this.basic);
  }

  /**
   * The row that first blocks `column`, or -1. Ties are broken as if the values at the start of the path were raised
   * by ε, ε², … (the lexicographic rule), so that no path cycles and each pivot can be retraced.
   */
  leavingRow(column: number): number {
    let best = -1;
    for (let i = 0; i < this.rows; i++) {
      if (this.sign(i, column) <= 0) continue;
      if (best < 0 || (this.signAfter(i, this.columns, best, column) || this.breakTie(i, best, column)) < 0) best = i;
    }
    return best;
  }

  private breakTie(i: number, best: number, column: number): number {
    const { basic, nonbasic } = this;
    const { anchor } = this.system;
    for (let k = 0; ; k++) {
      if (anchor[k] === basic[i]) return 1;
      if (anchor[k] === basic[best]) return -1;
      const j = nonbasic.indexOf(anchor[k]);
      const sign = j < 0 || j === column ? 0 : this.signAfter(i, j, best, column);
      if (sign !== 0) return sign;
    }
  }

  /** Holds a nonbasic variable at 0 from now on. It changes places with the first that is free. */
  hold(column: number): void {
    const { values, errors, nonbasic } = this;
    const first = this.held++;
    for (let at = 0; at < values.length; at += this.columns + 1) {
      values[at + column] = values[at + first];
      errors[at + column] = errors[at + first];
    }
    const variable = nonbasic[column];
    nonbasic[column] = nonbasic[first];
    nonbasic[first] = variable;
  }

  /** Exchanges the variables of a row and a column that meet in a nonzero entry. */
  pivot(row: number, column: number): void {
    const e = row * (this.columns + 1) + column;
    if (this.accuracy === PIVOTED && !(this.errors[e] < 1e-5 * Math.abs(this.values[e]))) this.refactor();
    this.eliminate(row, column);
  }

  private eliminate(row: number, column: number): void {
    const { values, errors, basic, nonbasic, held } = this;
    const width = this.columns + 1;
    this.system.integers.budget.spend(10 * (this.rows + 1) * (width - held));
    const top = row * width;
    const pivot = values[top + column];
    const pivotError = errors[top + column];
    const growth = 1 / Math.max(Math.abs(pivot) - pivotError, 0);
    values[top + column] = 1;
    errors[top + column] = 0;
    for (let e = top + held; e < top + width; e++) {
      const value = values[e] / pivot;
      values[e] = value;
      errors[e] = (errors[e] + Math.abs(value) * pivotError) * growth + 2 * EPSILON * Math.abs(value) + TINY;
    }
    for (let at = 0; at < values.length; at += width) {
      const factor = values[at + column];
      const factorError = errors[at + column];
      if (at === top || factorError === 0) continue;
      const factorSize = Math.abs(factor) + factorError;
      values[at + column] = 0;
      errors[at + column] = TINY;
      for (let j = held; j < width; j++) {
        const above = values[top + j];
        const value = values[at + j] - factor * above;
        values[at + j] = value;
        errors[at + j] += factorSize * errors[top + j] + factorError * Math.abs(above) + EPSILON * Math.abs(value);
      }
    }
    const entering = nonbasic[column];
    nonbasic[column] = basic[row];
    basic[row] = entering;
    this.denominator *= Math.abs(pivot) + pivotError;
    this.accuracy = PIVOTED;
  }
}
