import { randomSource } from '../src/game/hash.ts';
import { modelOf } from '../test/support/jobs.ts';
import type { Workload } from './workloads.ts';

/**
 * Markets whose randomness all comes from the seed, so that the same demand or the same private values meet every
 * profile. Each workload draws a market from its own seed, and knows its true payoffs in closed form.
 */

/** Keeps what is drawn once per market apart from what is drawn in each run. */
const MARKET_SALT = 0x3a4c;

function grid(from: number, to: number, points: number): number[] {
  return Array.from({ length: points }, (_, k) => from + ((to - from) * k) / (points - 1));
}

function playersOf(names: string[], choices: number[]): { name: string; strategies: string[] }[] {
  return names.map((name) => ({ name, strategies: choices.map((choice) => choice.toFixed(2)) }));
}

function drawOnce(seed: number, count: number, low: number, high: number): number[] {
  const random = randomSource(seed, MARKET_SALT);
  return Array.from({ length: count }, () => low + (high - low) * random());
}

/** Three firms choose quantities. The price is a − Q, with a uniform in [60, 140]. */
export const cournot: Workload = (seed) => {
  const quantities = grid(0, 40, 9);
  const costs = drawOnce(seed, 3, 0, 20);
  const profits = (seats: Int32Array, demand: number): number[] => {
    const price = demand - quantities[seats[0]] - quantities[seats[1]] - quantities[seats[2]];
    return costs.map((cost, firm) => quantities[seats[firm]] * (price - cost));
  };
  return modelOf(
    { players: playersOf(['a', 'b', 'c'], quantities), range: [-3200, 4000] },
    (seats: Int32Array, run: number) => profits(seats, 60 + 80 * randomSource(run)()),
    (seats: Int32Array) => profits(seats, 100),
  );
};

/** Two sellers choose prices, at unit cost 1. A market of size uniform in [0, 200] splits by a logit rule. */
export const pricingAmong =
  (choices: number): Workload =>
  (seed) => {
    const prices = grid(1, 8, choices);
    const qualities = drawOnce(seed, 2, 3, 5);
    const profits = (seats: Int32Array, size: number): number[] => {
      const appeal = qualities.map((quality, seller) => Math.exp(quality - prices[seats[seller]]));
      return appeal.map((own, seller) => (size * (prices[seats[seller]] - 1) * own) / (1 + appeal[0] + appeal[1]));
    };
    return modelOf(
      { players: playersOf(['a', 'b'], prices), range: [0, 500] },
      (seats: Int32Array, run: number) => profits(seats, 200 * randomSource(run)()),
      (seats: Int32Array) => profits(seats, 100),
    );
  };

export const pricing = pricingAmong(15);

/** What a bidder expects who bids `share` of a value uniform in [0, top], against a bid uniform in [0, rivalTop]. */
export function firstPricePayoff(share: number, top: number, rivalTop: number): number {
  // It wins with chance min(1, value / sure), where `sure` is the value from which it always wins.
  const sure = rivalTop / share;
  const wonValue = sure >= top ? top ** 2 / (3 * sure) : top / 2 - sure ** 2 / (6 * top);
  return (1 - share) * wonValue;
}

/** A first-price auction. Two bidders choose what share of their values to bid; one's values are lower. */
export const auction: Workload = (seed) => {
  const shares = grid(0.25, 0.95, 15);
  const tops = [1, ...drawOnce(seed, 1, 0.6, 1)];
  return modelOf(
    { players: playersOf(['strong', 'weak'], shares), range: [0, 0.75] },
    (seats: Int32Array, run: number) => {
      const random = randomSource(run);
      const values = tops.map((top) => top * random());
      const bids = values.map((value, bidder) => value * shares[seats[bidder]]);
      return bids.map((bid, bidder) => (bid > bids[1 - bidder] ? values[bidder] - bid : 0));
    },
    (seats: Int32Array) =>
      tops.map((top, own) => firstPricePayoff(shares[seats[own]], top, tops[1 - own] * shares[seats[1 - own]])),
  );
};

/** The same auction between two interchangeable bidders: one player with two seats. */
export const symmetricAuction: Workload = () => {
  const shares = grid(0.25, 0.95, 15);
  return modelOf(
    { players: [{ ...playersOf(['bidder'], shares)[0], count: 2 }], range: [0, 0.75] },
    (seats: Int32Array, run: number) => {
      const random = randomSource(run);
      const values = [random(), random()];
      const bids = values.map((value, bidder) => value * shares[seats[bidder]]);
      return bids.map((bid, bidder) => (bid > bids[1 - bidder] ? values[bidder] - bid : 0));
    },
    (seats: Int32Array) => [0, 1].map((own) => firstPricePayoff(shares[seats[own]], 1, shares[seats[1 - own]])),
  );
};

/** One bidder at a first price, against two rivals who bid 2/3 of their values. All values are uniform in [0, 1]. */
export const oneBidder: Workload = () => {
  const shares = grid(0.5, 0.95, 10);
  return modelOf(
    { players: playersOf(['bidder'], shares), range: [0, 0.5] },
    ([choice]: Int32Array, run: number) => {
      const random = randomSource(run);
      const value = random();
      const bid = value * shares[choice];
      return [bid > (2 / 3) * Math.max(random(), random()) ? value - bid : 0];
    },
    ([choice]: Int32Array) => {
      // It wins with chance min(1, (value / sure)²).
      const sure = 2 / 3 / shares[choice];
      return [(1 - shares[choice]) * (sure >= 1 ? 1 / (4 * sure ** 2) : 1 / 2 - sure ** 2 / 4)];
    },
  );
};

/** The three markets with several players, each with the ε at which it is measured. */
export const markets: [name: string, workload: Workload, epsilon: number][] = [
  ['Cournot', cournot, 10],
  ['pricing', pricing, 0.5],
  ['auction', auction, 0.001],
];
