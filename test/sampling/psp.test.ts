import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import { bounds } from '../../src/stats/bounds/index.ts';
import { writeSeeds } from '../../src/stats/seeds.ts';
import { modelOf, runModel, truthOf } from '../support/jobs.ts';

const zeroSum = createModel({ name: 'zero-sum', params: { strategies: 3, noise: { width: 4 } } }).model;
const pair = [{ name: 'p', strategies: ['a', 'b'] }];

/** The paper's Algorithm 1 on raw samples, written from its listing. Returns each profile's sample count. */
function algorithm1(model, seed, epsilon, delta, beta) {
  const { space } = truthOf(model);
  const c = model.range[1] - model.range[0];
  const T = Math.ceil(Math.log((3 * c) / (4 * epsilon)) / Math.log(beta));
  const L = Math.log((3 * space.indices * T) / delta);
  return Array.from({ length: space.profiles }, (_, profile) => {
    const seats = new Int32Array(2);
    space.writeSeats(profile, seats);
    const open = new Set([0, 1]);
    for (let t = 1; ; t++) {
      const m = Math.ceil(((2 * c * L) / (3 * epsilon)) * beta ** t);
      const seeds = new Int32Array(m);
      const values = new Float64Array(2 * m);
      writeSeeds(seed, 0, m, seeds);
      model.draw(seats, seeds, m, values);
      for (const p of open) {
        const xs = values.subarray(p * m, (p + 1) * m);
        const mean = xs.reduce((sum, x) => sum + x) / m;
        const v = xs.reduce((sum, x) => sum + (x - mean) ** 2, 0) / (m - 1);
        const tilde =
          v +
          (2 * c * c * L) / (3 * m) +
          Math.sqrt((1 / 3 + 1 / (2 * L)) * ((c * c * L) / (m - 1)) ** 2 + (2 * c * c * v * L) / m);
        if (Math.min(c * Math.sqrt(L / (2 * m)), (c * L) / (3 * m) + Math.sqrt((2 * tilde * L) / m)) <= epsilon)
          open.delete(p);
      }
      if (open.size === 0 || t === T) return m;
    }
  });
}

test.each([1.1, 2])("bennett draws exactly the samples of the paper's Algorithm 1, with ratio %d", async (beta) => {
  const result = await runModel(zeroSum, { bound: 'bennett', epsilon: 0.15, beta, seed: 4 });
  expect([...result.source().table.drawn.data]).toEqual(algorithm1(zeroSum, 4, 0.15, 0.05, beta));
});

test("global sampling with hoeffding draws Hoeffding's count", async () => {
  const result = await runModel(zeroSum, { algorithm: 'global', bound: 'hoeffding', epsilon: 0.2 });
  expect(result.queries).toBe(9 * Math.ceil((36 * Math.log(36 / 0.05)) / (2 * 0.04)));
});

test.each(Object.keys(bounds))('global sampling with %s treats all profiles alike', async (bound) => {
  const result = await runModel(zeroSum, { algorithm: 'global', bound, epsilon: 0.2, seed: 1 });
  expect(result.status).toBe('succeeded');
  expect(new Set(result.source().table.drawn.data).size).toBe(1);
});

test.each(['betting', 'bennett', 'normal'])(
  'with %s, batch sizes and their order do not change the result',
  async (bound) => {
    const options = { bound, epsilon: 0.3, seed: 9 };
    const calm = await runModel(zeroSum, options);
    const shuffled = await runModel(zeroSum, options, {
      simulator: { concurrency: 7, maxBatch: 13 },
      jitter: randomSource(1),
    });
    expect(shuffled.queries).toBe(calm.queries);
    const [a, b] = [calm, shuffled].map((result) => result.source().estimate);
    for (const end of ['estimate', 'lower', 'upper']) {
      for (let i = 0; i < a.space.cells; i++) expect(b[end][i]).toBeCloseTo(a[end][i], 9);
    }
  },
);

test.each([1, 5, 40, 700, 20_000])('a budget of %d is spent exactly, and the bounds still hold', async (maxQueries) => {
  for (const bound of ['betting', 'bennett']) {
    const result = await runModel(zeroSum, { bound, epsilon: 0.01, maxQueries, seed: 3 });
    expect([result.status, result.queries]).toEqual(['exhausted', maxQueries]);
    const { lower, upper } = result.source().estimate;
    expect(truthOf(zeroSum).estimate.every((value, i) => lower[i] <= value && value <= upper[i])).toBe(true);
  }
});

test('a budget without an ε comes close to the ε that costs as much', async () => {
  const { queries } = await runModel(zeroSum, { epsilon: 0.03, seed: 5 });
  const { job } = await runModel(zeroSum, { maxQueries: queries, seed: 5 });
  expect(job.tally.queries).toBe(queries);
  expect(job.tally.achievedEpsilon).toBeLessThan(0.03 * 1.06);
});

