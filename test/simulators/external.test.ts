import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { mix32 } from '../../src/game/hash.ts';
import { client, startService, startSimulator } from '../support/service.ts';

const players = [
  { name: 'firm', count: 2, strategies: ['low', 'high'] },
  { name: 'buyer', strategies: ['buy', 'wait'] },
];
const shape = { players, range: [0, 1], metrics: [{ name: 'price', range: [0, 1] }] };
const settings = { algorithm: 'global', samples: 40, seed: 7 };
const QUERIES = 6 * 40;

/** Multiples of 1/64, so that sums do not depend on their order. */
function simulate(profile, seed) {
  const noise = (k) => (mix32(seed + k) >>> 27) / 64;
  return { utilities: profile.map((name, seat) => noise(seat) + name.length / 8), metrics: [noise(9)] };
}

function resultsOf({ batch }) {
  const pick = (field) => batch.map(({ profile, seeds }) => seeds.map((seed) => simulate(profile, seed)[field]));
  return { utilities: pick('utilities'), metrics: pick('metrics') };
}

const queriesOf = ({ batch }) => batch.flatMap(({ profile, seeds }) => seeds.map((seed) => `${profile} ${seed}`));

/** A game with an external simulator and one job, and a taker's calls. `api.current` may be a restarted service. */
async function begin(first, simulator = {}, options = settings) {
  const api = { current: first };
  const game = await first.post('/v1/games', { ...shape, simulator: { type: 'external', ...simulator } });
  const job = await first.post('/v1/jobs', { gameId: game.id, ...options });
  const take = (body = {}) =>
    api.current.post(`/v1/games/${game.id}/leases`, { wait: 30, whileRunning: true, ...body });
  const answered = new Set();
  function tell(lease, body = resultsOf(lease), query = '') {
    for (const each of queriesOf(lease)) answered.add(each);
    return api.current.request('POST', `/v1/leases/${lease.id}/results${query}`, body);
  }
  const renew = (lease) => api.current.request('POST', `/v1/leases/${lease.id}/renew`);
  const read = () => api.current.get(`/v1/jobs/${job.id}`);
  /** Answers leases until `enough` or the job's end, and returns their queries. */
  async function work(enough = () => false) {
    const seen = [];
    while (!enough(seen)) {
      const lease = await take({ maxQueries: 16 });
      if (!lease) break;
      seen.push(...queriesOf(lease));
      expect((await tell(lease)).status).toBe(204);
    }
    return seen;
  }
  /** A lease of several of the job's own queries, past any checks at its start. */
  async function takeLater() {
    await work((seen) => seen.length >= 80);
    for (;;) {
      const lease = await take({ maxQueries: 8 });
      if (queriesOf(lease).length > 1) return lease;
      await tell(lease);
    }
  }
  return { api, game, job, take, takeLater, tell, renew, read, work, answered };
}

async function meansOf(api, jobId) {
  const { items } = await api.get(`/v1/jobs/${jobId}/utilities`);
  return items.map(({ mean, samples }) => [Number(mean.toFixed(10)), samples]);
}

let service;
let expected;
/** A text that holds the seeds of the job's own queries, and none that only its checks use. */
let ownSeeds;
beforeAll(async () => {
  service = await startService();
  const http = await startSimulator(simulate);
  const game = await service.post('/v1/games', { ...shape, simulator: { type: 'http', url: http.url } });
  const { id } = await service.run({ gameId: game.id, ...settings, keepSamples: true });
  expected = await meansOf(service, id);
  ownSeeds = await service.get(`/v1/jobs/${id}/samples`);
  http.stop();
});
afterAll(() => service.stop());

async function expectCalmResult({ api, job, work, read }) {
  const seen = await work();
  expect(await read()).toMatchObject({ status: 'succeeded', queries: QUERIES });
  expect(await meansOf(api.current, job.id)).toEqual(expected);
  return seen;
}

