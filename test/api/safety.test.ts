import { readFileSync, statSync } from 'node:fs';
import { request } from 'undici';
import { expect, test } from 'vitest';
import { isLoopback } from '../../src/simulators/http/loopback.ts';
import { client, startService } from '../support/service.ts';

async function status(url, headers) {
  const reply = await request(url, { headers });
  await reply.body.dump();
  return reply.statusCode;
}

test('only names of this machine count as loopback', () => {
  expect(['localhost', '127.0.0.1', '127.8.8.8', '::1', '[::1]'].every(isLoopback)).toBe(true);
  expect(['0.0.0.0', '::', '', 'localhost.example.com', '127.0.0.1.example.com', '192.0.2.1'].some(isLoopback)).toBe(
    false,
  );
});

test('another address is refused without a token', async () => {
  await expect(startService({ args: ['--host', '0.0.0.0'] })).rejects.toThrow(/--token/);
});

test('a page of another site cannot drive the service', async () => {
  const api = await startService();
  const games = `${api.url}/v1/games`;
  expect(await status(games, { origin: api.url })).toBe(200);
  for (const headers of [
    { host: 'example.com' },
    { origin: 'https://example.com' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { 'sec-fetch-site': 'cross-site' },
  ]) {
    expect(await status(games, headers)).toBe(403);
  }
  expect(statSync(api.db).mode & 0o077).toBe(0);
  await api.stop();
});

test('with a token only health, the dashboard and the API description are open, and the log never holds it', async () => {
  const api = await startService({ env: { EQUILIBRIST_TOKEN: 's3cret' }, headers: { authorization: 'Bearer s3cret' } });
  expect((await api.get('/v1/games')).items).toEqual([]);
  for (const path of ['/v1/games', '/metrics', '/%761/games']) {
    expect((await client(api.url, { authorization: 'Bearer wrong' }).request('GET', path)).status).toBe(401);
  }
  for (const path of ['/health', '/docs/', '/openapi.yaml']) expect(await status(api.url + path)).toBe(200);
  await api.stop();
  expect(api.log.join()).not.toContain('s3cret');
});

test('openapi.yaml is what the schemas generate (npm run openapi updates it)', async () => {
  const api = await startService();
  const served = await api.get('/openapi.yaml');
  await api.stop();
  expect(served === readFileSync('openapi.yaml', 'utf8')).toBe(true);
});
