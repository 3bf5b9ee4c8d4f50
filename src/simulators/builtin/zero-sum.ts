import { z } from 'zod';
import { randomSource } from '../../game/hash.ts';
import { defineBuiltin, numbered } from './builtin.ts';
import { gameSeed, noise, profileKey, withNoise } from './noise.ts';

export const zeroSum = defineBuiltin({
  description: 'A random two-player zero-sum game, with entries uniform in [-1, 1].',
  params: z.strictObject({ strategies: z.int().min(1).max(10_000).default(10), seed: gameSeed, noise }),
  create({ strategies, seed, noise }) {
    const players = [
      { name: 'row', count: 1, strategies: numbered('r', strategies) },
      { name: 'column', count: 1, strategies: numbered('c', strategies) },
    ];
    return withNoise(players, seed, noise, (seats) => {
      const entry = 2 * randomSource(profileKey(seed, seats))() - 1;
      return [entry, -entry];
    });
  },
});
