import type { Estimate, LinearForm } from '../game/estimate.ts';
import type { Range } from '../game/game.ts';
import { bounds } from '../stats/bounds/index.ts';
import { jointRadius, pooledInterval } from '../stats/bounds/pooled.ts';
import { divide } from '../stats/ledger.ts';
import { combine, type Summary } from '../stats/summary.ts';
import type { SampleTable } from './table.ts';

/**
 * Weighted sums of cells, for a table whose runs are all independent, as in a log. Errors of independent cells partly
 * cancel, so the sum of their intervals is too wide. The cells of one profile come from the same runs, so a sum is
 * bounded row by row: a row is the cells of one strategy of one player, and has at most one cell in a profile.
 */

/** What a table of independent runs says of itself. */
export interface Independence {
  /** The share of δ of each strategy's row, per player. */
  rowDeltas: number[][];
  /** True if the table's bounds rest on the central limit theorem. */
  asymptotic: boolean;
  /** The profiles whose means are not the plain average of their runs. Only their own intervals enter a sum. */
  excluded?: number[];
  /** The exceptions: indices whose plain average is known, with bounds on how far their payoff lies from its mean. */
  shifted?: ShiftedIndex[];
}

export interface ShiftedIndex {
  cell: number;
  plain: Summary;
  shift: Range;
}

/** A sampled cell of a row. */
interface Member {
  cell: number;
  summary: Summary;
}

interface Row {
  /** The cells of its members, in rising order. */
  cells: number[];
  /** The number of its sampled cells, which is more than its members if some are excluded. */
  sampled: number;
  shares: { pooled: number; joint: number };
  /** The count of all its samples, and bounds on the average of their expected values. */
  pooled?: { n: number; interval: Range };
}

/** Cells with fewer samples than one of these may do better by their own intervals than in the joint bound. */
const LEAST_COUNTS = [1, 4, 16, 64];

function plus(a: Range, b: Range): Range {
  return [a[0] + b[0], a[1] + b[1]];
}

function times(weight: number, [low, high]: Range): Range {
  if (weight === 0) return [0, 0];
  return weight > 0 ? [weight * low, weight * high] : [weight * high, weight * low];
}

