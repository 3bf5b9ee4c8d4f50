import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startService, startSimulator } from '../support/service.ts';

let api;
beforeAll(async () => {
  api = await startService();
});
afterAll(() => api.stop());

const players = ['row', 'column'].map((name) => ({ name, strategies: ['good', 'bad'] }));
const isRare = (seed) => seed % 400 === 0;
const ordinary = (profile, seed) => profile.map((name) => (name === 'good' ? 0.8 : 0.1) + (seed % 7) / 70);
/** Playing "good" has a rare loss, far outside [0, 1]. */
const ruinous = (profile, seed) => ordinary(profile, seed).map((value) => (value > 0.5 && isRare(seed) ? -9 : value));

async function gameOn(simulate, { intercept, simulator: fields, ...game } = {}) {
  const simulator = await startSimulator(simulate, intercept);
  onTestFinished(simulator.stop);
  const spec = { type: 'http', url: simulator.url, retryMs: 0, ...fields };
  const { id } = await api.post('/v1/games', { players, range: [0, 1], simulator: spec, ...game });
  return { id, simulator };
}

const draw = (gameId, samples, fields) => api.run({ gameId, algorithm: 'global', samples, seed: 1, ...fields });
const refusal = async (method, path, body) => (await api.request(method, path, body)).body;
const samplesOf = async ({ id }) => (await api.get(`/v1/jobs/${id}/utilities`)).items.map(({ samples }) => samples);

/** The values of a key, at any depth. */
function valuesOf(key, reply) {
  const found = [];
  JSON.stringify(reply, (name, value) => {
    if (name === key) found.push(value);
    return value;
  });
  return found;
}

/** A small job that misses the rare value. */
async function luckyJob(gameId, fields) {
  const job = await draw(gameId, 40, { goal: { type: 'pure-equilibria' }, ...fields });
  expect(job.status).toBe('succeeded');
  return job;
}

