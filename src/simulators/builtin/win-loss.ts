import { randomNormal } from 'd3-random';
import { z } from 'zod';
import { mix32, randomSource } from '../../game/hash.ts';
import { defineBuiltin, numbered } from './builtin.ts';
import { gameSeed, profileKey } from './noise.ts';

export const winLoss = defineBuiltin({
  description: 'Two sides each field an agent. Win rates are logistic in normal skills, and a match pays 1 or 0.',
  params: z.strictObject({ agents: z.int().min(1).max(10_000).default(12), seed: gameSeed }),
  create({ agents, seed }) {
    const skills = Array.from({ length: agents }, randomNormal.source(randomSource(seed))());
    const winRate = (seats: ArrayLike<number>): number => 1 / (1 + Math.exp(skills[seats[1]] - skills[seats[0]]));
    return {
      players: ['first', 'second'].map((name) => ({ name, count: 1, strategies: numbered('agent', agents) })),
      metrics: [],
      range: [0, 1],
      expected: (seats) => [winRate(seats), 1 - winRate(seats)],
      draw(seats, seeds, count, out) {
        const key = profileKey(seed, seats);
        const bar = winRate(seats) * 2 ** 32;
        for (let j = 0; j < count; j++) {
          out[j] = Number(mix32(seeds[j] ^ key) >>> 0 < bar);
          out[count + j] = 1 - out[j];
        }
      },
    };
  },
});
