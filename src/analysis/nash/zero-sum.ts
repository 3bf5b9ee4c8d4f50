import { Budget } from './budget.ts';
import { optimalFaces } from './exact/enumerate.ts';
import { mixAt } from './exact/polytope.ts';
import { simplexMixes } from './simplex.ts';
import { extent, scatter, solveLinear, support, toProbabilities } from './vectors.ts';

/** The work that exact arithmetic may spend on bettering an answer that is already right to nine digits of the range. */
const POLISH_WORK = 1e9;

type Mixes = [row: Float64Array, column: Float64Array];

interface Check {
  mixes: Mixes;
  value: number;
  /** The most that a reply to the column mix earns, less the least that the row mix secures. */
  gap: number;
  /** Each player's replies that gain more than rounding can explain, best first. */
  better: number[][];
}

/**
 * The value and optimal mixes of the zero-sum game in which the row player wins `matrix[i * columns + j]`. The duality
 * gap is checked: it is below 1e-9 of the matrix's range, up to the rounding of its entries.
 */
export function solveMatrixGame(
  matrix: Float64Array,
  rows: number,
  columns: number,
  budget = new Budget(),
): { value: number; row: Float64Array; column: Float64Array } {
  const [low, high] = extent(matrix);
  const largest = Math.max(high, -low);
  // Differences and products must neither overflow nor underflow.
  if (largest > 1e200 || (largest > 0 && largest < 1e-200)) {
    const scaled = matrix.map((entry) => entry / largest);
    const solved = solveMatrixGame(scaled, rows, columns, budget);
    return { ...solved, value: solved.value * largest };
  }
  const allowed = 1e-9 * (high - low) + 1e-13 * largest;
  const isSharp = ({ gap, better }: Check) => gap <= allowed && better.every(({ length }) => length === 0);
  let best = judge(matrix, simplexMixes(matrix, rows, columns, budget));
  // Huge entries leave the others too few digits. Which strategies are used seldom depends on just how huge they are.
  for (const reach of [1e4, 1e6]) {
    if (isSharp(best)) break;
    const guess = simplexMixes(withoutOutliers(matrix, reach), rows, columns, budget);
    const verdict = judge(matrix, equalise(matrix, guess));
    if (verdict.gap < best.gap) best = verdict;
  }
  if (!isSharp(best)) {
    const exactly = () => solveExactly(matrix, best.mixes, budget);
    best = best.gap <= allowed ? (budget.within(POLISH_WORK, exactly) ?? best) : exactly();
  }
  if (!(best.gap <= allowed)) throw new Error(`A matrix game was left with a duality gap of ${best.gap}.`);
  return { value: Math.min(Math.max(best.value, low), high), row: best.mixes[0], column: best.mixes[1] };
}

/** The matrix with no entry further from the median than `reach` times the usual distance. */
function withoutOutliers(matrix: Float64Array, reach: number): Float64Array {
  const middle = matrix.toSorted()[matrix.length >> 1];
  const distances = matrix.map((entry) => Math.abs(entry - middle)).filter((distance) => distance > 0);
  const most = reach * (distances.sort()[distances.length >> 1] ?? 0);
  return matrix.map((entry) => Math.min(Math.max(entry - middle, -most), most));
}

/** The mixes with the supports of `guess` that leave the other player indifferent, if the supports are of one size. */
function equalise(matrix: Float64Array, guess: Mixes): Mixes {
  const used = guess.map(support);
  const size = used[0].length;
  if (used[1].length !== size) return guess;
  const entry = (i: number, j: number) => matrix[i * guess[1].length + j];
  return guess.map(({ length }, p) => {
    const equations = used[1 - p].flatMap((t) => [...used[p].map((s) => (p === 0 ? entry(s, t) : entry(t, s))), -1, 0]);
    const system = Float64Array.from([...equations, ...used[p].map(() => 1), 0, 1]);
    solveLinear(system, size + 1, 1);
    const weights = used[p].map((_, k) => system[k * (size + 2) + size + 1]);
    return toProbabilities(scatter(weights, used[p], length));
  }) as Mixes;
}

function judge(matrix: Float64Array, mixes: Mixes): Check {
  const [row, column] = mixes;
  const used = mixes.map(support);
  let value = 0;
  let size = 0;
  for (const i of used[0]) {
    for (const j of used[1]) {
      const term = row[i] * column[j] * matrix[i * column.length + j];
      value += term;
      size += Math.abs(term);
    }
  }
  let gap = used.every(({ length }) => length > 0) ? 0 : Infinity;
  const better = mixes.map(({ length }, p) => {
    const [stride, otherStride, sign] = p === 0 ? [column.length, 1, 1] : [1, column.length, -1];
    const other = mixes[1 - p];
    const replies: { s: number; gain: number }[] = [];
    let most = 0;
    for (let s = 0; s < length; s++) {
      let gain = 0;
      let spread = 0;
      for (const t of used[1 - p]) {
        const term = other[t] * (matrix[s * stride + t * otherStride] - value);
        gain += sign * term;
        spread += Math.abs(term);
      }
      most = Math.max(most, gain);
      if (gain > 1e-9 * spread + 1e-13 * size) replies.push({ s, gain });
    }
    gap += most;
    return replies.sort((a, b) => b.gain - a.gain).map(({ s }) => s);
  });
  return { mixes, value, gap, better };
}

/** Solves the subgame of the strategies in `start` in exact arithmetic, and adds better replies until there are none. */
function solveExactly(matrix: Float64Array, start: Mixes, budget: Budget): Check {
  const kept = start.map((weights) => [...new Set([0, ...support(weights)])]);
  for (;;) {
    const sizes = kept.map(({ length }) => length);
    const part = Float64Array.from(kept[1].flatMap((j) => kept[0].map((i) => matrix[i * start[1].length + j])));
    const faces = optimalFaces(part, sizes, budget);
    const mixes = start.map(({ length }, p) => scatter(mixAt(faces[1 - p], sizes[p]), kept[p], length));
    const verdict = judge(matrix, mixes as Mixes);
    const added = verdict.better.map((replies, p) => replies.filter((s) => !kept[p].includes(s)).slice(0, sizes[p]));
    if (added.every(({ length }) => length === 0)) return verdict;
    for (const [p, replies] of added.entries()) kept[p].push(...replies);
  }
}
