import { afterAll, beforeAll, expect, test } from 'vitest';
import { startService, startSimulator } from '../support/service.ts';

let api;
let simulator;
let definition;
const ids = {};

beforeAll(async () => {
  api = await startService();
  simulator = await startSimulator((profile, seed) => profile.map((name) => name.length / 5 + (seed % 5) / 25));
  const players = ['row', 'column'].map((name) => ({ name, strategies: ['up', 'down'] }));
  definition = { players, range: [0, 1], simulator: { type: 'http', url: simulator.url } };
  ids.game = (await api.post('/v1/games', definition)).id;
  ids.twin = (await api.post('/v1/games', definition)).id;
  ids.unranged = (await api.post('/v1/games', { ...definition, range: undefined })).id;
  ids.table = (await api.run({ gameId: ids.game, epsilon: 0.3, seed: 1 })).id;
  ids.learned = (await api.run({ gameId: ids.game, epsilon: 0.3, ...learning })).id;
});
afterAll(async () => {
  await api.stop();
  simulator.stop();
});

const learning = { algorithm: 'no-regret', goal: { type: 'correlated' } };

// Each row: what is wrong with a job, the advice that it gets, and each way of following that advice.
test.each([
  [() => ({ epsilon: undefined }), /unless maxQueries or samples/, () => [{ maxQueries: 100 }, { epsilon: 0.5 }]],
  [
    () => ({ gameId: ids.unranged }),
    /Create the game with a range, or ask for bound "normal"/,
    () => [{ gameId: ids.game }, { bound: 'normal' }],
  ],
  [() => ({ epsilon: 1e-9 }), /narrow the range, or set a budget/, () => [{ maxQueries: 100 }]],
  [
    () => ({ samples: 5 }),
    /Set that algorithm, or leave it out/,
    () => [{ algorithm: 'global' }, { samples: undefined }],
  ],
  [() => ({ continueFrom: ids.table, seed: 2 }), /keeps the seed 1. Leave it out/, () => [{ seed: undefined }]],
  [() => ({ continueFrom: ids.table, gameId: ids.twin }), /Continue a job of this game/, () => [{ gameId: ids.game }]],
  [
    () => ({ ...learning, tableFrom: ids.learned }),
    /Name one of its psp or global jobs/,
    () => [{ tableFrom: ids.table }],
  ],
  [
    () => ({ ...learning, learner: 'hedge' }),
    /Use "internal-regret-matching", or leave it out/,
    () => [{ learner: 'internal-regret-matching' }, { learner: undefined }],
  ],
  [
    () => ({ ...learning, bound: 'hoeffding' }),
    /Leave it out, or use algorithm "psp"/,
    () => [{ bound: undefined }, { algorithm: 'psp' }],
  ],
  [() => ({ algorithm: 'no-regret' }), /or leave the algorithm out/, () => [{ algorithm: undefined }, learning]],
  [() => ({ algorithm: 'race' }), /Leave it out/, () => [{ algorithm: undefined }]],
  [() => ({ goal: { type: 'ranking' } }), /Use one of "row"/, () => [{ goal: { type: 'ranking', player: 'row' } }]],
])('the advice on a refused job leads to one that ends well (%#)', async (mistake, advice, remedies) => {
  const request = { gameId: ids.game, epsilon: 0.5, ...mistake() };
  expect((await api.request('POST', '/v1/jobs', request)).body.detail).toMatch(advice);
  for (const remedy of remedies()) {
    const { status, error } = await api.run({ ...request, ...remedy });
    expect([status, error]).toEqual([expect.stringMatching(/succeeded|exhausted/), undefined]);
  }
});

test('a job that is still running can be cancelled and then continued', async () => {
  const { id: gameId } = await api.post('/v1/games', { ...definition, simulator: { type: 'external' } });
  const { id } = await api.post('/v1/jobs', { gameId, epsilon: 0.5 });
  const request = { gameId, epsilon: 0.5, continueFrom: id };
  expect((await api.request('POST', '/v1/jobs', request)).body.detail).toMatch(/Wait for it, or cancel it/);
  await api.post(`/v1/jobs/${id}/cancel`);
  expect((await api.request('POST', '/v1/jobs', request)).status).toBe(202);
});

test('a query that lacks samples gets them from the job that it advises', async () => {
  const { id } = await api.run({ gameId: ids.game, maxQueries: 2, algorithm: 'psp' });
  const refused = await api.request('GET', `/v1/jobs/${id}/equilibria?concept=nash`);
  expect(refused.body.detail).toMatch(/Continue the job .*the goal "utilities"/);
  const next = await api.run({ gameId: ids.game, epsilon: 0.3, continueFrom: id, goal: { type: 'utilities' } });
  expect((await api.get(`/v1/jobs/${next.id}/equilibria?concept=nash`)).items).toHaveLength(1);
});

test('a simulator that ignores seeds and has lost a query goes on once its failures are called independent', async () => {
  let requests = 0;
  const flaky = await startSimulator(
    (profile) => profile.map(() => Math.random()),
    (_request, response) => ++requests === 12 && response.writeHead(500).end(),
  );
  const spec = { type: 'http', url: flaky.url, maxBatch: 20 };
  const { id: gameId } = await api.post('/v1/games', { ...definition, simulator: spec });
  const failed = await api.run({ gameId, epsilon: 0.1 });
  expect(failed.error.detail).toMatch(/failures.*independent/);
  const repaired = await api.post('/v1/games', { extends: gameId, simulator: { ...spec, failures: 'independent' } });
  const next = await api.run({ gameId: repaired.id, epsilon: 0.1, continueFrom: failed.id });
  flaky.stop();
  expect(next.status).toBe('succeeded');
});
