import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape, Player } from '../../game/game.ts';
import { tableSize } from '../../game/space.ts';
import { combine, type Summary } from '../../stats/summary.ts';
import { designOf, isSeated, keyLength, sortedSeats, type Tally, type TallyKey, unseated } from './tally.ts';

/**
 * A player's seats are meant to be interchangeable, but a first move or a home ground often helps. A payoff is then the
 * average over a profile's seatings. The plain mean of the rows estimates it, with a bias as far as the seatings are
 * uneven and the seat matters. Where that bias could matter, each seating is bounded by itself, and all weigh equally.
 */

/** Tuning: seatings are told apart in games where a profile has at most this many, as with four seats. */
const MOST_SEATINGS = 24;

/** Tuning: the chance that seats which are dealt at random look uneven in any profile. It only widens bounds. */
const FALSE_ALARM = 1e-3;

/**
 * Tuning: the bias that matters, in standard errors. `possible` is for the most that seatings which are uneven beyond
 * chance could have, and `seen` for the bias that any others show. Bounds lie about four standard errors out.
 */
const MATERIAL = { possible: 0.5, seen: 1.5 };

/** Tuning: a seating with fewer samples shows no bias. */
const FEWEST_TO_SHOW = 30;

/** The samples of one profile. */
export interface SeatedProfile {
  /** Its unseated key, and those of its entries. */
  key: TallyKey;
  keys: TallyKey[];
  /** The number of ways to deal its strategies to the seats. */
  seatings: number;
  isOneSided: boolean;
  /** Its seatings, if they must weigh equally. Samples whose seating is unknown then take no part. */
  reweighed?: TallyKey[];
}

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

/** `key` is unseated. */
function countSeatings(key: TallyKey, players: readonly Player[]): number {
  let ways = 1;
  let at = keyLength(0);
  for (const { count } of players) {
    for (let seat = 1, alike = 0; seat <= count; seat++, at++) {
      alike = seat > 1 && key[at] === key[at - 1] ? alike + 1 : 1;
      ways = (ways * seat) / alike;
    }
  }
  return ways;
}

/** The Kullback-Leibler divergence of a coin with chance `q` from one with chance `p`. */
function divergence(p: number, q: number): number {
  return p * Math.log(p / q) + (p < 1 ? (1 - p) * Math.log((1 - p) / (1 - q)) : 0);
}

/** Whether the plain mean of some of a number of `seatings` may mislead, in one of so many `tests`. */
function isBiased(sides: Summary[], seatings: number, tests: number): boolean {
  const { n, mean, m2 } = sides.reduce(combine);
  const bias = Math.abs(mean - sides.reduce((sum, side) => sum + side.mean, 0) / sides.length);
  const error = Math.sqrt(m2) / n;
  if (bias > MATERIAL.seen * error && sides.every((side) => side.n >= FEWEST_TO_SHOW)) return true;
  // By Chernoff's bound.
  const isUneven = sides.some(
    (side) => n * divergence(side.n / n, 1 / seatings) > Math.log((seatings * tests) / FALSE_ALARM),
  );
  const noiseOfBias = Math.sqrt(
    sides.reduce((sum, side) => sum + ((side.n / n - 1 / sides.length) ** 2 * m2) / n / side.n, 0),
  );
  return isUneven && bias + 2 * noiseOfBias >= MATERIAL.possible * error;
}

/**
 * The agents of a league whose scores are biased. Each of their pairings may be too small to show that, and the seat's
 * advantage would still add up. Only pairings with both seatings count.
 */
function biasedAgents(players: readonly Player[], tally: Tally, profiles: SeatedProfile[]): Set<number> {
  if (!isLeague(players)) return new Set();
  const bySeat = players[0].strategies.map((): Summary[] => []);
  for (const { key: profile, keys } of profiles) {
    if (keys.length < 2) continue;
    const seated = keys.filter(isSeated);
    if (seated.length < 2) continue;
    for (const key of seated) {
      for (const [column, agent] of sortedSeats(profile, players).entries()) {
        const seat = key.slice(2) === profile.slice(2) ? column : 1 - column;
        const [before, added] = [bySeat[agent][seat], tally.summary(key, column)];
        bySeat[agent][seat] = before ? combine(before, added) : added;
      }
    }
  }
  return new Set(
    [...bySeat.keys()].filter((agent) => bySeat[agent].length > 0 && isBiased(bySeat[agent], 2, bySeat.length)),
  );
}

/** The profiles of one design that have samples, and how their seatings weigh. */
export function weighSeatings({ players }: GameShape, tally: Tally, design: number): SeatedProfile[] {
  const hasSeatings = tellsSeatingsApart(players);
  const byKey = new Map<TallyKey, SeatedProfile>();
  for (const entry of tally.keys()) {
    if (designOf(entry) !== design) continue;
    const key = unseated(entry, players);
    const known = byKey.get(key);
    if (known) known.keys.push(entry);
    else
      byKey.set(key, {
        key,
        keys: [entry],
        seatings: hasSeatings ? countSeatings(key, players) : 1,
        isOneSided: false,
      });
  }
  const profiles = [...byKey.values()];
  for (const profile of profiles)
    profile.isOneSided = profile.keys.length < profile.seatings && profile.keys.every(isSeated);
  const biased = biasedAgents(players, tally, profiles);
  const tests = tableSize(players).profiles;
  for (const profile of profiles) {
    if (profile.keys.length < 2) continue;
    const seated = profile.keys.filter(isSeated);
    if (seated.every((key) => tally.count(key) === tally.count(seated[0]))) continue;
    const hasBiasedAgent = sortedSeats(profile.key, players).some((agent) => biased.has(agent));
    const columns = Array.from({ length: tally.columns(seated[0]) }, (_, column) =>
      seated.map((key) => tally.summary(key, column)),
    );
    if (hasBiasedAgent || columns.some((sides) => isBiased(sides, profile.seatings, tests))) profile.reweighed = seated;
  }
  return profiles;
}
