import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { Problem } from '../../src/problem.ts';
import { Exchange } from '../../src/simulators/protocol.ts';
import { RetryableError } from '../../src/simulators/retryable-error.ts';
import { Supervisor } from '../../src/simulators/supervisor.ts';
import { runModel } from '../support/jobs.ts';

const strategies = (length) => Array.from({ length }, (_, k) => `s${k}`);
const square = (length) => ['row', 'column'].map((name) => ({ name, count: 1, strategies: strategies(length) }));
const league = [{ name: 'agent', count: 2, strategies: strategies(3) }];
const uniform = (seed) => randomSource(seed)();

/** Runs a job on `start()(profile, seed)`, where `start` is called for each batch, behind the real Supervisor. */
async function run(start, options = {}, setup = {}) {
  const { players = square(2), range = [0, 1], failures, limits, wantedBatch, ...rest } = setup;
  const model = { players, range, metrics: [] };
  let calls = 0;
  const transport = {
    label: 'The simulator',
    concurrency: 3,
    async attempt({ game, batch }) {
      const exchange = new Exchange(game, batch);
      const simulate = start();
      const utilities = exchange.entries.map(({ profile, seeds }) =>
        seeds.map((seed) => ++calls && simulate(profile, seed)),
      );
      return exchange.read({ utilities });
    },
    close: async () => {},
  };
  const supervised = new Supervisor(transport, limits ?? {}).open(model);
  const simulator = { concurrency: 3, maxBatch: limits?.maxBatch ?? 1e4, wantedBatch, run: supervised.run };
  const settings = { algorithm: 'global', samples: 100, ...(!rest.after && { seed: 1 }), ...options };
  const result = await runModel(model, settings, { ...rest, simulator, spec: { type: 'local', name: 'x', failures } });
  return { ...result, ...result.job.tally, error: result.job.error, calls };
}

const seeded =
  (shift = () => 0) =>
  () =>
  (profile, seed) => [0.9 * uniform(seed) + shift(profile), 0.5];
const coin = (p) => () => (_profile, seed) => [Number(uniform(seed) < p), 0];
function unseeded(key, value = (u) => u) {
  const random = randomSource(key, 99);
  return () => () => [value(random()), 0];
}

describe('seeds', () => {
  test.each([
    ['wide noise', seeded(), true, 4],
    ['a coin', coin(0.5), true, 12],
    ['no noise', () => () => [1, 0], true, 10],
    ['wide noise that ignores seeds', unseeded(1), false, 2],
    ['a coin that ignores seeds', unseeded(2, Math.round), false, 24],
  ])('%s: repeatable says what was seen, from few queries', async (_name, simulator, repeatable, most) => {
    const job = await run(simulator);
    expect(job).toMatchObject({ status: 'succeeded', queries: 400, repeatable });
    expect(job.calls).toBe(400 + job.checkQueries);
    expect(job.checkQueries).toBeLessThanOrEqual(most);
  });

  const constant = (value) => () => {
    const random = randomSource(42);
    return () => [value(random()), 0];
  };
  test.each([
    ['wide noise', constant((u) => u), {}, {}],
    ['a coin', constant(Math.round), {}, {}],
    ['a rare win', constant((u) => Number(u > 0.9)), {}, {}],
    ['shuffled seats', constant(Math.round), {}, { players: league }],
    ['one sample of each profile', constant((u) => u), { samples: 1 }, {}],
    [
      'learners',
      constant(Math.round),
      { samples: undefined, algorithm: 'no-regret', epsilon: 0.2, goal: { type: 'correlated' } },
      {},
    ],
  ])('a constant seed for each batch is refused: %s', async (_name, simulator, options, setup) => {
    const job = await run(simulator, options, setup);
    expect(job).toMatchObject({ status: 'failed', repeatable: false, error: { code: 'refuted' } });
    expect(job.error.detail).toMatch(/seed itself with a constant/);
  });

  test('so are processes that each start from the same constant', async () => {
    const processes = [randomSource(42), randomSource(42)];
    let batches = 0;
    const start = () => {
      const random = processes[batches++ % 2];
      return () => [random(), 0];
    };
    expect((await run(start, { samples: 300 })).error.detail).toMatch(/same run of answers twice/);
  });

  test('and so they are by a job that draws several profiles on each seed', async () => {
    const processes = [randomSource(42), randomSource(42)];
    let batches = 0;
    const start = () => {
      const random = processes[batches++ % 2];
      return () => [random(), 0];
    };
    const goal = { type: 'regret', mix: [{ s0: 1 }, { s0: 1 }] };
    const settings = { goal, algorithm: 'search', samples: undefined, maxQueries: 1500 };
    const job = await run(start, settings, { wantedBatch: 60 });
    expect(job.error.detail).toMatch(/same run of answers twice/);
  });

  test('no sound simulator is refused, at its start or when it is continued', async () => {
    for (let seed = 0; seed < 120; seed++) {
      const p = [0.5, 0.1, 0.01][seed % 3];
      const simulator = seed % 4 === 0 ? coin(p) : unseeded(seed, (u) => Number(u < p));
      const players = seed % 5 === 0 ? league : square(2);
      const after = await run(simulator, { seed, samples: 30 }, { players });
      const job = await run(simulator, { samples: 60 }, { players, after });
      expect([seed, after.error, job.error]).toEqual([seed, undefined, undefined]);
    }
  });
});