describe('an external simulator', () => {
  test('gives the result of the same simulator over HTTP', async () => {
    const run = await begin(service, { params: { fee: 2 } });
    const lease = await run.take();
    expect(lease.params).toEqual({ fee: 2 });
    expect(Date.parse(lease.expiresAt) - Date.now()).toBeGreaterThan(590_000);
    await run.tell(lease);
    await expectCalmResult(run);
    const idle = await service.request('POST', `/v1/games/${run.game.id}/leases`);
    expect([idle.status, idle.headers.get('x-unfinished-jobs')]).toEqual([204, '0']);
    expect((await run.tell(lease)).status).toBe(204);
    expect((await run.renew(lease)).status).toBe(410);
  });

  test('says so while it has no takers', async () => {
    const run = await begin(service);
    await expect.poll(async () => (await run.read()).notice, { timeout: 30_000 }).toMatch(/no takers/);
    await run.take();
    await expect.poll(async () => (await run.read()).notice, { timeout: 30_000 }).toBeUndefined();
  });

  test('offers an expired lease again, and the first result wins', async () => {
    const run = await begin(service, { leaseMs: 1000 });
    const slow = await run.takeLater();
    await sleep(1100);
    const again = await run.take({ maxQueries: queriesOf(slow).length });
    expect(queriesOf(again).sort()).toEqual(queriesOf(slow).sort());
    await run.tell(slow);
    expect((await run.renew(again)).status).toBe(410);
    const zeros = JSON.parse(JSON.stringify(resultsOf(again)).replace(/0\.\d+/g, '0'));
    expect((await run.tell(again, zeros)).status).toBe(204);
    await expectCalmResult(run);
  });

  test('keeps a renewed lease, and offers one that is given back at once', async () => {
    const run = await begin(service, { leaseMs: 2000 });
    const lease = await run.takeLater();
    for (let k = 0; k < 5; k++) {
      await sleep(500);
      expect(Date.parse((await run.renew(lease)).body.expiresAt)).toBeGreaterThan(Date.parse(lease.expiresAt));
    }
    const other = await run.take();
    expect(queriesOf(other).filter((query) => queriesOf(lease).includes(query))).toEqual([]);
    await run.tell(other);
    await service.delete(`/v1/leases/${lease.id}`);
    expect(queriesOf(lease)).toContain(queriesOf(await run.take({ maxQueries: 1, wait: 0 }))[0]);
    await expectCalmResult(run);
  });

  test('refuses a bad result by naming the entry, and still takes the right one', async () => {
    const run = await begin(service);
    const lease = await run.takeLater();
    const spoiled = (change) => {
      const body = resultsOf(lease);
      change(body);
      return body;
    };
    const { profile, seeds } = lease.batch[0];
    const named = `entry 0, profile ${JSON.stringify(profile)}, with seed ${seeds[0]}`;
    for (const [body, detail] of [
      [spoiled(({ utilities }) => utilities[0][0].pop()), named],
      [spoiled(({ utilities }) => utilities[0][0].fill('1')), named],
      [spoiled(({ utilities }) => utilities[0].fill(null)), named],
      [JSON.stringify(resultsOf(lease)).replace(/\[\[\[[\d.]+/, '[[[NaN'), named],
      [spoiled(({ metrics }) => metrics[0].pop()), 'metrics[0]: entry 0'],
      [spoiled(({ utilities }) => utilities.pop()), 'a list for each entry'],
      ['{"utilities": [', 'not valid JSON'],
    ]) {
      const reply = await run.tell(lease, body);
      expect([reply.status, reply.body.detail]).toEqual([400, expect.stringContaining(detail)]);
    }
    await run.tell(lease);
    expect(await expectCalmResult(run)).not.toContain(queriesOf(lease)[0]);
  });

  test('takes part of a result, and offers only the rest again', async () => {
    const run = await begin(service);
    const lease = await run.takeLater();
    const body = resultsOf(lease);
    body.utilities[0][0] = null;
    expect((await run.tell(lease, body, '?missing=stopped')).status).toBe(204);
    const seen = await expectCalmResult(run);
    expect(queriesOf(lease).filter((query) => seen.includes(query))).toEqual([queriesOf(lease)[0]]);
  });

  test('ends the job at a value outside the range, and never asks for another in its place', async () => {
    const run = await begin(service);
    const lease = await run.takeLater();
    const body = resultsOf(lease);
    body.utilities[0][0][2] = 50;
    const reply = await run.tell(lease, body);
    expect([reply.status, reply.body.detail]).toEqual([422, expect.stringContaining(`${lease.batch[0].seeds[0]}`)]);
    expect(await service.finish(run.job.id)).toMatchObject({ status: 'failed' });
  });

  test('accepts a lease across a kill of the service, and loses no result that it acknowledged', async () => {
    const first = await startService();
    const run = await begin(first);
    const out = await run.takeLater();
    const told = await run.take({ maxQueries: 8 });
    await run.tell(told);
    await first.stop('SIGKILL');
    run.api.current = await startService({ db: first.db });
    try {
      expect((await run.renew(out)).status).toBe(200);
      expect((await run.tell(out)).status).toBe(204);
      const before = [...run.answered].filter((query) => ownSeeds.includes(query.split(' ')[1]));
      const checksBefore = (await run.read()).checkQueries;
      const seen = await expectCalmResult(run);
      const checks = (await run.read()).checkQueries - checksBefore;
      expect(before.length + seen.length - checks).toBe(QUERIES);
    } finally {
      await run.api.current.stop();
    }
  });

  test('passes a result that came after a cancel on to the job that continues', async () => {
    const run = await begin(service);
    const late = await run.takeLater();
    await service.post(`/v1/jobs/${run.job.id}/cancel`);
    expect((await run.renew(late)).status).toBe(410);
    expect((await run.tell(late)).status).toBe(204);
    const next = await service.post('/v1/jobs', { gameId: run.game.id, ...settings, continueFrom: run.job.id });
    expect(await run.work()).not.toContain(queriesOf(late)[0]);
    expect(await meansOf(service, next.id)).toEqual(expected);
  });

  test('draws ahead only for takers that would otherwise wait for each other', async () => {
    async function queriesAhead(takers) {
      const run = await begin(service, {}, { epsilon: 0.15, seed: 7 });
      let most = 0;
      async function taker() {
        for (let lease = await run.take({ maxQueries: 8 }); lease; lease = await run.take({ maxQueries: 8 })) {
          // A job's counts show only at checkpoints, so with many takers it must still last for several.
          await sleep(5 * takers * queriesOf(lease).length);
          most = Math.max(most, (await run.read()).aheadQueries);
          await run.tell(lease);
        }
      }
      await Promise.all(Array.from({ length: takers }, taker));
      return most;
    }
    expect(await queriesAhead(1)).toBe(0);
    expect(await queriesAhead(8)).toBeGreaterThan(0);
  });

  test('recalls the leases of takers that are gone', async () => {
    const run = await begin(service);
    const orphan = await run.takeLater();
    await service.delete(`/v1/games/${run.game.id}/leases`);
    expect(await expectCalmResult(run)).toEqual(expect.arrayContaining(queriesOf(orphan)));
  });

  test('has no leases of other games, and knows no other leases', async () => {
    const game = await service.post('/v1/games', { simulator: { type: 'builtin', name: 'zero-sum' } });
    expect((await service.request('POST', `/v1/games/${game.id}/leases`, {})).status).toBe(409);
    expect((await service.request('POST', '/v1/leases/none/results', {})).status).toBe(404);
  });
});

test('the worker token is good for the five routes of a taker alone', async () => {
  const args = ['--token', 'owner', '--worker-token', 'node'];
  const owner = await startService({ args, headers: { authorization: 'Bearer owner' } });
  try {
    const run = await begin(owner);
    const node = client(owner.url, { authorization: 'Bearer node' });
    run.api.current = node;
    const lease = await run.take();
    expect((await run.renew(lease)).status).toBe(200);
    await node.delete(`/v1/leases/${lease.id}`);
    expect((await run.tell(lease)).status).toBe(204);

    const { paths } = await owner.get('/docs/json');
    const allowed = [];
    for (const [path, operations] of Object.entries(paths)) {
      for (const method of Object.keys(operations)) {
        const { status } = await node.request(method.toUpperCase(), path.replace('{id}', 'none'));
        if (status !== 403) allowed.push(`${method} ${path}`);
      }
    }
    expect(allowed.filter((route) => route.includes('/v1/')).sort()).toEqual([
      'delete /v1/leases/{id}',
      'post /v1/games/{id}/generators',
      'post /v1/games/{id}/leases',
      'post /v1/leases/{id}/renew',
      'post /v1/leases/{id}/results',
    ]);
    expect((await client(owner.url).request('POST', `/v1/games/${run.game.id}/leases`)).status).toBe(401);
  } finally {
    await owner.stop();
  }
});