describe('a value outside the range', () => {
  const QUERIES = ['answer', 'utilities', 'equilibria', 'equilibria?concept=nash', 'welfare', 'maximin', 'dominance'];

  test("refutes the game's other jobs, whose replies keep their estimates and claim nothing", async () => {
    const { id } = await gameOn(ruinous);
    const lucky = await luckyJob(id);
    const ask = () => Promise.all(QUERIES.map((query) => api.get(`/v1/jobs/${lucky.id}/${query}`)));
    const before = await ask();
    expect(valuesOf('certain', before)).toContain(true);

    const finder = await draw(id, 5000);
    expect(finder).toMatchObject({ status: 'failed', error: { code: 'refuted' }, refuted: finder.error.detail });
    await api.delete(`/v1/jobs/${finder.id}`);
    const refuted = await api.get(`/v1/jobs/${lucky.id}`);
    expect(refuted).toMatchObject({ refuted: expect.stringContaining('outside the range'), achievedEpsilon: null });
    expect(refuted.guarantee).toBeUndefined();

    const after = await ask();
    for (const reply of after) expect(reply.refuted).toBe(refuted.refuted);
    expect(valuesOf('estimate', after)).toEqual(valuesOf('estimate', before));
    const history = await api.get(`/v1/jobs/${lucky.id}/history`);
    const claims = ['lower', 'upper', 'achievedEpsilon'].flatMap((key) => valuesOf(key, [after, history]));
    expect(new Set(claims)).toEqual(new Set([null]));
    expect(new Set(valuesOf('certain', after))).toEqual(new Set([false]));
    expect(after.at(-1).remaining[0].strategies).toEqual(['good', 'bad']);
    const csv = await api.request('GET', `/v1/games/${id}/utilities?format=csv`);
    expect(csv.headers.get('x-refuted')).toBe('true');
  });

  test('stops a job that is running, and a later one cannot miss it by luck', async () => {
    let stall = false;
    const { id } = await gameOn(ruinous, { intercept: (_request, _response, { batch }) => stall && batch.length > 0 });
    await luckyJob(id);
    stall = true;
    const waiting = await api.post('/v1/jobs?wait=1', { gameId: id, epsilon: 0.5, seed: 2 });
    stall = false;
    await draw(id, 5000);
    expect(await api.finish(waiting.id)).toMatchObject({ status: 'failed', error: { code: 'refuted' } });
    expect(await draw(id, 40)).toMatchObject({ status: 'failed', queries: 0, error: { code: 'refuted' } });
    expect(await draw(id, 40, { seed: 3 })).toMatchObject({ status: 'failed', queries: 0 });
  });

  test('refutes the game that this one extends, unless a new strategy gave it', async () => {
    const wider = players.map((player) => ({ ...player, strategies: [...player.strategies, 'wild'] }));
    for (const [simulate, spreads] of [
      [ruinous, true],
      [(profile, seed) => (profile.includes('wild') ? [5, 5] : ordinary(profile, seed)), false],
    ]) {
      const { id } = await gameOn(simulate, { players: players.map((player) => ({ ...player })) });
      const lucky = await luckyJob(id);
      const larger = await api.post('/v1/games', { extends: id, players: wider });
      const { refuted } = await draw(larger.id, 5000);
      expect(refuted).toMatch(/outside the range/);
      const blamesOld = !refuted.includes('wild');
      expect('refuted' in (await api.get(`/v1/jobs/${lucky.id}`))).toBe(spreads && blamesOld);
    }
  });

  test('of a simulator that ignores seeds is kept, and no job succeeds until the range is wider', async () => {
    let calls = 0;
    const { id } = await gameOn(() => [++calls === 700 ? -9 : Math.random(), Math.random()]);
    const finder = await draw(id, 1000);
    const { error } = await draw(id, 20);
    expect(error).toMatchObject({ code: 'refuted', hint: expect.stringContaining('wider "range"') });
    const wider = await api.post('/v1/games', { extends: id, range: [-9, 1] });
    const next = await draw(wider.id, 1000, { continueFrom: finder.id });
    const { items } = await api.get(`/v1/jobs/${next.id}/utilities`);
    // Uniform noise has the variance 1/12, and one value of -9 in 1,000 adds 0.09.
    expect(Math.max(...items.map(({ variance }) => variance))).toBeGreaterThan(0.14);
  });
});

