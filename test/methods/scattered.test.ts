import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { modelOf, runInterrupted, runModel, truthOf } from '../support/jobs.ts';

/** The samples that certificates and learners draw from random profiles, and what later questions get from them. */

const players = ['even', 'odd'].map((name) => ({ name, strategies: ['heads', 'tails'] }));
const WINS = [0.7, 0.3, 0.4, 0.6];
const regretOfEvenMix = { type: 'regret', mix: players.map(() => ({ heads: 0.5, tails: 0.5 })) };

/** From a profile and a seed, the uniform number that decides who wins. */
const NOISES = {
  shared: (_, seed) => randomSource(seed)(),
  independent: (profile, seed) => randomSource(seed, profile + 1)(),
  opposed: (profile, seed) => (profile % 2 === 0 ? randomSource(seed)() : 1 - randomSource(seed)()),
};

/** Matching pennies with wins and losses. `seen` gets every value of the first player, by profile and seed. */
function pennies(noise = NOISES.independent, seen = WINS.map(() => new Map())) {
  function sample([a, b], seed) {
    const won = Number(noise(2 * a + b, seed) < WINS[2 * a + b]);
    seen[2 * a + b].set(seed, won);
    return [won, 1 - won];
  }
  return modelOf({ players, range: [0, 1] }, sample, ([a, b]) => [WINS[2 * a + b], 1 - WINS[2 * a + b]]);
}

const countsOf = ({ source }) => WINS.map((_, profile) => source().table.pooledCount(profile));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("a mixed certificate's draws are each counted once, in the mean of their own profile", async () => {
  const seen = WINS.map(() => new Map());
  const result = await runModel(pennies(NOISES.independent, seen), { goal: regretOfEvenMix, epsilon: 0.05, seed: 1 });
  const { table, estimate } = result.source();
  expect(sum(countsOf(result))).toBe(result.queries);
  for (const [profile, values] of seen.entries()) {
    const cell = table.space.cell(profile, 0);
    expect(table.pooledSummary(profile, cell).n).toBe(values.size);
    expect(estimate.estimate[cell]).toBeCloseTo(sum([...values.values()]) / values.size, 9);
    // Hoeffding's interval at the same share of δ.
    const radius = Math.sqrt(Math.log((2 * 8) / (0.01 * 0.05)) / (2 * values.size));
    expect(estimate.upper[cell] - estimate.lower[cell]).toBeLessThan(2 * 1.3 * radius);
  }
});

test('the query `utilities` shows them', async () => {
  const simulator = ([a, b], seed) => [0.4 * (a === b) + 0.5 * randomSource(seed)(), 0.5];
  const estimate = await defineGame({ players, range: [0, 1], simulator }).estimate({
    goal: regretOfEvenMix,
    epsilon: 0.03,
  });
  const { items } = await estimate.utilities();
  expect(sum(items.map(({ samples }) => samples))).toBe(2 * estimate.job.queries);
  for (const { lower, upper } of items) expect(upper - lower).toBeLessThan(0.15);
});

test('a restart changes none of them', async () => {
  const options = { goal: { type: 'equilibrium' }, epsilon: 0.05, seed: 2 };
  const [calm, broken] = [await runModel(pennies(), options), await runInterrupted(pennies(), options, 700)];
  expect(sum(countsOf(calm))).toBeGreaterThan(0.9 * calm.queries);
  expect(countsOf(broken)).toEqual(countsOf(calm));
  calm.source().estimate.upper.forEach((upper, cell) => {
    expect(broken.source().estimate.upper[cell]).toBeCloseTo(upper, 9);
  });
});

