import { createHash } from 'node:crypto';

/** The simulator behind the stored games: chicken with a third strategy, and noise of ±1. */

const PAYOFF = {
  dare: { dare: 0, yield: 4, wait: 3 },
  yield: { dare: 1, yield: 3, wait: 2 },
  wait: { dare: 0.5, yield: 1, wait: 1 },
};

export const expectedUtilities = ([a, b]) => [PAYOFF[a][b], PAYOFF[b][a]];

export function simulate(profile, seed, params) {
  const bytes = createHash('md5').update(`${seed}`).digest();
  const utilities = expectedUtilities(profile).map((mean, seat) => mean + bytes[seat] / 127.5 - 1);
  return params?.metric ? { utilities, metrics: [bytes[2] / 255] } : utilities;
}
