import { expect, onTestFinished } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { peakMegabytes, startService } from '../support/service.ts';

/** `npm run survive` sets it, for the long form of each test. */
export const LONG = Boolean(process.env.SURVIVE_LONG);

export const TIMEOUT = LONG ? 3_600_000 : 800_000;

/** A service that is killed when the test ends, however it ends. */
export async function serviceFor(options) {
  const api = await startService(options);
  onTestFinished(() => api.stop('SIGKILL'));
  return api;
}

/** Waits for a condition, for as long as a loaded machine may need. */
export const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 50 });

export function seeded(seed) {
  const random = randomSource(seed);
  return { random, pick: (items) => items[Math.floor(random() * items.length)] };
}

/** A game whose jobs have something to find, for `startSimulator`. `at` is the body of `POST /v1/games`. */
export const market = {
  players: (more = []) => [
    { name: 'seller', strategies: ['low', 'higher', ...more] },
    { name: 'buyer', count: 2, strategies: ['in', 'wait'] },
  ],
  designs: [{ name: 'plain' }, { name: 'taxed', params: { tax: 0.5 } }],
  simulate(profile, seed, { tax = 0 } = {}) {
    const key = [...profile.toSorted().join()].reduce((sum, letter) => 31 * sum + letter.charCodeAt(0), 0) % 2 ** 31;
    const noise = randomSource(seed, key);
    const utilities = profile.map((name) => 0.1 * randomSource(key, name.length)() + 0.1 * name.length + 0.3 * noise());
    return { utilities, metrics: [(1 - tax) * noise()] };
  },
  at: (url, more = {}) => ({
    players: market.players(),
    range: [0, 1.2],
    metrics: [{ name: 'price', range: [0, 1] }],
    simulator: { type: 'http', url, ...more },
  }),
};

/** Games in which a seat wins with the share of its effort, at a cost. A name's effort is its length. */
export const contest = {
  simulate(profile, seed, { cost }) {
    const efforts = profile.map((one) => (typeof one === 'string' ? one.length : (one.effort ?? one)));
    const draws = efforts.map((effort, seat) => randomSource(seed, seat)() ** (1 / effort));
    const winner = draws.indexOf(Math.max(...draws));
    return efforts.map((effort, seat) => Number(seat === winner) - cost * effort);
  },
  at: (url, player, more = {}) => ({
    players: [{ name: 'agent', count: 2, ...player }],
    range: [-1, 1],
    simulator: { type: 'http', url, params: { cost: 0.1 }, ...more },
  }),
  interval: { strategies: { from: 1, to: 5 } },
  box: { parameters: { effort: [1, 5], idle: [0, 1] } },
  tablesOfThree: { count: 3, distinct: true, strategies: ['a', 'bb', 'ccc', 'dddd', 'eeeee'] },
  league: { strategies: ['a', 'bb', 'ccc'] },
  designs: [0.1, 0.15].map((cost) => ({ name: `cost ${cost}`, params: { cost } })),
  challenge: { type: 'challenge', challenger: 'bb', champion: 'a' },
};

/** All that a user can learn from an ended job. */
export async function resultOf(api, id) {
  const { status, queries, conditions, achievedEpsilon, error, hasTable, keepSamples, gameId } = await api.finish(id);
  const part = (path) => api.get(`/v1/jobs/${id}/${path}`);
  const { designs } = await api.get(`/v1/games/${gameId}`);
  const design = designs ? `&design=${designs.at(-1).name}` : '';
  return {
    job: { status, queries, conditions, achievedEpsilon, error },
    answer: await part('answer'),
    history: await part('history?limit=100000'),
    utilities: hasTable ? await part(`utilities?limit=100000${design}`) : undefined,
    samples: keepSamples ? await part('samples') : undefined,
  };
}

/** Matches `calm` apart from ids, times, and the rounding that comes of adding batches in another order. */
export function sameAs(calm, key = '') {
  if (/Id$|^seconds$/.test(key)) return calm === undefined ? calm : expect.anything();
  if (typeof calm === 'number') return expect.closeTo(calm, 6);
  if (typeof calm !== 'object' || calm === null) return calm;
  if (Array.isArray(calm)) return calm.map((item) => sameAs(item));
  return Object.fromEntries(Object.entries(calm).map(([name, value]) => [name, sameAs(value, name)]));
}

/** The lines in which a service logged an error. */
export const errorsIn = (api) => api.log.filter((line) => /^\{"level":[56]0/.test(line));

/** The environment of a service whose threads each have a heap of 1 GB. */
export const CAPPED = { NODE_OPTIONS: '--max-old-space-size=1024' };

/** The most memory that a service has held, or 0 where the system does not say. */
export const peakOf = ({ pid }) => Math.round(peakMegabytes(pid)) || 0;
