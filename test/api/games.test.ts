import { afterAll, beforeAll, expect, test } from 'vitest';
import { gameReply } from '../../src/schemas/game.ts';
import { builtin, chicken } from '../support/games.ts';
import { startService } from '../support/service.ts';

let api;
beforeAll(async () => {
  api = await startService();
});
afterAll(() => api.stop());

const { players } = chicken;
const payoffs = [
  [
    [3, 3],
    [1, 4],
  ],
  [
    [4, 1],
    [0, 0],
  ],
];
const simulated = chicken.at('http://127.0.0.1:9/simulate');

test('a game is created, read, listed page by page and deleted', async () => {
  const created = [];
  for (const name of ['one', 'two', 'three']) created.push(await api.post('/v1/games', { name, players, payoffs }));
  expect(gameReply.parse(await api.get(`/v1/games/${created[0].id}`))).toMatchObject({
    name: 'one',
    payoffs,
    profiles: 4,
  });
  const first = await api.get('/v1/games?limit=2');
  const second = await api.get(`/v1/games?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(['one', 'two', 'three']);
  expect(second.next).toBeNull();
  await api.delete(`/v1/games/${created[0].id}`);
  expect((await api.request('GET', `/v1/games/${created[0].id}`)).status).toBe(404);
});

test('a known game needs no job', async () => {
  const { id } = await api.post('/v1/games', { players, payoffs });
  const { items } = await api.get(`/v1/games/${id}/equilibria`);
  expect(items.map(({ profile }) => profile.join()).sort()).toEqual(['dare,yield', 'yield,dare']);
  const { regret } = await api.post(`/v1/games/${id}/regret`, { profile: ['dare', 'dare'] });
  expect(regret).toEqual({ estimate: 1, lower: 1, upper: 1 });
  expect((await api.request('POST', '/v1/jobs', { gameId: id, epsilon: 1 })).body.detail).toMatch(/needs no job/);
});

test('a builtin supplies its players and range', async () => {
  const game = await api.post('/v1/games', builtin('congestion', { players: 3, facilities: 3, noise: { width: 20 } }));
  expect(game).toMatchObject({ range: [-11, 11], profiles: 343, indices: 1029 });
});

test.each([
  [{ ...simulated, players: undefined }, /^players: is required/],
  [{ ...simulated, players: [players[0], players[0]] }, /^players: the name "row" appears twice/],
  [{ ...simulated, players: [{ name: 'p', strategies: [] }] }, /^players\[0\]\.strategies: list at least one/],
  [{ ...simulated, players: [{ name: 'p', count: 0, strategies: ['a'] }] }, /^players\[0\]\.count/],
  [{ ...simulated, range: [5, 1] }, /^range: .*low below high/],
  [{ ...simulated, rnage: [0, 1] }, /unknown field "rnage".*"range"/],
  [{ ...simulated, simulator: { type: 'http', url: 'file:///x' } }, /^simulator\.url/],
  [{ ...simulated, simulator: { type: 'local', name: '../x' } }, /^simulator\.name/],
  [{ ...simulated, payoffs }, /^simulator: a known game/],
  [{ players }, /^simulator: a game needs/],
  [{ players, payoffs: [payoffs[0], [[4, 1], [0]]] }, /^payoffs\[1\]\[1\]: must be a list of 2/],
  [
    {
      players,
      payoffs: [
        payoffs[0],
        [
          [4, '1'],
          [0, 0],
        ],
      ],
    },
    /^payoffs\[1\]\[0\]\[1\]: must be a number/,
  ],
  [builtin('zerosum'), /^simulator\.name: .*"zero-sum"/],
  [builtin('zero-sum', { strategies: 0 }), /^simulator\.params\.strategies/],
  ['{"players": [', /^body: it is not valid JSON/],
  ['[]', /^body: /],
])('a malformed game is refused with the field: %j', async (body, detail) => {
  const reply = await api.request('POST', '/v1/games', body);
  expect([reply.status, reply.headers.get('content-type')]).toEqual([400, 'application/problem+json; charset=utf-8']);
  expect(reply.body.detail).toMatch(detail);
});

test("curl's default content type is told the fix", async () => {
  const reply = await fetch(`${api.url}/v1/games`, { method: 'POST', body: new URLSearchParams({ a: '1' }) });
  expect(reply.status).toBe(415);
  expect((await reply.json()).detail).toMatch(/-H 'Content-Type: application\/json'/);
});
