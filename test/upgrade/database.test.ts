import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Sqlite } from '../../src/store/sqlite.ts';
import { scratch, startService, startSimulator } from '../support/service.ts';
import { expectedUtilities, lastDesign, resultsOf, simulate } from './simulator.ts';

const named = (entries) => entries.map((entry) => [(entry.job ?? entry.game).name, entry]);

const statistics = ({ items }) =>
  items.map(({ profile, strategy, samples, mean }) => ({ profile, strategy, samples, mean }));

/** What an answer chose and what it bounded. Replies may gain fields, and may word their notes anew. */
function findings({ goal, profile, mix, distribution, regret, top, design, designs }) {
  const found = { goal, profile, mix, distribution, regret, top, design, designs: designs?.map(findings) };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}

// Each database, and the record of its replies, was written by a release: see write.ts.
describe.each([1, 2])('a database of format %i', (format) => {
  const unzip = (name) => gunzipSync(readFileSync(join(import.meta.dirname, `format-${format}`, name)));
  const record = JSON.parse(unzip('replies.json.gz'));
  const ended = record.jobs.filter(({ job }) => job.endedAt);
  const unfinished = record.jobs.filter(({ job }) => !job.endedAt);
  const jobNamed = (name) => record.jobs.find(({ job }) => job.name === name).job;

  let service;
  let simulator;

  beforeAll(async () => {
    simulator = await startSimulator(simulate);
    const db = join(scratch(), 'old.db');
    writeFileSync(db, unzip('equilibrist.db.gz'));
    const file = new Sqlite(db);
    expect(file.pragma('user_version', { simple: true })).toBe(format);
    file.prepare('UPDATE games SET body = replace(body, ?, ?)').run(record.url, simulator.url);
    file.close();
    service = await startService({ db });
  });

  afterAll(async () => {
    await service?.stop();
    simulator?.stop();
  });

  const gameOf = ({ gameId }) => service.get(`/v1/games/${gameId}`);
  const utilitiesOf = async (job) => service.get(`/v1/jobs/${job.id}/utilities${lastDesign(await gameOf(job))}`);

  /** Waits for a job's end, and meanwhile answers its leases if it has any. */
  async function finish(job) {
    const take = () =>
      service.post(`/v1/games/${job.gameId}/leases`, { maxQueries: 500, wait: 60, whileRunning: true });
    if ((await gameOf(job)).simulator?.type === 'external') {
      for (let lease = await take(); lease; lease = await take())
        await service.post(`/v1/leases/${lease.id}/results`, resultsOf(lease));
    }
    return service.finish(job.id);
  }

  /** Each bound on a utility holds the simulator's true mean. */
  async function expectTrueBounds(job) {
    const game = await gameOf(job);
    if (!['http', 'external'].includes(game.simulator?.type) || !job.hasTable) return;
    for (const { profile, player, strategy, lower, upper } of (await utilitiesOf(job)).items) {
      const seat = player === 'driver' ? profile.indexOf(strategy) : ['row', 'column'].indexOf(player);
      const truth = expectedUtilities(profile, game.designs?.at(-1).params)[seat];
      expect(lower).toBeLessThanOrEqual(truth);
      expect(upper).toBeGreaterThanOrEqual(truth);
    }
  }

  /** No index has fewer samples than were recorded. */
  async function expectSamplesKept(job, recorded) {
    if (!recorded || job.algorithm === 'no-regret') return;
    const { items } = await utilitiesOf(job);
    for (const [k, { samples }] of recorded.items.entries()) expect(items[k].samples).toBeGreaterThanOrEqual(samples);
  }

  test.each(named(record.games))('the game "%s" is as it was', async (_name, { game, utilities }) => {
    const { simulator: _, lastFile: __, ...fields } = game;
    const path = `/v1/games/${game.id}`;
    expect(await service.get(path)).toMatchObject(fields);
    if (!utilities) return;
    expect(statistics(await service.get(`${path}/utilities${lastDesign(game)}`))).toEqual(statistics(utilities));
  });

  test.each(named(ended))('the job "%s" is as it was', async (_name, { job, utilities, answer, history, samples }) => {
    const path = `/v1/jobs/${job.id}`;
    const { name, status, queries, seed, goal, algorithm, createdAt, endedAt } = job;
    expect(await service.get(path)).toMatchObject({ name, status, queries, seed, goal, algorithm, createdAt, endedAt });
    const rounds = (await service.get(`${path}/history?limit=10000`)).items;
    const isRefuted = name === 'out of range';
    expect(rounds).toEqual(history.items.map((round) => (isRefuted ? { ...round, achievedEpsilon: null } : round)));
    if (utilities) expect(statistics(await utilitiesOf(job))).toEqual(statistics(utilities));
    if (samples) expect(await service.get(`${path}/samples`)).toBe(samples);
    // The bounds of format 1 are worked out anew.
    const { regret, ...choices } = findings(answer);
    expect(await service.get(`${path}/answer`)).toMatchObject(format > 1 && regret ? { ...choices, regret } : choices);
  });

  test('stored errors have a code', async () => {
    const { id, error } = jobNamed('refused');
    expect((await service.get(`/v1/jobs/${id}`)).error).toMatchObject({
      detail: error.detail,
      code: 'simulator-failed',
    });
  });

  test('the job that left its range is refuted, and continues in a wider game', async () => {
    const job = jobNamed('out of range');
    expect(await service.get(`/v1/jobs/${job.id}`)).toMatchObject({ refuted: job.error.detail, achievedEpsilon: null });
    const wider = await service.post('/v1/games', { extends: job.gameId, range: [-1, 5] });
    const next = await service.run({ gameId: wider.id, epsilon: 0.2, continueFrom: job.id });
    expect([next.status, next.refuted]).toEqual(['succeeded', undefined]);
    await expectTrueBounds(next);
  });

  test.each(record.leases ?? [])('the lease %# that was out still takes its results', async (lease) => {
    expect((await service.request('POST', `/v1/leases/${lease.id}/results`, resultsOf(lease))).status).toBe(204);
  });

  test.each(named(unfinished))('the job "%s" goes on from mid-run and finishes', async (_name, { job, utilities }) => {
    const finished = await finish(job);
    expect([finished.status, finished.error]).toEqual(['succeeded', undefined]);
    expect(finished.queries).toBeGreaterThan(job.queries);
    await expectTrueBounds(finished);
    await expectSamplesKept(finished, utilities);
  });

  const continuable = ended.filter(({ job }) => job.name !== 'out of range');

  test.each(named(continuable))('the job "%s" can be continued', async (_name, { job, utilities }) => {
    const { gameId, algorithm, bound, goal, learner, tableFrom } = job;
    const epsilon = job.name === 'builtin' ? job.achievedEpsilon : Math.max(0.25, 0.9 * (job.epsilon ?? 0));
    const settings = { gameId, algorithm, bound, goal, learner, tableFrom, epsilon };
    const next = await finish(await service.post('/v1/jobs', { ...settings, continueFrom: job.id }));
    expect([next.status, next.error]).toEqual(['succeeded', undefined]);
    await expectTrueBounds(next);
    await expectSamplesKept(next, utilities);
  });

  test('an observed game takes new rows with a new deck', async () => {
    const { game } = record.games.find((entry) => entry.game.name === 'matches');
    const [a, b] = game.players[0].strategies;
    const row = (k) => `${[a, b][k % 2]},${[a, b][(k >> 1) % 2]},${k % 3 ? 'first' : 'second'}`;
    const rows = [...Array.from({ length: 440 }, (_, k) => row(k)), `${a},new,second`];
    const log = (first) => ['first,second,winner', ...rows.slice(first)].join('\n');
    const grown = await service.post(`/v1/games/${game.id}/observations?rows=new`, log(400));
    expect(grown).toMatchObject({ observed: { observations: 441 }, lastFile: { added: 41 } });
    const fresh = await service.post('/v1/games/import?format=csv', log(0));
    const means = async ({ id }) =>
      statistics(await service.get(`/v1/games/${id}/utilities`)).filter(
        ({ samples, profile }) => samples > 0 && profile[0] !== profile[1],
      );
    expect(await means(game)).toEqual(
      (await means(fresh)).map((item) => ({ ...item, mean: expect.closeTo(item.mean, 12) })),
    );
  });
});
