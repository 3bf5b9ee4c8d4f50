import { picker } from '../../src/certify/draws.ts';
import { randomSource } from '../../src/game/hash.ts';
import { grid, type KnownGame, regretOf } from './game.ts';

/**
 * Continuous double auctions. Buyers and sellers have uniform values and arrive once, in random order. Each trades at
 * the best standing quote if its own quote reaches it, and otherwise leaves its own. Both sides of a trade pay the fee.
 *
 * A seller of value v is written as a buyer of value top − v, so a bid b and an offer o meet if b + o ≥ top.
 */

interface Market {
  side: number;
  top: number;
  fee: number;
  shades: number[];
  /** A trader bids `share` × its value − `less`. */
  rule(shade: number): { share: number; less: number };
}

interface Quote {
  seat: number;
  bid: number;
}

/** The markets that a true regret is averaged over. */
const MARKETS = 20_000;

function shuffled(seats: number[], random: () => number): number[] {
  for (let i = seats.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [seats[i], seats[j]] = [seats[j], seats[i]];
  }
  return seats;
}

/** Brings a quote to the books of the two sides, whose best quotes are last. Returns the quote that it meets, if any. */
function arrive({ side, top }: Market, books: Quote[][], quote: Quote): Quote | undefined {
  const [own, other] = quote.seat < side ? books : [books[1], books[0]];
  if (other.length > 0 && other[other.length - 1].bid + quote.bid >= top) return other.pop();
  own.splice(own.findLastIndex(({ bid }) => bid < quote.bid) + 1, 0, quote);
  return undefined;
}

function play(market: Market, seats: ArrayLike<number>, seed: number): { utilities: number[]; trades: number } {
  const { top, fee, shades, rule } = market;
  const random = randomSource(seed);
  const values = Array.from(seats, () => top * random());
  const utilities = values.map(() => 0);
  const books: Quote[][] = [[], []];
  let trades = 0;
  for (const seat of shuffled([...values.keys()], random)) {
    const { share, less } = rule(shades[seats[seat]]);
    const met = arrive(market, books, { seat, bid: share * values[seat] - less });
    if (!met) continue;
    utilities[seat] = values[seat] - (top - met.bid) - fee;
    utilities[met.seat] = values[met.seat] - met.bid - fee;
    trades++;
  }
  return { utilities, trades };
}

/**
 * What one buyer earns with each shade. A market runs without it. Wherever it arrives, a bid of at least the standing
 * ask trades at that ask. A lower one trades at itself if a later seller would take it over the best other bid. So its
 * utility can be integrated over its value, which leaves far less noise than playing would.
 */
function buyerUtilities(market: Market, buyers: number[], sellers: number[]): number[] {
  const { side, top, fee, shades } = market;
  const rules = shades.map(market.rule);
  const random = randomSource(1);
  const pickers = [buyers, sellers].map(picker);
  const others = Array.from({ length: 2 * side - 1 }, (_, k) => k + 1);
  const utilities = shades.map(() => 0);
  for (let n = 0; n < MARKETS; n++) {
    const books: Quote[][] = [[], []];
    const standingAsk = (): number => top - (books[1].at(-1)?.bid ?? -Infinity);
    const moments = shuffled(others, random).map((seat) => {
      const { share, less } = rules[pickers[Number(seat >= side)](random())];
      const bid = share * top * random() - less;
      const taken = seat < side ? Infinity : Math.max(top - bid, books[0].at(-1)?.bid ?? -Infinity);
      const ask = standingAsk();
      arrive(market, books, { seat, bid });
      return { ask, taken };
    });
    let leastTaken = Infinity;
    for (const { ask, taken } of [...moments, { ask: standingAsk(), taken: Infinity }].reverse()) {
      leastTaken = Math.min(leastTaken, taken);
      for (let k = 0; k < rules.length; k++) {
        const { share, less } = rules[k];
        const takesFrom = Math.min(top, Math.max(0, (ask + less) / share));
        const isTakenFrom = Math.min(takesFrom, Math.max(0, (leastTaken + less) / share));
        if (takesFrom < top) utilities[k] += (top - takesFrom) * ((top + takesFrom) / 2 - ask - fee);
        utilities[k] += (takesFrom - isTakenFrom) * (((1 - share) * (takesFrom + isTakenFrom)) / 2 + less - fee);
      }
    }
  }
  return utilities.map((total) => total / (MARKETS * 2 * side * top));
}

export interface KnownMarket extends KnownGame {
  /** The fees that one run collects. */
  revenue(seats: ArrayLike<number>, seed: number): number;
}

function doubleAuction(market: Market): KnownMarket {
  const known = new Map<string, number>();
  function buyerRegret(buyers: number[], sellers: number[]): number {
    const key = JSON.stringify([buyers, sellers]);
    if (!known.has(key)) known.set(key, regretOf(buyerUtilities(market, buyers, sellers), buyers));
    return known.get(key) as number;
  }
  return {
    roles: [0, 1].map(() => ({ count: market.side, strategies: market.shades })),
    range: [0, market.top],
    play: (seats, seed) => play(market, seats, seed).utilities,
    revenue: (seats, seed) => 2 * market.fee * play(market, seats, seed).trades,
    regret: ([buyers, sellers]) => Math.max(buyerRegret(buyers, sellers), buyerRegret(sellers, buyers)),
  };
}

/** Values are in [0, 100], and a trader asks for the fee and its shade. */
export function feeMarket(fee = 20, side = 4, shades = [0, 8, 16, 28]): KnownMarket {
  return doubleAuction({ side, top: 100, fee, shades, rule: (shade) => ({ share: 1, less: fee + shade }) });
}

/** Values are in [0, 1], and a shade of 1 asks for half of the greatest surplus that the trader could get. */
export function shadedMarket(side = 4): KnownGame {
  return doubleAuction({ side, top: 1, fee: 0, shades: grid(0, 1, 11), rule: (s) => ({ share: 1 - s / 2, less: 0 }) });
}
