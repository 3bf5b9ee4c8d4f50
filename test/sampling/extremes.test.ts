import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { read } from '../formats/support.ts';
import { modelOf, runModel } from '../support/jobs.ts';

const LOW = 1e9;
const range = [LOW, LOW + 1];

/** One profile, whose utility and metric are `LOW + 1` with this chance and else `LOW`. */
function coin(chance) {
  const game = { players: [{ name: 'solo', strategies: ['only'] }], range, metrics: [{ name: 'hits', range }] };
  return modelOf(game, (_seats, seed) => new Array(2).fill(LOW + Number(randomSource(seed)() < chance)));
}

function expectHolds({ lower, upper }, truth) {
  expect(lower).toBeLessThan(truth);
  expect(upper).toBeGreaterThan(truth);
}

describe('a rare event in a range far from zero keeps its mean', () => {
  test('when samples come one at a time', async () => {
    const job = await runModel(coin(0.001), { epsilon: 5e-4, seed: 1 }, { simulator: { maxBatch: 1 } });
    expectHolds((await job.answer()).items[0], LOW + 0.001);
  });

  test('in a certificate', async () => {
    const goal = { type: 'equilibrium', metrics: { hits: 3e-4 } };
    const job = await runModel(coin(0.001), { algorithm: 'no-regret', goal, epsilon: 0.1, seed: 1 });
    expectHolds((await job.answer()).metrics.hits, LOW + 0.001);
  });

  test('in a file', async () => {
    const rows = Array.from({ length: 100_000 }, (_, row) => `x,y,${LOW + Number(row % 1000 === 0)},${LOW}\n`);
    const { estimate } = await read(`a,b,a_utility,b_utility\n${rows.join('')}`, { format: 'csv', range });
    expect(estimate.estimate[0] - LOW).toBeCloseTo(0.001, 6);
  });
});

test('rounding far from zero leaves each estimate within epsilon of its bounds', async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const epsilon = 0.1 + seed / 100;
    const { job } = await runModel(coin(0.1), { epsilon, seed });
    expect(job.tally.achievedEpsilon).toBeLessThanOrEqual(epsilon);
  }
});

test('a budget too small for the samples asked for ends the job as exhausted', async () => {
  const run = (maxQueries) => runModel(coin(0.5), { algorithm: 'global', samples: 100, maxQueries });
  expect((await run(99)).status).toBe('exhausted');
  expect((await run(100)).status).toBe('succeeded');
});

test('an asymptotic interval comes from all samples, also after a rare loss', () => {
  const sample = (_, seed) => [randomSource(seed)() < 0.002 ? -1500 : 10 * randomSource(seed, 1)() - 7.6];
  const model = modelOf({ players: [{ name: 'trader', strategies: ['only'] }] }, sample);
  const jobs = Array.from({ length: 20 }, async (_, seed) => {
    const { table, estimate } = (await runModel(model, { bound: 'normal', maxQueries: 9000, seed })).source();
    const { mean } = table.summary(0, 9000);
    expect((estimate.lower[0] + estimate.upper[0]) / 2).toBeCloseTo(mean, 9);
    return estimate.lower[0] <= -5.595 && -5.595 <= estimate.upper[0];
  });
  return expect(Promise.all(jobs).then((covered) => covered.filter(Boolean).length)).resolves.toBeGreaterThan(17);
});