describe("following an error's advice keeps every sample", () => {
  /**
   * Continues a failed job to 3,000 samples, and checks it against a job that never failed. That one runs on a game of
   * its own, since a fresh job on an extended game takes other seeds.
   */
  async function expectWhole(failed, gameId, simulate = ordinary) {
    expect(failed.queries).toBeGreaterThan(0);
    const next = await draw(gameId, 3000, { continueFrom: failed.id });
    expect([next.status, next.refuted]).toEqual(['succeeded', undefined]);
    expect(await samplesOf(next)).toEqual(new Array(8).fill(3000));
    // Answers that arrived ahead of a failed batch are kept too.
    expect(failed.queries + next.queries).toBe(4 * 3000);
    const means = async ({ id }) => (await api.get(`/v1/jobs/${id}/utilities`)).items.map(({ mean }) => mean);
    const calm = await means(await draw((await gameOn(simulate, { range: [-9, 1] })).id, 3000));
    expect(await means(next)).toEqual(calm.map((mean) => expect.closeTo(mean, 10)));
  }

  test('a range that is too narrow', async () => {
    const { id } = await gameOn(ruinous);
    const failed = await draw(id, 3000);
    expect(failed.error.hint).toMatch(/"extends" and a wider "range".*"continueFrom"/);
    const stillNarrow = await api.post('/v1/games', { extends: id, range: [-5, 1] });
    expect((await draw(stillNarrow.id, 10, { continueFrom: failed.id })).refuted).toMatch(/outside the range/);
    await expectWhole(failed, (await api.post('/v1/games', { extends: id, range: [-9, 1] })).id, ruinous);
  });

  test("a metric's range that is too narrow", async () => {
    const simulate = (profile, seed) => ({ utilities: ordinary(profile, seed), metrics: [isRare(seed) ? 50 : 1] });
    const { id } = await gameOn(simulate, { metrics: [{ name: 'cost', range: [0, 2] }] });
    const failed = await draw(id, 3000);
    const wider = await api.post('/v1/games', { extends: id, metrics: [{ name: 'cost', range: [0, 50] }] });
    await expectWhole(failed, wider.id);
  });

  test('a simulator that is mended where it stands', async () => {
    let simulate = ruinous;
    const { id } = await gameOn((...query) => simulate(...query));
    const failed = await draw(id, 3000);
    simulate = ordinary;
    await expectWhole(failed, id);
  });

  test('a rotated token, and then a moved URL', async () => {
    let requests = 0;
    const intercept = ({ headers }, response) =>
      ++requests > 2 && headers.authorization !== 'new' && response.writeHead(401).end();
    const { id, simulator } = await gameOn(ordinary, { intercept, simulator: { headers: { authorization: 'old' } } });
    const failed = await draw(id, 3000);
    expect(failed.error.hint).toMatch(/"extends" and the new "simulator"/);
    const spec = { type: 'http', url: simulator.url, headers: { authorization: 'new' } };
    const repaired = await api.post('/v1/games', { extends: id, simulator: spec });
    await expectWhole(failed, repaired.id);

    // A reply's own masked simulator keeps the secret, but only for the same address.
    const renamed = await api.post('/v1/games', { extends: repaired.id, simulator: repaired.simulator, name: 'again' });
    expect((await draw(renamed.id, 10)).status).toBe('succeeded');
    const moved = await startSimulator(ordinary);
    onTestFinished(moved.stop);
    const masked = { extends: repaired.id, simulator: { ...repaired.simulator, url: moved.url } };
    expect((await refusal('POST', '/v1/games', masked)).fields[0].field).toBe('simulator.headers');
    await expectWhole(
      failed,
      (await api.post('/v1/games', { extends: id, simulator: { type: 'http', url: moved.url } })).id,
    );
  });

  test('a simulator that gives other answers is refused, until the old one is back', async () => {
    const { id } = await gameOn(ordinary);
    const old = await draw(id, 100);
    const other = await startSimulator((profile, seed) => ordinary(profile, seed).map((value) => value + 0.05));
    onTestFinished(other.stop);
    const changed = await api.post('/v1/games', { extends: id, simulator: { type: 'http', url: other.url } });
    const refused = await draw(changed.id, 3000, { continueFrom: old.id });
    expect(refused).toMatchObject({ status: 'failed', queries: 0, error: { code: 'conflict' } });
    await expectWhole(old, id);
  });

  test('after a change of params, no job shows the old bounds unless the user vouches for them', async () => {
    const intercept = (_request, response, { params }) => params?.bonus === 'broken' && response.writeHead(400).end();
    const paying = (profile, seed, params) => ordinary(profile, seed).map((value) => value + (params?.bonus ?? 0));
    const { id, simulator } = await gameOn(paying, { intercept });
    const old = await luckyJob(id);
    async function continueWith(bonus, fields) {
      const game = await api.post('/v1/games', {
        extends: id,
        simulator: { type: 'http', url: simulator.url, params: { bonus } },
      });
      const job = await draw(game.id, 60, { continueFrom: old.id, ...fields });
      return { ...job, certain: (await api.get(`/v1/games/${game.id}/equilibria`)).totalCertain };
    }
    const refused = await continueWith(0.01);
    expect(refused).toMatchObject({ error: { code: 'conflict' }, refuted: refused.error.detail, certain: 0 });
    expect(refused.error.hint).toContain('"assumeUnchanged": true');
    expect(await continueWith('broken')).toMatchObject({ status: 'failed', achievedEpsilon: null, certain: 0 });
    expect(await continueWith(0)).toMatchObject({ status: 'succeeded', certain: 1 });
    const vouched = await continueWith(0.01, { assumeUnchanged: true });
    expect(vouched).toMatchObject({ status: 'succeeded', queries: 80, repeatable: true, certain: 1 });
    expect((await draw(vouched.gameId, 70, { continueFrom: vouched.id })).status).toBe('succeeded');
  });
});

