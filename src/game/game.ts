import { listNames, Problem } from '../problem.ts';

export interface Player {
  name: string;
  /** The number of interchangeable seats that this player fills. */
  count: number;
  strategies: string[];
  /** True if the strategies' names stand for numbers, which the simulator gets in their place. */
  numeric?: boolean;
  /** True if its seats never hold the same strategy, as at a table of four agents. */
  distinct?: boolean;
  /** Only while a large log is rated: the sorted seats of the lineups that its table holds. See `ListedLineups`. */
  listed?: number[][];
  /** In place of a list: any number in this range is a strategy. See `box.ts`. */
  interval?: Range;
  /** In place of a list: a strategy is a number for each parameter, in its range. */
  parameters?: Record<string, Range>;
}

export type Range = [low: number, high: number];

export interface Metric {
  name: string;
  range?: Range;
}

/** One version of the rules. */
export interface Design {
  name: string;
  /** Laid over the simulator's. */
  params: Record<string, unknown>;
  /** For a design that an extension added: 1 for the first extension of a game, 2 for an extension of that, and so on. */
  generation?: number;
}

/** What the mathematics needs to know of a game. */
export interface GameShape {
  players: Player[];
  /** Bounds every single utility. Absent in known games, and where only the `normal` bound applies. */
  range?: Range;
  metrics: Metric[];
  /** Each design is a game of these players, with a table of its own. */
  designs?: Design[];
  /** Only in the game that `withDesignSeat` makes: the designs that its first seat chooses among. */
  designSeat?: Design[];
  /** The total of all seats' utilities in every run, where the user has declared one. */
  constantSum?: number;
}

export const UNBOUNDED: Range = [-Infinity, Infinity];

/** The width of the range of a game's utilities; Infinity if it has none. */
export function rangeWidth({ range }: GameShape): number {
  return range ? range[1] - range[0] : Infinity;
}

export function seatCount(players: readonly Player[]): number {
  return players.reduce((sum, player) => sum + player.count, 0);
}

/** The values of one query: a utility per seat, then the metrics. */
export function outputCount({ players, metrics }: GameShape): number {
  return seatCount(players) + metrics.length;
}

/** The player of each seat. */
export function seatOwners(players: readonly Player[]): Int32Array {
  return Int32Array.from(players.flatMap((player, p) => new Array<number>(player.count).fill(p)));
}

/** A name for each seat: the player's own, numbered where it has several. */
export function seatNames(players: readonly Player[]): string[] {
  return players.flatMap(({ name, count }) =>
    count === 1 ? [name] : Array.from({ length: count }, (_, seat) => `${name}_${seat + 1}`),
  );
}

/** The number of the player with this name. `field` is where the user wrote it. */
export function findPlayer(players: readonly Player[], name: string, field: string): number {
  const p = players.findIndex((player) => player.name === name);
  if (p >= 0) return p;
  const names = listNames(players.map((player) => player.name));
  throw new Problem('invalid', `${field}: there is no player ${JSON.stringify(name)}. Use one of ${names}.`);
}

/** The same, where the name may be left out in a game of one player. */
export function onlyOrNamedPlayer(players: readonly Player[], name: string | undefined, field: string): number {
  if (name !== undefined) return findPlayer(players, name, field);
  if (players.length === 1) return 0;
  const names = listNames(players.map((player) => player.name));
  throw new Problem('invalid', `${field}: is required, since this game has several players. Use one of ${names}.`);
}

/** The number of the player's strategy with this name. `field` is where the user wrote it. */
export function findStrategy(player: Player, name: string, field: string): number {
  const strategy = player.strategies.indexOf(name);
  if (strategy >= 0) return strategy;
  throw new Problem(
    'invalid',
    `${field}: player ${JSON.stringify(player.name)} has no strategy ${JSON.stringify(name)}. Use one of ${listNames(player.strategies)}.`,
  );
}
