import { picker } from '../../src/certify/draws.ts';
import { randomSource } from '../../src/game/hash.ts';
import { grid, type KnownGame, normal, ownLuck, regretBySum, regretOf, sum } from './game.ts';

/** Games that the search is never tuned on. A change that was made for one of them moves it out of this file. */

/** Two colonels divide five troops among three fields of unequal worth. More troops take a field more often. */
export function blotto(seed: number): KnownGame {
  const random = randomSource(seed, 2);
  const worths = [1 + random(), 1 + random(), 1 + random()];
  const plans = grid(0, 5, 6).flatMap((a) => grid(0, 5, 6).flatMap((b) => (a + b <= 5 ? [[a, b, 5 - a - b]] : [])));
  const roles = [0, 1].map(() => ({ count: 1, strategies: plans.map((plan) => plan.join('-')) }));
  const chances = (seats: ArrayLike<number>): number[] =>
    worths.map((_, field) => 1 / (1 + Math.exp(2 * (plans[seats[1]][field] - plans[seats[0]][field]))));
  const shareOf = (taken: number[]): number => sum(taken.map((part, field) => part * worths[field])) / sum(worths);
  return {
    roles,
    range: [0, 1],
    play(seats, run) {
      const luck = randomSource(run);
      const share = Math.min(1, shareOf(chances(seats).map((chance) => Number(luck() < chance))));
      return [share, 1 - share];
    },
    regret: regretBySum(roles, (seats, seat) => Math.abs(seat - shareOf(chances(seats)))),
  };
}

/** Twenty boats choose among six grounds, and those at a ground share its uncertain catch. Seeds are of no use. */
export function fishery(seed: number): KnownGame {
  const boats = 20;
  const random = randomSource(seed, 3);
  const catches = Array.from({ length: 6 }, () => 0.1 + 0.9 * random());
  return {
    roles: [{ count: boats, strategies: catches.map((_, ground) => `ground ${ground}`) }],
    range: [0, 2],
    play(seats, run) {
      const luck = ownLuck(seats, run);
      const grounds = Array.from(seats);
      const shares = catches.map((usual, ground) => (2 * usual * luck()) / grounds.filter((g) => g === ground).length);
      return grounds.map((ground) => shares[ground]);
    },
    regret([own]) {
      const shareAt = (p: number): number => (p > 1e-9 ? (1 - (1 - p) ** boats) / (boats * p) : 1);
      return regretOf(
        catches.map((usual, ground) => usual * shareAt(own[ground])),
        own,
      );
    },
  };
}

/** Four bidders at a first price, with values uniform in [0, 1], choose what share of their values to bid. */
export function firstPrice(): KnownGame {
  const shares = grid(0.4, 1, 13);
  const roles = [{ count: 4, strategies: shares }];
  const values = grid(0.005, 0.995, 100);
  function expected([own, ...others]: number[]): number {
    const chance = (bid: number): number => others.reduce((all, k) => all * Math.min(1, bid / shares[k]), 1);
    return ((1 - shares[own]) * sum(values.map((value) => value * chance(value * shares[own])))) / values.length;
  }
  return {
    roles,
    range: [0, 0.6],
    play(seats, seed) {
      const random = randomSource(seed);
      const drawn = Array.from(seats, () => random());
      const bids = drawn.map((value, seat) => value * shares[seats[seat]]);
      return bids.map((bid, seat) => (bid === Math.max(...bids) ? drawn[seat] - bid : 0));
    },
    regret: regretBySum(roles, expected),
  };
}

/** Three shops of unequal appeal choose places on a street. Each of ten customers picks one, and prefers those nearby. */
export function street(seed: number): KnownGame {
  const places = grid(0, 1, 9);
  const random = randomSource(seed, 4);
  const appeals = [random(), random(), random()];
  const roles = appeals.map(() => ({ count: 1, strategies: places }));
  const homes = grid(0.025, 0.975, 20);
  function chances(seats: ArrayLike<number>, home: number): number[] {
    const pulls = appeals.map((appeal, shop) => Math.exp(appeal - 8 * Math.abs(places[seats[shop]] - home)));
    return pulls.map((pull) => pull / sum(pulls));
  }
  return {
    roles,
    range: [0, 10],
    play(seats, run) {
      const luck = randomSource(run);
      const sales = appeals.map(() => 0);
      for (let customer = 0; customer < 10; customer++) {
        const [first, second] = chances(seats, homes[Math.floor(luck() * homes.length)]);
        const whim = luck();
        sales[Number(whim > first) + Number(whim > first + second)]++;
      }
      return sales;
    },
    regret: regretBySum(roles, (seats, shop) => (10 * sum(homes.map((at) => chances(seats, at)[shop]))) / homes.length),
  };
}

