import { expect, test } from 'vitest';
import { defineGame } from '../../src/index.ts';

const players = [{ name: 'solo', strategies: ['a', 'b'] }];
const ordinary = (_profile, seed) => [(seed % 11) / 10];
const settings = (samples, continueFrom) => ({ algorithm: 'global', seed: 1, samples, continueFrom });
const failureOf = (promise) => promise.then(expect.unreachable, (error) => error);

test('a value outside the range refutes earlier estimates, and a wider range keeps the samples', async () => {
  const simulator = (profile, seed) => (seed % 400 === 0 ? [-9] : ordinary(profile, seed));
  const game = defineGame({ players, range: [0, 1], simulator });
  const lucky = await game.estimate(settings(40));
  const before = (await lucky.utilities()).items[0];
  const error = await failureOf(game.estimate(settings(3000)));
  expect(error).toMatchObject({ code: 'refuted', hint: expect.stringContaining('game.extend({ range })') });
  expect(lucky.job.refuted).toContain(error.estimate.job.refuted);
  expect((await lucky.utilities()).items[0]).toEqual({ ...before, lower: -Infinity, upper: Infinity });

  const next = await game.extend({ range: [-9, 1] }).estimate(settings(3000, error.estimate));
  expect([next.job.refuted, next.job.queries]).toEqual([undefined, 6000 - error.estimate.job.queries]);
});

test('a function that fails is replaced by another', async () => {
  let calls = 0;
  const simulator = (profile, seed) => (++calls > 300 ? expect.unreachable('no licence') : ordinary(profile, seed));
  const game = defineGame({ players, range: [0, 1], simulator });
  const error = await failureOf(game.estimate(settings(1000)));
  expect(error.hint).toContain('game.extend({ simulator })');
  const next = await game.extend({ simulator: ordinary }).estimate(settings(1000, error.estimate));
  expect(next.job.queries).toBe(2000 - error.estimate.job.queries);
});

test('no error speaks of HTTP', async () => {
  const game = defineGame({ players, range: [0, 1], simulator: ordinary });
  const learned = await game.estimate({ algorithm: 'no-regret', goal: { type: 'correlated' }, epsilon: 0.5 });
  const known = defineGame({ players, payoffs: [[1], [0]] });
  for (const call of [game.utilities, learned.utilities, () => known.estimate({ epsilon: 1 })]) {
    const { message, hint, status } = await failureOf(call());
    expect([hint, status]).toEqual([expect.stringMatching(/\(/), undefined]);
    expect(message + hint).not.toMatch(/GET|POST|\/v1/);
  }
});

test('a fix that only removes values outside the range keeps the samples', async () => {
  const withRare = (value) => (profile, seed) => (seed % 7 === 0 ? [value] : ordinary(profile, seed));
  const game = defineGame({ players, range: [0, 1], simulator: withRare(5) });
  const { estimate } = await failureOf(game.estimate(settings(100)));
  const next = await game.extend({ simulator: withRare(1) }).estimate(settings(100, estimate));
  expect(next.job.status).toBe('succeeded');
  expect(next.job.queries).toBeLessThan(200);
});

test('a value outside the range refutes a job even if only a check meets it', async () => {
  let calls = 0;
  const game = defineGame({ players, range: [0, 1], simulator: () => [++calls > 10 ? -9 : 1] });
  expect(await failureOf(game.estimate(settings(5)))).toMatchObject({ code: 'refuted' });
});

test.each([{}, { goal: { type: 'equilibrium' } }])(
  'shuffled seats in a game with designs are not taken for an edit: %j',
  async (options) => {
    const game = defineGame({
      players: [{ name: 'firm', count: 3, strategies: ['a', 'b'] }],
      range: [0, 1],
      designs: ['plain', 'taxed'].map((name) => ({ name, params: { name } })),
      simulator: (profile, seed) => profile.map((_, seat) => ((seed >> (4 * seat)) % 101) / 100),
    });
    const first = await game.estimate({ ...options, epsilon: 0.2, seed: 1 });
    const second = await game.estimate({ ...options, epsilon: 0.1, continueFrom: first });
    expect([first.job.repeatable, second.job.status, second.job.repeatable]).toEqual([true, 'succeeded', true]);
  },
);

test('a game that is defined again first asks the query that left the range', async () => {
  let lossAt;
  const asked = [];
  const simulator = (profile, seed) => {
    if (asked.push([profile, seed]) === 300) lossAt = asked.at(-1).join();
    return [profile, seed].join() === lossAt ? [-2000] : ordinary(profile, seed);
  };
  const estimate = (epsilon) => defineGame({ players, range: [0, 1], simulator }).estimate({ epsilon });
  expect(await failureOf(estimate(0.01))).toMatchObject({ code: 'refuted' });
  const before = asked.length;
  expect(await failureOf(estimate(0.3))).toMatchObject({ code: 'refuted', outlier: { value: -2000 } });
  expect(asked.slice(before).map(String)).toEqual([lossAt]);
  lossAt = 'mended';
  expect((await estimate(0.3)).job.status).toBe('succeeded');
});

test('a refuted job lists only the equilibria of its estimates', async () => {
  let calls = 0;
  const simulator = ([strategy], seed) => (++calls > 60 ? [-9] : [(strategy === 'b' ? 0.5 : 0.45) + (seed % 2) / 100]);
  const game = defineGame({ players, range: [0, 1], simulator });
  const { estimate } = await failureOf(game.estimate({ goal: { type: 'pure-equilibria' }, epsilon: 0.01 }));
  for (const reply of [await estimate.answer(), await estimate.equilibria()])
    expect(reply).toMatchObject({ total: 1, totalCertain: 0, items: [{ profile: ['b'], certain: false }] });
});