describe('a simulator that was edited', () => {
  test.each([
    ['everywhere', square(2), () => 0.05],
    ['at one of 64 profiles', square(8), (profile) => (profile.join() === 's7,s6' ? 0.05 : 0)],
    ['at one pairing of a league', league, (profile) => (profile.toSorted().join() === 's1,s2' ? 0.05 : 0)],
  ])('%s is refused, and accepted once it is restored', async (_name, players, shift) => {
    const first = await run(seeded(), {}, { players });
    const edited = await run(seeded(shift), { samples: 200 }, { players, after: first });
    expect(edited).toMatchObject({ status: 'failed', queries: 0, error: { code: 'conflict' } });
    expect(edited.error.detail).toMatch(/has changed.*with seed \d+ gave/);
    const restored = await run(seeded(), { samples: 200 }, { players, after: edited });
    expect(restored).toMatchObject({ status: 'succeeded', queries: first.queries, repeatable: true });
    expect(restored.checkQueries).toBeLessThanOrEqual(64);
  });

  test('is refused by a job that needs no more samples, and by one that resumes', async () => {
    const edited = seeded(() => 0.05);
    expect((await run(edited, {}, { after: await run(seeded()) })).error.code).toBe('conflict');
    const controller = new AbortController();
    let batches = 0;
    const stopping = () => {
      if (++batches === 20) controller.abort('suspend');
      return seeded()();
    };
    const resume = await run(stopping, {}, { signal: controller.signal, limits: { maxBatch: 10 } });
    expect(resume.status).toBe('running');
    expect((await run(edited, {}, { resume })).error.code).toBe('conflict');
    expect(await run(seeded(), {}, { resume })).toMatchObject({ status: 'succeeded', queries: 400 });
  });

  test('shows in a win rate', async () => {
    expect(
      (
        await run(
          coin(0.6),
          { samples: 200 },
          { after: await run(coin(0.5), { samples: 100 }, { players: square(1) }), players: square(1) },
        )
      ).error.code,
    ).toBe('conflict');
  });

  test('shows where it touches 5% of the seeds', async () => {
    const edited = () => (profile, seed) => seeded(() => (randomSource(seed, 1)() < 0.05 ? 0.05 : 0))()(profile, seed);
    let refused = 0;
    for (let seed = 0; seed < 20; seed++) {
      const after = await run(seeded(), { seed }, { players: square(1) });
      if ((await run(edited, {}, { players: square(1), after })).error?.code === 'conflict') refused++;
    }
    // The first 64 seeds all miss the edit in 4% of jobs.
    expect(refused).toBeGreaterThanOrEqual(17);
  });

  test('rounding is no change, nor is noise that ignores seeds at one profile', async () => {
    const rounded = () => (profile, seed) => seeded()()(profile, seed).map(Math.fround);
    expect((await run(rounded, { samples: 200 }, { after: await run(seeded()) })).status).toBe('succeeded');
    const random = randomSource(5);
    const partly = seeded((profile) => (profile.join() === 's1,s1' ? 0.1 * random() : 0));
    const job = await run(partly, { samples: 200 }, { after: await run(partly) });
    expect(job).toMatchObject({ status: 'succeeded', repeatable: false });
  });
});

describe('a sound simulator that does not repeat itself exactly', () => {
  const options = { algorithm: undefined, samples: undefined };

  test('is continued although its float32 sums come in another order', async () => {
    const summing = (order) => () => (profile, seed) => {
      const random = randomSource(seed, profile.join().length);
      const terms = Array.from({ length: 200 }, () => random() - 0.5);
      const sum = order(terms).reduce((total, term) => Math.fround(total + term), 0);
      return [sum, -sum];
    };
    const setup = { range: [-100, 100] };
    const after = await run(
      summing((terms) => terms),
      {},
      setup,
    );
    const job = await run(
      summing((terms) => terms.reverse()),
      { samples: 200 },
      { ...setup, after },
    );
    expect(job).toMatchObject({ status: 'succeeded', repeatable: true });
  });

  test.each([2, 8])('is continued although a clock alters 1%% of its runs, with %i strategies', async (size) => {
    const clock = randomSource(size, 7);
    const slipping = seeded(() => (clock() < 0.01 ? 0.05 : 0));
    const players = square(size);
    let refused = 0;
    for (let seed = 0; seed < 100; seed++) {
      const after = await run(slipping, { seed, samples: 40 }, { players });
      if ((await run(slipping, { samples: 41 }, { players, after })).error) refused++;
    }
    // A refusal needs 512 answers without a slip, which has the chance 0.99^512 = 0.6%.
    expect(refused).toBeLessThanOrEqual(2);
  });

  test.each(['utilities', 'pure-equilibria', 'welfare', 'equilibrium'])(
    'is not refuted in mid-job by a step in the last digit of a float32, under the goal %s',
    async (type) => {
      for (const stepAt of [60, 150, 400]) {
        let calls = 0;
        const stepping = () => (profile) => {
          const step = ++calls > stepAt ? 2 ** -24 : 0;
          return [0.5 + (profile[0] === 's0' ? step : 0), profile[1] === 's0' ? step : 0];
        };
        const job = await run(stepping, { ...options, goal: { type }, epsilon: 0.005 });
        expect([job.error, job.calls > stepAt]).toEqual([undefined, true]);
      }
    },
  );
});

