import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { client, startService, startSimulator } from '../support/service.ts';

const HEADER = 'row,column,row_utility,column_utility\n';
const IMPORT_CSV = '/v1/games/import?format=csv&range=-1,5';
const NFG = 'NFG 1 R "dilemma" { "A" "B" } { { "c" "d" } { "c" "d" } } 3 3 5 0 0 5 1 1';

let api;
beforeAll(async () => {
  api = await startService();
});
afterAll(() => api.stop());

const utilities = async (path) => (await api.get(`${path}/utilities`)).items;
const gameCount = async () => (await api.get('/v1/games')).items.length;

test.each(['application/json', 'application/x-www-form-urlencoded', 'text/plain', 'nfg'])(
  'an import takes a body of type %s',
  async (type) => {
    const { status, headers, body } = await client(api.url, { 'content-type': type }).request(
      'POST',
      '/v1/games/import?format=nfg',
      NFG,
    );
    expect([status, headers.get('location')]).toEqual([201, `/v1/games/${body.id}`]);
    expect(body).toEqual(await api.get(`/v1/games/${body.id}`));
    const { items } = await api.get(`/v1/games/${body.id}/equilibria`);
    expect(items).toMatchObject([{ profile: ['d', 'd'], certain: true }]);
  },
);

test('a broken file stores nothing, and leaves no file behind', async () => {
  const { id } = await api.post(IMPORT_CSV, `${HEADER}a,b,1,1`);
  const before = [await gameCount(), await utilities(`/v1/games/${id}`)];
  for (const path of [IMPORT_CSV, `/v1/games/${id}/observations?rows=new`]) {
    const { status, body } = await api.request('POST', path, `${HEADER}a,b,2,2\na,b,9,2`);
    expect([status, body.detail]).toEqual([400, expect.stringMatching(/^line 3: /)]);
  }
  expect([await gameCount(), await utilities(`/v1/games/${id}`)]).toEqual(before);
  expect(readdirSync(dirname(api.db)).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});

test('an append asks what its file holds, and a dry run stores nothing', async () => {
  const { id } = await api.post('/v1/games/import?format=csv', 'winner,loser\nash,bay');
  const send = (query) => api.request('POST', `/v1/games/${id}/observations?${query}`, 'winner,loser\nash,cob');
  expect((await send('')).body.choices).toContainEqual({ label: expect.any(String), options: { rows: 'new' } });
  const { lastFile } = (await send('rows=new&dryRun=true')).body;
  expect(lastFile).toMatchObject({ added: 1, newNames: ['cob'], examples: ['line 2: ash beat cob'] });
  expect((await api.get(`/v1/games/${id}`)).observed.observations).toBe(1);
});

test('a large league is read from its rows', async () => {
  const rows = Array.from({ length: 400 }, (_, k) => `s${k},s${(k + 1) % 400}`);
  const { id } = await api.post('/v1/games/import?format=csv', ['winner,loser', ...rows].join('\n'));
  const played = (await utilities(`/v1/games/${id}`)).find(({ samples }) => samples > 0);
  expect(played).toMatchObject({ profile: ['s0', 's1'], estimate: 1, samples: 1 });
});

test('observations that are posted at once all count', async () => {
  const { id } = await api.post(IMPORT_CSV, `${HEADER}a,b,0,0`);
  await utilities(`/v1/games/${id}`);
  const post = (value) =>
    api.request(
      'POST',
      `/v1/games/${id}/observations?rows=new`,
      HEADER + `a,b,${2.5 - value / 2},0\na,b,${2.5 + value / 2},0\n`.repeat(500),
    );
  const replies = await Promise.all([1, 2, 'bad', 3, 4].map(post));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 400, 200, 200]);
  expect((await api.get(`/v1/games/${id}`)).observed.observations).toBe(4001);
  expect((await utilities(`/v1/games/${id}`))[0]).toMatchObject({
    samples: 4001,
    estimate: expect.closeTo(1e4 / 4001, 9),
  });
});

