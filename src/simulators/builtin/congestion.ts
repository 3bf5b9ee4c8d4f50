import { z } from 'zod';
import { randomSource } from '../../game/hash.ts';
import { defineBuiltin, numbered } from './builtin.ts';
import { gameSeed, noise, withNoise } from './noise.ts';

export const congestion = defineBuiltin({
  description:
    'A random congestion game: each player takes a non-empty set of facilities, and pays for each a cost that rises with its users.',
  params: z.strictObject({
    players: z.int().min(1).max(100).default(3),
    facilities: z.int().min(1).max(10).default(3),
    seed: gameSeed,
    noise,
  }),
  create({ players: count, facilities, seed, noise }) {
    const random = randomSource(seed);
    const letters = [...'ABCDEFGHIJ'.slice(0, facilities)];
    const costs = letters.map(() => Array.from({ length: count }, random).sort((a, b) => a - b));
    const cheapest = Math.min(...costs.map((cost) => cost[0]));
    const dearest = costs.reduce((sum, cost) => sum + cost[count - 1], 0);
    // Strategy s is the set with the bit mask s + 1.
    const uses = (strategy: number, facility: number): boolean => ((strategy + 1) & (1 << facility)) !== 0;
    const strategies = Array.from({ length: 2 ** facilities - 1 }, (_, s) =>
      letters.filter((_, f) => uses(s, f)).join(''),
    );
    const players = numbered('p', count).map((name) => ({ name, count: 1, strategies }));
    return withNoise(players, seed, noise, (seats) => {
      const paid = new Array<number>(count).fill(0);
      for (let f = 0; f < facilities; f++) {
        let users = 0;
        for (let p = 0; p < count; p++) if (uses(seats[p], f)) users++;
        for (let p = 0; p < count; p++) if (uses(seats[p], f)) paid[p] += costs[f][users - 1];
      }
      return paid.map((cost) => (dearest > cheapest ? 1 - (2 * (cost - cheapest)) / (dearest - cheapest) : 0));
    });
  },
});
