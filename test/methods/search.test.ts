import { describe, expect, test } from 'vitest';
import { auction, cournot, pricing } from '../../bench/markets.ts';
import { geometricMean, median } from '../../bench/report.ts';
import { randomSource } from '../../src/game/hash.ts';
import { collect } from '../../src/simulators/collector.ts';
import { chicken, noisy, shapley } from '../learning/games.ts';
import { answerTruth, builtin } from '../learning/truth.ts';
import { comparable } from '../support/games.ts';
import { modelOf, runInterrupted, runModel } from '../support/jobs.ts';

const solve = (model, type, options, context) => runModel(model, { goal: { type }, seed: 1, ...options }, context);

async function expectCertified(model, type, result, epsilon) {
  const answer = await result.answer();
  expect(result.status).toBe('succeeded');
  expect(answer.regret.upper).toBeLessThanOrEqual(epsilon);
  expect(answerTruth(model, type, answer)).toBeLessThanOrEqual(answer.regret.upper + 1e-12);
  return answer;
}

/** A simulator that notes the sample numbers of its queries. */
function watched(model) {
  const samples = new Set();
  async function run(batch) {
    batch.from.forEach((from, e) => {
      for (let k = 0; k < batch.counts[e]; k++) samples.add(from + k);
    });
    return collect(model, batch, model.draw);
  }
  return { samples, simulator: { run } };
}

const pennies = noisy(
  ['row', 'column'].map((name) => ({ name, strategies: ['heads', 'tails'] })),
  [-2.2, 2.2],
  ([row, column]) => {
    const win = row === column ? 2 - row : -1;
    return [win, -win];
  },
  0.2,
);

describe('the choice of method', () => {
  test.each([
    [{ goal: { type: 'equilibrium' } }, 'search'],
    [{ goal: { type: 'correlated' }, bound: 'normal' }, 'search'],
    [{ goal: { type: 'equilibrium' }, bound: 'bennett' }, 'psp'],
    [{ goal: { type: 'equilibrium' }, algorithm: 'psp' }, 'psp'],
    [{ goal: { type: 'equilibrium' }, algorithm: 'no-regret' }, 'no-regret'],
    [{ goal: { type: 'pure-equilibria' } }, 'psp'],
    [{}, 'psp'],
  ])('%j gets %s', async (options, algorithm) => {
    const { job, status } = await runModel(chicken(0.5), { epsilon: 1, seed: 1, ...options });
    expect([job.settings.algorithm, status]).toEqual([algorithm, 'succeeded']);
  });

  test('a table that is close enough already answers without a query', async () => {
    const after = await runModel(chicken(1), { epsilon: 0.05, seed: 1 });
    expect((await solve(chicken(1), 'equilibrium', { epsilon: 0.3 }, { after })).queries).toBe(0);
  });
});

describe('the search certifies its answer', () => {
  test.each([
    ['a market', cournot(1), 'equilibrium', 20],
    ['a game with only a mixed equilibrium', pennies, 'equilibrium', 0.1],
    ['a game where learners cycle', shapley(0.1), 'equilibrium', 0.05],
    ['the same, correlated', shapley(0.1), 'correlated', 0.05],
    ['seats that must spread out', builtin('commute', {}), 'equilibrium', 1],
    ['the same, correlated', builtin('commute', {}), 'correlated', 1],
    ['a thousand seats', builtin('crowding', { seats: 1000, strategies: 4 }), 'equilibrium', 0.05],
    ['a game too large for a table', builtin('polymatrix', {}), 'coarse-correlated', 0.05],
    ['heavy noise', builtin('zero-sum', { strategies: 4 }), 'coarse-correlated', 0.6],
    [
      'a player with one strategy',
      noisy([{ name: 'solo', strategies: ['only'] }], [0, 1], () => [0.5]),
      'equilibrium',
      0.1,
    ],
  ])('in %s', async (_, model, type, epsilon) => {
    await expectCertified(model, type, await solve(model, type, { epsilon }), epsilon);
  });

  test.each([
    ['search', 'equilibrium'],
    ['search', 'correlated'],
    ['no-regret', 'equilibrium'],
    ['no-regret', 'correlated'],
  ])('%s meets %s with no range, under the bound "normal"', async (algorithm, type) => {
    const model = { ...pennies, range: undefined };
    await expectCertified(model, type, await solve(model, type, { algorithm, bound: 'normal', epsilon: 0.2 }), 0.2);
  });

  test('a long list of strategies costs far less than its table', async () => {
    const strategies = Array.from({ length: 500 }, (_, k) => String(k));
    const players = ['a', 'b'].map((name) => ({ name, strategies }));
    const utility = (own, other) => 1 - Math.abs(own - (100 + other / 2)) / 500;
    const model = noisy(players, [-0.1, 1.1], ([a, b]) => [utility(a, b), utility(b, a)], 0.01);
    const result = await solve(model, 'equilibrium', { epsilon: 0.05 });
    await expectCertified(model, 'equilibrium', result, 0.05);
    expect(result.queries).toBeLessThan(500 ** 2 / 4);
  });

  test.each([
    ['pure', pricing(1), 'equilibrium', 1],
    ['mixed', pennies, 'equilibrium', 0.15],
    ['learned', builtin('crowding', {}), 'coarse-correlated', 0.03],
  ])('a %s answer does not depend on batches or restarts', async (_, model, type, epsilon) => {
    const options = { goal: { type }, epsilon, seed: 1 };
    const calm = await runModel(model, options);
    const shaken = await runInterrupted(model, options, Math.ceil(calm.queries / 12));
    expect(comparable(await shaken.answer())).toEqual(comparable(await calm.answer()));
    expect(shaken.queries).toBe(calm.queries);
  });
});

