import { randomBeta } from 'd3-random';
import { z } from 'zod';
import type { Player } from '../../game/game.ts';
import { deriveKey, mix32, randomSource } from '../../game/hash.ts';
import type { Model } from './builtin.ts';

export const gameSeed = z.int().min(0).default(1).describe('Chooses the game.');

const shape = z.number().min(0.01).max(1000);

export const noise = z
  .strictObject({ width: z.number().min(0).max(1e6).default(20), beta: z.tuple([shape, shape]).default([1.5, 3]) })
  .prefault({})
  .describe('Each utility is its mean ± γ·width/2 with equal chance; γ is drawn once per index from the Beta law.');

/** A number that stands for a profile and a game's seed. */
export function profileKey(seed: number, seats: ArrayLike<number>): number {
  let key = deriveKey(seed, 3);
  for (let seat = 0; seat < seats.length; seat++) key = mix32(key + seats[seat] + 0x9e3779b9);
  return key >>> 0;
}

export interface NoisyModel extends Model {
  /** Each seat's distance γ·width/2 from its mean, which is also its standard deviation. */
  spreads(seats: ArrayLike<number>): number[];
}

/** The noise of Cousins et al. (2022), section 5.1, on expected utilities that lie in [-1, 1]. */
export function withNoise(
  players: Player[],
  seed: number,
  { width, beta }: z.output<typeof noise>,
  expected: Model['expected'],
): NoisyModel {
  const spreads = (seats: ArrayLike<number>): number[] => {
    const gamma = randomBeta.source(randomSource(profileKey(seed, seats), 1))(...beta);
    return players.map(() => (gamma() * width) / 2);
  };
  const outcomes = new Float64Array(2);
  return {
    players,
    metrics: [],
    range: [-1 - width / 2, 1 + width / 2],
    expected,
    spreads,
    draw(seats, seeds, count, out) {
      const means = expected(seats);
      const distances = spreads(seats);
      const profile = profileKey(seed, seats);
      for (let seat = 0; seat < means.length; seat++) {
        outcomes[0] = means[seat] - distances[seat];
        outcomes[1] = means[seat] + distances[seat];
        const key = deriveKey(profile, seat);
        for (let j = 0, at = seat * count; j < count; j++) out[at + j] = outcomes[mix32(seeds[j] ^ key) >>> 31];
      }
    },
  };
}
