import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { scratch, startService, startSimulator } from '../support/service.ts';
import play from './fixtures/play.mjs';
import {
  fixtures,
  folderOf,
  freePort,
  hasRedis,
  isRunning,
  NO_REDIS,
  party,
  startRedis,
  startWorker,
} from './support.ts';

if (!hasRedis) console.warn(NO_REDIS);
beforeEach(({ skip }) => skip(!hasRedis, NO_REDIS));

const poll = (read) => expect.poll(read, { timeout: 30_000 });
const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);

async function kept(starting) {
  const started = await starting;
  onTestFinished(() => started.stop('SIGKILL'));
  return started;
}

async function post(service, simulator, settings = { algorithm: 'global', samples: 40 }) {
  const game = await service.post('/v1/games', { ...(simulator.type !== 'builtin' && party), simulator });
  return (await service.post('/v1/jobs', { gameId: game.id, seed: 5, ...settings })).id;
}

async function resultOf(service, id) {
  const { status, queries, error } = await service.finish(id);
  expect({ status, error }).toEqual({ status: 'succeeded' });
  const { items } = await service.get(`/v1/jobs/${id}/utilities`);
  return {
    queries,
    items: items.map(({ samples, mean, variance }) => [samples, mean.toFixed(9), variance.toFixed(9)]),
  };
}

const local = (name, params) => ({ type: 'local', name, params });
const stateOf = async (service, id) => JSON.stringify(await service.get(`/v1/jobs/${id}`));

test('workers come, die and leave, and Redis restarts empty, with the result of a calm run', async () => {
  const calm = await kept(startService({ args: ['--simulators', fixtures] }));
  const expected = await resultOf(calm, await post(calm, local('module', { edge: 1 })));
  const redis = await kept(startRedis());
  const service = await kept(startService({ args: ['--redis', redis.url] }));
  const calls = join(scratch(), 'calls');
  const id = await post(service, local('waiting', { edge: 1, waitMs: 20, calls }));
  const works = (worker) =>
    poll(() => linesOf(calls).filter((pid) => pid === `${worker.pid}`).length).toBeGreaterThan(20);
  await poll(() => stateOf(service, id)).toMatch(/no workers/);

  const killed = await kept(startWorker(redis.url));
  await works(killed);
  await killed.stop('SIGKILL');
  const leaving = await kept(startWorker(redis.url));
  await works(leaving);
  expect(await leaving.stop()).toBe(0);
  const last = await kept(startWorker(redis.url));
  await works(last);
  await redis.stop('SIGKILL');
  await poll(() => stateOf(service, id)).toMatch(/Redis at 127.0.0.1:\d+ cannot be used/);
  await kept(startRedis(redis.port));

  expect(await resultOf(service, id)).toEqual(expected);
  expect(JSON.stringify([service.log, killed.log, last.log])).not.toContain('hunter2');
});

test("a killed worker's batch is redone by another, and counted once", async () => {
  const redis = await kept(startRedis());
  const [service, first] = await Promise.all(
    [startService({ args: ['--redis', redis.url] }), startWorker(redis.url)].map(kept),
  );
  const calls = join(scratch(), 'calls');
  const id = await post(service, local('waiting', { waitMs: 500, calls }), { algorithm: 'global', samples: 1 });
  await poll(() => linesOf(calls).length).toBeGreaterThan(0);
  await first.stop('SIGKILL');
  await kept(startWorker(redis.url, { concurrency: 4 }));
  expect(await service.finish(id)).toMatchObject({ status: 'succeeded', queries: 8 });
  expect(linesOf(calls).length).toBeGreaterThan(8);
});

