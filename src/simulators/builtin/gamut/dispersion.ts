import { z } from 'zod';
import { randomSource } from '../../../game/hash.ts';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, withNoise } from '../noise.ts';
import { alike, manyPlayerSize, scaled } from './parts.ts';

/** Every way to split the players into crowds is listed, and 40 players have 37,338. */
const MOST_PLAYERS = 40;

/** The ways to write `total` as a sum of at most `parts` numbers, from at most `largest` downwards. */
function* partitions(total: number, parts: number, largest = total): Generator<number[]> {
  if (total === 0) yield [];
  for (let first = Math.min(total, largest); first > 0 && first * parts >= total; first--)
    for (const rest of partitions(total - first, parts - 1, first)) yield [first, ...rest];
}

export const dispersion = defineBuiltin({
  description:
    'All players get the same utility, which rises by random steps with the entropy of their choices: they gain by spreading out.',
  params: z.strictObject({
    ...manyPlayerSize,
    players: z.int().min(2).max(MOST_PLAYERS).default(3),
    seed: gameSeed,
    noise,
  }),
  create({ players, strategies, seed, noise }) {
    /** In units of 1e-5. The crowds come largest first, so that a split always rounds the same way. */
    const entropy = (crowds: number[]): number =>
      Math.round(1e5 * crowds.reduce((sum, size) => sum + (size / players) * Math.log(players / size), 0));
    const generate = (): Map<number, number> => {
      const levels = Float64Array.from(new Set(Array.from(partitions(players, strategies), entropy))).sort();
      const amounts = Float64Array.from(levels, randomSource(seed)).sort();
      return new Map(Array.from(levels, (level, rank) => [level, amounts[rank]]));
    };
    let byEntropy: Map<number, number> | undefined;
    const table = (): Map<number, number> => (byEntropy ??= generate());
    const payoffs = (seats: ArrayLike<number>): number[] => {
      const crowds = new Map<number, number>();
      for (let p = 0; p < players; p++) crowds.set(seats[p], (crowds.get(seats[p]) ?? 0) + 1);
      return new Array(players).fill(table().get(entropy([...crowds.values()].sort((a, b) => b - a))));
    };
    const expected = scaled(payoffs, () => [...table().values()]);
    return withNoise(alike(players, strategies, 's'), seed, noise, expected);
  },
});
