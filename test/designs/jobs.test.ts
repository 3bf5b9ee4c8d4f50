import { expect, onTestFinished, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { startService, startSimulator } from '../support/service.ts';
import { coordination, dominant, pennies, tableGame } from './support.ts';

const holds = ({ lower, upper }, truth) => lower <= truth && truth <= upper;

/** One seller, whose demand falls with its price. A fee per sale moves its best price from 2 to 3. */
const seller = {
  players: [{ name: 'seller', strategies: { from: 1, to: 4, step: 1 } }],
  range: [-12, 12],
  metrics: [{ name: 'fees', range: [0, 12] }],
  designs: [
    { name: 'free', params: { fee: 0 } },
    { name: 'fee', params: { fee: 2 } },
  ],
};

function sell([price], seed, { fee, size }) {
  const sales = (size - price) * (0.5 + randomSource(seed)());
  return { utilities: [(price - fee) * sales], metrics: [fee * sales] };
}

test.each([
  ['pure-equilibria', undefined],
  ['equilibrium', undefined],
  ['equilibrium', 'no-regret'],
  ['welfare', undefined],
  ['ranking', undefined],
])('the goal %s is met in every design (algorithm %s)', async (type, algorithm) => {
  const game = defineGame({ ...seller, simulator: sell }, { params: { size: 4, fee: 9 } });
  const result = await game.estimate({ goal: { type }, algorithm, epsilon: 0.4, seed: 1 });
  const { designs } = await result.answer();
  const priceOf = ({ items, mix, profile, top }) =>
    top?.[0] ?? profile?.[0] ?? items?.[0].profile[0] ?? Object.keys(mix[0]).find((price) => mix[0][price] > 0.5);
  expect(result.job.status).toBe('succeeded');
  expect(designs.map((one) => [one.design, priceOf(one)])).toEqual([
    ['free', '2'],
    ['fee', '3'],
  ]);
  expect(priceOf(await result.answer({ design: 'fee' }))).toBe('3');
});

test('a budget is shared evenly, and spent', async () => {
  const result = await tableGame({ a: dominant(0.5), b: pennies([0.5, 0.5, 0.5, 0.5]) }).estimate({
    maxQueries: 4001,
    seed: 1,
  });
  const samples = async (design) =>
    (await result.utilities({ design })).items.reduce((sum, item) => sum + item.samples, 0) / 2;
  expect(result.job.queries).toBe(4001);
  expect(Math.abs((await samples('a')) - (await samples('b')))).toBeLessThanOrEqual(1);
  await expect(result.utilities()).rejects.toThrow('design: is required');
  await expect(result.utilities({ design: 'c' })).rejects.toThrow('"a", "b"');
});

test('what an extension adds never meets a seed that an earlier job has seen, in any design', async () => {
  const calls = [];
  const simulator = ([price], seed, { spread, name }) => {
    calls.push({ seed, price, name });
    return [0.5 + spread * (randomSource(seed)() - 0.5)];
  };
  const design = (name, spread) => ({ name, params: { name, spread } });
  const old = [design('quiet', 0), design('loud', 1)];
  const game = defineGame({ players: [{ name: 'p', strategies: [1] }], range: [0, 1], designs: old, simulator });
  const first = await game.estimate({ epsilon: 0.02, seed: 1 });
  const seen = new Set(calls.splice(0).map(({ seed }) => seed));
  const grown = game.extend({ players: [{ name: 'p', strategies: [1, 2] }], designs: [design('new', 1), ...old] });
  const second = await grown.estimate({ epsilon: 0.02, continueFrom: first });
  const added = calls.filter(({ price, name }) => price === 2 || name === 'new');
  expect(second.job.status).toBe('succeeded');
  expect(added.length).toBeGreaterThan(0.9 * second.job.queries);
  expect(added.filter(({ seed }) => seen.has(seed))).toEqual([]);
  expect(() => game.extend({ designs: [old[0]] })).toThrow('Missing: "loud"');
  expect(() => game.extend({ designs: [old[0], design('loud', 0.5)] })).toThrow('keeps its params');
});

test('a value outside the range names its design, and a wider range keeps the samples', async () => {
  const game = defineGame({ ...seller, range: [-4, 6], simulator: sell }, { params: { size: 4 } });
  const failure = await game.estimate({ epsilon: 0.3, seed: 1 }).catch((error) => error);
  expect(failure.message).toMatch(/^In design "fee": .*outside the range/);
  await expect(game.estimate({ epsilon: 0.3, seed: 2 })).rejects.toThrow('outside the range');
  const repaired = await game.extend({ range: [-12, 12] }).estimate({ epsilon: 0.3, continueFrom: failure.estimate });
  expect(repaired.job.status).toBe('succeeded');
});

test('over HTTP the simulator gets numbers and the params, and a killed job ends as a calm one does', async () => {
  let onQuery = () => {};
  const simulator = await startSimulator((profile, seed, params) => {
    onQuery();
    return typeof profile[0] === 'number' ? sell(profile, seed, params) : [];
  });
  let service = await startService();
  onTestFinished(() => Promise.all([service.stop(), simulator.stop()]));
  const game = await service.post('/v1/games', {
    ...seller,
    simulator: { type: 'http', url: simulator.url, params: { size: 4 }, maxBatch: 20, concurrency: 2 },
  });
  const job = {
    gameId: game.id,
    goal: { type: 'best-design', metric: 'fees' },
    epsilon: 0.2,
    seed: 1,
    keepSamples: true,
  };
  const calm = await service.run(job);

  let left = calm.queries / 2;
  const killed = new Promise((resolve) => {
    onQuery = () => --left < 0 && resolve();
  });
  const { id } = await service.post('/v1/jobs', job);
  await killed;
  await service.stop('SIGKILL');
  service = await startService({ db: service.db });
  const resumed = await service.finish(id);
  const [expected, answer] = await Promise.all([calm.id, id].map((one) => service.get(`/v1/jobs/${one}/answer`)));
  expect([resumed.status, resumed.queries]).toEqual(['succeeded', calm.queries]);
  expect(answer.design).toBe('fee');
  expect(answer.items[1].value.estimate).toBeCloseTo(expected.items[1].value.estimate, 4);
  expect(holds(answer.items[1].value, 2)).toBe(true);
  expect(answer.note).toContain('listed numbers');

  const [header, row] = (await service.get(`/v1/jobs/${id}/samples`)).split(/\r?\n/).map((line) => line.split(','));
  const sample = Object.fromEntries(header.map((name, k) => [name, row[k]]));
  const { params } = seller.designs.find(({ name }) => name === sample.design);
  expect(+sample.seller_utility).toBe(sell([+sample.seller], +sample.seed, { ...params, size: 4 }).utilities[0]);
  expect(await service.get(`/v1/games/${game.id}/export?format=nfg&design=fee`)).toMatch(/^NFG/);
});

test('outcomes cover every equilibrium, and stand beside a metric at one approximate equilibrium', async () => {
  const game = tableGame({ two: coordination(0.3, 0.7), mixed: pennies([0.8, 0.8, 0.8, 0.2]) });
  const result = await game.estimate({
    goal: { type: 'utilities', metrics: { gain: 0.005 } },
    epsilon: 0.005,
    seed: 1,
  });
  const gain = ({ items }) => items.find(({ name }) => name === 'gain').value;
  const two = await result.outcomes({ design: 'two', concept: 'pure' });
  expect([two.concept, two.exists, holds(gain(two), 0.3), holds(gain(two), 0.7)]).toEqual(['pure', true, true, true]);
  const mixed = await result.outcomes({ design: 'mixed', concept: 'pure' });
  expect([mixed.concept, holds(gain(mixed), 0.65)]).toEqual(['correlated', true]);
  expect(gain(mixed).upper - gain(mixed).lower).toBeLessThan(0.1);
  expect(mixed.note).toContain('no pure equilibrium');
  expect((await result.outcomes()).items.map(({ design }) => design)).toEqual(['two', 'two', 'mixed', 'mixed']);
  const nash = await result.equilibria({ design: 'mixed', concept: 'nash' });
  expect(nash.atEquilibrium.gain).toEqual(gain(mixed));
  expect(nash.note).toContain('only near an equilibrium');
});

test('the correlated range of chicken is the known one', async () => {
  const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));
  const payoffs = JSON.parse('[[[3, 3], [1, 4]], [[4, 1], [0, 0]]]');
  const [{ value }] = (await defineGame({ players, payoffs }).outcomes({ concept: 'correlated' })).items;
  // The worst plays the three profiles with a dare alike, and the best the three with a yield.
  expect(value.lower).toBeCloseTo(5 / 3, 9);
  expect(value.upper).toBeCloseTo(8 / 3, 9);
});

test('a grid has round points, and mistakes in strategies are named', () => {
  const strategiesOf = (strategies) =>
    defineGame({ players: [{ name: 'p', strategies }], range: [0, 1], simulator: () => [0] }).players[0].strategies;
  expect(strategiesOf({ from: -0.1, to: 0.3, step: 0.1 })).toEqual(['-0.1', '0', '0.1', '0.2', '0.3']);
  expect(strategiesOf({ from: 1, to: 8, step: 0.035 })).toHaveLength(201);
  expect(() => strategiesOf({ from: 0, to: 1, step: 1e-9 })).toThrow('at most 10000 points');
  expect(() => strategiesOf({ from: 2, to: 1, step: 1 })).toThrow('must not be above');
  expect(() => strategiesOf([1, 'b'])).toThrow('only names, or only numbers');
  expect(() => strategiesOf([1, 1.0])).toThrow('appears twice');
});
