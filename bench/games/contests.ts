import { picker } from '../../src/certify/draws.ts';
import { randomSource } from '../../src/game/hash.ts';
import { grid, type KnownGame, normal, ownLuck, regretBySum, regretOf, sum } from './game.ts';

/** Every bid is paid. The highest wins a prize that is uniform in [0.5, 1], and ties are broken at random. */
export function allPay(bidders = 6, bids = grid(0, 0.7, 8)): KnownGame {
  return {
    roles: [{ count: bidders, strategies: bids }],
    range: [-bids[bids.length - 1], 1],
    play(seats, seed) {
      const random = randomSource(seed);
      const ranks = Array.from(seats, (strategy) => strategy + random());
      const winner = ranks.indexOf(Math.max(...ranks));
      return ranks.map((_, seat) => (0.5 + 0.5 * random()) * Number(seat === winner) - bids[seats[seat]]);
    },
    regret([own]) {
      const utilities = bids.map((bid, k) => {
        const [below, upTo] = [sum(own.slice(0, k)), sum(own.slice(0, k + 1))];
        const wins = sum(Array.from({ length: bidders }, (_, n) => below ** n * upTo ** (bidders - 1 - n))) / bidders;
        return 0.75 * wins - bid;
      });
      return regretOf(utilities, own);
    },
  };
}

/** The same auction between two bidders who are players of their own, and so may play differently. */
export function allPayDuel(levels: number): KnownGame {
  const bids = grid(0, 1, levels);
  const roles = [0, 1].map(() => ({ count: 1, strategies: bids }));
  const expected = (seats: number[], seat: number): number =>
    (0.75 * (1 + Math.sign(seats[seat] - seats[1 - seat]))) / 2 - bids[seats[seat]];
  return { ...allPay(2, bids), roles, regret: regretBySum(roles, expected) };
}

/** Agents whose skills differ a little, and each pair of whom has an edge of its own, so that results go round in cycles. */
export function cyclicLeague(seed: number, agents = 24): KnownGame {
  const random = randomSource(seed, 1);
  const skills = Array.from({ length: agents }, () => 0.35 * normal(random));
  const edges = skills.map(() => skills.map(() => 0.6 * normal(random)));
  const chance = (a: number, b: number): number =>
    1 / (1 + Math.exp(skills[b] - skills[a] + Math.sign(b - a) * edges[Math.max(a, b)][Math.min(a, b)]));
  const roles = [{ count: 2, strategies: skills.map((_, agent) => `agent ${agent}`) }];
  return {
    roles,
    range: [0, 1],
    play: (seats, run) => (ownLuck(seats, run)() < chance(seats[0], seats[1]) ? [1, 0] : [0, 1]),
    regret: regretBySum(roles, ([a, b]) => chance(a, b)),
  };
}

/** Three players pay for their efforts, and win a prize of 1 with chances in proportion to them. */
export function contest(): KnownGame {
  const efforts = grid(0, 0.5, 26);
  const roles = [{ count: 3, strategies: efforts }];
  const ticketsOf = (seats: ArrayLike<number>): number[] => Array.from(seats, (strategy) => efforts[strategy] + 1e-12);
  return {
    roles,
    range: [-0.5, 1],
    play(seats, seed) {
      const winner = picker(ticketsOf(seats))(randomSource(seed)());
      return Array.from(seats, (strategy, seat) => Number(seat === winner) - efforts[strategy]);
    },
    regret: regretBySum(roles, (seats) => ticketsOf(seats)[0] / sum(ticketsOf(seats)) - efforts[seats[0]]),
  };
}
