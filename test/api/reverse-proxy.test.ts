import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { freePort } from '../simulators/support.ts';
import { chicken } from '../support/games.ts';
import { client, scratch, startService } from '../support/service.ts';

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const hasNginx = !spawnSync('nginx', ['-v'], { env }).error;

const headers = { authorization: 'Bearer hunter2' };
const [, documented] = /```nginx\n(.*?)```/s.exec(readFileSync(packageFile('docs/deployment.md'), 'utf8'));

/** Starts nginx with a `location` block that names the service as 127.0.0.1:8080, and returns its URL. */
async function startNginx(location, serviceUrl) {
  const folder = scratch();
  const url = `http://127.0.0.1:${await freePort()}`;
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const server = `server { listen ${new URL(url).host}; ${location.replace('http://127.0.0.1:8080', serviceUrl)} }`;
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')} ${server} }`,
  );
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'inherit' });
  onTestFinished(() => nginx.kill() && once(nginx, 'close'));
  await expect.poll(() => fetch(`${url}/health`).then(({ ok }) => ok), { timeout: 20_000 }).toBe(true);
  return url;
}

async function* jobsIn(response) {
  for await (const line of createInterface({ input: Readable.fromWeb(response.body) }))
    if (line.startsWith('data: ')) yield JSON.parse(line.slice('data: '.length));
}

describe.skipIf(!hasNginx)('behind nginx', () => {
  test.each([
    ['as the manual sets it up', documented],
    ['with its own defaults, which buffer replies', 'location / { proxy_pass http://127.0.0.1:8080; }'],
  ])('%s, progress arrives while the job runs', async (_name, location) => {
    const service = await startService({ args: ['--token', 'hunter2'] });
    onTestFinished(() => service.stop());
    const proxied = client(await startNginx(location, service.url), headers);
    const { players, range } = chicken;
    const game = await proxied.post('/v1/games', { players, range, simulator: { type: 'external' } });
    const { id } = await proxied.post('/v1/jobs', { gameId: game.id, epsilon: 0.01 });
    const events = `${proxied.url}/v1/jobs/${id}/events`;
    expect((await fetch(events)).status).toBe(401);

    // The job moves only when this test answers a lease, so an event that the proxy held back would stall both.
    const seen = [];
    let told = 0;
    for await (const { queries, status } of jobsIn(await fetch(events, { headers }))) {
      if (status === 'cancelled') seen.push(status);
      if (queries < told || seen.length > 3) continue;
      if (seen.push(queries) > 3) await proxied.post(`/v1/jobs/${id}/cancel`);
      else {
        const lease = await proxied.post(`/v1/games/${game.id}/leases`, { maxQueries: 1, wait: 30 });
        const [{ profile, seeds }] = lease.batch;
        await proxied.post(`/v1/leases/${lease.id}/results`, { utilities: [[chicken.simulate(profile, seeds[0])]] });
        told++;
      }
    }
    expect(seen).toEqual([0, 1, 2, 3, 'cancelled']);
  });
});
