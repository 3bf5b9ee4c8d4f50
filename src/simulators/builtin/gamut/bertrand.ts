import { z } from 'zod';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, withNoise } from '../noise.ts';
import { alike, lowestChoice, manyPlayerSize, scaled } from './parts.ts';

const power = z.number().min(0.1).max(10).default(1);

export const bertrand = defineBuiltin({
  description:
    'Bertrand oligopoly: each firm sets a price from 1 up. The cheapest share the demand and pay to produce it, and the others earn nothing.',
  params: z.strictObject({
    ...manyPlayerSize,
    demandPower: power.describe('The demand at a price is (1 - (price - 1) / strategies) to this power.'),
    costPower: power.describe('The cost of a quantity is the quantity to this power.'),
    seed: gameSeed.describe('Chooses the noise.'),
    noise,
  }),
  create({ players, strategies, demandPower, costPower, seed, noise }) {
    const profit = (strategy: number, sharers: number): number => {
      const quantity = (1 - strategy / strategies) ** demandPower / sharers;
      return (strategy + 1) * quantity - quantity ** costPower;
    };
    const payoffs = (seats: ArrayLike<number>): number[] => {
      const { lowest, sharers } = lowestChoice(seats);
      const earned = profit(lowest, sharers);
      return Array.from(seats, (strategy) => (strategy === lowest ? earned : 0));
    };
    const attained = (): number[] => {
      // The top price sells only when all ask it.
      const profits = [0, profit(strategies - 1, players)];
      for (let strategy = 0; strategy < strategies - 1; strategy++)
        for (let sharers = 1; sharers <= players; sharers++) profits.push(profit(strategy, sharers));
      return profits;
    };
    return withNoise(alike(players, strategies, 'price'), seed, noise, scaled(payoffs, attained));
  },
});
