import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { jobReply } from '../../src/core/job-schemas.ts';
import { builtin, chicken } from '../support/games.ts';
import { startService, startSimulator } from '../support/service.ts';

let api;
let simulator;
let gameId;
let endless;
beforeAll(async () => {
  [api, simulator] = await Promise.all([startService(), startSimulator(chicken.simulate)]);
  gameId = (await api.post('/v1/games', chicken.at(simulator.url))).id;
  endless = { gameId: (await api.post('/v1/games', builtin('zero-sum', { strategies: 20 }))).id, epsilon: 0.005 };
});
afterAll(() => Promise.all([api.stop(), simulator.stop()]));

test('a job estimates every utility to ε, and its game answers from it', async () => {
  const before = simulator.seen.queries;
  const job = jobReply.parse(await api.run({ gameId, epsilon: 0.05, seed: 1 }));
  expect(job).toMatchObject({ status: 'succeeded', asymptotic: false });
  expect(job.queries + job.checkQueries + job.aheadQueries).toBe(simulator.seen.queries - before);
  expect(job.achievedEpsilon).toBeLessThanOrEqual(0.05);
  const { items, jobId } = await api.get(`/v1/games/${gameId}/utilities`);
  expect([jobId, items.length]).toEqual([job.id, 8]);
  for (const { profile, player, estimate, lower, upper, variance } of items) {
    const truth = chicken.truth(profile)[player === 'row' ? 0 : 1];
    expect(lower <= truth && truth <= upper).toBe(true);
    expect(Math.max(upper - estimate, estimate - lower)).toBeLessThanOrEqual(0.05);
    expect(variance).toBeCloseTo(1 / 3, 1);
  }
  expect(items.reduce((sum, { samples }) => sum + samples, 0)).toBe(2 * job.queries);
  const rows = parse(await api.get(`/v1/jobs/${job.id}/utilities?format=csv`), { columns: true });
  expect(rows.map(({ lower }) => Number(lower))).toEqual(items.map(({ lower }) => lower));
  const history = (await api.get(`/v1/jobs/${job.id}/history`)).items;
  expect(history.at(-1)).toMatchObject({ queries: job.queries, conditions: job.conditions });
});

test('kept samples are those that the simulator gave, each once', async () => {
  const job = await api.run({ gameId, epsilon: 0.3, keepSamples: true });
  const rows = parse(await api.get(`/v1/jobs/${job.id}/samples`), { columns: true });
  expect(new Set(rows.map(({ row, column, seed }) => `${row} ${column} ${seed}`)).size).toBe(job.queries);
  for (const { row, column, seed, row_utility, column_utility } of rows) {
    expect([row_utility, column_utility].map(Number)).toEqual(chicken.simulate([row, column], Number(seed)));
  }
});