test('a game that is posted again first asks the query that left the range', async () => {
  const { id, simulator } = await gameOn(ruinous);
  const finder = await draw(id, 5000);
  const again = await api.post('/v1/games', {
    players,
    range: [0, 1],
    simulator: { type: 'http', url: simulator.url },
  });
  const before = simulator.seen.queries;
  expect(await draw(again.id, 5, { seed: 2 })).toMatchObject({ status: 'failed', refuted: finder.refuted });
  expect(simulator.seen.queries - before).toBeLessThanOrEqual(6);
});

test('the hints of other errors name requests that work', async () => {
  const { id } = await gameOn(ordinary);
  const known = await api.post('/v1/games', { players: [players[0]], payoffs: [[1], [0]] });
  const follow = async ({ hint }, ownerId) => api.get(/GET (\S+?)\.?(?: |$)/.exec(hint)[1].replace('{id}', ownerId));
  expect((await follow(await refusal('GET', '/v1/games/none'))).items.length).toBeGreaterThan(1);
  expect(await follow(await refusal('GET', '/v1/jobs/none'))).toHaveProperty('items');
  const needsNoJob = await refusal('POST', '/v1/jobs', { gameId: known.id, epsilon: 1 });
  expect((await follow(needsNoJob, known.id)).items[0].profile).toEqual(['good']);

  expect((await refusal('GET', `/v1/games/${id}/utilities`)).hint).toMatch(
    /POST \/v1\/jobs with its gameId and an epsilon/,
  );
  await api.run({ gameId: id, epsilon: 0.5 });
  expect((await api.get(`/v1/games/${id}/utilities`)).items).toHaveLength(8);

  const learned = await api.run({ gameId: id, epsilon: 0.5, algorithm: 'no-regret', goal: { type: 'correlated' } });
  expect(await follow(await refusal('GET', `/v1/jobs/${learned.id}/utilities`), learned.id)).toHaveProperty('regret');
});

test('a game may be renamed, and extended only by what leaves its samples valid', async () => {
  const { id } = await gameOn(ordinary, { metrics: [{ name: 'cost', range: [0, 1] }] });
  expect((await api.request('PATCH', `/v1/games/${id}`, { name: 'market' })).body).toMatchObject({
    id,
    name: 'market',
  });
  expect((await refusal('PATCH', `/v1/games/${id}`, { name: 'x', range: [0, 2] })).detail).toMatch(
    /unknown field "range"/,
  );
  expect(await api.post('/v1/games', { extends: id })).toMatchObject({ name: 'market', extends: id, range: [0, 1] });
  for (const [changes, field] of [
    [{ range: [0.1, 2] }, 'range'],
    [{ metrics: [{ name: 'cost', range: [0, 0.5] }] }, 'metrics[0].range'],
    [{ metrics: [] }, 'metrics'],
    [{ simulator: { type: 'builtin', name: 'zero-sum' } }, 'simulator'],
  ]) {
    expect((await refusal('POST', '/v1/games', { extends: id, ...changes })).fields[0].field).toBe(field);
  }
});

test('a wrong body names each field, in plain words', async () => {
  const { fields } = await refusal('POST', '/v1/jobs', { gameId: 7, epsilon: 0, bound: 'tight', maxQueries: 1.5 });
  expect(Object.fromEntries(fields.map(({ field, message }) => [field, message]))).toEqual({
    gameId: 'must be text, but is 7',
    epsilon: 'must be above 0',
    bound: expect.stringMatching(/^must be one of "betting", /),
    maxQueries: 'must be a whole number, but is 1.5',
  });
});
