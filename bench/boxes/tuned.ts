import { randomSource } from '../../src/game/hash.ts';
import {
  type BoxGame,
  between,
  bump,
  byProfiles,
  clamp,
  meanOf,
  noisy,
  normal,
  ownLuck,
  type Range,
  type Strategy,
  sum,
  twoOn,
} from './game.ts';

/** The games on which the search of intervals and boxes was tuned. */

/** A value with the distribution Beta(2, 2), from its quantile. */
const betaValue = (quantile: number): number => 0.5 + Math.sin(Math.asin(2 * quantile - 1) / 3);

/** First price, among 3 bidders with Beta(2, 2) values, each of whom bids shade·v − curve·v². */
export function bidCurves(): BoxGame {
  const bid = ({ shade, curve }: Strategy, value: number): number => shade * value - curve * value ** 2;
  const below = (value: number): number => clamp(value, [0, 1]) ** 2 * (3 - 2 * clamp(value, [0, 1]));
  const values = Array.from({ length: 200 }, (_, k) => betaValue((k + 0.5) / 200));
  function chanceUnder(amount: number, { shade, curve }: Strategy): number {
    const root = Math.sqrt(shade ** 2 - 4 * curve * amount);
    if (Number.isNaN(root)) return 1;
    return below((2 * amount) / (shade + root)) + 1 - below((shade + root) / (2 * curve));
  }
  return {
    players: [{ name: 'bidder', count: 3, parameters: { shade: [0.5, 1], curve: [0, 0.4] } }],
    range: [0, 0.9],
    simulator(profile, seed) {
      const random = randomSource(seed);
      const own = profile.map(() => betaValue(random()));
      const bids = profile.map((strategy, seat) => bid(strategy, own[seat]));
      return bids.map((amount, seat) => (seat === bids.indexOf(Math.max(...bids)) ? own[seat] - amount : 0));
    },
    against:
      ([rivals]) =>
      (strategy) => {
        const earns = (value: number, amount = bid(strategy, value)): number =>
          (value - amount) * meanOf(rivals, (rival) => chanceUnder(amount, rival)) ** 2;
        return sum(values.map((value) => earns(value))) / values.length;
      },
  };
}

/** Three players choose efforts, and win a prize of 1 in proportion to them. */
export function contest(most = 0.5): BoxGame {
  const players = [{ name: 'rival', count: 3, strategies: between(0, most) }];
  const chances = (efforts: number[]): number[] => efforts.map((effort) => (effort + 1e-12) / (sum(efforts) + 3e-12));
  return {
    players,
    range: [-most, 1],
    simulator(efforts, seed) {
      const [first, second] = chances(efforts);
      const luck = randomSource(seed)();
      const winner = Number(luck >= first) + Number(luck >= first + second);
      return efforts.map((effort, seat) => Number(seat === winner) - effort);
    },
    against: byProfiles(players, (efforts) => chances(efforts).map((chance, seat) => chance - efforts[seat])),
  };
}

/** Two sellers of quality 4 and cost 1. A market of size uniform in [0, 200] splits by a logit rule. */
export function pricing(most = 8): BoxGame {
  function profits(prices: number[], size: number): number[] {
    const appeal = prices.map((price) => Math.exp(4 - price));
    return prices.map((price, seat) => (size * (price - 1) * appeal[seat]) / (1 + sum(appeal)));
  }
  return {
    players: twoOn(1, most),
    range: [0, 500],
    simulator: (prices, seed) => profits(prices, 200 * randomSource(seed)()),
    against: byProfiles(twoOn(1, most), (prices) => profits(prices, 100)),
  };
}

export function saddle(): BoxGame {
  const first = ([x, y]: number[]): number => (y - 0.3) ** 2 - (x - 0.3) ** 2;
  return {
    players: twoOn(0, 1),
    range: [-0.65, 0.65],
    simulator(profile, seed) {
      const value = first(profile) + clamp(0.025 * normal(ownLuck(profile, seed)), [-0.16, 0.16]);
      return [value, -value];
    },
    against: byProfiles(twoOn(0, 1), (profile) => [first(profile), -first(profile)]),
  };
}

