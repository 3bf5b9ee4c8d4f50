import { hashNumbers, randomSource } from '../../src/game/hash.ts';
import type { Model } from '../../src/simulators/builtin/builtin.ts';
import { modelOf } from '../../test/support/jobs.ts';

/** A game whose true regrets are known. A mix has a list of probabilities for each role. */
export interface KnownGame {
  roles: { count: number; strategies: (number | string)[] }[];
  range: [number, number];
  /** A utility per seat, from a strategy number per seat. */
  play(seats: ArrayLike<number>, seed: number): number[];
  regret(mix: number[][]): number;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function grid(from: number, to: number, points: number): number[] {
  return Array.from({ length: points }, (_, k) => Number((from + ((to - from) * k) / (points - 1)).toFixed(6)));
}

export function normal(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Luck that no other profile shares, even on the same seed. */
export function ownLuck(seats: ArrayLike<number>, seed: number): () => number {
  return randomSource(seed, hashNumbers(seats) % 2 ** 31);
}

export function regretOf(utilities: number[], own: number[]): number {
  return Math.max(...utilities) - sum(utilities.map((utility, k) => utility * own[k]));
}

/** The regret of a mix, by a sum over every profile. `expected` gives one seat's utility. */
export function regretBySum(
  roles: KnownGame['roles'],
  expected: (seats: number[], seat: number) => number,
): KnownGame['regret'] {
  const owners = roles.flatMap(({ count }, role) => new Array<number>(count).fill(role));
  return (mix) => {
    const utility = (seats: number[], seat: number, strategy: number): number => {
      if (seats.length === owners.length) return expected(seats, seat);
      if (seats.length === seat) return utility([...seats, strategy], seat, strategy);
      return sum(mix[owners[seats.length]].map((p, k) => (p > 0 ? p * utility([...seats, k], seat, strategy) : 0)));
    };
    const utilitiesOf = (role: number): number[] => mix[role].map((_, k) => utility([], owners.indexOf(role), k));
    return Math.max(...mix.map((own, role) => regretOf(utilitiesOf(role), own)));
  };
}

export function toModel({ roles, range, play }: KnownGame): Model {
  const players = roles.map(({ count, strategies }, role) => ({
    name: `role ${role + 1}`,
    count,
    strategies: strategies.map(String),
  }));
  return modelOf({ players, range }, play, undefined);
}

/** The true regret of a mix as a job's answer gives it. */
export function namedRegret(game: KnownGame, mix: Record<string, number>[]): number {
  return game.regret(game.roles.map(({ strategies }, role) => strategies.map((name) => mix[role][name] ?? 0)));
}
