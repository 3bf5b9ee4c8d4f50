import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtin } from '../support/games.ts';
import { peakMegabytes, startService } from '../support/service.ts';
import { CAPPED, errorsIn, LONG, peakOf, TIMEOUT } from './support.ts';

let api;
let gameId;
beforeAll(async () => {
  api = await startService({ env: CAPPED });
  gameId = (await api.post('/v1/games', builtin('zero-sum', { strategies: 2 }))).id;
});
afterAll(async () => {
  const peak = peakOf(api);
  await api.stop();
  expect(errorsIn(api)).toEqual([]);
  expect(peak).toBeLessThan(3000);
});

const many = (item, count) => `[${`${item},`.repeat(count)}${item}]`;
const names = (count) => Array.from({ length: count }, (_, k) => `s${k}`);

test.each([
  ['/v1/games', 2 ** 28, /256 MiB/],
  ['/v1/jobs', 2 ** 22, /4194304 bytes/],
  ['/v1/games/any/regret', 2 ** 24, /16777216 bytes/],
])('a body past the limit of %s is refused before it is sent', async (path, limit, cause) => {
  const sending = request(api.url + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'content-length': limit + 1 },
  });
  sending.flushHeaders();
  const [response] = await once(sending, 'response');
  expect(await json(response)).toMatchObject({ status: 413, detail: expect.stringMatching(cause) });
  sending.destroy();
});

test.each([
  ['empty objects', '/v1/games', () => `{"payoffs": ${many('{}', 8_100_000)}}`, /16000000 values/],
  ['strings', '/v1/games', () => `{"payoffs": ${many('""', 1_200_000)}}`, /1100000 strings/],
  [
    'wrong strategies',
    '/v1/games',
    () => `{"players": [{"strategies": ${many(1, 1_200_000)}}]}`,
    /apart from its payoffs/,
  ],
  ['brackets', '/v1/games', () => '['.repeat(100_000), /nested more than/],
  ['wrong mixes', '/v1/jobs', () => `{"goal": {"type": "regret", "mix": ${many(1, 2_000_000)}}}`, /125000 values/],
  ['wrong seats', '/v1/games/any/regret', () => `{"profile": ${many(1, 2_100_000)}}`, /2000000 values/],
])('a body of too many %s is refused', async (_what, path, body, cause) => {
  expect((await api.request('POST', path, body())).body.detail).toMatch(cause);
});

const fields = (count, value) => `{${Array.from({ length: count }, (_, k) => `"k${k}":${value}`)}}`;
const onePlayer = '"players": [{"name": "a", "strategies": ["x"]}]';

test.each([
  ['/v1/games', () => `{"payoffs": ${many('{}', 7_900_000)}}`, /players: is required/],
  ['/v1/games', () => `{"payoffs": ${many('[]', 7_900_000)}, ${onePlayer}}`, /need 2 lists and numbers/],
  ['/v1/games', () => `{"players": ${many('{}', 500_000)}}`, /players/],
  ['/v1/games', () => `{"players": [{"name": "a", "strategies": ${many('""', 1_000_000)}}]}`, /strategies/],
  ['/v1/games', () => `{"simulator": {"type": "http", "headers": ${fields(1_000_000, 1)}}}`, /100000 fields/],
  ['/v1/jobs', () => `{"goal": {"type": "regret", "mix": ${many(1, 120_000)}}}`, /goal.mix/],
  ['/v1/games/any/regret', () => `{"distribution": ${many('{}', 990_000)}}`, /distribution\[0]/],
  ['/v1/games/any/regret', () => `{"mix": ${many(fields(99_000, -1), 11)}}`, /mix\[0].k0: must be at least 0/],
])('mistakes just within the limit of %s are refused in little memory (%#)', async (path, body, cause) => {
  const own = await startService();
  const { detail } = (await own.request('POST', path, body())).body;
  const peak = peakMegabytes(own.pid);
  await own.stop();
  expect(detail).toMatch(cause);
  expect(peak || 0).toBeLessThan(500);
});

test('a large known game is stored whole', { timeout: TIMEOUT }, async () => {
  const size = LONG ? 2236 : 300;
  const players = ['row', 'column'].map((name) => ({ name, strategies: names(size) }));
  const rows = Array.from({ length: size }, (_, i) =>
    JSON.stringify(Array.from({ length: size }, (_, j) => [i + 0.5, j + 0.25])),
  );
  const { id } = await api.post('/v1/games', `{"players": ${JSON.stringify(players)}, "payoffs": [${rows}]}`);
  const { utilities } = await api.post(`/v1/games/${id}/regret`, { profile: [`s${size - 1}`, 's7'] });
  expect(utilities.map(({ estimate }) => estimate)).toEqual([size - 0.5, 7.25]);
  await api.delete(`/v1/games/${id}`);
});

test('a page of large games is whole, and ends where it was asked to', async () => {
  const players = [{ name: 'only', strategies: names(10_000) }];
  const ids = [];
  for (let k = 0; k < 12; k++)
    ids.push((await api.post('/v1/games', { players, payoffs: players[0].strategies.map(() => [k]) })).id);
  const first = await api.get('/v1/games?limit=11');
  const rest = await api.get(`/v1/games?cursor=${first.next}`);
  expect([first.items.length, rest.next]).toEqual([11, null]);
  expect([...first.items, ...rest.items].map(({ id }) => id)).toEqual([gameId, ...ids]);
});

test('10,000 seats with a small table are sampled and queried', { timeout: TIMEOUT }, async () => {
  const game = await api.post('/v1/games', builtin('crowding', { seats: 10_000, strategies: LONG ? 2 : 1 }));
  expect(await api.run({ gameId: game.id, algorithm: 'global', samples: 2 })).toMatchObject({
    status: 'succeeded',
    queries: 2 * game.profiles,
  });
  for (const query of [
    'utilities?limit=100000',
    'equilibria?limit=100000',
    'equilibria?concept=nash',
    'equilibria?concept=correlated',
    'welfare',
    'maximin',
    'anarchy',
    'dominance',
    'rankings',
  ]) {
    const reply = await api.request('GET', `/v1/games/${game.id}/${query}`);
    expect(reply.status, query).toBeLessThan(500);
  }
});