test('events report progress with a time estimate until the job ends', async () => {
  const { id } = await api.post('/v1/jobs', endless);
  const events = fetch(`${api.url}/v1/jobs/${id}/events`).then((reply) => reply.text());
  while ((await api.get(`/v1/jobs/${id}?wait=0.3`)).progress.rounds < 3);
  await api.post(`/v1/jobs/${id}/cancel`);
  const seen = [...(await events).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  expect(seen.at(-1).status).toBe('cancelled');
  expect(seen.some(({ status, progress }) => status === 'running' && progress.etaSeconds > 0)).toBe(true);
  const { items, jobStatus } = await api.get(`/v1/jobs/${id}/utilities?limit=1`);
  expect(jobStatus).toBe('cancelled');
  expect(items[0].upper - items[0].lower).toBeLessThan(22);
});

test('a long job does not starve a short one, and can be deleted while it runs', async () => {
  const long = await api.post('/v1/jobs', endless);
  await sleep(200);
  expect((await api.run({ ...endless, epsilon: 2 })).status).toBe('succeeded');
  expect((await api.get(`/v1/jobs/${long.id}`)).status).toBe('running');
  await api.delete(`/v1/jobs/${long.id}`);
  expect((await api.request('GET', `/v1/jobs/${long.id}`)).status).toBe(404);
});

test('a value out of range fails the job with its profile and seed, and the repaired job goes on', async () => {
  let broken = true;
  let bad;
  const faulty = await startSimulator((profile, seed) => {
    if (broken && faulty.seen.queries > 500) bad ??= { profile, seed };
    return broken && bad?.seed === seed && bad.profile.join() === profile.join()
      ? [99, 0]
      : chicken.simulate(profile, seed);
  });
  const game = await api.post('/v1/games', chicken.at(faulty.url));
  const failed = await api.run({ gameId: game.id, epsilon: 0.03, seed: 3 });
  expect(failed.status).toBe('failed');
  expect(failed.error.detail).toContain(`${JSON.stringify(bad.profile)} with seed ${bad.seed}`);
  expect((await api.get(`/v1/jobs/${failed.id}/utilities`)).items[0].samples).toBeGreaterThan(0);
  broken = false;
  const repaired = await api.run({ gameId: game.id, epsilon: 0.03, continueFrom: failed.id });
  const { items } = await api.get(`/v1/jobs/${repaired.id}/utilities`);
  expect(repaired).toMatchObject({ status: 'succeeded', seed: 3 });
  expect(items.reduce((sum, { samples }) => sum + samples, 0)).toBe(2 * (failed.queries + repaired.queries));
  faulty.stop();
});

test('a dry run starts nothing, and brackets the cost', async () => {
  const jobs = async () => (await api.get('/v1/jobs?limit=1000')).items.length;
  const before = await jobs();
  const forecast = await api.post('/v1/jobs?dryRun=true', { gameId, epsilon: 0.1 });
  expect(await jobs()).toBe(before);
  const { queries } = await api.finish((await api.post('/v1/jobs?dryRun=false', { gameId, epsilon: 0.1 })).id);
  expect(forecast.profiles).toBe(4);
  expect(forecast.minQueries <= queries && queries <= forecast.maxQueries).toBe(true);
});

test('a game with no range takes only the normal bound, whose replies say that it is asymptotic', async () => {
  const { id } = await api.post('/v1/games', { ...chicken.at(simulator.url), range: undefined });
  expect((await api.request('POST', '/v1/jobs', { gameId: id, epsilon: 0.2 })).body.detail).toMatch(/needs a range/);
  const job = await api.run({ gameId: id, epsilon: 0.2, bound: 'normal' });
  expect(job).toMatchObject({ status: 'succeeded', asymptotic: true });
  for (const query of ['utilities', 'equilibria', 'answer']) {
    expect((await api.get(`/v1/jobs/${job.id}/${query}`)).asymptotic).toBe(true);
  }
});

test.each([
  [{}, 400, /^epsilon: is required/],
  [{ epsilon: -1 }, 400, /^epsilon/],
  [{ epsilon: 0.1, delta: 1 }, 400, /^delta/],
  [{ epsilon: 0.1, samples: 5 }, 400, /^samples: only/],
  [{ epsilon: 0.1, goal: { type: 'nash' } }, 400, /^goal\.type: .*equilibrium/],
  [{ epsilon: 0.1, goal: { type: 'utilities', metrics: { price: 1 } } }, 400, /^goal\.metrics/],
  [{ epsilon: 0.1, gameId: 'nope' }, 404, /^gameId/],
  [{ epsilon: 1e-5 }, 422, /^epsilon: .*set a budget/],
])('a malformed job is refused: %j', async (body, status, detail) => {
  const reply = await api.request('POST', '/v1/jobs', { gameId, ...body });
  expect(reply.status).toBe(status);
  expect(reply.body.detail).toMatch(detail);
});

test('a table of over 10 million indices is refused, and pointed to the goals that need none', async () => {
  const { id } = await api.post('/v1/games', builtin('congestion', { players: 10 }));
  const reply = await api.request('POST', '/v1/jobs', { gameId: id, epsilon: 1 });
  expect([reply.status, /a goal that needs none/.test(reply.body.detail)]).toEqual([422, true]);
});
