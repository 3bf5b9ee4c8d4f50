import { setTimeout as sleep } from 'node:timers/promises';
import { OpenAPIClientAxios } from 'openapi-client-axios';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { execute } from '../cli/command.ts';
import { builtin } from '../support/games.ts';
import { startService } from '../support/service.ts';

let api;
let definition;
let client;

beforeAll(async () => {
  api = await startService();
  definition = parse(await api.get('/openapi.yaml'), { maxAliasCount: -1 });
  const axiosConfigDefaults = { baseURL: api.url, proxy: false };
  client = await new OpenAPIClientAxios({ definition: structuredClone(definition), axiosConfigDefaults }).init();
});
afterAll(() => api.stop());

const operations = () => Object.values(definition.paths).flatMap(Object.values);

/** Calls the client that was generated from the description, with parameters that the description allows. */
async function call(id, parameters = {}, ...rest) {
  const described = operations().find(({ operationId }) => operationId === id).parameters;
  for (const [name, value] of Object.entries(parameters)) {
    z.fromJSONSchema(described.find((parameter) => parameter.name === name).schema).parse(value);
  }
  return (await client[id](parameters, ...rest)).data;
}

test('every operation has an id of its own', () => {
  const ids = operations().map(({ operationId }) => operationId);
  for (const id of ids) expect(id).toMatch(/^[a-z]+[A-Z][a-zA-Z]+$/);
  expect(new Set(ids).size).toBe(ids.length);
  expect(JSON.stringify(definition)).not.toContain('prefixItems');
});

test('a generated client can send rho, range and teams', async () => {
  const players = ['a', 'b', 'c'].map((name) => ({ name, strategies: ['only'] }));
  const { id } = await call('createGame', {}, { players, payoffs: [[[[1, 4, 16]]]] });
  expect((await call('getGameWelfare', { id, rho: 0 })).max.value.estimate).toBeCloseTo(4, 12);
  expect((await call('getGameWelfare', { id, rho: '-inf' })).max.value.estimate).toBe(1);
  const { items } = await call('getGameUtilities', { id, teams: 'a,b;c', teamWeights: '0.75,0.25;1' });
  expect(items.map(({ estimate }) => estimate)).toEqual([expect.closeTo(1.75, 12), 16]);
  const file = 'a,b,a_utility,b_utility\nx,y,1,2\n';
  expect((await call('importGame', { format: 'csv', range: '-1,5' }, file)).range).toEqual([-1, 5]);
});

test("Python's urllib hears why a large upload is refused", async () => {
  const script = `
import json, sys, urllib.request, urllib.error
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for path in ['/v1/games/import?format=xml', '/v1/jobs', '/v1/games/none/observations', '/nowhere']:
    try:
        opener.open(urllib.request.Request(sys.argv[1] + path, b'1' * 8_000_000, {'Content-Type': 'application/json'}))
    except urllib.error.HTTPError as error:
        print(json.load(error)['code'])`;
  const { stdout, stderr } = await execute('python3', ['-c', script, api.url]);
  expect(stderr).toBe('');
  expect(stdout.trim().split('\n')).toEqual(['invalid', 'too-large', 'not-found', 'too-large']);
});

test('HEAD on a stream gives its headers, and makes none of it', async () => {
  const game = await api.post('/v1/games', builtin('zero-sum', { strategies: 2 }));
  const job = await api.run({ gameId: game.id, algorithm: 'global', samples: 250_000, keepSamples: true });
  const cpuSeconds = async () => Number(/^process_cpu_seconds_total (.+)$/m.exec(await api.get('/metrics'))[1]);
  const path = `/v1/jobs/${job.id}/samples`;
  const start = await cpuSeconds();
  const { status, headers } = await api.request('HEAD', path);
  expect([status, headers.get('content-type')]).toEqual([200, 'text/csv; charset=utf-8']);
  await sleep(1000);
  const afterHead = await cpuSeconds();
  await api.get(path);
  expect(afterHead - start).toBeLessThan(((await cpuSeconds()) - afterHead) / 3);
});
