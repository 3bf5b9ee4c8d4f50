import { isLeague } from '../game/constant-sum.ts';
import { type Player, seatOwners } from '../game/game.ts';
import { deriveKey, randomSource } from '../game/hash.ts';

/**
 * Who plays whom in each round of a ranking. An agent is a strategy of the ranked player, numbered in the order of
 * arrival. Fixtures follow from the job's seed alone, so an agent's results in rounds 0, 1, 2, … are independent
 * samples of its score, whichever of them the sampler chooses to play.
 */
export interface Fixtures {
  /** The sample numbers that one round takes up. */
  readonly numbersPerRound: number;
  /** Names what the agent is up against. A stored result is still good if this has not changed. */
  opponent(round: number, agent: number): number;
  /** The agent that gets its result for this round from the same run, or -1. */
  partner(round: number, agent: number): number;
  sampleNumber(round: number, agent: number): number;
  /** A strategy number per seat, sorted within each player. */
  seats(round: number, agent: number): Int32Array;
}

const FIXTURES_SALT = 0x1ea6;

/**
 * Pairs `agents` uniformly at random; with an odd number one is left out, and has -1. Agents join one by one: each
 * takes the one who was left out, or else a uniform place. So a newcomer changes at most two pairs of a round.
 */
export function randomPairs(agents: number, random: () => number): Int32Array {
  const partners = new Int32Array(agents).fill(-1);
  let leftOut = -1;
  for (let newcomer = 0; newcomer < agents; newcomer++) {
    const isWaiting = leftOut >= 0;
    const chosen = isWaiting ? leftOut : Math.floor(random() * (newcomer + 1));
    if (chosen === newcomer) {
      leftOut = newcomer;
      continue;
    }
    leftOut = partners[chosen];
    if (leftOut >= 0) partners[leftOut] = -1;
    partners[chosen] = newcomer;
    partners[newcomer] = chosen;
  }
  return partners;
}

/** Each match has a seed of its own, and counts for both sides. Whoever is left out plays anyone, for itself alone. */
function leagueFixtures(strategies: number[], key: number, firstNumber: number): Fixtures {
  const agents = strategies.length;
  let drawn = { round: -1, partners: new Int32Array(0) as Int32Array, spare: 0 };
  function draw(round: number): typeof drawn {
    if (drawn.round === round) return drawn;
    const random = randomSource(key, round);
    drawn = { round, partners: randomPairs(agents, random), spare: Math.floor(random() * (agents - 1)) };
    return drawn;
  }
  function opponent(round: number, agent: number): number {
    const { partners, spare } = draw(round);
    if (partners[agent] >= 0) return partners[agent];
    return spare < agent ? spare : spare + 1;
  }
  return {
    numbersPerRound: agents,
    opponent,
    partner: (round, agent) => draw(round).partners[agent],
    sampleNumber(round, agent) {
      const partner = draw(round).partners[agent];
      return firstNumber + round * agents + (partner >= 0 ? Math.min(agent, partner) : agent);
    },
    seats: (round, agent) => Int32Array.of(strategies[agent], strategies[opponent(round, agent)]).sort(),
  };
}

/** All agents meet the same uniform opponents on the same seed, so that noise which they share cancels. */
function commonFixtures(
  players: Player[],
  player: number,
  strategies: number[],
  key: number,
  firstNumber: number,
): Fixtures {
  const owners = seatOwners(players);
  return {
    numbersPerRound: 1,
    opponent: () => firstNumber,
    partner: () => -1,
    sampleNumber: (round) => firstNumber + round,
    seats(round, agent) {
      const random = randomSource(key, firstNumber + round);
      const seats = owners.map((owner) => Math.floor(random() * players[owner].strategies.length));
      seats[owners.indexOf(player)] = strategies[agent];
      let first = 0;
      for (const { count } of players) {
        if (count > 1) seats.subarray(first, first + count).sort();
        first += count;
      }
      return seats;
    },
  };
}

/** `strategies` holds each agent's strategy number, and `firstNumber` is the sample number of round 0. */
export function fixturesOf(
  players: Player[],
  player: number,
  strategies: number[],
  seed: number,
  firstNumber: number,
): Fixtures {
  const key = deriveKey(seed, FIXTURES_SALT);
  if (isLeague(players)) return leagueFixtures(strategies, key, firstNumber);
  return commonFixtures(players, player, strategies, key, firstNumber);
}
