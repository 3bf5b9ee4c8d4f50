import { createHash } from 'node:crypto';

/** The simulator behind the stored games: chicken with a third strategy, and noise of ±1. */

const PAYOFF = {
  dare: { dare: 0, yield: 4, wait: 3 },
  yield: { dare: 1, yield: 3, wait: 2 },
  wait: { dare: 0.5, yield: 1, wait: 1 },
};

/** A design's `toll` is taken from whoever dares against one who yields. */
export function expectedUtilities([a, b], params) {
  const payoff = (own, other) => PAYOFF[own][other] - (own === 'dare' && other === 'yield' ? (params?.toll ?? 0) : 0);
  return [payoff(a, b), payoff(b, a)];
}

export function simulate(profile, seed, params) {
  const bytes = createHash('md5').update(`${seed}`).digest();
  const utilities = expectedUtilities(profile, params).map((mean, seat) => mean + bytes[seat] / 127.5 - 1);
  return params?.metric ? { utilities, metrics: [bytes[2] / 255] } : utilities;
}

/** What a taker posts for a lease. */
export const resultsOf = ({ batch, params }) => ({
  utilities: batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed, params))),
});

/** The query string that picks the design whose table is recorded. */
export const lastDesign = ({ designs }) => (designs ? `?design=${encodeURIComponent(designs.at(-1).name)}` : '');
