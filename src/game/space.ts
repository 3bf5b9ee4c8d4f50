import { Problem } from '../problem.ts';
import { hasBox, requireLists } from './box.ts';
import { findStrategy, type GameShape, type Metric, type Player, seatCount } from './game.ts';
import { countLineups, Lineups, ListedLineups } from './lineups.ts';

export const MAX_INDICES = 10_000_000;

/** The size of a game's table, found without building it. It may be Infinity. */
export function tableSize(players: readonly Player[]): { profiles: number; indices: number } {
  if (players.some(hasBox)) return { profiles: Infinity, indices: Infinity };
  let profiles = 1;
  let perProfile = 0;
  for (const { count, strategies, distinct } of players) {
    profiles *= countLineups(count, strategies.length, distinct);
    perProfile += distinct ? count : (strategies.length * count) / (count + strategies.length - 1);
  }
  return { profiles, indices: Math.round(profiles * perProfile) };
}

/** The indices of a game's table, and each metric of each profile, in all designs. It may be Infinity. */
export function countCells({ players, metrics, designs }: GameShape): number {
  const { profiles, indices } = tableSize(players);
  return (indices + (metrics.length > 0 ? profiles * metrics.length : 0)) * (designs?.length ?? 1);
}

/** Refuses a game whose table would be too large. */
export function checkTableSize(game: GameShape): void {
  requireLists(game.players, 'A table');
  const cells = countCells(game);
  if (cells <= MAX_INDICES) return;
  const size = Number.isFinite(cells) ? cells.toPrecision(3) : 'over 1e308';
  throw new Problem(
    'impossible',
    `players: this game's table has ${size} indices, and a table holds at most ${MAX_INDICES}. ` +
      'Leave the algorithm out and ask for a goal that needs none ("equilibrium", "correlated", "coarse-correlated" or "regret"), give interchangeable players one entry with a count, or drop strategies.',
  );
}

/** One index: the utility of the `seats` seats of `player` that use `strategy` in some profile. */
export interface Slot {
  index: number;
  player: number;
  strategy: number;
  seats: number;
}

/**
 * Numbers the profiles and indices of a game.
 *
 * A profile is one lineup per player, the last player's changing fastest. Its indices are consecutive, by player and
 * then by strategy, so where every count is 1 the index of player p is `profile * players.length + p`.
 * A cell is an index, or one metric of one profile. The metrics' cells follow all the indices.
 */
export class ProfileSpace {
  readonly players: Player[];
  readonly metrics: Metric[];
  readonly lineups: Lineups[];
  /** How far apart two profiles lie that differ by one in this player's lineup. */
  readonly strides: number[];
  readonly seats: number;
  readonly profiles: number;
  readonly indices: number;
  readonly cells: number;
  /** The indices of a profile run from `firstIndex[profile]` to `firstIndex[profile + 1] - 1`. */
  readonly firstIndex: Int32Array;
  /** True when no player has more than one seat. */
  readonly plain: boolean;

  constructor(players: Player[], metrics: Metric[] = []) {
    checkTableSize({ players, metrics });
    this.players = players;
    this.metrics = metrics;
    this.seats = seatCount(players);
    this.plain = this.seats === players.length;
    this.lineups = players.map(({ count, strategies: { length }, distinct, listed }) =>
      listed ? new ListedLineups(count, length, distinct, listed) : new Lineups(count, length, distinct),
    );
    this.strides = players.map(() => 1);
    for (let p = players.length - 2; p >= 0; p--) this.strides[p] = this.strides[p + 1] * this.lineups[p + 1].size;
    this.profiles = this.strides[0] * this.lineups[0].size;
    this.firstIndex = new Int32Array(this.profiles + 1);
    for (let profile = 0; profile < this.profiles; profile++) {
      this.firstIndex[profile + 1] = this.firstIndex[profile] + this.widthBefore(profile, players.length);
    }
    this.indices = this.firstIndex[this.profiles];
    this.cells = this.indices + this.profiles * metrics.length;
  }

  private widthBefore(profile: number, player: number): number {
    if (this.plain) return player;
    let width = 0;
    for (let p = 0; p < player; p++) width += this.lineups[p].width(this.lineup(profile, p));
    return width;
  }

