import { randomSource } from '../../src/game/hash.ts';
import {
  type BoxGame,
  between,
  bump,
  byProfiles,
  meanOf,
  noisy,
  ownLuck,
  type Range,
  type Strategy,
  sum,
} from './game.ts';

/** Games on which nothing was tuned. */

/** Two shops choose a price and a quality. A platform, which has a list, chooses its cut of their revenue. */
export function platform(): BoxGame {
  const cuts: Record<string, number> = { low: 0.1, middle: 0.2, high: 0.35 };
  const players = [
    { name: 'shop', count: 2, parameters: { price: [1, 6] as Range, quality: [0, 3] as Range } },
    { name: 'platform', strategies: Object.keys(cuts) },
  ];
  function profits([a, b, name]: Strategy[], size: number): number[] {
    const cut = cuts[name];
    const appeal = [a, b].map(({ price, quality }) => Math.exp(2 + quality - price - 6 * cut));
    const sold = appeal.map((own) => (size * own) / (1 + sum(appeal)));
    const shops = [a, b].map(({ price, quality }, seat) => sold[seat] * ((1 - cut) * price - 0.3 * quality ** 2));
    return [...shops, cut * (sold[0] * a.price + sold[1] * b.price)];
  }
  return {
    players,
    range: [-4, 6],
    simulator: (profile, seed) => profits(profile, 0.5 + randomSource(seed)()),
    against: byProfiles(players, (profile) => profits(profile, 1)),
  };
}

/** Five villages give to a common good. The noise is as large as all that a gift can change, and no two profiles share it. */
export function commonGood(): BoxGame {
  const players = [{ name: 'village', count: 5, strategies: between(0, 2) }];
  return noisy(players, [-2, 5], 2, (gifts) => gifts.map((own) => 2 * Math.log(1 + sum(gifts)) - own ** 2 / 2));
}

/** 30 boats choose their hours at sea. The catch of an hour falls with the hours of all, and varies with the weather. */
export function fleet(): BoxGame {
  const earns = (own: number, others: number, weather: number): number =>
    own * (weather * Math.exp(-(own + others) / 60) - 0.05 * own);
  return {
    players: [{ name: 'boat', count: 30, strategies: between(0, 12) }],
    range: [-8, 12],
    simulator(hours, seed) {
      const random = randomSource(seed);
      const all = sum(hours);
      return hours.map((own) => earns(own, all - own, 0.5 + random()));
    },
    against([rivals]) {
      const others = -60 * 29 * Math.log(meanOf(rivals, (hours) => Math.exp(-hours / 60)));
      return (own) => earns(own, others, 1);
    },
  };
}

/** Two shops choose a place on a map with three towns. The largest is far from the middle, and a rival nearby costs a little. */
export function towns(): BoxGame {
  const map = { east: [0, 1] as Range, north: [0, 1] as Range };
  const players = ['a', 'b'].map((name) => ({ name, parameters: map }));
  const near = (own: Strategy, east: number, north: number, width: number): number =>
    bump(Math.hypot(own.east - east, own.north - north), width);
  const earns = (own: Strategy, rival: Strategy): number =>
    (0.6 * near(own, 0.45, 0.55, 0.25) + near(own, 0.85, 0.15, 0.15) + 0.5 * near(own, 0.1, 0.1, 0.2)) *
    (1 - 0.15 * near(own, rival.east, rival.north, 0.6));
  return noisy(players, [0, 1.1], 0.15, ([a, b]) => [earns(a, b), earns(b, a)]);
}

/** Two firms race for a patent worth 1 to one and 0.6 to the other. Both pay, and the greater effort wins. */
export function patentRace(): BoxGame {
  const players = ['strong', 'weak'].map((name) => ({ name, strategies: between(0, 1) }));
  return noisy(players, [-1, 1], 0.1, ([x, y]) => {
    const first = (1 + Math.sign(x - y)) / 2;
    return [first - x, 0.6 * (1 - first) - y];
  });
}

/** Three unequal farms draw on one well, in thousands of litres. Each has its own luck, which no two profiles share. */
export function well(): BoxGame {
  const thirsts = [2, 5, 9];
  const players = [400, 1000, 3000].map((most, p) => ({ name: `farm ${p + 1}`, strategies: between(0, most) }));
  return noisy(players, [-1200, 500], 30, (drawn) =>
    drawn.map((own, seat) => 3 * thirsts[seat] * Math.sqrt(own) * Math.exp(-sum(drawn) / 2000) - 0.3 * own),
  );
}

/** Two shops with unequal costs stock 6 goods. Each good's demand is uniform, and is shared in proportion to the stocks. */
export function shelves(): BoxGame {
  const names = Array.from({ length: 6 }, (_, good) => `good ${good + 1}`);
  const parameters = Object.fromEntries(names.map((name): [string, Range] => [name, [0, 10]]));
  const players = ['large', 'small'].map((name) => ({ name, parameters }));
  function profits(shops: Strategy[], soldShare: (stock: number, mostDemand: number) => number): number[] {
    const sold = names.map((name, good) => soldShare(shops[0][name] + shops[1][name] + 1e-12, 2 + 2 * good));
    return shops.map((own, seat) => sum(names.map((name, good) => own[name] * (sold[good] - 0.3 - 0.15 * seat))));
  }
  return {
    players,
    range: [-27, 42],
    simulator(shops, seed) {
      const random = ownLuck(shops, seed);
      return profits(shops, (stock, most) => Math.min(1, (most * random()) / stock));
    },
    against: byProfiles(players, (shops) =>
      profits(shops, (stock, most) => (stock < most ? 1 - stock / (2 * most) : most / (2 * stock))),
    ),
  };
}
