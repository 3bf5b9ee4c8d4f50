import { describe, expect, test } from 'vitest';
import { collect } from '../../src/simulators/collector.ts';
import { modelOf, runInterrupted } from '../support/jobs.ts';
import { chicken, learn, noisy, shapley } from './games.ts';
import { answerTruth, builtin, spell } from './truth.ts';

const small = builtin('polymatrix', { players: 4, strategies: 4, neighbours: 2 });
const crowding = builtin('crowding', {});

/** Two players with several seats, who gain from each other's choices. */
const seated = noisy(
  [
    { name: 'buyer', count: 3, strategies: ['a', 'b', 'c'] },
    { name: 'seller', count: 2, strategies: ['a', 'b', 'c'] },
  ],
  [-1.1, 1.1],
  (seats) =>
    Array.from(seats, (own, seat) => {
      const [buyers, sellers] = [seats.slice(0, 3), seats.slice(3)].map(
        (side) => side.filter((s) => s === own).length / side.length,
      );
      return (1 - 0.3 * own) * (seat < 3 ? sellers - buyers : buyers - 0.5 * sellers);
    }),
  0.1,
);

async function expectHonest(model, goal, job) {
  const answer = await job.answer();
  const truth = answerTruth(model, goal, answer);
  expect(answer.regret.lower).toBeLessThanOrEqual(truth + 1e-12);
  expect(answer.regret.upper).toBeGreaterThanOrEqual(truth);
  const width = answer.regret.upper - answer.regret.lower;
  expect(job.job.tally.achievedEpsilon).toBe(width < model.range[1] - model.range[0] ? width : null);
  if (answer.distribution)
    expect(answer.distribution.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 9);
  return answer;
}

/** A simulator that notes each query's sample number, and calls `after` with the count so far. */
function watched(model, after = () => {}) {
  const samples = [];
  async function run(batch) {
    samples.push(...batch.from);
    after(samples.length);
    return collect(model, batch, model.draw);
  }
  return { samples, simulator: { run, maxBatch: 50 } };
}

describe('a job certifies its answer', () => {
  test.each([
    ['coarse-correlated', undefined, builtin('polymatrix', {}), 0.05],
    ['correlated', undefined, builtin('polymatrix', {}), 0.05],
    ['equilibrium', undefined, crowding, 0.02],
    ['coarse-correlated', 'regret-matching-plus', small, 0.05],
    ['coarse-correlated', 'hedge', small, 0.05],
    ['coarse-correlated', 'optimistic-hedge', small, 0.05],
    ['correlated', 'internal-regret-matching-plus', small, 0.05],
    ['correlated', undefined, shapley(0.1), 0.06],
    ['coarse-correlated', undefined, seated, 0.05],
    ['correlated', undefined, seated, 0.05],
    ['equilibrium', undefined, builtin('commute', {}), 0.5],
    ['equilibrium', undefined, builtin('win-loss', {}), 0.05],
    ['equilibrium', 'regret-testing', chicken(1), 0.2],
    ['equilibrium', 'k-uniform', builtin('commute', { drivers: 4 }), 1],
  ])('%s, by %s (%#)', async (goal, learner, model, epsilon) => {
    const job = await learn(model, goal, { epsilon, learner });
    expect(job.status).toBe('succeeded');
    expect((await expectHonest(model, goal, job)).regret.upper).toBeLessThanOrEqual(epsilon);
    expect(job.history.length).toBeLessThan(400);
    const { minQueries, maxQueries } = await job.forecast();
    expect(job.queries).toBeGreaterThanOrEqual(minQueries);
    expect(job.queries).toBeLessThanOrEqual(maxQueries);
  });

  test.each([
    [
      chicken(1),
      [
        { yield: 0.5, dare: 0.5 },
        { yield: 0.5, dare: 0.5 },
      ],
    ],
    [chicken(1), [{ dare: 1 }, { yield: 0.1, dare: 0.9 }]],
    [
      seated,
      [
        { a: 0.2, c: 0.8 },
        { a: 0.5, b: 0.5 },
      ],
    ],
  ])("the goal regret brackets a user's mix, whether good or bad (%#)", async (model, mix) => {
    const job = await learn(model, 'regret', { epsilon: 0.05, goal: { type: 'regret', mix } });
    const answer = await expectHonest(model, 'regret', job);
    expect(job.status).toBe('succeeded');
    expect(answer.mix).toEqual(mix);
    expect(answer.regret.upper - answer.regret.lower).toBeLessThanOrEqual(0.05);
  });

  test('utilities and metrics are bounded, and an asked metric reaches its tolerance', async () => {
    const model = builtin('crowding', { seats: 4, strategies: 3 });
    const job = await learn(model, '', { epsilon: 0.1, goal: { type: 'equilibrium', metrics: { busiest: 0.005 } } });
    const { mix, metrics, utilities } = await job.answer();
    let [busiest, utility] = [0, 0];
    for (const { profile, probability } of spell(model, mix)) {
      busiest += (probability * Math.max(...profile.map((own) => profile.filter((name) => name === own).length))) / 4;
      utility += probability * model.expected(profile.map((name) => model.players[0].strategies.indexOf(name)))[0];
    }
    const { estimate, lower, upper } = metrics.busiest;
    expect(job.status).toBe('succeeded');
    expect(Math.max(upper - estimate, estimate - lower)).toBeLessThanOrEqual(0.005);
    expect([lower <= busiest, busiest <= upper]).toEqual([true, true]);
    expect([utilities[0].lower <= utility, utility <= utilities[0].upper]).toEqual([true, true]);
  });
});

