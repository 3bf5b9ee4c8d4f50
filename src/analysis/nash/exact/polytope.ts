import type { Budget } from '../budget.ts';
import { range, scatter } from '../vectors.ts';
import { IntegerTableau } from './integer-tableau.ts';
import { gcd, signOf } from './integers.ts';
import { Tableau } from './tableau.ts';

/**
 * The best-reply polytope `{z ≥ 0 : M z ≤ 1}` at z = 0, where z weighs the settings and M holds each strategy's
 * payoffs, made positive. Variable j < settings is z[j], and `settings + s` is the slack of strategy s.
 * `payoffs` is laid out as in `Tables`, and the objective is the sum of z.
 */
export function bestReplyPolytope(payoffs: bigint[], strategies: number, budget: Budget): IntegerTableau {
  budget.spend(200 * payoffs.length);
  const settings = payoffs.length / strategies;
  const least = payoffs.reduce((low, payoff) => (signOf(payoff - low) < 0 ? payoff : low));
  const raised = payoffs.map((payoff) => payoff - least);
  const unit = raised.reduce((divisor, payoff) => gcd(payoff, divisor)) || 1n;
  const entries: bigint[] = [];
  for (let s = 0; s < strategies; s++) {
    for (let j = 0; j < settings; j++) entries.push(raised[j * strategies + s] / unit + 1n);
    entries.push(1n);
  }
  for (let j = 0; j <= settings; j++) entries.push(j < settings ? -1n : 0n);
  const slacks = Int32Array.from(range(strategies), (s) => settings + s);
  return new IntegerTableau(entries, slacks, Int32Array.from(range(settings)), budget);
}

/** The variables that are positive at a vertex, in order. They name it, whichever of its bases is given. */
function positiveVariables(vertex: Tableau): number[] {
  const rows = range(vertex.rows).filter((i) => vertex.sign(i, vertex.columns) > 0);
  return rows.map((i) => vertex.basic[i]).sort((a, b) => a - b);
}

/** The mix at a vertex of a best-reply polytope, other than 0. */
export function mixAt(vertex: Tableau, settings: number): Float64Array {
  const rows = range(vertex.rows).filter((i) => vertex.basic[i] < settings && vertex.sign(i, vertex.columns) > 0);
  const variables = rows.map((i) => vertex.basic[i]);
  return scatter(vertex.shares(rows), variables, settings);
}

/** The face of a best-reply polytope on which the sum of z is greatest, by the simplex method. */
export function optimalFace(polytope: IntegerTableau): Tableau {
  const tableau = Tableau.of(polytope);
  const { rows, columns } = tableau;
  for (;;) {
    let column = -1;
    for (let j = 0; j < columns; j++) {
      if (tableau.sign(rows, j) < 0 && (column < 0 || tableau.slope(rows, j) > tableau.slope(rows, column))) column = j;
    }
    if (column < 0) break;
    tableau.pivot(tableau.leavingRow(column), column);
  }
  for (let j = 0; j < columns; j++) if (tableau.sign(rows, j) > 0) tableau.hold(j);
  return tableau;
}

/** Shrinks a face to where `variable` is 0. Returns false if it is positive all over. */
export function holdAtZero(face: Tableau, variable: number): boolean {
  const { columns, nonbasic } = face;
  const row = face.basic.indexOf(variable);
  if (row < 0) {
    const column = nonbasic.indexOf(variable);
    if (column >= face.held) face.hold(column);
    return true;
  }
  face.anchor();
  for (;;) {
    const isZero = face.sign(row, columns) === 0;
    let column = -1;
    for (let j = face.held; j < columns; j++) {
      const sign = face.sign(row, j);
      if (sign === 0 || (sign < 0 && !isZero)) continue;
      if (column < 0 || face.slope(row, j) > face.slope(row, column)) column = j;
    }
    if (column < 0) return isZero;
    const leaving = isZero ? row : face.leavingRow(column);
    face.pivot(leaving, column);
    if (leaving !== row) continue;
    face.hold(column);
    return true;
  }
}

/**
 * Visits each vertex of a face once, with its positive variables. This is Avis and Fukuda's reverse search: the
 * simplex method leads from every basis back to the first, so its paths form a tree, which is walked depth first.
 */
export function visitVertices(face: Tableau, visit: (vertex: Tableau, positive: number[]) => void): void {
  const tableau = face.held === face.columns ? face : Tableau.of(face.exact().face(face.held));
  const seen = new Set<string>();
  const arrive = (): void => {
    const positive = positiveVariables(tableau);
    if (seen.has(positive.join())) return;
    // Only a degenerate vertex has several bases.
    if (positive.length < tableau.rows) seen.add(positive.join());
    visit(tableau, positive);
  };
  arrive();
  const path: [row: number, column: number][] = [];
  for (let column = tableau.held; ; column++) {
    if (column === tableau.columns) {
      const last = path.pop();
      if (!last) return;
      tableau.pivot(...last);
      column = last[1];
      continue;
    }
    const row = childRow(tableau, column);
    if (row < 0) continue;
    path.push([row, column]);
    tableau.pivot(row, column);
    arrive();
    column = -1;
  }
}

/** The row to pivot on, if the simplex method, entering the first variable that gains, would undo that pivot. Or -1. */
function childRow(tableau: Tableau, column: number): number {
  const { rows, columns, basic, nonbasic } = tableau;
  if (tableau.sign(rows, column) <= 0) return -1;
  const row = tableau.leavingRow(column);
  for (let j = 0; j < columns; j++) {
    if (j !== column && nonbasic[j] < basic[row] && tableau.signAfter(rows, j, row, column) < 0) return -1;
  }
  return row;
}
