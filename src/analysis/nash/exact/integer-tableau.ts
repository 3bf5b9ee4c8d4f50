import type { Budget } from '../budget.ts';
import { range } from '../vectors.ts';
import { bitLength } from './integers.ts';

/**
 * A system `basic[i] + Σ entry(i, j) nonbasic[j] = entry(i, columns)` in exact arithmetic, with a last row of the same
 * form for an objective to maximise. Each entry is a whole number over one positive `denominator`, the determinant of
 * the basis, so pivots divide without remainder and the numbers stay short.
 */
export class IntegerTableau {
  readonly entries: bigint[];
  readonly basic: Int32Array;
  readonly nonbasic: Int32Array;
  readonly budget: Budget;
  denominator: bigint;

  constructor(entries: bigint[], basic: Int32Array, nonbasic: Int32Array, budget: Budget, denominator = 1n) {
    this.entries = entries;
    this.basic = basic;
    this.nonbasic = nonbasic;
    this.budget = budget;
    this.denominator = denominator;
  }

  /** The system without its first `held` columns, and with an objective that is greatest at this basis alone. */
  face(held: number): IntegerTableau {
    const { entries, basic, nonbasic, budget, denominator } = this;
    const width = nonbasic.length + 1;
    budget.spend(5000 + 20 * entries.length);
    const kept = entries.filter((_, e) => e % width >= held);
    kept.fill(denominator, held - width).fill(0n, -1);
    return new IntegerTableau(kept, basic.slice(), nonbasic.slice(held), budget, denominator);
  }

  copy(): IntegerTableau {
    const { entries, basic, nonbasic, budget, denominator } = this;
    return new IntegerTableau(entries.slice(), basic.slice(), nonbasic.slice(), budget, denominator);
  }

  /** Pivots to the basis of these variables, and puts its rows and columns in their order. */
  moveTo(basic: Int32Array, nonbasic: Int32Array): void {
    const { entries } = this;
    const width = nonbasic.length + 1;
    const wanted = new Set(basic);
    const leaving = range(basic.length).filter((i) => !wanted.has(this.basic[i]));
    for (let j = 0; j < nonbasic.length; j++) {
      if (!wanted.has(this.nonbasic[j])) continue;
      const k = leaving.findIndex((i) => entries[i * width + j] !== 0n);
      this.pivot(leaving.splice(k, 1)[0], j);
    }
    this.budget.spend(20 * entries.length);
    const places = new Map<number, number>();
    for (const variables of [this.basic, this.nonbasic]) {
      for (let k = 0; k < variables.length; k++) places.set(variables[k], k);
    }
    const [rows, columns] = [basic, nonbasic].map((order) => [
      ...order.map((v) => places.get(v) as number),
      order.length,
    ]);
    const old = entries.slice();
    let at = 0;
    for (const i of rows) for (const j of columns) entries[at++] = old[i * width + j];
    this.basic.set(basic);
    this.nonbasic.set(nonbasic);
  }

  private pivot(row: number, column: number): void {
    const { entries, basic, nonbasic, denominator } = this;
    const width = nonbasic.length + 1;
    const top = row * width;
    const negative = entries[top + column] < 0n;
    if (negative) for (let j = 0; j < width; j++) entries[top + j] = -entries[top + j];
    const pivot = entries[top + column];
    const work = width * (100 + 4 * (bitLength(pivot) / 64) ** 2);
    for (let at = 0; at < entries.length; at += width) {
      if (at === top) continue;
      this.budget.spend(work);
      const factor = entries[at + column];
      for (let j = 0; j < width; j++)
        entries[at + j] = (entries[at + j] * pivot - factor * entries[top + j]) / denominator;
      entries[at + column] = negative ? factor : -factor;
    }
    entries[top + column] = negative ? -denominator : denominator;
    this.denominator = pivot;
    [basic[row], nonbasic[column]] = [nonbasic[column], basic[row]];
  }
}