test('two services share workers, and leave in Redis no secret and no batch of a cancelled job', async () => {
  const redis = await kept(startRedis());
  const start = () => kept(startService({ args: ['--redis', redis.url] }));
  const [one, two] = await Promise.all([start(), start()]);
  const client = new Redis(redis.url);
  const monitor = await client.monitor();
  onTestFinished(() => [client, monitor].map((connection) => connection.disconnect()));
  const commands = [];
  monitor.on('monitor', (_time, args) => commands.push(args.join(' ')));

  const waiting = await post(one, local('module'));
  await poll(() => client.llen('equilibrist:batches:wait')).toBe(1);
  await one.post(`/v1/jobs/${waiting}/cancel`);
  await poll(() => client.llen('equilibrist:batches:wait')).toBe(0);

  const http = await startSimulator(play);
  onTestFinished(http.stop);
  const expected = await resultOf(one, await post(one, { type: 'http', url: http.url, headers: { key: 'hunter5' } }));
  await kept(startWorker(redis.url));
  const builtin = { type: 'builtin', name: 'zero-sum', params: { strategies: 2 } };
  const ids = await Promise.all([post(one, local('module')), post(two, local('program')), post(two, builtin)]);
  expect(await resultOf(one, ids[0])).toEqual(expected);
  expect(await resultOf(two, ids[1])).toEqual(expected);
  expect((await resultOf(two, ids[2])).queries).toBe(160);
  expect((await one.finish(await post(one, local('absent')))).error.detail).toMatch(
    /no local simulator "absent".*worker/,
  );

  const pids = join(scratch(), 'pids');
  const looping = await post(one, local('program', { fault: 'loop', pids }));
  await poll(() => linesOf(pids).filter(isRunning).length).toBe(2);
  await one.post(`/v1/jobs/${looping}/cancel`);
  await poll(() => linesOf(pids).filter(isRunning)).toEqual([]);
  await poll(() => client.keys('equilibrist:*-*-*')).toEqual([]);
  expect(commands.join()).toContain('zero-sum');
  expect(commands.join()).not.toContain('hunter5');
});

test('a wrong password is reported and not shown, and stops nobody from leaving', async () => {
  const url = (await kept(startRedis())).url.replace('hunter2', 'hunter9');
  const worker = await kept(startWorker(url, { folder: folderOf({}), ready: /WRONGPASS/ }));
  const service = await kept(startService({ args: ['--redis', url] }));
  const id = await post(service, local('module'));
  await poll(() => stateOf(service, id)).toMatch(/WRONGPASS/);
  expect(await Promise.all([worker.stop(), service.stop()])).toEqual([0, 0]);
  expect(JSON.stringify([worker.log, service.log])).not.toContain('hunter9');
});

test('a user who may not run INFO gets the work done, and the worker stops when told', async () => {
  const redis = await kept(startRedis());
  const admin = new Redis(redis.url);
  onTestFinished(() => admin.disconnect());
  await admin.acl('SETUSER', 'limited', 'on', '>secret', '~equilibrist:*', '+@all', '-@dangerous');
  const url = `redis://limited:secret@127.0.0.1:${redis.port}`;
  const [service, worker] = await Promise.all([kept(startService({ args: ['--redis', url] })), kept(startWorker(url))]);
  expect((await resultOf(service, await post(service, local('module')))).queries).toBe(320);
  expect(await worker.stop()).toBe(0);
});

test.each([
  ['has no such database', [], '/99', /no database with the number/],
  ['is out of memory', ['--maxmemory', '1'], '', /out of memory/],
  ['is a cluster', ['--cluster-enabled', 'yes', '--cluster-port', await freePort()], '', /Redis Cluster/],
])('a Redis that %s is named as the cause, and holds nothing of ours', async (_what, args, path, cause) => {
  const redis = await kept(startRedis(undefined, args));
  const service = await kept(startService({ args: ['--redis', redis.url + path] }));
  const worker = await kept(startWorker(redis.url + path, { ready: cause }));
  const id = await post(service, local('module'));
  await poll(() => stateOf(service, id)).toMatch(cause);
  const admin = new Redis(redis.url);
  onTestFinished(() => admin.disconnect());
  expect(await admin.dbsize()).toBe(0);
  expect(await worker.stop()).toBe(0);
});
