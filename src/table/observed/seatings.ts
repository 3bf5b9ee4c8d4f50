import { isLeague } from '../../game/constant-sum.ts';
import type { GameShape, Player } from '../../game/game.ts';
import { tableSize } from '../../game/space.ts';
import { combine, type Summary } from '../../stats/summary.ts';
import { designOf, isSeated, keyLength, sortedSeats, type Tally, type TallyKey, tallyKey, unseated } from './tally.ts';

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
  /**
   * Set if the plain mean would mislead: the entries that weigh equally instead, while the others take no part. They are
   * its seatings or, if that tells more, only the unseated entry, which has the groups that hold every seating.
   */
  reweighed?: TallyKey[];
}

type Weighing = Pick<SeatedProfile, 'isOneSided' | 'reweighed'>;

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

/** Every way to reorder the seats within each player. */
function seatOrders(players: readonly Player[]): number[][] {
  let orders: number[][] = [[]];
  for (const { count } of players) {
    const first = orders[0].length;
    for (let added = 0; added < count; added++) {
      orders = orders.flatMap((order) =>
        Array.from({ length: added + 1 }, (_, at) => order.toSpliced(first + at, 0, first + added)),
      );
    }
  }
  return orders;
}

/** The keys of the different seatings of a profile, from one of its keys. */
function seatingsOf(key: TallyKey, orders: number[][]): TallyKey[] {
  const keys = orders.map((order) =>
    tallyKey(
      designOf(key),
      true,
      order.map((seat) => key.charCodeAt(keyLength(seat))),
    ),
  );
  return keys.filter((one, k) => keys.indexOf(one) === k);
}

/** Returns a function from a profile's key to the number of its seatings, or 0 if they are not told apart. */
export function seatingCounter(players: readonly Player[]): (key: TallyKey) => number {
  const orders = tellsSeatingsApart(players) ? seatOrders(players) : [];
  return (key) => seatingsOf(key, orders).length;
}

/** The count of plain samples whose mean is as precise as that of these entries, when they weigh equally. */
export function effectiveCount(tally: Tally, keys: TallyKey[]): number {
  return keys.length ** 2 / keys.reduce((sum, key) => sum + 1 / tally.count(key), 0);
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
function biasedAgents(players: readonly Player[], tally: Tally, design: number): Set<number> {
  if (!isLeague(players)) return new Set();
  const bySeat = players[0].strategies.map((): Summary[] => []);
  const note = (agent: number, seat: number, added: Summary): void => {
    bySeat[agent][seat] = bySeat[agent][seat] ? combine(bySeat[agent][seat], added) : added;
  };
  for (const key of tally.keys()) {
    const [low, high] = [key.charCodeAt(keyLength(0)), key.charCodeAt(keyLength(1))];
    if (low >= high || designOf(key) !== design || !isSeated(key)) continue;
    const reversed = tallyKey(design, true, [high, low]);
    if (!tally.has(reversed)) continue;
    note(low, 0, tally.summary(key, 0));
    note(high, 1, tally.summary(key, 1));
    note(low, 1, tally.summary(reversed, 0));
    note(high, 0, tally.summary(reversed, 1));
  }
  return new Set(
    [...bySeat.keys()].filter((agent) => bySeat[agent].length > 0 && isBiased(bySeat[agent], 2, bySeat.length)),
  );
}

/** The profiles of one design that have samples, and how their seatings weigh. None is kept, as there may be millions. */
export function* weighSeatings({ players }: GameShape, tally: Tally, design: number): Generator<SeatedProfile> {
  const kinds = new Set<boolean>();
  for (const key of tally.keys()) kinds.add(isSeated(key));
  const orders = tellsSeatingsApart(players) ? seatOrders(players) : [];
  const biased = biasedAgents(players, tally, design);
  const tests = tableSize(players).profiles;
  function mustReweigh(seated: TallyKey[], seatings: number): boolean {
    if (seated.length < 2 || seated.every((key) => tally.count(key) === tally.count(seated[0]))) return false;
    if (sortedSeats(seated[0], players).some((agent) => biased.has(agent))) return true;
    const columns = Array.from({ length: tally.columns(seated[0]) }, (_, column) =>
      seated.map((key) => tally.summary(key, column)),
    );
    return columns.some((sides) => isBiased(sides, seatings, tests));
  }
  /** For a profile that has `unseated` samples beside `seated` ones. */
  function weighMixed(unseated: TallyKey, seated: TallyKey[], seatings: number): Weighing {
    const count = seated.reduce((sum, key) => sum + tally.count(key), 0);
    // The bias is at most their share of the samples, and the error about one over the root of all.
    if (count <= MATERIAL.possible * Math.sqrt(count + tally.count(unseated))) return { isOneSided: false };
    if (seated.length < seatings) {
      const isUneven = count * Math.log(seatings / seated.length) > Math.log((seatings * tests) / FALSE_ALARM);
      return isUneven ? { isOneSided: false, reweighed: [unseated] } : { isOneSided: true };
    }
    if (!mustReweigh(seated, seatings)) return { isOneSided: false };
    return {
      isOneSided: false,
      reweighed: effectiveCount(tally, seated) > tally.count(unseated) ? seated : [unseated],
    };
  }
  for (const entry of tally.keys()) {
    if (designOf(entry) !== design) continue;
    const key = unseated(entry, players);
    const possible = seatingsOf(key, orders);
    const seated = kinds.has(true) ? possible.filter((other) => other === entry || tally.has(other)) : [];
    const keys = kinds.has(false) && tally.has(key) ? [key, ...seated] : seated;
    if (keys[0] !== entry) continue;
    const seatings = Math.max(1, possible.length);
    const weighing =
      keys === seated
        ? { isOneSided: seated.length < possible.length, reweighed: mustReweigh(seated, seatings) ? seated : undefined }
        : weighMixed(key, seated, seatings);
    yield { key, keys, seatings, ...weighing };
  }
}