/** Firms choose a quantity of each good. Its price is a level less all that is made, plus a shock of its own within ±3. */
export function cournot(goods: number, { firms = 2, sharedLuck = true } = {}): BoxGame {
  const names = Array.from({ length: goods }, (_, good) => `good ${good + 1}`);
  const most = 16 / firms;
  const levels = names.map((_, good) => 8 + ((good * 3) % 5) * 0.5);
  return {
    players: [{ name: 'firm', count: firms, parameters: Object.fromEntries(names.map((name) => [name, [0, most]])) }],
    range: [-11 * most * goods, 13 * most * goods],
    simulator(profile, seed) {
      const random = sharedLuck ? randomSource(seed) : ownLuck(profile, seed);
      const prices = names.map((name, good) => levels[good] + 6 * random() - 3 - sum(profile.map((own) => own[name])));
      return profile.map((own) => sum(names.map((name, good) => own[name] * prices[good])));
    },
    against([rivals]) {
      const left = names.map((name, good) => levels[good] - (firms - 1) * meanOf(rivals, (rival) => rival[name]));
      return (own) => sum(names.map((name, good) => own[name] * (left[good] - own[name])));
    },
  };
}

/** A broad hill in the middle, and a higher, narrower one far from it. Each moves a little with the rival. */
export function twoPeaks(noise = 0.2): BoxGame {
  const earns = (own: number, rival: number): number =>
    0.7 * bump(own - 0.35 - 0.1 * rival, 0.25) + bump(own - 0.93 + 0.05 * rival, 0.05);
  return noisy(twoOn(0, 1), [0, 1.1], noise, ([x, y]) => [earns(x, y), earns(y, x)]);
}

/** The first player is best off at the top of its interval, and the second follows it part of the way. */
export function edge(noise = 0.2): BoxGame {
  return noisy(twoOn(0, 1), [-1, 1], noise, ([x, y]) => [x * (1 - 0.5 * y), -((y - 0.6 * x) ** 2)]);
}

/** Each takes what it likes, and gets nothing above a quota, which falls with what the other takes. */
export function quota(noise = 0.1): BoxGame {
  const earns = (own: number, rival: number): number => (own <= 0.8 - 0.3 * rival ? own : 0);
  return noisy(twoOn(0, 1), [0, 1], noise, ([x, y]) => [earns(x, y), earns(y, x)]);
}

/** All bidders pay, and the highest wins a prize that is uniform in [0.5, 1]. No point is an equilibrium. */
export function allPay(bidders = 2): BoxGame {
  return {
    players: [{ name: 'bidder', count: bidders, strategies: between(0, 1) }],
    range: [-1, 1],
    simulator(bids, seed) {
      const random = randomSource(seed);
      const prize = 0.5 + 0.5 * random();
      const keys = bids.map((bid) => bid + 1e-13 * random());
      return bids.map((bid, seat) => (seat === keys.indexOf(Math.max(...keys)) ? prize : 0) - bid);
    },
    against:
      ([rivals]) =>
      (bid) => {
        const [under, level] = [
          meanOf(rivals, (rival) => Number(rival < bid)),
          meanOf(rivals, (rival) => Number(rival === bid)),
        ];
        const wins =
          level > 0 ? ((under + level) ** bidders - under ** bidders) / (bidders * level) : under ** (bidders - 1);
        return 0.75 * wins - bid;
      },
  };
}

/** Opposed payoffs that are linear in each player's own number, so that slopes lead round in circles. */
export function pennies(noise = 0.1): BoxGame {
  return noisy(twoOn(0, 1), [-0.5, 0.5], noise, ([x, y]) => [(x - 0.3) * (y - 0.65), -(x - 0.3) * (y - 0.65)]);
}

/** A firm chooses how much to evade, and an inspector, who has a list, whether to look. Only the inspector mixes. */
export function inspection(noise = 0.2): BoxGame {
  const players = [
    { name: 'firm', strategies: between(0, 1) },
    { name: 'inspector', strategies: ['look', 'rest', 'raid'] },
  ];
  return noisy(players, [-2, 1], noise, ([evaded, act]) => {
    const looks = Number(act !== 'rest');
    return [evaded - evaded ** 2 / 2 - 2 * looks * evaded, looks * (evaded - 0.37) - 0.2 * Number(act === 'raid')];
  });
}

/** Two shops on a street each get the customers nearest to them. Payoffs jump at the equilibrium. */
export function street(): BoxGame {
  const players = [{ name: 'shop', count: 2, strategies: between(0, 1) }];
  const share = (own: number, rival: number): number => {
    const left = ((own + rival) / 2) ** 2;
    return own === rival ? 0.5 : own < rival ? left : 1 - left;
  };
  return {
    players,
    range: [0, 1],
    simulator([x, y], seed) {
      const customer = Math.sqrt(randomSource(seed)());
      const first = x === y ? 0.5 : Number(Math.abs(x - customer) < Math.abs(y - customer));
      return [first, 1 - first];
    },
    against: byProfiles(players, ([x, y]) => [share(x, y), share(y, x)]),
  };
}

