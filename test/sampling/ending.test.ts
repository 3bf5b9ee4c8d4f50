import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import { modelOf, runModel } from '../support/jobs.ts';

const builtin = (name, params) => createModel({ type: 'builtin', name, params }).model;

test('maximin among thousands of near ties takes tens of rounds', async () => {
  const goal = { type: 'maximin', player: 'trader' };
  const model = builtin('crowding', { seats: 20, strategies: 4 });
  const { status, job } = await runModel(model, { algorithm: 'psp', epsilon: 0.05, goal, seed: 1 });
  expect(status).toBe('succeeded');
  expect(job.tally.rounds).toBeLessThan(100);
});

/** The first seat always earns 0, so every profile's geometric mean is 0. */
function withIdleSeat(seats) {
  const players = Array.from({ length: seats }, (_, p) => ({
    name: `p${p}`,
    strategies: p === 1 ? ['a', 'b'] : ['a'],
  }));
  return modelOf({ players, range: [0, 1] }, (_, seed) => {
    const random = randomSource(seed);
    return players.map((_, p) => (p === 0 ? 0 : random()));
  });
}

test('a geometric mean with a seat at 0 is reached where that is affordable, and else the job says why not', async () => {
  const options = { epsilon: 0.05, goal: { type: 'welfare', rho: 0 }, seed: 1 };
  expect((await runModel(withIdleSeat(2), options)).status).toBe('succeeded');
  const { status, job, queries, answer } = await runModel(withIdleSeat(8), options);
  expect(status).toBe('exhausted');
  expect(job.tally.warnings[0]).toContain('A seat earns about 0');
  expect(queries).toBeLessThan(100_000);
  expect((await answer()).value.lower).toBeLessThanOrEqual(0);
});

test('the regret of a mix over 200 strategies a side is bounded', async () => {
  const model = builtin('zero-sum', { strategies: 200 });
  const mix = model.players.map(({ strategies }) => Object.fromEntries(strategies.map((name) => [name, 1 / 200])));
  const { status } = await runModel(model, { algorithm: 'psp', epsilon: 20, goal: { type: 'regret', mix }, seed: 1 });
  expect(status).toBe('succeeded');
});

test('a correlated equilibrium of 71 strategies a side is found', async () => {
  const options = { algorithm: 'psp', epsilon: 6, goal: { type: 'correlated' }, seed: 1 };
  expect((await runModel(builtin('zero-sum', { strategies: 71 }), options)).status).toBe('succeeded');
});

test('the answer lists pure equilibria by pages, whose size falls with the seats', async () => {
  const model = builtin('crowding', { seats: 100, strategies: 3 });
  const run = await runModel(model, { maxQueries: 6000, goal: { type: 'pure-equilibria' }, seed: 1 });
  const { items, total, next } = await run.answer();
  expect(total).toBe((102 * 101) / 2);
  expect(items).toHaveLength(2000);
  expect(next).toBe('2000');
});
