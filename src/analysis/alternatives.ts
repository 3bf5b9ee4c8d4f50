import type { ProfileSpace } from '../game/space.ts';

/**
 * For a seat of `player` that uses `from` in `profile`, writes to `out[s]` the index of its utility had it alone
 * chosen strategy s.
 */
export function alternatives(
  space: ProfileSpace,
  profile: number,
  player: number,
  from: number,
  out: Int32Array,
): void {
  const { strategies } = space.lineups[player];
  if (space.plain) {
    const step = space.strides[player] * space.seats;
    for (let s = 0, index = profile * space.seats + player - from * step; s < strategies; s++, index += step) {
      out[s] = index;
    }
    return;
  }
  for (let s = 0; s < strategies; s++) out[s] = space.index(space.deviate(profile, player, from, s), player, s);
}

/** The game as one seat sees it: a row per strategy of its own, and a column per way to fill all the other seats. */
export interface SeatMatrix {
  rows: number;
  columns: number;
  /** The index of each entry, row by row. */
  indices: Int32Array;
}

export function seatMatrix(space: ProfileSpace, player: number): SeatMatrix {
  const { size, start, strategy, strategies: rows } = space.lineups[player];
  const columns = (space.profiles / size) * (strategy.length / rows);
  const indices = new Int32Array(rows * columns);
  const column = new Int32Array(rows);
  for (let profile = 0, c = 0; c < columns; profile++) {
    if (strategy[start[space.lineup(profile, player)]] !== 0) continue;
    alternatives(space, profile, player, 0, column);
    for (let row = 0; row < rows; row++) indices[row * columns + c] = column[row];
    c++;
  }
  return { rows, columns, indices };
}
