import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratch, startService, startSimulator } from '../support/service.ts';
import { expectedUtilities, simulate } from './format-1/simulator.ts';

// The database and the record of its replies were written by version 0.1.0: see format-1/write.ts.
const unzip = (name) => gunzipSync(readFileSync(join(import.meta.dirname, 'format-1', name)));
const record = JSON.parse(unzip('replies.json.gz'));
const named = (entries) => entries.map((entry) => [(entry.job ?? entry.game).name, entry]);
const ended = record.jobs.filter(({ job }) => job.endedAt);
const unfinished = record.jobs.filter(({ job }) => !job.endedAt);

let service;
let simulator;

beforeAll(async () => {
  simulator = await startSimulator(simulate);
  const db = join(scratch(), 'old.db');
  writeFileSync(db, unzip('equilibrist.db.gz'));
  const file = new Database(db);
  expect(file.pragma('user_version', { simple: true })).toBe(1);
  file.prepare('UPDATE games SET body = replace(body, ?, ?)').run(record.url, simulator.url);
  file.close();
  service = await startService({ db });
});

afterAll(async () => {
  await service?.stop();
  simulator?.stop();
});

const statistics = ({ items }) =>
  items.map(({ profile, strategy, samples, mean }) => ({ profile, strategy, samples, mean }));

/** Each bound on a utility holds the simulator's true mean. */
async function expectTrueBounds({ id, gameId, algorithm }) {
  const { simulator: spec } = await service.get(`/v1/games/${gameId}`);
  if (spec?.type !== 'http' || algorithm === 'no-regret') return;
  for (const { profile, player, strategy, lower, upper } of (await service.get(`/v1/jobs/${id}/utilities`)).items) {
    const seat = player === 'driver' ? profile.indexOf(strategy) : ['row', 'column'].indexOf(player);
    expect(lower).toBeLessThanOrEqual(expectedUtilities(profile)[seat]);
    expect(upper).toBeGreaterThanOrEqual(expectedUtilities(profile)[seat]);
  }
}

test.each(named(record.games))('the game "%s" is as it was', async (_name, { game, utilities }) => {
  const { simulator: _, ...fields } = game;
  expect(await service.get(`/v1/games/${game.id}`)).toMatchObject(fields);
  if (utilities) expect(statistics(await service.get(`/v1/games/${game.id}/utilities`))).toEqual(statistics(utilities));
});

test.each(named(ended))('the job "%s" is as it was', async (_name, { job, utilities, answer, history, samples }) => {
  const path = `/v1/jobs/${job.id}`;
  const { name, status, queries, seed, goal, algorithm, createdAt, endedAt } = job;
  expect(await service.get(path)).toMatchObject({ name, status, queries, seed, goal, algorithm, createdAt, endedAt });
  const rounds = (await service.get(`${path}/history?limit=10000`)).items;
  const isRefuted = name === 'out of range';
  expect(rounds).toEqual(history.items.map((round) => (isRefuted ? { ...round, achievedEpsilon: null } : round)));
  if (utilities) expect(statistics(await service.get(`${path}/utilities`))).toEqual(statistics(utilities));
  if (samples) expect(await service.get(`${path}/samples`)).toBe(samples);
  const now = await service.get(`${path}/answer`);
  for (const field of ['goal', 'profile', 'mix', 'distribution']) expect(now[field]).toEqual(answer[field]);
});

test('stored errors have a code', async () => {
  const { job } = record.jobs.find(({ job }) => job.name === 'refused');
  expect((await service.get(`/v1/jobs/${job.id}`)).error).toMatchObject({ ...job.error, code: 'simulator-failed' });
});

test('the job that left its range is refuted, and continues in a wider game', async () => {
  const { job } = record.jobs.find(({ job }) => job.name === 'out of range');
  expect(await service.get(`/v1/jobs/${job.id}`)).toMatchObject({ refuted: job.error.detail, achievedEpsilon: null });
  const wider = await service.post('/v1/games', { extends: job.gameId, range: [-1, 5] });
  const next = await service.run({ gameId: wider.id, epsilon: 0.2, continueFrom: job.id });
  expect([next.status, next.refuted]).toEqual(['succeeded', undefined]);
  await expectTrueBounds(next);
});

test.each(named(unfinished))('the job "%s" goes on from mid-run and finishes', async (_name, { job }) => {
  const finished = await service.finish(job.id);
  expect([finished.status, finished.error]).toEqual(['succeeded', undefined]);
  expect(finished.queries).toBeGreaterThan(job.queries);
  await expectTrueBounds(finished);
});

const continuable = ended.filter(({ job }) => job.name !== 'out of range');

test.each(named(continuable))('the job "%s" can be continued', async (_name, { job, utilities }) => {
  const { gameId, algorithm, bound, goal, learner, tableFrom } = job;
  const epsilon = job.name === 'builtin' ? job.achievedEpsilon : Math.max(0.25, 0.9 * (job.epsilon ?? 0));
  const settings = { gameId, algorithm, bound, goal, learner, tableFrom, epsilon };
  const next = await service.run({ ...settings, continueFrom: job.id });
  expect([next.status, next.error]).toEqual(['succeeded', undefined]);
  if (algorithm === 'no-regret') return;
  await expectTrueBounds(next);
  const { items } = await service.get(`/v1/jobs/${next.id}/utilities`);
  for (const [k, { samples }] of utilities.items.entries()) expect(items[k].samples).toBeGreaterThanOrEqual(samples);
});

test('an observed game takes its old log whole, with new rows and a new deck', async () => {
  const { game } = record.games.find((entry) => entry.game.name === 'matches');
  const [a, b] = game.players[0].strategies;
  const row = (k) => `${[a, b][k % 2]},${[a, b][(k >> 1) % 2]},${k % 3 ? 'first' : 'second'}`;
  const log = ['first,second,winner', ...Array.from({ length: 440 }, (_, k) => row(k)), `${a},new,second`].join('\n');
  const grown = await service.post(`/v1/games/${game.id}/observations`, log);
  expect(grown).toMatchObject({ observed: { observations: 441 }, lastFile: { added: 41, repeated: 400 } });
  const fresh = await service.post('/v1/games/import?format=csv', log);
  const means = async ({ id }) =>
    statistics(await service.get(`/v1/games/${id}/utilities`)).filter(
      ({ samples, profile }) => samples > 0 && profile[0] !== profile[1],
    );
  expect(await means(game)).toEqual(
    (await means(fresh)).map((item) => ({ ...item, mean: expect.closeTo(item.mean, 12) })),
  );
});
