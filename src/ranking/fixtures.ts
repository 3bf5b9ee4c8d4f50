import { isLeague } from '../game/constant-sum.ts';
import { type Player, seatOwners } from '../game/game.ts';
import { deriveKey, randomSource } from '../game/hash.ts';

/**
 * Who plays whom in each round of a ranking. An agent is a strategy of the ranked player, numbered in the order of
 * arrival. A round's fixtures follow from the job's seed alone, and give every agent uniform opponents, so its result
 * is a sample of its score.
 */

/** One run: a strategy number per seat, and the agents that get their result from it. */
export interface Fixture {
  profile: number[];
  agents: number[];
  /** Where agents share tables: all those at this one. */
  table?: number[];
}

/** The runs of a round that give each of the `active` agents a result. */
export type Fixtures = (round: number, active: ReadonlySet<number>) => Fixture[];

const FIXTURES_SALT = 0x1ea6;

/** Whether one run gives a result to each agent at its table. */
export function sharesTables(players: readonly Player[]): boolean {
  return isLeague(players) || (players.length === 1 && players[0].distinct === true);
}

/**
 * A uniform deal of `agents` to tables of `seats`, as a list in which each table's agents are consecutive and the last
 * table may be short. Agents join one by one, so a newcomer changes at most two tables.
 */
export function dealTables(agents: number, seats: number, random: () => number): Int32Array {
  const dealt = new Int32Array(agents);
  const places = new Int32Array(agents);
  for (let newcomer = 0; newcomer < agents; newcomer++) {
    dealt[newcomer] = newcomer;
    places[newcomer] = newcomer;
    const waiting = newcomer % seats;
    if (waiting === seats - 1) continue;
    // The newcomer takes the place beside a uniform agent, whose neighbour moves to the last table.
    const beside = places[Math.floor(random() * (newcomer + 1))];
    if (beside >= newcomer - waiting) continue;
    const place = beside - (beside % seats) + ((beside + 1) % seats);
    dealt[newcomer] = dealt[place];
    places[dealt[place]] = newcomer;
    dealt[place] = newcomer;
    places[newcomer] = place;
  }
  return dealt;
}

/** Fills a short table with uniform guests, who get no result from it. */
function withGuests(table: number[], agents: number, seats: number, random: () => number): number[] {
  const full = [...table];
  while (full.length < seats) {
    let guest = Math.floor(random() * (agents - full.length));
    for (const seated of full.toSorted((a, b) => a - b)) if (seated <= guest) guest++;
    full.push(guest);
  }
  return full;
}

/** Active agents sit first. All the runs of a round share a seed, so they then share their seat and its luck. */
function tableFixtures(seats: number, strategies: number[], key: number): Fixtures {
  return (round, active) => {
    const random = randomSource(key, round);
    const dealt = dealTables(strategies.length, seats, random);
    const fixtures: Fixture[] = [];
    for (let first = 0; first < dealt.length; first += seats) {
      const table = [...dealt.subarray(first, first + seats)];
      const agents = table.filter((agent) => active.has(agent));
      if (agents.length === 0) continue;
      const others = withGuests(table, dealt.length, seats, random).filter((agent) => !agents.includes(agent));
      const seated = [...agents, ...others];
      fixtures.push({ profile: seated.map((agent) => strategies[agent]), agents, table: seated });
    }
    return fixtures;
  };
}

/** Every agent takes the first seat of its player, against the same opponents as far as `distinct` allows. */
function commonFixtures(players: readonly Player[], player: number, strategies: number[], key: number): Fixtures {
  const ownSeat = seatOwners(players).indexOf(player);
  return (round, active) => {
    const random = randomSource(key, round);
    const dealt = players.flatMap(({ count, strategies: { length }, distinct }) =>
      distinct
        ? withGuests([], length, count, random)
        : Array.from({ length: count }, () => Math.floor(random() * length)),
    );
    return [...active].map((agent) => {
      const own = strategies[agent];
      const isOwnSeat = (seat: number): boolean => seat >= ownSeat && seat < ownSeat + players[player].count;
      const clashes = (seat: number): boolean =>
        players[player].distinct === true && isOwnSeat(seat) && dealt[seat] === own;
      const profile = dealt.map((strategy, seat) => (clashes(seat) ? dealt[ownSeat] : strategy));
      profile[ownSeat] = own;
      return { profile, agents: [agent] };
    });
  };
}

/** `strategies` holds each agent's strategy number. */
export function fixturesOf(players: readonly Player[], player: number, strategies: number[], seed: number): Fixtures {
  const key = deriveKey(seed, FIXTURES_SALT);
  if (sharesTables(players)) return tableFixtures(players[0].count, strategies, key);
  return commonFixtures(players, player, strategies, key);
}
