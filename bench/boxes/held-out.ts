import { randomSource } from '../../src/game/hash.ts';
import { type BoxGame, between, bump, byProfiles, meanOf, noisy, type Range, type Strategy, sum } from './game.ts';

/** Games on which nothing was tuned. */

/** Three lobbies value a prize at 40, 70 and 100, and win it in proportion to what they spend, out of unequal purses. */
export function lobbies(): BoxGame {
  const values = [40, 70, 100];
  const players = [30, 100, 200].map((purse, p) => ({ name: `lobby ${p + 1}`, strategies: between(0, purse) }));
  const chances = (spent: number[]): number[] => spent.map((own) => (own + 0.1) / (sum(spent) + 0.3));
  return {
    players,
    range: [-200, 100],
    simulator(spent, seed) {
      const [first, second] = chances(spent);
      const luck = randomSource(seed)();
      const winner = Number(luck >= first) + Number(luck >= first + second);
      return spent.map((own, seat) => (seat === winner ? values[seat] : 0) - own);
    },
    against: byProfiles(players, (spent) => chances(spent).map((chance, seat) => chance * values[seat] - spent[seat])),
  };
}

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

/** Two funds hold 10 assets whose risks are correlated, and each lowers the other's returns on what it holds. */
export function funds(): BoxGame {
  const names = Array.from({ length: 10 }, (_, asset) => `asset ${asset + 1}`);
  const parameters = Object.fromEntries(names.map((name): [string, Range] => [name, [0, 1]]));
  const players = ['bold', 'wary'].map((name) => ({ name, parameters }));
  function earns(own: Strategy, rival: Strategy, caution: number, luck: () => number): number {
    const held = names.map((name) => own[name]);
    const returns = names.map((name, asset) => 0.3 + 0.15 * asset + 2 * luck() - 1 - 0.4 * rival[name]);
    const risk = sum(held.map((share) => share ** 2)) + 0.15 * sum(held) ** 2;
    return sum(held.map((share, asset) => share * returns[asset])) - caution * risk;
  }
  const both = ([a, b]: Strategy[], luck: () => number): number[] => [earns(a, b, 0.5, luck), earns(b, a, 1, luck)];
  return {
    players,
    range: [-30, 16],
    simulator: (profile, seed) => both(profile, randomSource(seed)),
    against: byProfiles(players, (profile) => both(profile, () => 0.5)),
  };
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
