import { z } from 'zod';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, withNoise } from '../noise.ts';
import { alike, lowestChoice, manyPlayerSize, scaled } from './parts.ts';

export const travelersDilemma = defineBuiltin({
  description:
    'Each player claims an amount from 1 up, and all get the lowest claim. One who alone is lowest also gets a reward. Nobody pays a penalty.',
  params: z.strictObject({
    ...manyPlayerSize,
    reward: z.number().positive().max(1e6).default(2).describe('Above 1, it pays to undercut.'),
    seed: gameSeed.describe('Chooses the noise.'),
    noise,
  }),
  create({ players, strategies, reward, seed, noise }) {
    const payoffs = (seats: ArrayLike<number>): number[] => {
      const { lowest, sharers } = lowestChoice(seats);
      return Array.from(seats, (claim) => lowest + 1 + (claim === lowest && sharers === 1 ? reward : 0));
    };
    const expected = scaled(payoffs, () => [1, strategies, strategies - 1 + reward]);
    return withNoise(alike(players, strategies, 'claim'), seed, noise, expected);
  },
});