describe('a job that stops short is honest', () => {
  test('where play cycles, it finds no Nash equilibrium and says so', async () => {
    const job = await learn(shapley(0.1), 'equilibrium', { epsilon: 0.05 });
    expect(job.status).toBe('exhausted');
    expect(job.job.tally.warnings[0]).toMatch(/found no equilibrium/);
    expect((await expectHonest(shapley(), 'equilibrium', job)).regret.upper).toBeLessThan(0.4);
  });

  test.each(['coarse-correlated', 'correlated', 'equilibrium'])('%s never exceeds a budget', async (goal) => {
    for (const maxQueries of [5, 40, 700, 3000]) {
      const job = await learn(shapley(0.1), goal, { epsilon: 0.001, maxQueries });
      expect(job.status).toBe('exhausted');
      expect(job.queries).toBeLessThanOrEqual(maxQueries);
      await expectHonest(shapley(), goal, job);
    }
  });

  test('with only a budget, more queries certify more', async () => {
    const reached = [];
    for (const maxQueries of [3000, 60_000]) {
      const job = await learn(small, 'coarse-correlated', { maxQueries });
      expect(job.status).toBe('succeeded');
      reached.push((await expectHonest(small, 'coarse-correlated', job)).regret.upper);
    }
    expect(reached[1]).toBeLessThan(Math.min(0.03, reached[0] / 2));
  });

  test.each([200, 1000, 2000, 3000])('cancelled after %d queries', async (stop) => {
    const controller = new AbortController();
    const { simulator } = watched(small, (queries) => queries >= stop && controller.abort());
    const job = await learn(small, 'correlated', { epsilon: 0.02 }, { simulator, signal: controller.signal });
    expect(job.status).toBe('cancelled');
    await expectHonest(small, 'correlated', job);
  });
});

test.each([
  ['correlated', undefined, seated, 0.1],
  ['coarse-correlated', 'optimistic-hedge', small, 0.05],
  ['equilibrium', undefined, crowding, 0.03],
  ['equilibrium', 'regret-testing', chicken(1), 0.3],
])('%s does not depend on batches, their order or restarts (%#)', async (type, learner, model, epsilon) => {
  const calm = await learn(model, type, { epsilon, learner });
  const options = { algorithm: 'no-regret', goal: { type }, epsilon, learner, seed: 1 };
  const broken = await runInterrupted(model, options, calm.queries / 10);
  expect(await broken.answer()).toEqual(await calm.answer());
  expect(broken.queries).toBe(calm.queries);
});