function intersect(a: Range, b: Range): Range {
  return [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
}

class IndependentSums {
  private readonly table: SampleTable;
  private readonly cells: Estimate;
  private readonly range: Range;
  private readonly asymptotic: boolean;
  private readonly rows: Row[];
  /** For each index, its row; -1 unless it is a member of one. */
  private readonly rowOf: Int32Array;
  private readonly shifted: Map<number, ShiftedIndex>;

  /** `cells` holds the table's own intervals. */
  constructor(table: SampleTable, cells: Estimate, { rowDeltas, asymptotic, excluded, shifted }: Independence) {
    const { space } = table;
    this.table = table;
    this.cells = cells;
    this.range = table.ranges[0];
    this.asymptotic = asymptotic;
    this.rows = rowDeltas.flat().map((delta) => ({ cells: [], sampled: 0, shares: divide('row', delta) }));
    this.rowOf = new Int32Array(space.indices).fill(-1);
    const firstRows = rowDeltas.map((_, player) => rowDeltas.slice(0, player).flat().length);
    this.shifted = new Map(shifted?.map((index) => [index.cell, index]));
    const isExcluded = new Set(excluded);
    table.drawn.data.forEach((drawn, profile) => {
      if (drawn === 0) return;
      for (const { index, player, strategy } of space.slots(profile)) {
        if (table.exact.has(index)) continue;
        const row = firstRows[player] + strategy;
        this.rows[row].sampled++;
        if (isExcluded.has(profile) && !this.shifted.has(index)) continue;
        this.rowOf[index] = row;
        this.rows[row].cells.push(index);
      }
    });
  }

  bound({ cells, coefficients }: LinearForm): Range {
    let sum: Range = [0, 0];
    const weightsByRow = new Map<Row, Map<number, number>>();
    cells.forEach((cell, k) => {
      const row = this.rows[this.rowOf[cell]] as Row | undefined;
      if (!row) {
        sum = plus(sum, this.ownInterval(cell, coefficients[k]));
        return;
      }
      const shift = this.shifted.get(cell)?.shift;
      if (shift) sum = plus(sum, times(coefficients[k], shift));
      const weights = weightsByRow.get(row) ?? new Map<number, number>();
      weightsByRow.set(row, weights.set(cell, (weights.get(cell) ?? 0) + coefficients[k]));
    });
    for (const [row, weights] of weightsByRow) sum = plus(sum, this.boundRow(row, weights));
    return sum;
  }

  /** Of a shifted index, this bounds the mean of its plain average. */
  private ownInterval(cell: number, weight: number): Range {
    const [least, most] = this.shifted.get(cell)?.shift ?? [0, 0];
    return times(weight, [this.cells.lower[cell] - most, this.cells.upper[cell] - least]);
  }

  /** The sum is also a multiple of the row's pooled mean, which is known best, plus a rest that is often small. */
  private boundRow(row: Row, weightsByCell: Map<number, number>): Range {
    const { table } = this;
    const members = row.cells.map((cell) => ({
      cell,
      summary: this.shifted.get(cell)?.plain ?? table.summary(cell, table.drawn.data[table.space.profileOf(cell)]),
    }));
    const weights = row.cells.map((cell) => weightsByCell.get(cell) ?? 0);
    const jointly = this.boundJointly(row, members, weights);
    if (row.sampled > members.length) return jointly;
    row.pooled ??= this.pool(row, members);
    const { n, interval } = row.pooled;
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const rest = weights.map((weight, k) => weight - (total * members[k].summary.n) / n);
    // What rounding leaves of a weight that cancels must not meet an unbounded cell.
    const cleaned = rest.map((weight) => (Math.abs(weight) < 1e-15 * Math.abs(total) ? 0 : weight));
    const byPooling = plus(times(total, interval), this.boundJointly(row, members, cleaned));
    return intersect(byPooling, jointly);
  }

  private pool({ shares }: Row, members: Member[]): { n: number; interval: Range } {
    const summary = members.map((member) => member.summary).reduce(combine);
    const { n } = summary;
    if (this.asymptotic) return { n, interval: bounds.normal.fixed(summary, this.range, shares.pooled, n) };
    const [low, high] = this.range;
    if (high - low === Infinity) return { n, interval: this.range };
    const scaled = pooledInterval(n, (summary.mean - low) / (high - low), shares.pooled);
    return { n, interval: plus([low, low], times(high - low, scaled)) };
  }

  /** The best of the cells' own intervals and of the joint bound on those with enough samples. */
  private boundJointly({ sampled, shares }: Row, members: Member[], weights: number[]): Range {
    const width = this.range[1] - this.range[0];
    const used = members.map(({ cell, summary: { n, mean } }, k) => ({ cell, n, mean, weight: weights[k] }));
    let best: Range = [-Infinity, Infinity];
    let lastSize = -1;
    for (const least of width < Infinity ? [...LEAST_COUNTS, Infinity] : [Infinity]) {
      const joint = used.filter(({ n, weight }) => weight !== 0 && n >= least);
      if (joint.length === lastSize) continue;
      lastSize = joint.length;
      const centre = joint.reduce((sum, { weight, mean }) => sum + weight * mean, 0);
      const radius = joint.length > 0 ? width * jointRadius(joint, sampled, shares.joint) : 0;
      let sum: Range = [centre - radius, centre + radius];
      for (const { cell, n, weight } of used) if (n < least) sum = plus(sum, this.ownInterval(cell, weight));
      best = intersect(best, sum);
    }
    return best;
  }
}

/** A table's `boundSum`. It reads the table at its first call, since most queries make none. */
export function sumBounder(
  table: SampleTable,
  cells: Estimate,
  independence: Independence,
): (form: LinearForm) => Range {
  let sums: IndependentSums | undefined;
  return (form) => {
    sums ??= new IndependentSums(table, cells, independence);
    return sums.bound(form);
  };
}
