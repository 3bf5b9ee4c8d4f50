import type { Player } from './game.ts';

/** The first seat of each player. */
export function firstSeats(players: readonly Player[]): number[] {
  let seats = 0;
  return players.map(({ count }) => {
    seats += count;
    return seats - count;
  });
}

/** A copy of a profile in which each player's seats are sorted by strategy, as a table has them. */
export function sortedSeats(players: readonly Player[], seats: ArrayLike<number>): Int32Array {
  const sorted = Int32Array.from(seats);
  for (let p = 0, first = 0; p < players.length; first += players[p++].count) {
    if (players[p].count > 1) sorted.subarray(first, first + players[p].count).sort();
  }
  return sorted;
}