test('a file past the limit is refused before it is sent, and one that breaks off is not stored', async () => {
  const before = await gameCount();
  const start = (path, length) => request(api.url + path, { method: 'POST', headers: { 'content-length': length } });
  const huge = start('/v1/games/import?format=nfg', 2 ** 30);
  huge.write('NFG');
  const [response] = await once(huge, 'response');
  expect(await json(response)).toMatchObject({ status: 413, detail: expect.stringContaining('256 MiB') });
  huge.destroy();

  const cut = start(IMPORT_CSV, 1000);
  const failed = once(cut, 'error');
  await new Promise((sent) => cut.write(`${HEADER}a,b,1,1\n`, sent));
  cut.destroy();
  await failed;
  await api.post(IMPORT_CSV, `${HEADER}a,b,1,1\n`);
  expect(await gameCount()).toBe(before + 1);
  expect(api.log.join()).not.toContain('request failed');
});

test('wrong requests name their cause', async () => {
  const known = await api.post('/v1/games/import?format=nfg', NFG);
  const partial = await api.post(IMPORT_CSV, `${HEADER}a,b,1,1\nb,a,1,1`);
  for (const [method, path, status, detail] of [
    ['POST', '/v1/games/import', 400, /^format: must be one of/],
    ['POST', '/v1/games/import?format=nfg', 400, /empty/],
    ['POST', '/v1/games/import?format=nfg&seats=a:b', 400, /^seats: .*only to a CSV/],
    ['POST', '/v1/games/none/observations', 404, /no game/],
    ['POST', `/v1/games/${known.id}/observations`, 409, /is known/],
    ['GET', `/v1/games/${known.id}/export?format=csv`, 400, /^format: /],
    ['GET', `/v1/games/${partial.id}/export?format=nfg`, 409, /no samples/],
  ]) {
    expect((await api.request(method, path)).body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  }
});

test("a job's kept samples import back, and its estimates export", async () => {
  const simulator = await startSimulator((profile, seed) => ({
    utilities: profile.map((strategy, seat) => (((seed + seat) % 7) - strategy.length) / 10),
    metrics: [seed % 3],
  }));
  const players = [
    { name: 'seed', strategies: ['=SUM(A1)', '-1'] },
    { name: 'car', count: 2, strategies: ['go', 'wait, "long"'] },
  ];
  const game = await api.post('/v1/games', {
    players,
    range: [-2, 2],
    metrics: [{ name: 'price', range: [0, 2] }],
    simulator: { type: 'http', url: simulator.url },
  });
  const job = await api.run({ gameId: game.id, algorithm: 'global', samples: 40, keepSamples: true, seed: 1 });
  simulator.stop();
  const byIndex = (items, value) =>
    Object.fromEntries(items.map((item) => [[item.profile.toSorted(), item.strategy], value(item)]));
  const original = await utilities(`/v1/jobs/${job.id}`);

  const samples = await api.get(`/v1/jobs/${job.id}/samples`);
  const logged = await api.post(
    '/v1/games/import?format=csv&range=-2,2&seats=car:car_1,car_2&metrics=price:0,2',
    samples,
  );
  expect(byIndex(await utilities(`/v1/games/${logged.id}`), (item) => [item.samples, item.estimate])).toEqual(
    byIndex(original, (item) => [40, expect.closeTo(item.mean, 9)]),
  );

  const exported = await api.get(`/v1/games/${game.id}/export?format=gameanalysis`);
  const copy = await api.post('/v1/games/import?format=gameanalysis', exported);
  expect(copy).toMatchObject({ kind: 'observed', players });
  expect(byIndex(await utilities(`/v1/games/${copy.id}`), (item) => [item.estimate, item.lower])).toEqual(
    byIndex(original, (item) => [item.estimate, null]),
  );

  const [header, first] = (await api.get(`/v1/jobs/${job.id}/utilities?format=csv`)).split('\n');
  expect(header).toBe(
    'profile,player,strategy,estimate,lower,upper,samples,mean,variance,price_estimate,price_lower,price_upper',
  );
  expect(first).toMatch(/^'=SUM\(A1\)\|go\|go,seed,'=SUM\(A1\),-0\.\d+,-/);
});

test('an append that is sent again under its Idempotency-Key counts once', async () => {
  const { id } = await api.post(IMPORT_CSV, `${HEADER}a,b,1,1`);
  const send = (key, row) =>
    client(api.url, { 'idempotency-key': key }).request('POST', `/v1/games/${id}/observations?rows=new`, HEADER + row);
  const replies = await Promise.all([send('one', 'a,b,1,1'), send('one', 'a,b,1,1')]);
  expect(replies.map(({ body }) => body.observed.observations)).toEqual([2, 2]);
  expect((await send('two', 'a,b,1,1')).body.observed.observations).toBe(3);
  expect(await send('two', 'a,b,2,2')).toMatchObject({
    status: 422,
    body: { detail: expect.stringMatching(/another file/) },
  });
});

test('a stored league gains agents, and its replies say what they assume of the seats', async () => {
  const votes = (model, count) =>
    Array.from({ length: count }, (_, k) => ({ model_a: 'base', model_b: model(k), winner: 'model_b' }));
  const send = (path, records) =>
    api.post(`${path}format=jsonl`, records.map((record) => JSON.stringify(record)).join('\n'));
  const { id } = await send(
    '/v1/games/import?',
    votes((k) => `m${k}`, 70),
  );
  const grown = await send(
    `/v1/games/${id}/observations?rows=new&`,
    votes((k) => `n${k % 30}`, 60),
  );
  expect(grown).toMatchObject({ constantSum: 1, lastFile: { added: 60, repeated: 0 } });
  const { items, note } = await api.get(`/v1/games/${id}/utilities?limit=100000`);
  const played = items.filter(({ samples, strategy }) => samples > 0 && strategy !== 'base');
  expect(played.map(({ strategy, samples, estimate }) => [strategy, samples, estimate])).toEqual(
    grown.players[0].strategies.slice(1).map((name) => [name, name[0] === 'm' ? 1 : 2, 1]),
  );
  expect(note).toMatch(/assume that the seat makes no difference/);
});

test('a preview says how the columns were read, or what to set, and stores nothing', async () => {
  const before = await gameCount();
  const text = 'date,player_a,deck_a,player_b,deck_b,winner\n2031-01-01,ann,p,bob,q,a\n2031-01-02,bob,p,ann,q,b';
  const preview = (options) =>
    api.post(`/v1/games/preview?${new URLSearchParams({ format: 'csv', ...options })}`, text);
  const { problem, columns } = await preview({});
  expect([problem.option, columns[1]]).toEqual([
    'seats',
    { name: 'player_a', role: 'ignored', values: ['ann', 'bob'] },
  ]);
  expect(problem.cause).not.toMatch(/option|=/);
  expect((await preview({ seats: problem.choices[0].options.seats })).problem).toBeUndefined();
  const decks = await preview({ seats: 'deck:deck_a,deck_b' });
  expect(decks.columns.map(({ role }) => role)).toEqual(['ignored', 'ignored', 'seat', 'ignored', 'seat', 'result']);
  expect(decks).toMatchObject({ observations: 2, players: [{ name: 'deck', strategies: ['p', 'q'] }] });
  expect(await preview(decks.options)).toEqual(decks);
  expect(await gameCount()).toBe(before);
});

test('a job that played on a log keeps its answer when the log gains a strategy', async () => {
  const { id } = await api.post(IMPORT_CSV, HEADER + 'a,x,3,1\nb,x,0,1\n'.repeat(200));
  const job = await api.run({
    gameId: id,
    algorithm: 'no-regret',
    goal: { type: 'coarse-correlated' },
    epsilon: 2,
    seed: 1,
  });
  const { note: _, ...answer } = await api.get(`/v1/jobs/${job.id}/answer`);
  await api.post(`/v1/games/${id}/observations?rows=new`, `${HEADER}c,y,1,1`);
  expect(job.status).toBe('succeeded');
  expect(await api.get(`/v1/jobs/${job.id}/answer`)).toMatchObject(answer);
});
