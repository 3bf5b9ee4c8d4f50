import { listNames, Problem } from '../problem.ts';
import { findStrategy, type Player, type Range } from './game.ts';

/**
 * Players whose strategies are the points of a box. An interval is a box with one side. Such a player lists no
 * strategies: a job adds the points that it tries, each named by the JSON of what the simulator gets.
 */

/** A strategy as a simulator gets it: a name, a number, or a number for each parameter. */
export type Strategy = string | number | Record<string, number>;

/** A number for each side of a player's box. */
export type Point = number[];

export function hasBox({ interval, parameters }: Player): boolean {
  return interval !== undefined || parameters !== undefined;
}

/** The range of each side of the player's box. A player with a list has none. */
export function sidesOf({ interval, parameters = {} }: Player): Range[] {
  return interval ? [interval] : Object.values(parameters);
}

export function namePoint({ parameters }: Player, point: Point): string {
  if (!parameters) return JSON.stringify(point[0]);
  return JSON.stringify(Object.fromEntries(Object.keys(parameters).map((name, side) => [name, point[side]])));
}

export function pointNamed({ parameters }: Player, name: string): Point {
  return parameters ? Object.values(JSON.parse(name)) : [Number(name)];
}

/** What the simulator gets for the strategy with this name, of any player. */
export function strategyOf(player: Player, name: string): Strategy {
  return player.numeric || hasBox(player) ? JSON.parse(name) : name;
}

/** The point that lies the given share of the way along each side. */
export function pointAt(player: Player, shares: number[]): Point {
  return sidesOf(player).map(([low, high], side) => Math.min(high, low + shares[side] * (high - low)));
}

export function isInBox(player: Player, point: Point): boolean {
  return sidesOf(player).every(([low, high], side) => low <= point[side] && point[side] <= high);
}

/** Refuses a game in which some player has a box. `what` begins the sentence, and needs lists. */
export function requireLists(players: readonly Player[], what: string): void {
  const player = players.find(hasBox);
  if (!player) return;
  const [has, fix] = player.interval ? ['an interval', 'Give it a `step`'] : ['parameters', 'List its strategies'];
  throw new Problem(
    'impossible',
    `${what} needs a grid or a list of strategies, and player ${JSON.stringify(player.name)} has ${has}. ` +
      `${fix}, or ask for the goal "equilibrium" or "regret" and read the job's answer.`,
  );
}

function numberWithin(given: unknown, [low, high]: Range, field: string): number {
  if (typeof given === 'number' && low <= given && given <= high) return given;
  const found = given === undefined ? 'is missing' : `is ${JSON.stringify(given)}`;
  throw new Problem('invalid', `${field}: must be a number from ${low} to ${high}, but ${found}.`);
}

/** A mix gives a point by its name. */
function readName(given: Strategy): unknown {
  try {
    return typeof given === 'string' ? JSON.parse(given) : given;
  } catch {
    return given;
  }
}

function parsePoint({ interval, parameters = {} }: Player, given: unknown, field: string): Point {
  if (interval) return [numberWithin(given, interval, field)];
  const names = Object.keys(parameters);
  const isObject = typeof given === 'object' && given !== null;
  if (!isObject || Object.keys(given).some((name) => !names.includes(name))) {
    throw new Problem('invalid', `${field}: must be an object with a number for each of ${listNames(names)}.`);
  }
  return names.map((name) => numberWithin(Reflect.get(given, name), parameters[name], `${field}.${name}`));
}

/** The name of a strategy that a user wrote in `field`, for any player. */
export function nameStrategy(player: Player, given: Strategy, field: string): string {
  if (hasBox(player)) return namePoint(player, parsePoint(player, readName(given), field));
  return player.strategies[findStrategy(player, typeof given === 'string' ? given : JSON.stringify(given), field)];
}