test('an ε as wide as the range needs one sample of each profile', async () => {
  expect((await runModel(zeroSum, { epsilon: 6 })).queries).toBe(9);
});

test('a job ends even when its pilot saw none of the noise', async () => {
  let calls = 0;
  const late = modelOf({ players: pair, range: [0, 1] }, (_, seed) => [
    ++calls < 300 ? 0.5 : Number(randomSource(seed)() < 0.5),
  ]);
  const { status, queries } = await runModel(late, { epsilon: 0.01, seed: 1 });
  expect(status).toBe('succeeded');
  expect(queries).toBeLessThan(3 * 2 * (Math.log(4 / 0.05) / (2 * 0.01 ** 2)));
});

test.each([
  {},
  { bound: 'bennett' },
  { bound: 'hoeffding' },
  { bound: 'normal' },
  { algorithm: 'global' },
  { algorithm: 'global', bound: 'hoeffding' },
  { algorithm: 'global', samples: 30_000, epsilon: undefined, delta: 1e-9 },
  { goal: { type: 'welfare' }, delta: 0.9 },
])('a mean that jumps in mid-job refutes it: %j', async (options) => {
  const coin = (chance) =>
    modelOf({ players: pair, range: [0, 1] }, ([s], seed) => [Number(randomSource(seed, s)() < chance())]);
  const sound = await runModel(
    coin(() => 0.4),
    { epsilon: 0.005, seed: 1, ...options },
  );
  expect(sound.status).toBe('succeeded');
  let calls = 0;
  const jumping = coin(() => (++calls < sound.queries / 2 ? 0.4 : 0.5));
  const { job } = await runModel(jumping, { epsilon: 0.005, seed: 1, ...options });
  expect(job.error).toMatchObject({ code: 'refuted', detail: expect.stringMatching(/changed in mid-job.*"p"/) });
});

test.each([
  {},
  { bound: 'bennett' },
  { epsilon: undefined, maxQueries: 3000 },
  { epsilon: undefined, maxQueries: 300 },
])('an estimate stays within a standard error of the plain mean: %j', async (options) => {
  const model = modelOf({ players: pair, range: [0, 100] }, ([s], seed) => [s * (0.2 + 0.2 * randomSource(seed)())]);
  const { job, source } = await runModel(model, { epsilon: 1, seed: 1, ...options });
  const { table, estimate } = source();
  const { n, mean, m2 } = table.summary(1, table.drawn.data[1]);
  expect(estimate.estimate[0]).toBe(0);
  expect(Math.abs(estimate.estimate[1] - mean)).toBeLessThanOrEqual(Math.sqrt(m2 / (n - 1) / n));
  expect(job.status).toBe('succeeded');
  expect(estimate.upper[0]).toBeLessThanOrEqual(job.settings.epsilon ?? job.tally.achievedEpsilon);
});

test('a league of 24 with only a budget spends it', async () => {
  const league = modelOf(
    { players: [{ name: 'p', count: 2, strategies: [...'abcdefghijklmnopqrstuvwx'] }], range: [0, 1] },
    ([a, b], seed) => (randomSource(seed, 24 * a + b)() < 0.5 + (a - b) / 50 ? [1, 0] : [0, 1]),
  );
  expect(await runModel(league, { maxQueries: 50_000, seed: 1 })).toMatchObject({
    status: 'succeeded',
    queries: 50_000,
  });
});

test("Hoeffding's count is enough for values far from 0", async () => {
  const model = modelOf({ players: pair, range: [1e9, 1e9 + 1] }, (_, seed) => [1e9 + randomSource(seed)()]);
  for (const epsilon of [0.05, 0.03, 0.02, 0.011, 0.01, 0.007, 0.005, 0.004, 0.003]) {
    expect((await runModel(model, { algorithm: 'global', bound: 'hoeffding', epsilon, seed: 1 })).status).toBe(
      'succeeded',
    );
  }
});

test.each(['betting', 'bennett', 'normal'])(
  'with %s, a metric is bounded always, and tightly when the goal names it',
  async (bound) => {
    const shape = { players: pair, range: [0, 1], metrics: [{ name: 'price', range: [0, 10] }] };
    const model = modelOf(shape, (_, seed) => [0.5, 10 * randomSource(seed)()]);
    for (const metrics of [undefined, { price: 0.1 }]) {
      const result = await runModel(model, { bound, epsilon: 0.1, seed: 2, goal: { type: 'utilities', metrics } });
      const { estimate, lower, upper } = result.source().estimate;
      expect(result.status).toBe('succeeded');
      expect(lower[2] <= 5 && 5 <= upper[2]).toBe(true);
      expect(Math.max(upper[2] - estimate[2], estimate[2] - lower[2]) <= 0.1).toBe(metrics !== undefined);
    }
  },
);
