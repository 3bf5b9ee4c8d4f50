import { Budget } from './budget.ts';
import { optimalFaces } from './exact/enumerate.ts';
import { mixAt } from './exact/polytope.ts';
import { simplexMixes } from './simplex.ts';
import { extent, scatter, support } from './vectors.ts';

/** The work that exact arithmetic may spend on bettering an answer that is already right to nine digits of the range. */
const POLISH_WORK = 1e9;

type Mixes = [row: Float64Array, column: Float64Array];

interface Verdict {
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
  const allowed = 1e-9 * (high - low) + 1e-13 * Math.max(high, -low);
  const isSharp = ({ gap, better }: Verdict) => gap <= allowed && better.every(({ length }) => length === 0);
  const inFloats = (centre: number, width: number) =>
    judge(matrix, simplexMixes(matrix, rows, columns, centre, width, budget));
  let best = inFloats(low / 2 + high / 2, high - low || 1);
  // A few huge entries leave the others too few digits, so look closer at those near the value.
  for (let zoom = 0; zoom < 2 && !isSharp(best); zoom++) {
    const distances = matrix.map((entry) => Math.abs(entry - best.value)).sort();
    const closer = inFloats(best.value, 2 * (best.gap + distances[distances.length >> 1]));
    if (closer.gap < best.gap) best = closer;
  }
  if (!isSharp(best)) {
    const exactly = () => solveExactly(matrix, best.mixes, budget);
    best = best.gap <= allowed ? (budget.within(POLISH_WORK, exactly) ?? best) : exactly();
  }
  if (!(best.gap <= allowed)) throw new Error(`A matrix game was left with a duality gap of ${best.gap}.`);
  return { value: Math.min(Math.max(best.value, low), high), row: best.mixes[0], column: best.mixes[1] };
}

function judge(matrix: Float64Array, mixes: Mixes): Verdict {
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
function solveExactly(matrix: Float64Array, start: Mixes, budget: Budget): Verdict {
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
