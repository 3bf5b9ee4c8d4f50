import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { equilibrist } from './cli/command.ts';
import { scratch, startService, startSimulator } from './support/service.ts';

const zeroSum = { simulator: { type: 'builtin', name: 'zero-sum', params: { strategies: 3 } } };

describe('a service with a token', () => {
  let service: Awaited<ReturnType<typeof startService>>;
  beforeAll(async () => {
    service = await startService({ args: ['--token', 'sesame'], headers: { authorization: 'Bearer sesame' } });
  });
  afterAll(() => service.stop());

  async function scrape() {
    const lines = (await service.get('/metrics')).split('\n').filter((line) => /^\w/.test(line));
    return Object.fromEntries(lines.map((line) => line.split(/ (?=\S+$)/)).map(([key, value]) => [key, Number(value)]));
  }

  test('keeps its metrics from callers without the token', async () => {
    expect((await fetch(`${service.url}/metrics`)).status).toBe(401);
  });

  test('counts jobs and queries, and its counters survive a deletion', async () => {
    const game = await service.post('/v1/games', zeroSum);
    const job = await service.run({ gameId: game.id, algorithm: 'global', samples: 100 });
    const counters = {
      equilibrist_simulator_queries_total: 900,
      'equilibrist_jobs_ended_total{status="succeeded"}': 1,
    };
    await vi.waitFor(async () =>
      expect(await scrape()).toMatchObject({ ...counters, 'equilibrist_jobs{status="succeeded"}': 1 }),
    );
    await service.delete(`/v1/jobs/${job.id}`);
    const metrics = await scrape();
    expect(metrics).toMatchObject({ ...counters, 'equilibrist_jobs{status="succeeded"}': 0 });
    expect(metrics.equilibrist_database_bytes).toBeGreaterThanOrEqual(statSync(service.db).size);
  });

  test('gives neither ids nor unknown paths a series of their own', async () => {
    for (let k = 0; k < 5; k++)
      for (const path of [`/v1/jobs/odd${k}`, `/v9/odd${k}`]) await service.request('POST', `${path}/cancel`);
    const metrics = await scrape();
    const route = 'method="POST",route="/v1/jobs/:id/cancel",status="404"';
    expect(metrics[`equilibrist_http_request_duration_seconds_count{${route}}`]).toBe(5);
    expect(Object.keys(metrics).join()).not.toContain('odd');
  });

  test("logs each request under the id in its reply's header, and never the token", async () => {
    const { headers } = await service.request('GET', '/v1/games/missing');
    const id = headers.get('x-request-id');
    await vi.waitFor(() => {
      const lines = service.log.filter((line) => line.includes(id)).map((line) => JSON.parse(line));
      expect(lines).toMatchObject([
        { reqId: id, req: { url: '/v1/games/missing' } },
        { reqId: id, res: { statusCode: 404 } },
      ]);
    });
    expect(service.log.join()).not.toContain('sesame');
  });
});

describe('backup', () => {
  test('taken in mid-job, it restores every game, and the job ends as the original does', async () => {
    let held = Promise.resolve();
    let release: () => void;
    const simulator = await startSimulator(
      ([name], seed) => [((seed % 101) / 100) * (name === 'a' ? 1 : 0.5)],
      async () => {
        if (!release && simulator.seen.queries > 500) held = new Promise((resolve) => (release = resolve));
        await held;
      },
    );
    const original = await startService();
    const players = [{ name: 'solo', strategies: ['a', 'b'] }];
    const known = await original.post('/v1/games', { players, payoffs: [[1], [2]] });
    const game = await original.post('/v1/games', {
      players,
      range: [0, 1],
      simulator: { type: 'http', url: simulator.url },
    });
    const { id } = await original.post('/v1/jobs', { gameId: game.id, epsilon: 0.005, seed: 1 });
    await vi.waitFor(async () => expect((await original.get(`/v1/jobs/${id}`)).queries).toBeGreaterThan(500), 30_000);

    const copy = join(scratch(), 'backups', 'copy.db');
    expect(await equilibrist(['backup', copy, '--db', original.db])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('2 games and 1 job'),
    });
    expect(statSync(copy).mode & 0o777).toBe(0o600);
    const restored = await startService({ db: copy });
    expect((await restored.get(`/v1/jobs/${id}`)).status).toBe('running');
    release();

    const [first, second] = await Promise.all([original.finish(id), restored.finish(id)]);
    expect(second).toMatchObject({ status: 'succeeded', queries: first.queries });
    expect(second.achievedEpsilon).toBeCloseTo(first.achievedEpsilon, 9);
    expect(await restored.get(`/v1/games/${known.id}`)).toEqual(known);
    await Promise.all([original.stop(), restored.stop(), simulator.stop()]);
    expect((await equilibrist(['backup', `${copy}2`, '--db', original.db])).code).toBe(0);
  });

  test('replaces no file, and leaves none behind when it fails', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'notes.txt'), 'not a database, and long enough for that to show');
    const backup = async (...args) => (await equilibrist(['backup', ...args], { cwd })).stderr;
    expect(await backup('copy.db')).toMatch(/no database at equilibrist.db/);
    expect(await backup('notes.txt', '--db', 'notes.txt')).toMatch(/notes.txt exists/);
    expect(await backup('copy.db', '--db', 'notes.txt')).toMatch(/not a database/);
    expect(existsSync(join(cwd, 'copy.db'))).toBe(false);
    expect(readdirSync(cwd)).toEqual(['notes.txt']);
    expect(readFileSync(join(cwd, 'notes.txt'), 'utf8')).toMatch(/^not a database/);
  });
});
