import { z } from 'zod';
import type { Player } from '../../../game/game.ts';
import { type Model, numbered } from '../builtin.ts';

/** The default sizes are those of Cousins et al. (2022), section 6.1: between 300 and 350 profiles. */
export const twoPlayerSize = { strategies: z.int().min(2).max(10_000).default(18) };

export const manyPlayerSize = {
  players: z.int().min(2).max(100).default(3),
  strategies: z.int().min(2).max(1000).default(7),
};

/** Players p1, p2… who have the same strategies: `prefix` and a number from 1. */
export function alike(players: number, strategies: number, prefix: string): Player[] {
  const names = numbered(prefix, strategies);
  return numbered('p', players).map((name) => ({ name, count: 1, strategies: names }));
}

/** The lowest strategy number in a profile, and how many seats chose it. */
export function lowestChoice(seats: ArrayLike<number>): { lowest: number; sharers: number } {
  const choices = Array.from(seats);
  const lowest = Math.min(...choices);
  return { lowest, sharers: choices.filter((choice) => choice === lowest).length };
}

/**
 * Stretches a game's payoffs to fill [-1, 1], by one map for all players. `attained` gives payoffs that occur in the
 * game, its least and its greatest among them. It is called once, on first use.
 */
export function scaled(payoffs: Model['expected'], attained: () => number[]): Model['expected'] {
  let ends: number[] | undefined;
  return (seats) => {
    ends ??= attained().reduce(([low, high], x) => [Math.min(low, x), Math.max(high, x)], [Infinity, -Infinity]);
    const [low, high] = ends;
    return payoffs(seats).map((payoff) => (high > low ? (2 * (payoff - low)) / (high - low) - 1 : 0));
  };
}
