import type { Player } from '../../game/game.ts';
import type { ProfileSpace } from '../../game/space.ts';

/**
 * A player's seats are meant to be interchangeable, but a first move or a home ground often helps. A payoff is then the
 * average over a profile's seatings. If seats were dealt at random, the plain mean of the rows estimates it. If they
 * evidently were not, each seating is bounded by itself, and all weigh equally.
 */

/** Tuning: seatings are told apart in games where a profile has at most this many, as with four seats. */
const MOST_SEATINGS = 24;

/** Tuning: the chance that seats which are dealt at random look uneven in any profile. It only widens bounds. */
const FALSE_ALARM = 1e-3;

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(Math.min(n - 1, 170));
}

export function tellsSeatingsApart(players: readonly Player[]): boolean {
  const most = players.reduce((product, { count }) => product * factorial(count), 1);
  return most > 1 && most <= MOST_SEATINGS;
}

/** The number of ways to deal a profile's strategies to the seats. */
export function countSeatings(space: ProfileSpace, profile: number): number {
  const orders = space.players.reduce((product, { count }) => product * factorial(count), 1);
  return space.slots(profile).reduce((ways, { seats }) => ways / factorial(seats), orders);
}

/** The Kullback-Leibler divergence of a coin with chance `q` from one with chance `p`. */
function divergence(p: number, q: number): number {
  return p * Math.log(p / q) + (p < 1 ? (1 - p) * Math.log((1 - p) / (1 - q)) : 0);
}

/**
 * Whether the `counts` of those seatings that occur, of `seatings` possible ones, are further from equal than chance
 * allows in any of `profiles`, by Chernoff's bound.
 */
export function areUneven(counts: readonly number[], seatings: number, profiles: number): boolean {
  const n = counts.reduce((sum, count) => sum + count, 0);
  const threshold = Math.log((seatings * profiles) / FALSE_ALARM);
  return counts.some((count) => n * divergence(count / n, 1 / seatings) > threshold);
}
