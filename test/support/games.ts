import { randomSource } from '../../src/game/hash.ts';

const CHICKEN = { 'yield,yield': [3, 3], 'yield,dare': [1, 4], 'dare,yield': [4, 1], 'dare,dare': [0, 0] };

/** The game of chicken with uniform noise of ±1, to be served by `startSimulator`. */
export const chicken = {
  players: ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] })),
  range: [-1, 5],
  truth: (profile) => CHICKEN[profile],
  simulate(profile, seed) {
    const random = randomSource(seed, profile.join().length);
    return CHICKEN[profile].map((payoff) => payoff + 2 * random() - 1);
  },
  /** The body of `POST /v1/games`. */
  at: (url, more = {}) => ({
    players: chicken.players,
    range: chicken.range,
    simulator: { type: 'http', url, ...more },
  }),
};

export const builtin = (name, params) => ({ simulator: { type: 'builtin', name, params } });

/** Rounds every number in a reply, and drops what differs between two runs of one job. */
export function comparable(reply) {
  const keep = (key, value) =>
    typeof value === 'number' ? Number(value.toFixed(7)) + 0 : /Id$/.test(key) ? undefined : value;
  return JSON.parse(JSON.stringify(reply, keep));
}
