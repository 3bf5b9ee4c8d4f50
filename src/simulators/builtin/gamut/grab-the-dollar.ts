import { z } from 'zod';
import { randomSource } from '../../../game/hash.ts';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, withNoise } from '../noise.ts';
import { alike, scaled, twoPlayerSize } from './parts.ts';

export const grabTheDollar = defineBuiltin({
  description:
    'Two players each choose when to grab a prize. The earlier one gets 1, the later one a random amount less, and in a tie both get -1.',
  params: z.strictObject({ ...twoPlayerSize, seed: gameSeed, noise }),
  create({ strategies, seed, noise }) {
    const amounts = Array.from({ length: 3 }, randomSource(seed)).sort((a, b) => a - b);
    const [tied, later, earlier] = amounts;
    const payoffs = (seats: ArrayLike<number>): number[] => {
      if (seats[0] === seats[1]) return [tied, tied];
      return seats[0] < seats[1] ? [earlier, later] : [later, earlier];
    };
    const expected = scaled(payoffs, () => amounts);
    return withNoise(alike(2, strategies, 't'), seed, noise, expected);
  },
});
