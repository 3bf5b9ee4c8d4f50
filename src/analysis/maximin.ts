import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';
import { type SeatMatrix, seatMatrix } from './alternatives.ts';
import { exactly } from './linear.ts';
import { solveMatrixGame } from './nash/zero-sum.ts';

/** The maximin value lies between `secured` and `conceded`, which are worked out from the two mixes. */
export interface Maximin {
  /** A probability per row. */
  mix: Float64Array;
  /** A probability per column. */
  adversary: Float64Array;
  /** The least that `mix` earns. */
  secured: number;
  /** The most that any row earns against `adversary`. */
  conceded: number;
}

/** The least that a mix of rows earns, whatever the other seats do. */
function adversarialValue({ rows, columns, indices }: SeatMatrix, values: Float64Array, mix: Float64Array): number {
  const earned = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    if (mix[row] === 0) continue;
    for (let c = 0; c < columns; c++) earned[c] += mix[row] * values[indices[row * columns + c]];
  }
  return earned.reduce((least, value) => Math.min(least, value));
}

function bestReplyValue({ rows, columns, indices }: SeatMatrix, values: Float64Array, adversary: Float64Array): number {
  const used = [...adversary.keys()].filter((c) => adversary[c] > 0);
  let best = -Infinity;
  for (let row = 0; row < rows; row++) {
    best = Math.max(
      best,
      used.reduce((sum, c) => sum + adversary[c] * values[indices[row * columns + c]], 0),
    );
  }
  return best;
}

/** Solves one seat's game against all the others. `values` may be unbounded in one direction, but not NaN. */
export function maximinOf(matrix: SeatMatrix, values: Float64Array): Maximin {
  const { rows, columns, indices } = matrix;
  // Neither side plays where it may lose without limit, unless it has no choice.
  const safeRows = new Uint8Array(rows).fill(1);
  const safeColumns = new Uint8Array(columns).fill(1);
  for (let at = 0; at < indices.length; at++) {
    if (values[indices[at]] === -Infinity) safeRows[Math.floor(at / columns)] = 0;
    if (values[indices[at]] === Infinity) safeColumns[at % columns] = 0;
  }
  const [someRows, someColumns] = [safeRows, safeColumns].map((safe) => [...safe.keys()].filter((k) => safe[k]));
  const mix = new Float64Array(rows).fill(1 / rows);
  const adversary = new Float64Array(columns).fill(1 / columns);
  if (someRows.length > 0 && someColumns.length > 0) {
    const entries = new Float64Array(someRows.length * someColumns.length);
    let at = 0;
    for (const row of someRows) for (const c of someColumns) entries[at++] = values[indices[row * columns + c]];
    const solved = solveMatrixGame(entries, someRows.length, someColumns.length);
    mix.fill(0);
    adversary.fill(0);
    for (let k = 0; k < someRows.length; k++) mix[someRows[k]] = solved.row[k];
    for (let k = 0; k < someColumns.length; k++) adversary[someColumns[k]] = solved.column[k];
  }
  return {
    mix,
    adversary,
    secured: adversarialValue(matrix, values, mix),
    conceded: bestReplyValue(matrix, values, adversary),
  };
}

export interface Security {
  value: Interval;
  mix: Float64Array;
  /** The adversarial value of `mix`. */
  secured: Interval;
  /** That of each strategy. */
  adversarialValues: Interval[];
}

/**
 * What one seat of a player can secure when all other seats, those of its own player too, act together against it.
 * The mix is that of the estimates, or of the lower bounds while some are missing, unless there is a `guess` at every
 * utility.
 */
export function securityOf(game: Estimate, player: number, guess?: Float64Array): Security {
  const matrix = seatMatrix(game.space, player);
  const { rows, columns, indices } = matrix;
  const sampled = !indices.some((index) => Number.isNaN(game.estimate[index]));
  const cautious = maximinOf(matrix, game.lower);
  const likely = sampled && !isKnown(game) ? maximinOf(matrix, game.estimate) : cautious;
  const { mix } = guess ? maximinOf(matrix, guess) : likely;
  const bounded = (of: (values: Float64Array) => number): Interval =>
    isKnown(game)
      ? exactly(of(game.estimate))
      : { estimate: of(game.estimate), lower: of(game.lower), upper: of(game.upper) };
  const secured = bounded((values) => adversarialValue(matrix, values, mix));
  const value = isKnown(game)
    ? secured
    : {
        estimate: sampled ? Math.max(likely.secured, cautious.secured) : NaN,
        lower: cautious.secured,
        upper: Math.max(maximinOf(matrix, game.upper).conceded, likely.secured, cautious.secured),
      };
  const adversarialValues = Array.from({ length: rows }, (_, row) => {
    const own = indices.subarray(row * columns, (row + 1) * columns);
    return bounded((values) => own.reduce((least, index) => Math.min(least, values[index]), Infinity));
  });
  return { value, mix, secured, adversarialValues };
}