describe('a budget', () => {
  test.each([1, 5, 40, 700, 3000])('of %d is kept, and the bounds hold', async (maxQueries) => {
    for (const model of [pennies, cournot(1), builtin('commute', {})]) {
      const result = await solve(model, 'correlated', { epsilon: 0.001, maxQueries });
      const answer = await result.answer();
      expect(result.status).toBe('exhausted');
      expect(result.queries).toBeLessThanOrEqual(maxQueries);
      expect(answerTruth(model, 'correlated', answer)).toBeLessThanOrEqual(answer.regret.upper);
    }
  });

  test.each(['search', 'no-regret', 'psp'])(
    '%s ends no further off for an ε that is out of reach',
    async (algorithm) => {
      // One job's bound varies by three times the margin from seed to seed, so all the games are pooled.
      const ratios = [];
      for (const model of [pennies, auction(1), builtin('win-loss', {})]) {
        for (const seed of Array(24).keys()) {
          const reached = async (epsilon) =>
            (await solve(model, 'equilibrium', { algorithm, epsilon, maxQueries: 10_000, seed })).job.tally
              .achievedEpsilon;
          const withNone = await reached(undefined);
          ratios.push((await reached(withNone / (seed % 2 ? 3 : 100))) / withNone);
        }
      }
      expect(geometricMean(ratios)).toBeLessThanOrEqual(1.1);
    },
  );

  test('finds a good play for many players who each affect a few others', async () => {
    const regrets = [];
    for (const seed of [1, 2, 3]) {
      const model = builtin('polymatrix', { neighbours: 2, seed });
      regrets.push((await (await solve(model, 'equilibrium', { maxQueries: 10_000 })).answer()).regret.likely[1]);
    }
    // Playing all strategies alike has a regret of about 0.15.
    expect(median(regrets)).toBeLessThan(0.05);
  });

  test.each([1, 2, 3, 4])('searches again when a certificate meets a rare prize (seed %d)', async (seed) => {
    const players = [{ name: 'saver', count: 3, strategies: ['nothing', 'safe', 'ticket'] }];
    const pays = (strategy, luck) => (strategy === 2 ? 1000 * Number(luck < 0.005) : strategy);
    const model = modelOf({ players, range: [0, 1000] }, (seats, run) =>
      Array.from(seats, (strategy, seat) => pays(strategy, randomSource(run, seat)())),
    );
    const { mix } = await (await solve(model, 'equilibrium', { maxQueries: 10_000, seed })).answer();
    expect(mix).toEqual([{ ticket: 1 }]);
  });
});

describe('what is drawn is kept', () => {
  test('in a table that every query can read', async () => {
    const model = cournot(1);
    const result = await solve(model, 'equilibrium', { epsilon: 10 });
    const { table, estimate } = result.source();
    const counts = [...table.drawn.data.keys()].map((profile) => table.pooledCount(profile));
    expect(counts).not.toContain(0);
    expect(counts.reduce((sum, count) => sum + count)).toBeGreaterThan(0.6 * result.queries);
    const seats = new Int32Array(3);
    for (let profile = 0; profile < table.space.profiles; profile++) {
      table.space.writeSeats(profile, seats);
      const [truth] = model.expected(seats);
      expect(estimate.lower[3 * profile] <= truth && truth <= estimate.upper[3 * profile]).toBe(true);
    }
  });

  test('for a tighter ε', async () => {
    const model = pricing(1);
    const after = await solve(model, 'equilibrium', { epsilon: 0.6 });
    const tighter = await solve(model, 'equilibrium', { epsilon: 0.5 }, { after });
    await expectCertified(model, 'equilibrium', tighter, 0.5);
    expect(tighter.queries).toBeLessThan(after.queries / 3);
    expect((await solve(model, 'equilibrium', { epsilon: 0.5 }, { after: tighter })).queries).toBe(0);
  });

  test.each([undefined, 1e-4])('for a little more budget, or much more (ε = %s)', async (epsilon) => {
    const model = pricing(1);
    const after = await solve(model, 'equilibrium', { epsilon, maxQueries: 6000 });
    for (const maxQueries of [600, 6000]) {
      const { job } = await solve(model, 'equilibrium', { epsilon, maxQueries }, { after });
      expect(job.tally.achievedEpsilon).toBeLessThan(after.job.tally.achievedEpsilon);
    }
  });

  test.each([
    ['was cancelled at once', { type: 'equilibrium' }, AbortSignal.abort()],
    ['judged a mix', { type: 'regret', mix: [{ heads: 1 }, { heads: 1 }] }, undefined],
  ])('through a job that %s', async (_, goal, signal) => {
    const first = await solve(pennies, 'equilibrium', { epsilon: 0.2 });
    const after = await runModel(pennies, { goal, epsilon: 1 }, { after: first, signal });
    expect((await solve(pennies, 'equilibrium', { epsilon: 0.25 }, { after })).queries).toBe(0);
  });

  test('and costs a goal that needs a table none of its paired bounds', async () => {
    const model = pricing(1);
    const after = await solve(model, 'equilibrium', { epsilon: 0.5 });
    const continued = await solve(model, 'pure-equilibria', { epsilon: 0.5 }, { after });
    const afresh = await solve(model, 'pure-equilibria', { epsilon: 0.5 });
    expect(continued.queries).toBeLessThan(1.02 * afresh.queries);
  });
});

