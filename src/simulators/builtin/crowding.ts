import { z } from 'zod';
import { randomSource } from '../../game/hash.ts';
import { MAX_SEATS } from '../../schemas/game.ts';
import { defineBuiltin, numbered } from './builtin.ts';
import { gameSeed } from './noise.ts';
import { drawInUnit, unitNoise } from './unit-noise.ts';

export const crowding = defineBuiltin({
  description:
    'A symmetric crowding game: each trader picks a market worth between 0.5 and 1, and earns that times the share of ' +
    'the others who went elsewhere. The metric `busiest` is the share of the traders in the fullest market.',
  params: z.strictObject({
    seats: z.int().min(2).max(MAX_SEATS).default(24),
    strategies: z.int().min(1).max(1000).default(8),
    seed: gameSeed,
    noise: unitNoise,
  }),
  create({ seats: count, strategies, seed, noise }) {
    const random = randomSource(seed);
    const worth = Array.from({ length: strategies }, () => (1 + random()) / 2);
    const crowds = (seats: ArrayLike<number>): number[] => {
      const sizes = worth.map(() => 0);
      for (let seat = 0; seat < count; seat++) sizes[seats[seat]]++;
      return sizes;
    };
    const expected = (seats: ArrayLike<number>): number[] => {
      const sizes = crowds(seats);
      const means: number[] = [];
      for (let seat = 0; seat < count; seat++)
        means.push((worth[seats[seat]] * (count - sizes[seats[seat]])) / (count - 1));
      return means;
    };
    const drawUtilities = drawInUnit(seed, noise, expected);
    return {
      players: [{ name: 'trader', count, strategies: numbered('m', strategies) }],
      metrics: [{ name: 'busiest', range: [0, 1] }],
      range: [0, 1],
      expected,
      draw(seats, seeds, samples, out) {
        drawUtilities(seats, seeds, samples, out);
        out.fill(Math.max(...crowds(seats)) / count, count * samples, (count + 1) * samples);
      },
    };
  },
});
