import { describe, expect, test } from 'vitest';
import { cournot, firstPricePayoff, pricing, symmetricAuction } from '../../bench/markets.ts';
import { differenceOf } from '../../src/analysis/differences.ts';
import { dominatedStrategies } from '../../src/analysis/dominance.ts';
import { welfareExtrema } from '../../src/analysis/paired-welfare.ts';
import { possibleEquilibria, pureRegret } from '../../src/analysis/pure.ts';
import { distributionRegret, mixRegret } from '../../src/analysis/regret.ts';
import { welfareOf } from '../../src/analysis/welfare.ts';
import { deviationsFrom } from '../../src/game/deviations.ts';
import { randomSource } from '../../src/game/hash.ts';
import { writeSeating } from '../../src/simulators/seating.ts';
import { modelOf, runInterrupted, runModel, truthOf } from '../support/jobs.ts';
import { keepsPromise } from '../support/promises.ts';

const PURE = { type: 'pure-equilibria' };
const players = ['row', 'column'].map((name) => ({ name, strategies: [...'abc'] }));
const holds = ({ lower, upper }, truth) => lower - 1e-12 <= truth && truth <= upper + 1e-12;
const width = ({ lower, upper }) => upper - lower;

/** Each seat earns `means[own strategy]` plus noise with mean 0, within [0, 1]. The one metric is the row's utility. */
function gameWith(means, noise, strategies = players) {
  const sample = (seats, seed) => {
    const utilities = [0, 1].map((seat) => means[seats[seat]] + noise(seats, seat, seed));
    return [...utilities, utilities[0]];
  };
  const shape = { players: strategies, range: [0, 1], metrics: [{ name: 'row', range: [0, 1] }] };
  return modelOf(shape, sample, (seats) => [0, 1].map((seat) => means[seats[seat]]));
}

const shock = (seed, salt = 0) => (randomSource(seed, salt)() < 0.5 ? -0.3 : 0.3);
const cellSalt = (seats, seat) => 1 + seat + 2 * (seats[0] + 3 * seats[1]);

const noises = {
  shared: (_seats, _seat, seed) => shock(seed),
  independent: (seats, seat, seed) => shock(seed, cellSalt(seats, seat)),
  opposed: (seats, seat, seed) => (seats[seat] % 2 ? -1 : 1) * shock(seed),
  // Once in 50 runs a cell loses 0.39 by itself, which its other runs make up for.
  'shared but for a rare event': (seats, seat, seed) =>
    shock(seed) / 4 + 0.39 * (0.02 - Number(randomSource(seed, cellSalt(seats, seat))() < 0.02)),
};

/** Whether every bound that a job's table gives holds: those of its cells, and those of each pair of them. */
function allBoundsHold(result, model) {
  const game = result.source().estimate;
  const { space } = game;
  const utilities = truthOf(model).estimate;
  const truth = (cell) => utilities[cell < space.indices ? cell : space.firstIndex[space.profileOf(cell)]];
  for (let a = 0; a < space.cells; a++) {
    if (!holds({ lower: game.lower[a], upper: game.upper[a] }, truth(a))) return false;
    for (let b = 0; b < a; b++) {
      if (space.metricOf(a) === space.metricOf(b) && !holds(differenceOf(game, a, b), truth(a) - truth(b)))
        return false;
    }
  }
  return true;
}

describe.each(Object.keys(noises))('with noise that is %s', (name) => {
  const [epsilon, delta, jobs] = [0.06, 0.5, 30];
  // Two strategies tie, and the third trails them by ε and a hair, so that listing it breaks the promise.
  const model = gameWith([0.56, 0.56, 0.56 - epsilon - 1e-7], noises[name]);
  const uniform = [0, 1].map(() => ({ a: 1 / 3, b: 1 / 3, c: 1 / 3 }));

  test.each([PURE, { type: 'welfare' }, { type: 'regret', mix: uniform }])(
    'at most δ of jobs miss: $type',
    async (goal) => {
      let missed = 0;
      for (let seed = 0; seed < jobs; seed++) {
        const result = await runModel(model, { algorithm: 'psp', goal, epsilon, delta, seed });
        expect(result.status).toBe('succeeded');
        if (!keepsPromise(model, result.job.settings, await result.answer()) || !allBoundsHold(result, model)) missed++;
      }
      expect(missed).toBeLessThanOrEqual(delta * jobs);
    },
  );
});

