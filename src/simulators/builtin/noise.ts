import { randomBeta } from 'd3-random';
import { z } from 'zod';
import type { Player, Range } from '../../game/game.ts';
import { deriveKey, mix32, randomSource } from '../../game/hash.ts';
import type { Model } from './builtin.ts';
import { type Coins, drawCoins, summariseCoins } from './coins.ts';

const MOST_REMEMBERED = 2 ** 15;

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
  // Drawing from the Beta law costs more than a short batch does, and a job returns to the same profiles.
  const remembered = new Map<number, number[]>();
  const spreadsOf = (profile: number): number[] => {
    // A signed key is a small integer to V8, which finds those several times faster.
    let spreads = remembered.get(profile | 0);
    if (!spreads) {
      const gamma = randomBeta.source(randomSource(profile, 1))(...beta);
      spreads = players.map(() => (gamma() * width) / 2);
      if (remembered.size * players.length < MOST_REMEMBERED) remembered.set(profile | 0, spreads);
    }
    return spreads;
  };
  const range: Range = [-1 - width / 2, 1 + width / 2];
  const coinsAt = (seats: Int32Array): Coins => {
    const key = profileKey(seed, seats);
    return { key, means: expected(seats), spreads: spreadsOf(key) };
  };
  return {
    players,
    metrics: [],
    range,
    expected,
    spreads: (seats) => spreadsOf(profileKey(seed, seats)),
    draw: (seats, seeds, count, out) => drawCoins(coinsAt(seats), seeds, count, out),
    summarise: (batch) => summariseCoins(batch, players.length, range, coinsAt),
  };
}