test('a job that goes on adds to them, and a table job needs no samples for what they show', async () => {
  const first = await runModel(pennies(), { goal: regretOfEvenMix, epsilon: 0.1, seed: 3 });
  const second = await runModel(pennies(), { goal: regretOfEvenMix, epsilon: 0.03 }, { after: first });
  expect(sum(countsOf(second))).toBe(first.queries + second.queries);
  const third = await runModel(pennies(), { epsilon: 0.06 }, { after: second });
  expect([third.status, third.queries]).toEqual(['succeeded', 0]);
  expect(countsOf(third)).toEqual(countsOf(second));
  // A goal gives every profile its first 8 consecutive samples.
  const pure = await runModel(pennies(), { goal: { type: 'pure-equilibria' }, epsilon: 0.06 }, { after: second });
  expect([pure.status, pure.queries]).toEqual(['succeeded', 8 * WINS.length]);
});

test('a round that was cut short is completed by the next job, so that no sample is left out or counted twice', async () => {
  const model = pennies();
  const controller = new AbortController();
  let queries = 0;
  function draw(...batch) {
    if (++queries === 500) controller.abort();
    model.draw(...batch);
  }
  const options = { goal: regretOfEvenMix, epsilon: 0.05, seed: 4 };
  const cut = await runModel({ ...model, draw }, options, { signal: controller.signal, simulator: { maxBatch: 5 } });
  const continued = await runModel(model, options, { after: cut });
  expect([cut.status, continued.status]).toEqual(['cancelled', 'succeeded']);
  expect(sum(countsOf(cut))).toBeGreaterThan(350);
  expect(sum(countsOf(continued))).toBe(cut.queries + continued.queries);
});

describe.each(Object.entries(NOISES))('where the noise is %s', (_, noise) => {
  const [DELTA, JOBS] = [0.4, 40];
  const truth = truthOf(pennies()).estimate;
  function misses(result) {
    const { lower, upper } = result.source().estimate;
    return truth.some((mean, cell) => mean < lower[cell] || mean > upper[cell]);
  }

  test('at most δ of the tables miss, after a search and after a job that goes on from it', async () => {
    const missed = [0, 0];
    for (let seed = 0; seed < JOBS; seed++) {
      const options = { epsilon: 0.1, delta: DELTA, seed };
      const after = await runModel(pennies(noise), { ...options, goal: { type: 'equilibrium' } });
      missed[0] += misses(after);
      missed[1] += misses(await runModel(pennies(noise), options, { after }));
    }
    // A search's table has 3% of its δ.
    expect(missed[0]).toBeLessThanOrEqual(2);
    expect(missed[1]).toBeLessThanOrEqual(DELTA * JOBS);
  });
});

test('under `normal`, a few equal draws prove no mean', async () => {
  const simulator = ([a, b], seed) =>
    [0, 1].map((seat) => Number(randomSource(seed, `${a}${b}`.length + seat)() < 0.97));
  const game = defineGame({ players, simulator });
  for (let seed = 0; seed < 5; seed++) {
    const estimate = await game.estimate({ goal: regretOfEvenMix, bound: 'normal', epsilon: 0.1, seed });
    for (const { lower, upper } of (await estimate.utilities()).items) {
      expect([lower ?? -Infinity, upper ?? Infinity].map((bound) => Math.sign(bound - 0.97))).toEqual([-1, 1]);
    }
  }
});

test('the last step samples just the profiles that have no value, the metrics of mirror matches among them', async () => {
  const league = [{ name: 'agent', count: 2, strategies: ['a', 'b', 'c', 'd', 'e'] }];
  const shape = { players: league, range: [0, 1], metrics: [{ name: 'length', range: [0, 1] }] };
  const model = modelOf(shape, ([a, b], seed) => [
    (1 + Math.sign(a - b)) / 2,
    (1 + Math.sign(b - a)) / 2,
    seed / 2 ** 31,
  ]);
  const goal = { type: 'regret', mix: [{ a: 0.5, b: 0.5 }] };
  const { table, estimate } = (await runModel({ ...model, constantSum: 1 }, { goal, epsilon: 0.1 })).source();
  expect(estimate.estimate.some(Number.isNaN)).toBe(false);
  // The mix and its deviations never bring two of c, d and e together.
  expect(table.total()).toBe(6);
});