describe('a chain of jobs', () => {
  const ALGORITHMS = ['search', 'psp', 'no-regret', 'global'];

  test.each(ALGORITHMS)('any algorithm continues %s', async (first) => {
    const after = await solve(pennies, 'equilibrium', { algorithm: first, epsilon: 0.6 });
    for (const algorithm of ALGORITHMS) {
      await expectCertified(
        pennies,
        'equilibrium',
        await solve(pennies, 'equilibrium', { algorithm, epsilon: 0.3 }, { after }),
        0.3,
      );
    }
  });

  test.each([
    ['psp', 'search', 'no-regret', 'search'],
    ['search', 'search', 'psp', 'no-regret'],
    ['no-regret', 'no-regret', 'search', 'search'],
  ])('a new strategy meets no seed that a job before it saw: %s, %s, %s, %s', async (...algorithms) => {
    const seenBefore = new Set();
    let after;
    for (const [step, algorithm] of algorithms.entries()) {
      const strategies = Array.from({ length: step + 2 }, (_, k) => `s${k}`);
      const newest = strategies.length - 1;
      const seeds = { all: [], newest: [] };
      const model = modelOf({ players: [{ name: 'solo', strategies }], range: [0, 1] }, ([s], seed) => {
        seeds.all.push(seed);
        if (s === newest) seeds.newest.push(seed);
        return [Number(randomSource(seed, s)() < 0.2 + 0.15 * s)];
      });
      after = await solve(model, 'equilibrium', { algorithm, epsilon: 0.05 }, { after });
      expect(seeds.newest.length).toBeGreaterThan(0);
      expect(seeds.newest.filter((seed) => seenBefore.has(seed))).toEqual([]);
      for (const seed of seeds.all) seenBefore.add(seed);
    }
  });

  test('the regret of an answer is measured on seeds that did not choose it', async () => {
    const model = pricing(1);
    const [first, second] = [watched(model), watched(model)];
    const after = await solve(model, 'equilibrium', { epsilon: 1 }, first);
    const goal = { type: 'regret', mix: (await after.answer()).mix };
    expect((await runModel(model, { goal, epsilon: 1 }, { ...second, after })).status).toBe('succeeded');
    expect([...second.samples].filter((sample) => first.samples.has(sample))).toEqual([]);
  });
});

describe('a mean that jumps in mid-job is refuted', () => {
  /** After `queries`, the first player earns more. */
  function jumping(model, queries, rise) {
    let made = 0;
    function draw(seats, seeds, count, out) {
      model.draw(seats, seeds, count, out);
      for (let k = 0; k < count; k++) if (made++ >= queries && seats[0] === 0) out[k] += rise;
    }
    return { ...model, range: [model.range[0], model.range[1] + rise], draw };
  }

  test.each([
    ['search', 'equilibrium'],
    ['no-regret', 'equilibrium'],
    ['no-regret', 'correlated'],
    ['search', 'regret'],
    ['no-regret', 'regret'],
  ])('by %s, for %s', async (algorithm, type) => {
    const even = { heads: 0.5, tails: 0.5 };
    const options = {
      algorithm,
      epsilon: 0.1,
      goal: type === 'regret' ? { type, mix: [even, even] } : { type },
      seed: 1,
    };
    const sound = await runModel(jumping(pennies, Infinity, 0.5), options);
    expect(sound.status).toBe('succeeded');
    for (const share of [0.1, 0.5, 0.8]) {
      const { job } = await runModel(jumping(pennies, share * sound.queries, 0.5), options);
      expect(job.error).toMatchObject({ code: 'refuted', detail: expect.stringMatching(/changed in mid-job/) });
    }
  });
});
