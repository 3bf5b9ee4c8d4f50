import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { jobOptions } from '../../src/core/job-schemas.ts';
import { stampGame } from '../../src/core/new-game.ts';
import { newJob } from '../../src/core/new-job.ts';
import { Runner, SUSPEND } from '../../src/core/runner.ts';
import { Service } from '../../src/service/service.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import { collect } from '../../src/simulators/collector.ts';
import { ThreadPool } from '../../src/threads/pool.ts';
import { fixtures, folderOf, party } from '../simulators/support.ts';
import { builtin } from '../support/games.ts';
import { startSimulator } from '../support/service.ts';
import { errorsIn, LONG, market, resultOf, sameAs, seeded, serviceFor, TIMEOUT } from './support.ts';

function poolFor(db, options) {
  const pool = new ThreadPool('../test/survive/tasks.mjs', {
    workerData: { db },
    minThreads: 1,
    maxThreads: 1,
    ...options,
  });
  onTestFinished(() => pool.close());
  return pool;
}

test('a task that waits behind one that is aborted still runs', async () => {
  const pool = poolFor(undefined, { minThreads: 0, idleTimeout: 60_000 });
  const [staying, leaving] = [new AbortController(), new AbortController()];
  const expected = await pool.run('echo', 'answered', staying.signal);
  // A quick task would keep its thread, and leave nothing to replace.
  const [first, second] = [pool.run('spin', undefined, leaving.signal), pool.run('echo', 'answered', staying.signal)];
  await Promise.resolve();
  leaving.abort();
  await expect(first).rejects.toThrow(/abort/);
  expect(await second).toEqual(expected);
});

test('threads may be ended at any moment of their start', { timeout: TIMEOUT }, async () => {
  const { random } = seeded(3);
  const workerData = { db: `${folderOf({})}/absent.db` };
  async function live(ms) {
    const began = performance.now();
    const pool = new ThreadPool('service/query-thread.js', { workerData, minThreads: 1, maxThreads: 1 });
    await (ms === undefined
      ? expect(pool.run('answer', { jobId: 'any' })).rejects.toThrow(/cannot be opened/)
      : sleep(ms));
    await pool.close();
    await expect(pool.run('answer', { jobId: 'any' })).rejects.toThrow(/shutting down/);
    return performance.now() - began;
  }
  const startMs = await live();
  for (let k = 0; k < (LONG ? 500 : 20); k++) await live(startMs * random());
});

const emptyDatabase = () => `${folderOf({ 'empty.db': '' })}/empty.db`;

describe('an aborted task', () => {
  test('keeps its thread if it is quick, and loses it if it goes on', async () => {
    const pool = poolFor();
    const first = await pool.run('threadId');
    const leaving = new AbortController();
    const quick = pool.run('threadId', undefined, leaving.signal);
    await Promise.resolve();
    leaving.abort();
    await expect(quick).rejects.toThrow(/abort/);
    expect(await pool.run('threadId')).toBe(first);
    await expect(pool.run('spin', undefined, AbortSignal.timeout(50))).rejects.toThrow(/abort/);
    expect(await pool.run('threadId')).not.toBe(first);
  });

  test('is not ended while SQLite reports an error', { timeout: TIMEOUT }, async () => {
    const pool = poolFor(emptyDatabase());
    for (let k = 0; k < (LONG ? 50 : 3); k++)
      await expect(pool.run('misread', undefined, AbortSignal.timeout(50))).rejects.toThrow(/abort/);
  });
});

test('a pool is not closed while SQLite reports an error, and refuses what is unfinished', {
  timeout: TIMEOUT,
}, async () => {
  for (let k = 0; k < (LONG ? 100 : 5); k++) {
    const pool = poolFor(emptyDatabase());
    const tasks = ['misread', 'threadId'].map((task) => pool.run(task).catch(({ code }) => code));
    await sleep(200);
    await pool.close();
    expect(await Promise.all(tasks)).toEqual(['unavailable', 'unavailable']);
  }
});

test('a job that is suspended while its solver runs does not save its half-made decision', async () => {
  const { model } = createModel({ name: 'zero-sum', params: { strategies: 80, noise: { width: 0.1 } } });
  const game = stampGame('test', 'simulated', model);
  const job = newJob(
    game,
    jobOptions.parse({ epsilon: 0.1, seed: 1, goal: { type: 'equilibrium' }, algorithm: 'psp' }),
  );
  const controller = new AbortController();
  const { signal } = controller;
  async function solve() {
    controller.abort(SUSPEND);
    signal.throwIfAborted();
  }
  let lateSaves = 0;
  await new Runner(
    job,
    { id: job.id, game, settings: job.settings, saved: new Map() },
    {
      openSimulator: () => ({
        concurrency: 1,
        maxBatch: 1e6,
        run: async (batch) => collect(model, batch, model.draw),
        async close() {},
      }),
      signal,
      solve,
      save: () => signal.aborted && lateSaves++,
    },
  ).run();
  expect([signal.aborted, job.status, lateSaves]).toEqual([true, 'running', 0]);
});