describe('a continued job', () => {
  test('keeps the play so far, and uses no sample number twice', async () => {
    const [first, second] = [watched(small), watched(small)];
    const after = await learn(small, 'coarse-correlated', { epsilon: 0.02 }, first);
    const job = await learn(small, 'coarse-correlated', { epsilon: 0.02 }, { ...second, after });
    const used = new Set(first.samples);
    expect(job.status).toBe('succeeded');
    expect((await job.answer()).distribution).toEqual((await after.answer()).distribution);
    expect(second.samples.filter((sample) => used.has(sample))).toEqual([]);
  });

  test('may change its goal and learner', async () => {
    let after;
    for (const [goal, learner] of [
      ['correlated'],
      ['coarse-correlated', 'hedge'],
      ['coarse-correlated', 'hedge'],
      ['correlated'],
    ]) {
      after = await learn(small, goal, { epsilon: 0.15, learner }, { after });
      expect(after.status).toBe('succeeded');
      await expectHonest(small, goal, after);
    }
  });

  test.each(['equilibrium', 'correlated'])('%s starts from the old play when strategies are added', async (goal) => {
    const worth = { poor: 0.2, good: 0.6, best: 0.8 };
    const modelWith = (strategies) =>
      noisy([{ name: 'solo', strategies }], [0, 1], ([s]) => [worth[strategies[s]]], 0.1);
    const after = await learn(modelWith(['poor', 'good']), goal, { epsilon: 0.05 });
    const extended = modelWith(['good', 'best', 'poor']);
    const once = await (await learn(extended, goal, { epsilon: 0.05, maxQueries: 3 }, { after })).answer();
    expect(
      once.mix?.[0].good ?? once.distribution.find(({ profile }) => profile[0] === 'good').probability,
    ).toBeCloseTo(1, 3);
    const job = await learn(extended, goal, { epsilon: 0.05 }, { after });
    expect(job.status).toBe('succeeded');
    await expectHonest(extended, goal, job);
  });
});

test.each([
  ['utilities', {}, /goal.type: "utilities" needs a table/],
  ['correlated', { learner: 'hedge' }, /learner: "hedge" reaches only coarse/],
  ['correlated', { learner: 'k-uniform' }, /looks for Nash/],
  ['equilibrium', { learner: 'k-uniform', epsilon: undefined, maxQueries: 1000 }, /epsilon: is required/],
  ['equilibrium', { bound: 'bennett' }, /bound: .* takes "betting" or "normal"/],
  ['equilibrium', { epsilon: 1e-6 }, /more seeds than there are/],
  ['equilibrium', { maxQueries: 2 }, /maxQueries: .* take 3 queries/],
  ['', { goal: { type: 'regret', mix: [{ swerve: 1 }, { dare: 1 }] } }, /goal.mix\[0\].*swerve/],
  ['', { goal: { type: 'regret', mix: [{ dare: 1 }, { dare: 1 }] }, learner: 'hedge' }, /learns nothing/],
])('refuses %s with %j', async (goal, options, message) => {
  await expect(learn(chicken(), goal, { epsilon: 0.1, ...options })).rejects.toThrow(message);
});

test('refuses a tolerance of a metric that the seeds could not reach, unless a budget ends the job', async () => {
  const game = { players: chicken().players, range: [0, 1], metrics: [{ name: 'price', range: [0, 1] }] };
  const model = modelOf(game, (_seats, seed) => [0, 0, seed % 2]);
  const options = { goal: { type: 'equilibrium', metrics: { price: 1e-9 } }, epsilon: 0.1 };
  await expect(learn(model, '', options)).rejects.toThrow(/goal.metrics: .* more seeds than there are/);
  expect((await learn(model, '', { ...options, maxQueries: 2000 })).status).toBe('exhausted');
});

test('a dry run allows for a mix that the range alone certifies', async () => {
  const even = { yield: 0.5, dare: 0.5 };
  const job = await learn(chicken(), '', { goal: { type: 'regret', mix: [even, even] }, epsilon: 3.5 });
  expect([job.status, job.queries, (await job.forecast()).minQueries]).toEqual(['succeeded', 0, 0]);
});