/** Two sellers each have loyal buyers, and the cheaper gets the rest. Prices mix over an interval (Varian, 1980). */
export function sales(): BoxGame {
  const earns = (own: number, rival: number): number => own * (0.25 + 0.25 * (1 + Math.sign(rival - own)));
  const expected = ([x, y]: number[]): number[] => [earns(x, y), earns(y, x)];
  return {
    players: twoOn(0, 1),
    range: [0, 1.5],
    simulator: (prices, seed) => expected(prices).map((profit) => profit * 2 * randomSource(seed)()),
    against: byProfiles(twoOn(0, 1), expected),
  };
}

/** Two good places, of which one player wants the rival's and the other does not. Each mixes over two points. */
export function hideAndSeek(noise = 0.2): BoxGame {
  const comfort = (own: number): number => bump(own - 0.2, 0.15) + 0.9 * bump(own - 0.77, 0.15);
  return noisy(twoOn(0, 1), [-0.5, 1.6], noise, ([x, y]) => [
    comfort(x) - 0.5 * bump(x - y, 0.3),
    comfort(y) + 0.5 * bump(x - y, 0.3),
  ]);
}

/** Four teams spread effort over five tasks in a chain. A task pays less as rivals crowd it, and neighbours should match. */
export function tasks(): BoxGame {
  const names = [...'abcde'];
  const players = [
    { name: 'team', count: 4, parameters: Object.fromEntries(names.map((name): [string, Range] => [name, [0, 2]])) },
  ];
  function earns(own: Strategy, crowd: number[], luck: number[]): number {
    const efforts = names.map((name) => own[name]);
    const mismatch = (task: number): number => (task > 0 ? 2 * (efforts[task] - efforts[task - 1]) ** 2 : 0);
    return sum(
      efforts.map(
        (effort, task) =>
          luck[task] * (1 + 0.4 * task) * Math.log(1 + effort) - effort * (0.6 + 0.3 * crowd[task]) - mismatch(task),
      ),
    );
  }
  return {
    players,
    range: [-60, 20],
    simulator(profile, seed) {
      const random = randomSource(seed);
      const totals = names.map((name) => sum(profile.map((own) => own[name])));
      return profile.map((own) =>
        earns(
          own,
          names.map((name, task) => totals[task] - own[name]),
          names.map(() => 2 * random()),
        ),
      );
    },
    against([rivals]) {
      const crowd = names.map((name) => 3 * meanOf(rivals, (rival) => rival[name]));
      return (own) => earns(own, crowd, [1, 1, 1, 1, 1]);
    },
  };
}

/** Two sellers with costs 0.2 and 0.45. Each of 10 buyers, with tastes within ±0.05, goes to the one that is cheaper to it. */
export function undercutting(): BoxGame {
  const costs = [0.2, 0.45];
  const profits = (prices: number[], share: number): number[] =>
    [share, 1 - share].map((own, seat) => own * (prices[seat] - costs[seat]));
  return {
    players: twoOn(0, 2),
    range: [-0.5, 2],
    simulator(prices, seed) {
      const random = randomSource(seed);
      return profits(
        prices,
        sum(Array.from({ length: 10 }, () => Number(prices[0] + 0.1 * random() - 0.05 < prices[1]))) / 10,
      );
    },
    against: byProfiles(twoOn(0, 2), (prices) => profits(prices, clamp(0.5 + 10 * (prices[1] - prices[0]), [0, 1]))),
  };
}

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

/** Two parties spend on 10 districts, and win each in proportion to what they spend there. One pays more for its money. */
export function districts(): BoxGame {
  const names = Array.from({ length: 10 }, (_, district) => `district ${district + 1}`);
  const parameters = Object.fromEntries(names.map((name): [string, Range] => [name, [0, 1]]));
  const players = ['rich', 'poor'].map((name) => ({ name, parameters }));
  function earns([a, b]: Strategy[], won: (chance: number) => number): number[] {
    const worths = names.map((_, district) => 0.5 + 0.25 * district);
    const first = sum(names.map((name, k) => worths[k] * won((a[name] + 0.05) / (a[name] + b[name] + 0.1))));
    return [first - sum(Object.values(a)), sum(worths) - first - 1.5 * sum(Object.values(b))];
  }
  return {
    players,
    range: [-15, 17],
    simulator(profile, seed) {
      const random = randomSource(seed);
      return earns(profile, (chance) => Number(random() < chance));
    },
    against: byProfiles(players, (profile) => earns(profile, (chance) => chance)),
  };
}
