import { randomNormal } from 'd3-random';
import { z } from 'zod';
import { randomSource } from '../../../game/hash.ts';
import { defineBuiltin } from '../builtin.ts';
import { gameSeed, noise, profileKey, withNoise } from '../noise.ts';
import { alike, manyPlayerSize } from './parts.ts';

/** Fewer than one normal number in a million lies further out than this. */
const FURTHEST = 5;

export const covariant = defineBuiltin({
  description:
    "A random game in which each profile's utilities are normal, with the correlation r between any two players. They are scaled to [-1, 1], and the rare ones beyond are moved to its ends.",
  params: z
    .strictObject({
      ...manyPlayerSize,
      r: z.number().min(-1).max(1).default(0).describe('1 gives common interests, and -1/(players - 1) a zero sum.'),
      seed: gameSeed,
      noise,
    })
    .refine(({ players, r }) => r >= -1 / (players - 1), { path: ['r'], error: 'must be at least -1/(players - 1)' }),
  create({ players, strategies, r, seed, noise }) {
    // The largest of N normal numbers is about √(2 ln N), which spares a search of the table.
    const reach = Math.min(FURTHEST, Math.sqrt(2 * (Math.log(players) + players * Math.log(strategies))));
    // The roots of the covariance matrix's eigenvalues: along (1, …, 1), and across it.
    const along = Math.sqrt(Math.max(0, 1 + (players - 1) * r));
    const across = Math.sqrt(1 - r);
    return withNoise(alike(players, strategies, 's'), seed, noise, (seats) => {
      const normals = Array.from({ length: players }, randomNormal.source(randomSource(profileKey(seed, seats)))());
      const mean = normals.reduce((sum, x) => sum + x) / players;
      return normals.map((x) => Math.max(-1, Math.min(1, (along * mean + across * (x - mean)) / reach)));
    });
  },
});
