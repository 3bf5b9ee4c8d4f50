import { z } from 'zod';
import { randomSource } from '../../../game/hash.ts';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, withNoise } from '../noise.ts';
import { alike, scaled, twoPlayerSize } from './parts.ts';

const amount = z.number().positive().max(1e6);

const between = z.tuple([amount, amount]).refine(([low, high]) => low <= high, 'give the low end first');

export const warOfAttrition = defineBuiltin({
  description:
    'Two players each choose when to give up a prize. The later one wins it, a tie splits it, and both pay for each step until the first gives up.',
  params: z
    .strictObject({
      ...twoPlayerSize,
      valuation: between.default([10, 100]).describe("Each player's value of the prize is uniform in this range."),
      decrement: between.default([1, 10]).describe("Each player's cost of a step is uniform in this range."),
      seed: gameSeed,
      noise,
    })
    .refine(({ valuation, decrement }) => decrement[1] <= valuation[0], 'no decrement may exceed a valuation'),
  create({ strategies, valuation, decrement, seed, noise }) {
    const random = randomSource(seed);
    const [values, costs] = [valuation, decrement].map(([low, high]) =>
      [0, 1].map(() => low + (high - low) * random()),
    );
    const payoffs = (seats: ArrayLike<number>): number[] =>
      [0, 1].map((p) => {
        const share = (1 + Math.sign(seats[p] - seats[1 - p])) / 2;
        return share * values[p] - costs[p] * Math.min(seats[0], seats[1]);
      });
    // The best is to win at once, and the worst to lose or to tie as late as can be.
    const last = strategies - 1;
    const times = [0, last - 1, last];
    const attained = (): number[] => times.flatMap((own) => times.flatMap((other) => payoffs([own, other])));
    return withNoise(alike(2, strategies, 't'), seed, noise, scaled(payoffs, attained));
  },
});
