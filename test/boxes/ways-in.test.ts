import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { defineGame } from '../../src/index.ts';
import { packageFile } from '../../src/package-file.ts';
import { equilibrist } from '../cli/command.ts';
import { hasRedis, startRedis, startWorker } from '../simulators/support.ts';
import { scratch, startService, startSimulator } from '../support/service.ts';
import simulate from './simulators/module.mjs';

const folder = packageFile('test/boxes/simulators');
const game = {
  players: [
    { name: 'seller', strategies: { from: 0, to: 1 } },
    { name: 'bidder', count: 2, parameters: { shade: [0.5, 1], curve: [0, 0.4] } },
    { name: 'state', strategies: ['none', 'tax'] },
  ],
  range: [-2, 1],
};
const job = { goal: { type: 'equilibrium' }, maxQueries: 1500, seed: 1 };
const near = (value) => expect.closeTo(value, 1);
const equilibrium = [near(0.7), { shade: near(0.7), curve: near(0.25) }, 'tax'].map((strategy) => [
  { strategy, probability: 1 },
]);

let api;
let calm;
beforeAll(async () => {
  api = await startService({ args: ['--simulators', folder] });
  calm = await (await defineGame({ ...game, simulator: simulate }).estimate(job)).answer();
});
afterAll(() => api.stop());

async function begin(simulator, service = api) {
  const { id: gameId } = await service.post('/v1/games', { ...game, simulator });
  return service.post('/v1/jobs', { gameId, ...job });
}

async function answerOf({ id }, service = api) {
  expect(await service.finish(id)).toMatchObject({ status: 'succeeded' });
  return service.get(`/v1/jobs/${id}/answer`);
}

function expectCalm({ play, regret, deviations, untested, curves }) {
  expect(play).toEqual(calm.play);
  expect(regret.upper).toBeCloseTo(calm.regret.upper, 9);
  expect([deviations, untested, curves.length]).toEqual([calm.deviations, calm.untested, 3]);
}

test('a function finds the equilibrium', () => {
  expect(calm.play).toEqual(equilibrium);
});

test.each(['module', 'program'])('a %s gives the same answer', async (name) => {
  expectCalm(await answerOf(await begin({ type: 'local', name })));
});

test('a simulator without seeds gets each point as its JSON', async () => {
  expect((await answerOf(await begin({ type: 'local', name: 'quiesce' }))).play).toEqual(equilibrium);
});

test('a taker of leases gives the same answer', async () => {
  const started = await begin({ type: 'external' });
  const take = () => api.post(`/v1/games/${started.gameId}/leases`, { wait: 60, whileRunning: true, maxQueries: 500 });
  for (let lease = await take(); lease; lease = await take()) {
    const utilities = lease.batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed)));
    await api.post(`/v1/leases/${lease.id}/results`, { utilities });
  }
  expectCalm(await answerOf(started));
});

test.skipIf(!hasRedis)('workers give the same answer', async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis.url, { folder });
  const service = await startService({ args: ['--redis', redis.url] });
  onTestFinished(() => Promise.all([service.stop(), worker.stop()]).then(() => redis.stop()));
  expectCalm(await answerOf(await begin({ type: 'local', name: 'module' }, service), service));
});

test('a server gives the same answer, although the service is killed in the search and in the certificate', async () => {
  let service = await startService();
  let onQuery;
  const server = await startSimulator(simulate, () => onQuery?.());
  onTestFinished(() => Promise.all([service.stop(), server.stop()]));
  const started = await begin({ type: 'http', url: server.url, maxBatch: 20 }, service);
  for (const queries of [500, 1300]) {
    // The request that is held gives the service time to save what it has.
    await new Promise((resolve) => {
      onQuery = () => server.seen.queries >= queries && Boolean(setTimeout(resolve, 1000));
    });
    await service.stop('SIGKILL');
    onQuery = undefined;
    service = await startService({ db: service.db });
  }
  expectCalm(await answerOf(started, service));
});

test('the command checks the simulator, prints the play, and goes on from it', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'game.json'), JSON.stringify(game));
  const call = (...args) =>
    equilibrist([...args, 'game.json', '-s', join(folder, 'module.mjs')], { cwd, env: { EQUILIBRIST_STATE: cwd } });
  expect(await call('check-simulator', '--seconds', '0')).toMatchObject({ code: 0 });

  const { stdout } = await call('run', '--goal', 'equilibrium', '--max-queries', '1500', '--seed', '1');
  expect(stdout).toContain(`${calm.play[0][0].strategy} | (shade: ${calm.play[1][0].strategy.shade}, curve:`);
  expect(stdout).toContain('curves: 3, which --json shows');
  expect(stdout).not.toContain('profiles');

  const flags = ['--goal', 'equilibrium', '--untested', '0.2', '-e', '0.3', '--continue', '--json'];
  const { answer } = JSON.parse((await call('run', ...flags)).stdout);
  expect(answer).toMatchObject({ play: equilibrium, untested: 0.2 });
  expect(answer.regret.upper).toBeLessThanOrEqual(0.3);
});