/** Two animals choose how long to hold out for a prize that is uniform in [0, 2]. Both pay for the shorter time. */
export function attrition(): KnownGame {
  const times = grid(0, 3, 16);
  const roles = [{ count: 2, strategies: times }];
  const utility = (own: number, other: number, prize: number): number =>
    (prize * (1 + Math.sign(own - other))) / 2 - times[Math.min(own, other)];
  return {
    roles,
    range: [-3, 2],
    play(seats, seed) {
      const random = randomSource(seed);
      return [0, 1].map((seat) => utility(seats[seat], seats[1 - seat], 2 * random()));
    },
    regret: regretBySum(roles, ([own, other]) => utility(own, other, 1)),
  };
}

/** Four shops set prices. Each has loyal customers, and the cheapest share the rest, whose number is uncertain. */
export function sales(): KnownGame {
  const shops = 4;
  const prices = grid(0.1, 1, 19);
  const loyal = 0.2;
  return {
    roles: [{ count: shops, strategies: prices }],
    range: [0, loyal + 2],
    play(seats, seed) {
      const shoppers = 2 * randomSource(seed)();
      const chosen = Array.from(seats);
      const least = Math.min(...chosen);
      const cheapest = chosen.filter((k) => k === least).length;
      return chosen.map((k) => prices[k] * (loyal + (k === least ? shoppers / cheapest : 0)));
    },
    regret([own]) {
      const profits = prices.map((price, k) => {
        const [above, from] = [sum(own.slice(k + 1)), sum(own.slice(k))];
        const share = sum(Array.from({ length: shops }, (_, n) => above ** n * from ** (shops - 1 - n))) / shops;
        return price * (loyal + share);
      });
      return regretOf(profits, own);
    },
  };
}

/** Three of twelve decks meet at a table, and one wins. A deck's strength depends on the two that it faces. */
export function cardTable(seed: number): KnownGame {
  const random = randomSource(seed, 5);
  const strengths = Array.from({ length: 12 }, () => 0.3 * normal(random));
  const edges = strengths.map(() => strengths.map(() => 0.5 * normal(random)));
  const roles = [{ count: 3, strategies: strengths.map((_, deck) => `deck ${deck}`) }];
  function chances(seats: ArrayLike<number>): number[] {
    const decks = Array.from(seats);
    const pulls = decks.map((own) =>
      Math.exp(strengths[own] + sum(decks.map((other) => edges[own][other] - edges[other][own]))),
    );
    return pulls.map((pull) => pull / sum(pulls));
  }
  return {
    roles,
    range: [0, 1],
    play(seats, run) {
      const winner = picker(chances(seats))(ownLuck(seats, run)());
      return Array.from(seats, (_, seat) => Number(seat === winner));
    },
    regret: regretBySum(roles, (seats, seat) => chances(seats)[seat]),
  };
}

/** Three cheap and five dear firms choose quantities. The price is uncertain, and so is each firm's cost. */
export function oligopoly(seed: number): KnownGame {
  const random = randomSource(seed, 6);
  const costs = [10 + 5 * random(), 18 + 5 * random()];
  const quantities = grid(0, 28, 15);
  const roles = [3, 5].map((count) => ({ count, strategies: quantities }));
  return {
    roles,
    range: [-28 * 200, 28 * 130],
    play(seats, run) {
      const luck = randomSource(run);
      const made = Array.from(seats, (k) => quantities[k]);
      const price = 70 + 60 * luck() - sum(made);
      return made.map((quantity, seat) => quantity * (price - 2 * costs[Number(seat >= roles[0].count)] * luck()));
    },
    regret(mix) {
      const means = mix.map((own) => sum(own.map((p, k) => p * quantities[k])));
      const total = sum(means.map((mean, role) => roles[role].count * mean));
      const profits = (role: number): number[] =>
        quantities.map((q) => q * (100 - total + means[role] - q - costs[role]));
      return Math.max(...mix.map((own, role) => regretOf(profits(role), own)));
    },
  };
}