  /** The player's lineup in a profile: its strategy, if it has one seat. */
  lineup(profile: number, player: number): number {
    return ((profile / this.strides[player]) | 0) % this.lineups[player].size;
  }

  /** The index of the player's seats on `strategy`, which the profile must use. */
  index(profile: number, player: number, strategy: number): number {
    if (this.plain) return this.firstIndex[profile] + player;
    const position = this.lineups[player].position(this.lineup(profile, player), strategy);
    return this.firstIndex[profile] + this.widthBefore(profile, player) + position;
  }

  metricCell(profile: number, metric: number): number {
    return this.indices + profile * this.metrics.length + metric;
  }

  /** The number of a profile's cells: its indices, then its metrics. */
  columns(profile: number): number {
    return this.firstIndex[profile + 1] - this.firstIndex[profile] + this.metrics.length;
  }

  /** The cell in one of a profile's columns. */
  cell(profile: number, column: number): number {
    const index = this.firstIndex[profile] + column;
    const end = this.firstIndex[profile + 1];
    return index < end ? index : this.metricCell(profile, index - end);
  }

  /** The metric of a cell, or -1 for an index. */
  metricOf(cell: number): number {
    return cell < this.indices ? -1 : (cell - this.indices) % this.metrics.length;
  }

  profileOf(cell: number): number {
    if (cell >= this.indices) return Math.floor((cell - this.indices) / this.metrics.length);
    if (this.plain) return Math.floor(cell / this.players.length);
    let low = 0;
    for (let high = this.profiles - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.firstIndex[middle] <= cell) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The profile that results when one of the player's seats moves from strategy `from` to `to`. */
  deviate(profile: number, player: number, from: number, to: number): number {
    const k = this.lineup(profile, player);
    return profile + (this.lineups[player].move(k, from, to) - k) * this.strides[player];
  }

  /** A profile's indices, in order. Hot loops read `lineups` and `firstIndex` instead, which allocates nothing. */
  slots(profile: number): Slot[] {
    const slots: Slot[] = [];
    let index = this.firstIndex[profile];
    this.lineups.forEach(({ start, strategy, seats }, player) => {
      const k = this.lineup(profile, player);
      for (let e = start[k]; e < start[k + 1]; e++) {
        slots.push({ index: index++, player, strategy: strategy[e], seats: seats[e] });
      }
    });
    return slots;
  }

  /** Writes the strategy number of each seat from `out[at]` on, sorted within each player. */
  writeSeats(profile: number, out: Int32Array, at = 0): void {
    let seat = at;
    for (let p = 0; p < this.players.length; p++) {
      const { start, strategy, seats } = this.lineups[p];
      const k = this.lineup(profile, p);
      for (let e = start[k]; e < start[k + 1]; e++) for (let n = 0; n < seats[e]; n++) out[seat++] = strategy[e];
    }
  }

  /** The profile of one strategy number per seat, sorted within each player, from `seats[at]` on. */
  fromSeats(seats: ArrayLike<number>, at = 0): number {
    let profile = 0;
    for (let p = 0, seat = at; p < this.players.length; seat += this.players[p++].count) {
      profile += this.lineups[p].rank(seats, seat) * this.strides[p];
    }
    return profile;
  }

  /** A profile as the API writes it: a strategy name per seat. */
  names(profile: number): string[] {
    const names: string[] = [];
    for (const { player, strategy, seats } of this.slots(profile)) {
      for (let n = 0; n < seats; n++) names.push(this.players[player].strategies[strategy]);
    }
    return names;
  }

  /** The profile that a user wrote in `field`, with each player's seats in any order. */
  parse(names: readonly string[], field = 'profile'): number {
    if (names.length !== this.seats) {
      throw new Problem(
        'invalid',
        `${field}: give one strategy for each of the ${this.seats} seats, not ${names.length}.`,
      );
    }
    const seats = new Int32Array(this.seats);
    let seat = 0;
    for (const player of this.players) {
      for (let n = 0; n < player.count; n++, seat++)
        seats[seat] = findStrategy(player, names[seat], `${field}[${seat}]`);
      const own = seats.subarray(seat - player.count, seat).sort();
      if (player.distinct && new Set(own).size < own.length) {
        throw new Problem('invalid', `${field}: the seats of ${JSON.stringify(player.name)} never share a strategy.`);
      }
    }
    return this.fromSeats(seats);
  }
}
