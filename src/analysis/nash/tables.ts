import { Lineups } from '../../game/lineups.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { dropResidues, ROUNDING } from './rounding.ts';
import { range } from './vectors.ts';

/** Some of the seats that one seat faces: all those of one player, or the rest of its own player's. */
export interface Axis {
  player: number;
  lineups: Lineups;
}

/**
 * A game as one seat of each player sees it. A setting is one lineup on each of the player's axes, the last changing
 * fastest, and `payoffs[p][setting * sizes[p] + s]` is what strategy s earns in it.
 */
export class Tables {
  readonly lineups: Lineups[];
  readonly payoffs: Float64Array[];
  /** Each player's number of strategies. */
  readonly sizes: number[];
  readonly axes: Axis[][];
  /** The number of payoffs. */
  readonly entries: number;
  /**
   * Laid out like `payoffs`: how much less each strategy earns than the best reply to its setting, as a share of the
   * player's greatest loss. Losses have the game's equilibria, no units, and sums that never cancel.
   */
  readonly losses: Float64Array[];
  readonly scales: Scale[];

  constructor(lineups: Lineups[], payoffs: Float64Array[]) {
    this.lineups = lineups;
    this.payoffs = payoffs;
    this.sizes = lineups.map(({ strategies }) => strategies);
    this.entries = payoffs.reduce((sum, table) => sum + table.length, 0);
    this.losses = payoffs.map(({ length }) => new Float64Array(length));
    this.scales = payoffs.map((table, p) => writeLosses(table, this.sizes[p], this.losses[p]));
    this.axes = lineups.map((own, p) =>
      lineups.flatMap((other, player) => {
        if (player !== p) return { player, lineups: other };
        return own.count > 1 ? { player, lineups: new Lineups(own.count - 1, own.strategies) } : [];
      }),
    );
  }

  static of(space: ProfileSpace, payoffs: Float64Array): Tables {
    const tables = space.plain
      ? space.lineups.map((_, p) => plainTable(space, payoffs, p))
      : seatTables(space, payoffs);
    return new Tables(space.lineups, tables.map(dropResidues));
  }

  /** The game in which each player has only its `kept` strategies, listed in rising order. */
  restrict(kept: number[][]): Tables {
    const tables = this.payoffs.map((table, p) => {
      const choices = this.axes[p].map(({ player, lineups }) => lineupsWithin(lineups, kept[player]));
      const part = new Float64Array(choices.reduce((size, { length }) => size * length, kept[p].length));
      let at = 0;
      const copy = (axis: number, setting: number): void => {
        if (axis === choices.length) for (const s of kept[p]) part[at++] = table[setting * this.sizes[p] + s];
        else for (const k of choices[axis]) copy(axis + 1, setting * this.axes[p][axis].lineups.size + k);
      };
      copy(0, 0);
      return part;
    });
    return new Tables(
      this.lineups.map(({ count }, p) => new Lineups(count, kept[p].length)),
      tables,
    );
  }

  /** The game among `players` alone. Every other player must have one strategy. */
  among(players: number[]): Tables {
    if (players.length === this.sizes.length) return this;
    return new Tables(
      players.map((p) => this.lineups[p]),
      players.map((p) => this.payoffs[p]),
    );
  }
}

function plainTable({ lineups, profiles, strides }: ProfileSpace, payoffs: Float64Array, player: number): Float64Array {
  const table = new Float64Array(profiles);
  const { size } = lineups[player];
  const step = strides[player] * lineups.length;
  for (let block = player, to = 0; to < profiles; block += size * step) {
    for (let first = block; first < block + step; first += lineups.length) {
      for (let s = 0, from = first; s < size; s++, from += step) table[to++] = payoffs[from];
    }
  }
  return table;
}

/** Taking a seat off a strategy keeps lineups in order, so each strategy meets its settings in order. */
function seatTables({ lineups, profiles, strides, firstIndex }: ProfileSpace, payoffs: Float64Array): Float64Array[] {
  const next = firstIndex.slice(0, profiles);
  return lineups.map(({ size, start, strategy, strategies }, p) => {
    const table = new Float64Array((profiles / size) * strategy.length);
    const at = range(strategies);
    for (let profile = 0; profile < profiles; profile++) {
      const k = Math.floor(profile / strides[p]) % size;
      for (let e = start[k]; e < start[k + 1]; e++) {
        table[at[strategy[e]]] = payoffs[next[profile]++];
        at[strategy[e]] += strategies;
      }
    }
    return table;
  });
}

function lineupsWithin({ size, start, strategy }: Lineups, strategies: number[]): number[] {
  const allowed = new Set(strategies);
  return range(size).filter((k) => {
    for (let e = start[k]; e < start[k + 1]; e++) if (!allowed.has(strategy[e])) return false;
    return true;
  });
}

/** A player's least and greatest payoff, and its greatest loss in their units. */
interface Scale {
  low: number;
  high: number;
  greatestLoss: number;
}

function writeLosses(table: Float64Array, strategies: number, losses: Float64Array): Scale {
  const { length } = table;
  let low = Infinity;
  let high = -Infinity;
  // Halves cannot overflow.
  let half = 0;
  for (let at = 0; at < length; at += strategies) {
    let worst = table[at];
    let best = worst;
    for (let e = at + 1, end = at + strategies; e < end; e++) {
      const payoff = table[e];
      if (payoff > best) best = payoff;
      else if (payoff < worst) worst = payoff;
    }
    // Kept here until the second pass overwrites it.
    losses[at] = best;
    low = Math.min(low, worst);
    high = Math.max(high, best);
    half = Math.max(half, best / 2 - worst / 2);
  }
  for (let at = 0; at < length; at += strategies) {
    const best = losses[at] / 2;
    const tie = ROUNDING * Math.abs(best);
    for (let e = at, end = at + strategies; e < end; e++) {
      const loss = best - table[e] / 2;
      losses[e] = loss > tie ? loss / half : 0;
    }
  }
  return { low, high, greatestLoss: 2 * half };
}