describe('lost queries', () => {
  /** Pays `value`, but fails in place of its rare loss. */
  function losing(value, error = new RetryableError('crash', 'exited with code 1')) {
    const random = randomSource(3);
    let calls = 0;
    return () => () => {
      if (++calls > 5 && random() < 0.01) throw error;
      return [value(random()), 0];
    };
  }

  test.each([
    ['noisy', (u) => u],
    ['otherwise constant', () => 1],
  ])('fail a job on a %s simulator that ignores seeds, unless they are declared independent', async (_name, value) => {
    const failed = await run(losing(value));
    expect(failed.error.detail).toMatch(/exited with code 1.*failures are independent/);
    const calm = unseeded(4, value);
    expect((await run(calm, {}, { after: failed })).error.detail).toMatch(/failures are independent/);
    const declared = await run(losing(value), {}, { after: failed, failures: 'independent' });
    expect(declared).toMatchObject({ status: 'succeeded', queries: 400 - failed.queries });
  });

  test('fail it too where only the profile that fails ignores seeds', async () => {
    const own = losing((u) => u);
    const start = () => (profile, seed) => (profile.join() === 's1,s1' ? own()() : [uniform(seed), 0]);
    const failed = await run(start, { samples: 1000 }, { limits: { maxBatch: 20 } });
    expect(failed.error.detail).toMatch(/\["s1","s1"\].*failures are independent/);
  });

  test('count also where the job failed at once, and is continued', async () => {
    const failed = await run(losing((u) => u, new Problem('simulator-failed', 'It threw.')));
    expect((await run(unseeded(4), {}, { after: failed })).error.detail).toMatch(/It threw.*failures are independent/);
  });

  test("the library's advice can be followed", async () => {
    const random = randomSource(1);
    let calls = 0;
    function simulator() {
      if (++calls === 200) throw new Error('The disk is full.');
      return [random(), 0];
    }
    const game = defineGame({ players: square(2), range: [0, 1], simulator });
    const options = { algorithm: 'global', samples: 200 };
    const { hint, estimate } = await game.estimate(options).catch((error) => error);
    expect(hint).toContain("game.extend({}, { failures: 'independent' })");
    const { job } = await game.extend({}, { failures: 'independent' }).estimate({ ...options, continueFrom: estimate });
    expect(job).toMatchObject({ status: 'succeeded', queries: 800 - estimate.job.queries });
  });

  test('do not include those that never ran', async () => {
    expect(
      (
        await run(
          losing((u) => u, new RetryableError('down', 'answered 503')),
          { samples: 20 },
        )
      ).status,
    ).toBe('succeeded');
    const failed = await run(losing((u) => u, new Problem('simulator-failed', 'answered 401', { neverRan: true })));
    expect(failed.error.detail).toBe('answered 401');
    expect((await run(unseeded(4), {}, { after: failed })).status).toBe('succeeded');
  });

  test('do no harm where seeds are honoured, even at a first profile that has no noise', async () => {
    const calm = () => (profile, seed) => [profile.join() === 's0,s0' ? 0 : uniform(seed), 0];
    let batches = 0;
    const flaky = () => {
      if (batches++ % 4 === 0) throw new RetryableError('error', 'answered 500');
      return calm();
    };
    const [rough, smooth] = [await run(flaky), await run(calm)];
    expect(rough).toMatchObject({ status: 'succeeded', queries: 400, repeatable: true });
    const means = (job) => [...job.source().estimate.estimate];
    expect(means(rough)).toEqual(means(smooth).map((mean) => expect.closeTo(mean, 9)));
  });
});

describe('the range', () => {
  test('is not refuted by rounding', async () => {
    const job = await run(() => () => [1.0000000000000002, 0.3 - 0.1 - 0.2]);
    expect(job.status).toBe('succeeded');
    expect(new Set(job.source().estimate.upper.filter((upper) => upper > 0.5))).toEqual(new Set([1]));
  });

  test('is refuted by an outlier, which a wider range then counts even if no seed brings it back', async () => {
    let calls = 0;
    const random = randomSource(1);
    const start = () => () => [++calls === 150 ? 1000 : 1e-6 * random(), 0];
    const players = square(1);
    const failed = await run(start, { samples: 400 }, { players });
    expect(failed.error).toMatchObject({ code: 'refuted', outlier: { profile: ['s0', 's0'], value: 1000 } });
    const repaired = await run(
      start,
      { samples: 400, bound: 'hoeffding' },
      { players, range: [0, 1000], after: failed },
    );
    expect(repaired.status).toBe('succeeded');
    expect(repaired.source().estimate.estimate[0]).toBeCloseTo(1000 / 400, 4);
  });
});