test('a gain that a rare loss takes back is believed in at most δ of jobs, though in some', async () => {
  // "b" earns 0.02 more than "a", except in the runs in which it earns 0 and "a" earns 1. So the two tie.
  const rare = 0.02 / 1.02;
  const sample = ([s], seed) => (randomSource(seed)() < rare ? [1 - s] : [0.5 + 0.02 * s]);
  const model = modelOf({ players: [{ name: 'p', strategies: ['a', 'b'] }], range: [0, 1] }, sample);
  const [delta, jobs] = [0.8, 400];
  let missed = 0;
  for (let seed = 0; seed < jobs; seed++) {
    const { source } = await runModel(model, { goal: PURE, maxQueries: 300, delta, seed });
    const { pairs } = source().estimate;
    if (pairs.lower(1, 0) > 0) missed++;
  }
  // The gains of deviations have 45% of δ.
  expect(missed).toBeLessThan(0.45 * delta * jobs);
  expect(missed).toBeGreaterThan(0);
});

describe('where a shock cancels in every comparison', async () => {
  const model = gameWith([0.5, 0.52, 0.4], noises.shared);
  const result = await runModel(model, { algorithm: 'global', samples: 2000, seed: 1 });
  const game = result.source().estimate;
  const byCells = { ...game, pairs: undefined };
  const truth = truthOf(model);

  test('later queries bound regret far more tightly than the cells do', () => {
    const mix = [0, 1].map(() => Float64Array.of(0.5, 0.25, 0.25));
    const play = { profiles: Int32Array.of(0, 5), probabilities: Float64Array.of(0.5, 0.5) };
    for (const regretIn of [
      (table) => pureRegret(table, 0),
      (table) => mixRegret(table, mix).regret,
      (table) => distributionRegret(table, play, 'swap').regret,
      (table) => distributionRegret(table, play, 'external').regret,
    ]) {
      expect(holds(regretIn(game), regretIn(truth).estimate)).toBe(true);
      expect(width(regretIn(game))).toBeLessThan(width(regretIn(byCells)) / 3);
    }
  });

  test('they find the one equilibrium, the dominance and the best welfare', () => {
    const certain = (table) =>
      dominatedStrategies(table, { strength: 'strict', iterated: true, mixed: false }).filter((found) => found.certain);
    expect([possibleEquilibria(game), possibleEquilibria(byCells)]).toEqual([[4], [0, 1, 3, 4]]);
    expect([certain(game).length, certain(byCells).length]).toEqual([4, 2]);
    const mean = welfareOf(game.space.players);
    expect(welfareExtrema(byCells, mean).max.witnesses).toContain(0);
    expect(welfareExtrema(game, mean).max.witnesses).not.toContain(0);
    expect(holds(welfareExtrema(game, mean).max.value, 0.52)).toBe(true);
  });

  test('they bound the change of a metric', () => {
    const change = differenceOf(game, game.space.metricCell(3, 0), game.space.metricCell(0, 0));
    expect(change.lower > 0 && holds(change, 0.02)).toBe(true);
  });
});

test.each([
  ['Cournot', cournot, 60],
  ['pricing', pricing, 0.5],
])('in %s, pairs rule out nine in ten of the profiles that the cells leave open', async (_, market, epsilon) => {
  const model = market(1);
  const paired = await runModel(model, { goal: PURE, epsilon, seed: 1 });
  expect(keepsPromise(model, paired.job.settings, await paired.answer())).toBe(true);
  const byCells = { ...paired.source().estimate, pairs: undefined };
  expect(possibleEquilibria(byCells).length).toBeGreaterThan(10 * (await paired.answer()).total);
});

