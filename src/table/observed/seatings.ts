import { isLeague } from '../../game/constant-sum.ts';
import type { Player } from '../../game/game.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { designOf, groupKey, isSeated, sortedSeats, type Tally } from './tally.ts';

/**
 * A player's seats are meant to be interchangeable, but a first move or a home ground often helps. A payoff is then the
 * average over a profile's seatings. If seats were dealt at random, the plain mean of the rows estimates it. If they
 * evidently were not, each seating is bounded by itself, and all weigh equally.
 */

/** Tuning: seatings are told apart in games where a profile has at most this many, as with four seats. */
const MOST_SEATINGS = 24;

/** Tuning: the chance that seats which are dealt at random look uneven in any profile. It only widens bounds. */
const FALSE_ALARM = 1e-3;

/** Tuning: an agent that has neither seat more often than this is left to the tests of its pairings. */
const NEARLY_EVEN = 0.55;

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(Math.min(n - 1, 170));
}

function countOrders(players: readonly Player[]): number {
  return players.reduce((product, { count }) => product * factorial(count), 1);
}

export function hasTooManySeatings(players: readonly Player[]): boolean {
  return countOrders(players) > MOST_SEATINGS;
}

export function tellsSeatingsApart(players: readonly Player[]): boolean {
  return countOrders(players) > 1 && !hasTooManySeatings(players);
}

/** The number of ways to deal a profile's strategies to the seats. */
export function countSeatings(space: ProfileSpace, profile: number): number {
  return space.slots(profile).reduce((ways, { seats }) => ways / factorial(seats), countOrders(space.players));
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

/**
 * In a league: the agents that sit first more often, or less often, than chance allows. Each of their pairings may be too
 * small to show that, and the seat's advantage would still add up in their scores. Only pairings with both seatings count.
 */
export function unevenAgents(players: readonly Player[], tally: Tally, design: number): Set<number> {
  if (!isLeague(players)) return new Set();
  const counts = players[0].strategies.map(() => [0, 0]);
  for (const key of tally.keys()) {
    if (designOf(key) !== design || !isSeated(key)) continue;
    const [low, high] = sortedSeats(key, players);
    const reversed = groupKey(design, true, [high, low]);
    if (key === reversed || !tally.has(reversed)) continue;
    for (const [agent, seat] of [
      [low, 0],
      [high, 1],
    ]) {
      counts[agent][seat] += tally.count(key);
      counts[agent][1 - seat] += tally.count(reversed);
    }
  }
  const isUneven = ([first, second]: number[]): boolean =>
    Math.max(first, second) > NEARLY_EVEN * (first + second) && areUneven([first, second], 2, counts.length);
  return new Set([...counts.keys()].filter((agent) => isUneven(counts[agent])));
}