test('long solvers leave room for quick queries, and clients may leave at any moment', {
  timeout: TIMEOUT,
}, async () => {
  const { random } = seeded(5);
  const api = await serviceFor();
  const strategies = Array.from({ length: 60 }, (_, k) => `s${k}`);
  const players = ['row', 'column'].map((name) => ({ name, strategies }));
  const { id } = await api.post('/v1/games', {
    players,
    payoffs: strategies.map(() => strategies.map(() => [random(), random()])),
  });
  const ask = (query, signal) =>
    fetch(`${api.url}/v1/games/${id}/${query}`, { signal }).then(
      ({ status }) => status,
      (error) => (signal?.aborted ? 'left' : `${error.cause ?? error}\n${api.log.slice(-30).join('\n')}`),
    );
  const leaving = new AbortController();
  const solvers = Array.from({ length: 10 }, () =>
    ask('equilibria?concept=nash&limit=100000&timeLimit=3600', leaving.signal),
  );
  await sleep(500);
  expect(await ask('equilibria')).toBe(200);
  leaving.abort();
  expect(new Set(await Promise.all(solvers))).toEqual(new Set(['left']));
  for (let k = 0; k < (LONG ? 200 : 5); k++)
    expect([200, 'left']).toContain(
      await ask('utilities?limit=100000', AbortSignal.timeout(Math.floor(600 * random() ** 2))),
    );
  expect(await ask('equilibria?concept=nash&limit=1')).toBe(200);
  expect(errorsIn(api)).toEqual([]);
});

test('a solver that has waited a minute behind six others is refused', async () => {
  const service = new Service({ db: `${folderOf({})}/test.db` });
  onTestFinished(() => service.close());
  const { signal } = new AbortController();
  const ends = [];
  const solve = () => service.solve(signal, () => new Promise((resolve) => ends.push(resolve)));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const running = Array.from({ length: 6 }, solve);
  const late = solve().catch((error) => error);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await late).toMatchObject({
    code: 'unavailable',
    message: expect.stringMatching(/6 solvers have been running/),
  });
  for (const end of ends) end('solved');
  expect(await Promise.all(running)).toEqual(new Array(6).fill('solved'));
});

test('a job that keeps killing the engine fails, and the others end as in a calm run', {
  timeout: TIMEOUT,
}, async () => {
  // Loaded into every thread, it makes the engine's die as soon as the job with seed 13 has a batch to count.
  const folder = folderOf({
    'poison.cjs': `const { MessagePort, isMainThread } = require('node:worker_threads');
      const post = MessagePort.prototype.postMessage;
      MessagePort.prototype.postMessage = function (message, ...rest) {
        if (!isMainThread && message?.job?.settings?.seed === 13 && message.job.status === 'running') process.exit(1);
        return post.call(this, message, ...rest);
      };`,
  });
  const simulator = await startSimulator(market.simulate, () => sleep(20));
  onTestFinished(simulator.stop);
  const api = await serviceFor({ env: { NODE_OPTIONS: `--require "${folder}/poison.cjs"` } });
  const request = { gameId: (await api.post('/v1/games', market.at(simulator.url))).id, epsilon: 0.05, seed: 1 };
  const calm = await resultOf(api, (await api.post('/v1/jobs', request)).id);
  const innocent = await api.post('/v1/jobs', request);
  await api.request('POST', '/v1/jobs', { ...request, seed: 13 });
  const guilty = (await api.get('/v1/jobs')).items.at(-1);
  expect((await api.finish(guilty.id)).error.detail).toMatch(/died twice/);
  expect(await resultOf(api, innocent.id)).toEqual(sameAs(calm));
});

test('simulators that misbehave fail their own jobs, and no other', { timeout: TIMEOUT }, async () => {
  const play = `export { default } from ${JSON.stringify(`${fixtures}/play.mjs`)};`;
  const limits = { timeoutMs: 1000, memoryMb: 64 };
  const folder = folderOf({
    'module.mjs': play,
    'module.json': JSON.stringify(limits),
    'program.json': JSON.stringify({ command: [process.execPath, `${fixtures}/program.mjs`], timeoutMs: 1000 }),
    'zeros.json': '{"command": ["cat", "/dev/zero"]}',
  });
  function gush(_request, response) {
    const more = () => response.destroyed || response.write(' '.repeat(2 ** 16), more);
    more();
    return true;
  }
  const remote = await Promise.all(
    [() => true, gush, (request) => request.socket.destroy()].map((act) => startSimulator(null, act)),
  );
  for (const { stop } of remote) onTestFinished(stop);
  const api = await serviceFor({ args: ['--simulators', folder] });
  const faults = LONG ? ['exit', 'segfault', 'throw', 'loop', 'flood', 'nan'] : ['segfault'];
  const bad = [
    ...remote.map(({ url }) => ({ type: 'http', url, timeoutMs: 500, retryMs: 500 })),
    ...faults.flatMap((fault) => ['module', 'program'].map((name) => ({ type: 'local', name, params: { fault } }))),
    { type: 'local', name: 'module', params: { fault: LONG ? 'hoard' : 'flood' } },
    { type: 'local', name: 'zeros' },
  ];
  const run = async (game) => api.run({ gameId: (await api.post('/v1/games', game)).id, epsilon: 1 });
  const [good, ...failed] = await Promise.all(
    [builtin('zero-sum'), ...bad.map((simulator) => ({ ...party, simulator }))].map(run),
  );
  expect(good.status).toBe('succeeded');
  for (const { error } of failed) expect([502, 504], error.detail).toContain(error.status);
  expect(await api.stop()).toBe(0);
});
