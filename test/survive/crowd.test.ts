import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { builtin } from '../support/games.ts';
import { startSimulator } from '../support/service.ts';
import {
  errorsIn,
  eventually,
  LONG,
  market,
  peakOf,
  resultOf,
  sameAs,
  seeded,
  serviceFor,
  TIMEOUT,
} from './support.ts';

/** A reply whose body is not being read. */
const open = async (url) => (await once(get(url, { agent: false }), 'response'))[0];

const eventsOf = async (stream) =>
  [...(await text(stream)).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));

/** A service with the market game. `hold` keeps its simulator from answering until the function that it returns is called. */
async function setUp(delay = () => 0) {
  let held = Promise.resolve();
  const simulator = await startSimulator(market.simulate, () => held.then(() => sleep(delay())));
  onTestFinished(simulator.stop);
  const api = await serviceFor();
  const addGame = async () => (await api.post('/v1/games', market.at(simulator.url, { concurrency: 4 }))).id;
  function hold() {
    let release = null;
    held = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
  return { api, simulator, addGame, hold, gameId: await addGame() };
}

test('200 jobs at once end as they would alone, and each slow reader hears of it', { timeout: TIMEOUT }, async () => {
  const { api, gameId, hold } = await setUp();
  // The long form has more than may run at once, so that some wait their turn.
  const count = LONG ? 400 : 200;
  const request = (k) => ({ gameId, seed: k % 2, epsilon: LONG ? 0.05 : 0.5, name: 'x'.repeat(500) });
  const calm = [];
  for (const k of [0, 1]) calm.push(await resultOf(api, (await api.post('/v1/jobs', request(k))).id));
  const release = hold();
  const jobs = await Promise.all(Array.from({ length: count }, (_, k) => api.post('/v1/jobs', request(k))));
  const streams = await Promise.all(jobs.map(({ id }) => open(`${api.url}/v1/jobs/${id}/events`)));
  release();
  for (const [k, { id }] of jobs.entries()) {
    if (LONG || k % 21 === 0) expect(await resultOf(api, id)).toEqual(sameAs(calm[k % 2]));
    else expect(await api.finish(id)).toMatchObject({ status: 'succeeded', queries: calm[k % 2].job.queries });
  }
  for (const stream of streams) expect((await eventsOf(stream)).at(-1).status).toBe('succeeded');
  expect((await api.get('/v1/jobs?limit=100000')).items).toHaveLength(count + 2);
  expect(errorsIn(api)).toEqual([]);
  if (LONG) console.log(`${count} jobs and streams. Peak: ${peakOf(api)} MB.`);
});

test('cancels and deletions that race at any stage leave no job behind or hanging', { timeout: TIMEOUT }, async () => {
  const { random, pick } = seeded(4);
  const { api, simulator, addGame } = await setUp(() => 10 * Math.random());
  const settings = [
    { epsilon: 0.5 },
    { epsilon: 0.003, keepSamples: true },
    { epsilon: 0.003, goal: { type: 'equilibrium' } },
    { epsilon: 0.02, algorithm: 'no-regret', goal: { type: 'coarse-correlated' } },
  ];
  async function race({ job, lead, moves }) {
    const gameId = await addGame();
    const { id } = await api.post('/v1/jobs', { gameId, ...job });
    const path = `/v1/jobs/${id}`;
    const requests = {
      cancel: ['POST', `${path}/cancel`],
      deleteJob: ['DELETE', path],
      deleteGame: ['DELETE', `/v1/games/${gameId}`],
      continue: ['POST', '/v1/jobs', { gameId, continueFrom: id, maxQueries: 50 }],
      answer: ['GET', `${path}/answer`],
    };
    const watchers = [`${path}/events`, `${path}?wait=60`].map((watched) => api.request('GET', watched));
    await sleep(lead);
    const replies = await Promise.all(
      moves.map(([move, after]) => sleep(after).then(() => api.request(...requests[move]))),
    );
    for (const { status } of [...replies, ...(await Promise.all(watchers))])
      expect([200, 202, 204, 404, 409]).toContain(status);
    const now = await api.request('GET', path);
    if (moves.some(([move]) => move.startsWith('delete'))) return expect(now.status).toBe(404);
    expect(now.body.status).toMatch(/cancelled|succeeded/);
    // A job that was too busy to stop at once may still hand in its last samples.
    expect(now.body).toMatchObject({ status: replies[0].body.status, endedAt: replies[0].body.endedAt });
  }
  const ending = ['cancel', 'cancel', 'deleteJob', 'deleteGame'];
  for (let wave = 0; wave < (LONG ? 60 : 3); wave++) {
    const races = Array.from({ length: 12 }, () => ({
      job: pick(settings),
      lead: pick([0, 30, 600]) * random(),
      moves: [pick(ending), pick([...ending, 'continue']), pick(['cancel', 'continue', 'answer'])].map((move) => [
        move,
        8 * random(),
      ]),
    }));
    await Promise.all(races.map(race));
  }
  for (const { id } of (await api.get('/v1/jobs?limit=100000')).items)
    expect((await api.finish(id)).error).toBeUndefined();
  await eventually(async () => {
    const { requests } = simulator.seen;
    await sleep(300);
    return simulator.seen.requests - requests;
  }).toBe(0);
  expect(errorsIn(api)).toEqual([]);
});

test('watchers are told when their job is deleted, and let go when the service stops', {
  timeout: TIMEOUT,
}, async () => {
  const { api, gameId, hold } = await setUp();
  hold();
  const [deleted, kept] = await Promise.all([0, 1].map(() => api.post('/v1/jobs', { gameId, epsilon: 0.1 })));
  const waits = [deleted, kept].map(({ id }) => api.request('GET', `/v1/jobs/${id}?wait=60`));
  const streams = await Promise.all([deleted, kept].map(({ id }) => open(`${api.url}/v1/jobs/${id}/events`)));
  await api.delete(`/v1/jobs/${deleted.id}`);
  expect((await waits[0]).status).toBe(404);
  expect((await eventsOf(streams[0])).at(-1)).toMatchObject({ status: 404 });
  if (LONG) await sleep(20_000);
  expect(await api.stop()).toBe(0);
  expect((await waits[1]).body.status).toBe('running');
  expect(await text(streams[1])).toMatch(LONG ? /^: keep-alive$/m : /"status":"running"/);
});

test('samples that are deleted while they are read break off, and do not pass for a whole file', {
  timeout: TIMEOUT,
}, async () => {
  const api = await serviceFor();
  const game = await api.post('/v1/games', builtin('zero-sum', { strategies: 30 }));
  const { id } = await api.run({ gameId: game.id, algorithm: 'global', samples: 1000, keepSamples: true });
  const stream = await open(`${api.url}/v1/jobs/${id}/samples`);
  await api.delete(`/v1/jobs/${id}`);
  await expect(text(stream)).rejects.toThrow(/aborted/);
});

test('a job that learned on a table keeps its answer, and its δ, when that table is deleted', {
  timeout: TIMEOUT,
}, async () => {
  const { api, gameId } = await setUp();
  const table = await api.run({ gameId, epsilon: 0.1, delta: 0.2, bound: 'normal' });
  const request = {
    gameId,
    tableFrom: table.id,
    algorithm: 'no-regret',
    goal: { type: 'coarse-correlated' },
    epsilon: 0.4,
  };
  const { id } = await api.run(request);
  const answer = await api.get(`/v1/jobs/${id}/answer`);
  expect(answer).toMatchObject({ delta: 0.2, asymptotic: true });
  await api.delete(`/v1/jobs/${table.id}`);
  expect(await api.get(`/v1/jobs/${id}/answer`)).toEqual(answer);
  expect((await api.request('POST', '/v1/jobs?dryRun=true', request)).body.detail).toMatch(
    /^tableFrom: there is no job/,
  );
});
