import { z } from 'zod';
import { randomSource } from '../../game/hash.ts';
import { defineBuiltin, numbered } from './builtin.ts';
import { gameSeed } from './noise.ts';
import { drawInUnit, unitNoise } from './unit-noise.ts';

const MOST_ENTRIES = 2 ** 25;

/** Entries are bytes, so that a large game's matrices stay in the processor's cache. */
const TOP = 255;

export const polymatrix = defineBuiltin({
  description:
    'A random polymatrix game: a utility is the mean of one matrix game against each neighbour, with entries uniform in [0, 1].',
  params: z
    .strictObject({
      players: z.int().min(2).max(1000).default(10),
      strategies: z.int().min(1).max(1000).default(10),
      neighbours: z
        .int()
        .min(1)
        .default(1000)
        .describe('How many of the next players round a ring, at most, affect each one. Fewer make a harder game.'),
      seed: gameSeed,
      noise: unitNoise,
    })
    .refine(
      ({ players, strategies, neighbours }) =>
        players * Math.min(neighbours, players - 1) * strategies ** 2 <= MOST_ENTRIES,
      `players × neighbours × strategies² must be at most ${MOST_ENTRIES}`,
    ),
  create({ players, strategies, neighbours, seed, noise }) {
    const degree = Math.min(neighbours, players - 1);
    let entries: Uint8Array | undefined;
    const generate = (): Uint8Array => {
      const random = randomSource(seed);
      return new Uint8Array(players * degree * strategies ** 2).map(() => random() * (TOP + 1));
    };
    const expected = (seats: ArrayLike<number>): number[] => {
      entries ??= generate();
      const means: number[] = [];
      for (let p = 0; p < players; p++) {
        let sum = 0;
        let row = (p * strategies + seats[p]) * degree * strategies;
        for (let k = p + 1; k <= p + degree; k++, row += strategies)
          sum += entries[row + seats[k < players ? k : k - players]];
        means.push(sum / (TOP * degree));
      }
      return means;
    };
    const names = numbered('s', strategies);
    return {
      players: numbered('p', players).map((name) => ({ name, count: 1, strategies: names })),
      metrics: [],
      range: [0, 1],
      expected,
      draw: drawInUnit(seed, noise, expected),
    };
  },
});
