import { randomBeta } from 'd3-random';
import { z } from 'zod';
import type { Player } from '../../game/game.ts';
import { deriveKey, mix32, randomSource } from '../../game/hash.ts';
import type { Model } from './builtin.ts';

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
  return {
    players,
    metrics: [],
    range: [-1 - width / 2, 1 + width / 2],
    expected,
    spreads: (seats) => spreadsOf(profileKey(seed, seats)),
    draw(seats, seeds, count, out) {
      const means = expected(seats);
      const profile = profileKey(seed, seats);
      const spreads = spreadsOf(profile);
      for (let seat = 0; seat < means.length; seat += 2) {
        // An odd seat out is paired with itself.
        const next = Math.min(seat + 1, means.length - 1);
        OUTCOMES[0] = means[seat] - spreads[seat];
        OUTCOMES[1] = means[seat] + spreads[seat];
        OUTCOMES[2] = means[next] - spreads[next];
        OUTCOMES[3] = means[next] + spreads[next];
        tossCoins(seeds, count, deriveKey(profile, seat), out, seat * count, next * count);
      }
    },
  };
}

/** The low and the high outcome of each of two seats. */
const OUTCOMES = new Float64Array(4);

/** For each seed, tosses a coin for each of two seats: two bits of one hash. */
function tossCoins(
  seeds: Int32Array,
  count: number,
  key: number,
  out: Float64Array,
  first: number,
  second: number,
): void {
  // Two seeds a turn is a fifth faster. An odd one out is written twice.
  for (let j = 0; j < count; j += 2) {
    const k = Math.min(j + 1, count - 1);
    const these = topBits(seeds[j] ^ key);
    const those = topBits(seeds[k] ^ key);
    out[first + j] = OUTCOMES[these >>> 31];
    out[first + k] = OUTCOMES[those >>> 31];
    out[second + j] = OUTCOMES[2 + ((these >>> 30) & 1)];
    out[second + k] = OUTCOMES[2 + ((those >>> 30) & 1)];
  }
}

/** The middle of `mix32`, which is enough for the top bits of a seed that is itself a hash. */
function topBits(x: number): number {
  const h = Math.imul(x, 0x7feb352d);
  return Math.imul(h ^ (h >>> 15), 0x846ca68b);
}