describe('a market', () => {
  const model = pricing(2);
  const options = { goal: PURE, epsilon: 0.5, seed: 2 };

  test('gives the same answer when batches return out of order and the job is restarted', async () => {
    const [calm, rough] = [await runModel(model, options), await runInterrupted(model, options, 9000)];
    expect(rough.queries).toBe(calm.queries);
    expect((await rough.answer()).items.map((item) => item.profile)).toEqual(
      (await calm.answer()).items.map((item) => item.profile),
    );
  });

  test('keeps its pairs when it is continued', async () => {
    const whole = await runModel(model, options);
    const first = await runModel(model, { maxQueries: 10_000, seed: 2 });
    const rest = await runModel(model, options, { after: first });
    expect(keepsPromise(model, rest.job.settings, await rest.answer())).toBe(true);
    expect(first.queries + rest.queries).toBeLessThan(1.1 * whole.queries);
  });

  test('is forecast to within a factor of 2 from a short first run', async () => {
    const first = await runModel(model, { ...options, maxQueries: 3000 });
    const rest = await runModel(model, options, { after: first });
    const { expectedQueries } = await rest.forecast();
    expect(Math.abs(Math.log2(expectedQueries / rest.queries))).toBeLessThan(1);
  });

  test('pairs new strategies with old ones', async () => {
    const fewer = {
      ...model,
      players: model.players.map((own) => ({ ...own, strategies: own.strategies.slice(0, 13) })),
    };
    const first = await runModel(fewer, options);
    const rest = await runModel(model, options, { after: first });
    expect(keepsPromise(model, rest.job.settings, await rest.answer())).toBe(true);
    expect(rest.queries).toBeLessThan(first.queries);
  });

  test('costs still less with the bound normal', async () => {
    const result = await runModel(model, { ...options, bound: 'normal' });
    expect(keepsPromise(model, result.job.settings, await result.answer())).toBe(true);
    expect(result.queries).toBeLessThan(1.1 * 225 * 100);
  });
});

test('a deviation of one of two interchangeable bidders leaves the other in its seat, however they are shuffled', async () => {
  const auction = symmetricAuction(0);
  const order = new Int32Array(2);
  const out = new Float64Array(2);
  const sample = (seats, seed) => {
    writeSeating(auction.players, seed, order);
    auction.draw(
      order.map((seat) => seats[seat]),
      Int32Array.of(seed),
      1,
      out,
    );
    return [out[order.indexOf(0)], out[order.indexOf(1)]];
  };
  const model = modelOf(auction, sample, auction.expected);
  const { source } = await runModel(model, { algorithm: 'global', samples: 1500, seed: 1 });
  const { estimate: game, table } = source();
  const truth = truthOf(model).estimate;
  const halves = game.space.parse(['0.50', '0.50']);
  expect(truth[game.space.firstIndex[halves]]).toBeCloseTo(firstPricePayoff(0.5, 1, 0.5), 12);
  for (const { there, here } of deviationsFrom(game.space, halves)) {
    expect(holds(differenceOf(game, there, here), truth[there] - truth[here])).toBe(true);
  }
  // One bids a little more. Against the average of both seats, hardly any noise would cancel.
  const [{ there, here }] = deviationsFrom(game.space, halves).slice(5);
  expect(table.pairs.varianceRatio(there, here)).toBeLessThan(0.2);
});

test('a gain that jumps in mid-job refutes it, even where shared noise hides the jump from the cells', async () => {
  let calls = 0;
  const noise = (seats, seat, seed) => shock(seed) + (calls++ > 6000 && seats[seat] === 0 ? 0.004 : 0);
  const { job } = await runModel(gameWith([0.5, 0.5, 0.4], noise), { goal: PURE, epsilon: 0.005, seed: 1 });
  expect(job.error).toMatchObject({
    code: 'refuted',
    detail: expect.stringMatching(/a difference between the profiles/),
  });
});

test('a large table gives its pairs up if its noise is independent, and only then', async () => {
  const many = players.map(({ name }) => ({ name, strategies: Array.from({ length: 24 }, (_, s) => `s${s}`) }));
  const means = many[0].strategies.map((_, s) => 0.35 + s / 100);
  const independent = (seats, seat, seed) => shock(seed, 1 + seat + 2 * (seats[0] + 24 * seats[1]));
  const hasPairs = async (noise) => {
    const { source } = await runModel(gameWith(means, noise, many), { goal: PURE, maxQueries: 5000, seed: 1 });
    return source().estimate.pairs !== undefined;
  };
  expect([await hasPairs(noises.shared), await hasPairs(independent)]).toEqual([true, false]);
});
