import { Lineups } from '../../../game/lineups.ts';
import type { Player } from '../../api/types.ts';
import { byPlayer, lineupOf } from '../../text/games.ts';

/**
 * One dimension of the table. A player with one seat is one axis. A player with several is two: one seat, whose
 * payoff can be shown, and the lineup of its other seats.
 */
export interface Axis {
  title: string;
  player: number;
  /** Whether it is a single seat whose payoff can be shown. */
  own: boolean;
  size: number;
  /** The strategy numbers of its seats at one position. */
  seats(position: number): number[];
  label(position: number): string;
}

/** A position on each axis. */
export type Cursor = number[];

/** Which two axes are drawn, and where the cursor is on all of them. A game with one axis has no `across`. */
export interface Slice {
  down: number;
  across?: number;
  cursor: Cursor;
}

/** The cursor at a row and a column of a slice. */
export function placed({ down, across, cursor }: Slice, row: number, column: number): Cursor {
  return cursor.map((at, a) => (a === down ? row : a === across ? column : at));
}

export function axesOf(players: Player[]): Axis[] {
  return players.flatMap(({ name, count, strategies, distinct }, player) => {
    const one = {
      player,
      own: true,
      size: strategies.length,
      seats: (s: number) => [s],
      label: (s: number) => strategies[s],
    };
    if (count === 1) return [{ ...one, title: name }];
    const others = new Lineups(count - 1, strategies.length, distinct);
    const seats = (k: number): number[] =>
      [...others.strategy.subarray(others.start[k], others.start[k + 1])].flatMap((s, e) =>
        new Array<number>(others.seats[others.start[k] + e]).fill(s),
      );
    const label = (k: number): string => lineupOf(seats(k).map((s) => strategies[s]));
    const title = count === 2 ? `the other ${name}` : `the other ${count - 1} (${name})`;
    return [
      { ...one, title: `one ${name}` },
      { title, player, own: false, size: others.size, seats, label },
    ];
  });
}

/** An axis whose position `k` is the old one's `order[k]`. */
export function reordered(axis: Axis, order: number[]): Axis {
  return { ...axis, seats: (k) => axis.seats(order[k]), label: (k) => axis.label(order[k]) };
}

/** The profile at a cursor, as the API writes it. */
export function profileAt(players: Player[], axes: Axis[], cursor: Cursor): string[] {
  const seats = players.map((): number[] => []);
  for (const [a, axis] of axes.entries()) seats[axis.player].push(...axis.seats(cursor[a]));
  return seats.flatMap((own, p) => own.sort((a, b) => a - b).map((s) => players[p].strategies[s]));
}

/** A cursor at a profile. */
export function cursorAt(players: Player[], profile: string[]): Cursor {
  return byPlayer(players, profile).flatMap((names, p) => {
    const { count, strategies, distinct } = players[p];
    const [first, ...rest] = names.map((name) => strategies.indexOf(name));
    return count === 1 ? [first] : [first, new Lineups(count - 1, strategies.length, distinct).rank(rest)];
  });
}

/** The most positions of an axis that are drawn at once. */
export const WINDOW = 100;

/** The positions that are drawn together with `position`. */
export function windowAround(size: number, position: number): number[] {
  const first = position - (position % WINDOW);
  return Array.from({ length: Math.min(WINDOW, size - first) }, (_, k) => first + k);
}
