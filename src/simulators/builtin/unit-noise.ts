import { z } from 'zod';
import { deriveKey, mix32 } from '../../game/hash.ts';
import type { Draw } from '../collector.ts';
import type { Model } from './builtin.ts';
import { profileKey } from './noise.ts';

const MILD = 0.1;

export const unitNoise = z
  .enum(['mild', 'binary', 'none'])
  .default('mild')
  .describe(`\`mild\`: uniform within ${MILD} of the mean, or less at the ends of the range. \`binary\`: 0 or 1.`);

/** From a mean in [0, 1] and a uniform number to a sample in [0, 1] with that mean. */
const samplers = {
  mild: (mean: number, u: number) => mean + (2 * u - 1) * Math.min(MILD, mean, 1 - mean),
  binary: (mean: number, u: number) => Number(u < mean),
  none: (mean: number) => mean,
};

/** Draws utilities in [0, 1]. The noise is independent across seats and profiles, so pairing gains nothing from it. */
export function drawInUnit(seed: number, noise: z.output<typeof unitNoise>, expected: Model['expected']): Draw {
  const sample = samplers[noise];
  return (seats, seeds, count, out) => {
    const means = expected(seats);
    const profile = profileKey(seed, seats);
    for (let seat = 0; seat < means.length; seat++) {
      const key = deriveKey(profile, seat);
      for (let j = 0; j < count; j++) {
        out[seat * count + j] = sample(means[seat], ((mix32(seeds[j] ^ key) >>> 0) + 0.5) / 2 ** 32);
      }
    }
  };
}
