import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { modelOf, runModel } from '../support/jobs.ts';
import { runOnSlots } from '../support/slots.ts';

const players = ['row', 'column'].map((name) => ({ name, strategies: ['a', 'b', 'c'] }));

/** `asked` gets each query. */
function randomGame(seed, asked = []) {
  const means = Array.from({ length: 18 }, randomSource(seed)).map((u) => 0.2 + 0.6 * u);
  return modelOf({ players, range: [0, 1] }, ([row, column], run) => {
    asked.push(`${row} ${column} ${run}`);
    return [0, 9].map((seat) => seat + 3 * row + column).map((k) => means[k] + 0.4 * randomSource(run, k)() - 0.2);
  });
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_key, x) => (typeof x === 'number' ? Number(x.toFixed(7)) : x)));

test.each([
  { goal: { type: 'utilities' }, epsilon: 0.07 },
  { goal: { type: 'welfare' }, epsilon: 0.1 },
  { goal: { type: 'pure-equilibria' }, epsilon: 0.05 },
  { goal: { type: 'equilibrium' }, epsilon: 0.02 },
  { goal: { type: 'coarse-correlated' }, epsilon: 0.05, algorithm: 'no-regret' },
])('drawing ahead gives the result of one slot: %j', async (options) => {
  const calm = await runModel(randomGame(1), { ...options, seed: 1 });
  const run = await runOnSlots(randomGame(1), { ...options, seed: 1 });
  expect([run.status, run.queries]).toEqual(['succeeded', calm.queries]);
  expect(rounded(await run.answer())).toEqual(rounded(await calm.answer()));
  const { queries, checkQueries, aheadQueries } = run.job.tally;
  expect(run.drawn).toBe(queries + checkQueries + aheadQueries);
});

test('it fills the slots, and draws little in vain', async () => {
  const { busy, drawn, queries } = await runOnSlots(randomGame(1), {
    goal: { type: 'welfare' },
    epsilon: 0.06,
    seed: 1,
  });
  expect(queries).toBeLessThan(30 * 64);
  expect(busy).toBeGreaterThan(0.75);
  expect(drawn).toBeLessThan(1.15 * queries);
});

test('a ranking plays its next fixtures ahead, with the result of one slot', async () => {
  const agents = [{ name: 'agent', count: 2, strategies: [...'abcdefgh'] }];
  const league = modelOf({ players: agents, range: [0, 1] }, ([a, b], run) =>
    randomSource(run, 8 * a + b)() < 0.5 + (a - b) / 16 ? [1, 0] : [0, 1],
  );
  const options = { goal: { type: 'ranking', top: 2 }, epsilon: 0.06, seed: 1 };
  const [calm, run] = [await runModel(league, options), await runOnSlots(league, options)];
  expect(rounded([run.queries, await run.answer()])).toEqual(rounded([calm.queries, await calm.answer()]));
  expect(run.busy).toBeGreaterThan(0.3);
});

test('a job that is to spend its whole budget draws nothing ahead', async () => {
  const { job } = await runOnSlots(randomGame(1), { goal: { type: 'welfare' }, maxQueries: 1000, seed: 1 });
  expect(job.tally).toMatchObject({ queries: 1000, aheadQueries: 0 });
});

test('it keeps within a budget that runs out, with the result of one slot', async () => {
  for (let seed = 0; seed < 12; seed++) {
    const options = { goal: { type: seed % 2 ? 'welfare' : 'pure-equilibria' }, epsilon: 0.01, seed };
    const maxQueries = 2500 + 100 * seed;
    const { drawn, job } = await runOnSlots(randomGame(seed), { ...options, maxQueries });
    const calm = await runModel(randomGame(seed), { ...options, maxQueries });
    expect([job.status, job.tally.queries]).toEqual([calm.status, calm.queries]);
    expect(drawn - job.tally.checkQueries).toBeLessThanOrEqual(maxQueries);
  }
});

test('it goes on under a budget that has room', async () => {
  const options = { goal: { type: 'welfare' }, epsilon: 0.06, seed: 1, maxQueries: 20_000 };
  expect((await runOnSlots(randomGame(1), options)).busy).toBeGreaterThan(0.7);
});

test('what was drawn ahead and not used serves the job that continues', async () => {
  const asked = [];
  const model = randomGame(1, asked);
  const after = await runOnSlots(model, { goal: { type: 'welfare' }, epsilon: 0.1, seed: 1 });
  expect(new Set(asked).size).toBeGreaterThan(after.queries);
  const first = new Set(asked.splice(0));
  const next = await runOnSlots(model, { algorithm: 'global', samples: 2000 }, { after });
  expect(after.queries + next.queries).toBe(9 * 2000);
  expect(asked.filter((query) => first.has(query)).length).toBe(next.job.tally.checkQueries);
});

test('a game with designs draws ahead too, and notices an edit to one design', async () => {
  let edit = 0;
  const play = ([a, b], seed, { fee }) => {
    const noise = 0.2 * randomSource(seed, a.charCodeAt(0))();
    return [(a === 'a' ? 0.5 : 0.3) + noise + (fee > 0 ? edit : 0), (b === 'b' ? 0.6 : 0.4) + noise - fee];
  };
  const slowly = (...query) => sleep(4 + (query[1] % 12), play(...query));
  const designs = [0, 0.1].map((fee) => ({ name: `fee ${fee}`, params: { fee } }));
  const define = (simulator, options) => defineGame({ players, range: [0, 1], designs, simulator }, options);
  const options = { goal: { type: 'welfare' }, epsilon: 0.15, seed: 1 };
  const game = define(slowly, { concurrency: 64 });
  const [calm, busy] = [await define(play).estimate(options), await game.estimate(options)];
  expect(busy.job.queries).toBe(calm.job.queries);
  expect(busy.job.aheadQueries).toBeGreaterThan(0);
  edit = 0.05;
  await expect(game.estimate({ epsilon: 0.1, continueFrom: busy })).rejects.toThrow(/has changed/);
});
