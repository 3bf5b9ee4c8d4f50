import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { jobOptions } from '../../src/core/job-schemas.ts';
import { stampGame } from '../../src/core/new-game.ts';
import { planJob } from '../../src/core/new-job.ts';
import { claimDatabase, connect } from '../../src/store/database.ts';
import { FileStore } from '../../src/store/file-store.ts';
import { MemoryStore } from '../../src/store/memory-store.ts';
import { StoreReader } from '../../src/store/reader.ts';
import { Store } from '../../src/store/store.ts';
import { scratch } from '../support/service.ts';

/** Each gives a store to write, and a way to read what it holds as another thread or process would. */
const STORES = {
  memory() {
    const store = new MemoryStore();
    return { store, view: () => store };
  },
  file() {
    const [store, path] = [new FileStore(), join(scratch(), 'test.run')];
    function view() {
      store.write(path);
      return FileStore.read(path);
    }
    return { store, view };
  },
  SQLite() {
    const path = join(scratch(), 'test.db');
    const release = claimDatabase(path);
    const [store, reader] = [new Store(connect(path, 'write')), new StoreReader(connect(path, 'read'))];
    onTestFinished(() => {
      for (const opened of [reader, store]) opened.close();
      release();
    });
    return { store, view: () => reader };
  },
};

const shape = { players: [{ name: 'solo', count: 1, strategies: ['a', 'b'] }], range: [0, 1], metrics: [] };
const blocksOf = (entries) => new Map(Object.entries(entries).map(([key, bytes]) => [key, Uint8Array.from(bytes)]));
const plain = (blocks) => Object.fromEntries([...blocks].map(([key, bytes]) => [key, [...bytes]]));
const round = (number) => ({
  round: number,
  queries: 8,
  conditions: 4,
  activeProfiles: 2,
  achievedEpsilon: 1,
  seconds: 0,
});

async function addGame(store, fields = {}, blocks = {}) {
  const game = { ...stampGame('test', 'simulated', shape), simulator: { type: 'local', name: 'any' }, ...fields };
  await store.addGame(game, blocksOf(blocks));
  return game;
}

async function addJob(store, game, fields = {}) {
  const job = planJob(store, game.id, jobOptions.parse({ epsilon: 0.1, algorithm: 'psp', ...fields }));
  await store.addJob(job);
  return job;
}

const save = (store, job, blocks = {}, rounds = []) =>
  store.saveCheckpoint({ job, blocks: blocksOf(blocks), rounds, samples: [] });

const ended = (job, status = 'succeeded') => ({ ...job, status, endedAt: new Date().toISOString() });

describe.each(Object.keys(STORES))('the %s store', (kind) => {
  test('returns games and jobs as they were added, and names the field of an unknown id', async () => {
    const { store, view } = STORES[kind]();
    const game = await addGame(store, {}, { table: [1, 2] });
    const job = await addJob(store, game);
    store.changeGame(game.id, { name: 'renamed' });
    expect(view().game(game.id)).toEqual({ ...game, name: 'renamed' });
    expect(view().jobsOf(game.id)).toEqual([job]);
    expect([...view().blockSource('game', game.id).get('table')]).toEqual([1, 2]);
    expect(() => view().job('none', 'continueFrom')).toThrow('continueFrom: there is no job "none"');
    expect(() => view().game('none')).toThrow(expect.objectContaining({ code: 'not-found' }));
  });

  test('a checkpoint replaces the blocks that it names, adds its rounds, and is a copy', async () => {
    const { store, view } = STORES[kind]();
    const job = await addJob(store, await addGame(store));
    await save(store, job, { kept: [1], replaced: [2] }, [round(1)]);
    const live = Uint8Array.of(3);
    job.tally.queries = 16;
    await store.saveCheckpoint({
      job,
      blocks: new Map([['replaced', live]]),
      rounds: [round(2), round(3)],
      samples: [],
    });
    live[0] = 4;
    job.tally.queries = 17;
    expect(plain(view().blocks('job', job.id))).toEqual({ kept: [1], replaced: [3] });
    expect(view().job(job.id).tally.queries).toBe(16);
    const first = view().history(job.id, { limit: 2 });
    const rest = view().history(job.id, { limit: 2, cursor: first.next });
    expect([first.items, rest]).toEqual([[round(1), round(2)], { items: [round(3)], next: null }]);
  });

  test('a job keeps what it builds on, whatever becomes of the original', async () => {
    const { store, view } = STORES[kind]();
    const game = await addGame(store);
    const old = await addJob(store, game);
    await save(store, ended(old), { first: [1], second: [2] });
    const next = await addJob(store, game, { continueFrom: old.id });
    const player = await addJob(store, game, {
      algorithm: 'no-regret',
      goal: { type: 'correlated' },
      tableFrom: old.id,
    });
    await save(store, next, { second: [3] });
    expect(plain(view().blocks('job', old.id))).toEqual({ first: [1], second: [2] });
    store.delete('job', old.id);
    expect(view().hasJob(old.id)).toBe(false);
    expect(plain(view().blocks('job', next.id))).toEqual({ first: [1], second: [3] });
    expect(plain(view().blocks('input', player.id))).toEqual({ first: [1], second: [2] });
  });

  test('a refutation outlasts later checkpoints, and a game answers from its best job', async () => {
    const { store, view } = STORES[kind]();
    const game = await addGame(store);
    const [good, cancelled] = [await addJob(store, game), await addJob(store, game)];
    await save(store, ended(good));
    await save(store, ended(cancelled, 'cancelled'));
    expect(view().latestTableJob(game.id).id).toBe(good.id);
    store.refuteJobs([good.id], 'It is wrong.');
    await save(store, ended(good));
    expect(view().job(good.id).refutedBy).toBe('It is wrong.');
    expect(view().latestTableJob(game.id).id).toBe(cancelled.id);
  });

  test("a game's relatives are its ancestors and descendants, and deleting it deletes only its own jobs", async () => {
    const { store, view } = STORES[kind]();
    const root = await addGame(store);
    const child = await addGame(store, { ancestors: [root.id] });
    const grandchild = await addGame(store, { ancestors: [child.id, root.id] });
    await addGame(store, { name: child.id, ancestors: [root.id] });
    expect(view().relatives(child)).toEqual([root, grandchild]);
    const jobs = [await addJob(store, root), await addJob(store, child)];
    store.delete('game', root.id);
    expect(jobs.map(({ id }) => view().hasJob(id))).toEqual([false, true]);
    expect(() => store.delete('game', root.id)).toThrow(/no game/);
  });
});

describe('a large checkpoint in SQLite', () => {
  const large = (byte) =>
    new Map(Array.from({ length: 300 }, (_, k) => [`page/${k}`, new Uint8Array(2 ** 15).fill(byte)]));
  const bytesIn = (blocks) => [blocks.size, ...new Set([...blocks.values()].map((block) => block[0]))];

  test('lets other writes in, shows nothing until it is whole, and leaves no garbage', async () => {
    const { store, view } = STORES.SQLite();
    const game = await addGame(store);
    const job = await addJob(store, game);
    const checkpoint = (byte) => ({ job, blocks: large(byte), rounds: [], samples: [] });
    await store.saveCheckpoint(checkpoint(1));

    const saving = store.saveCheckpoint(checkpoint(2));
    store.changeGame(game.id, { name: 'meanwhile' });
    expect([view().game(game.id).name, bytesIn(view().blocks('job', job.id))]).toEqual(['meanwhile', [300, 1]]);
    await saving;

    const giveUp = new AbortController();
    const abandoned = store.saveCheckpoint(checkpoint(3), giveUp.signal);
    giveUp.abort();
    await expect(abandoned).rejects.toThrow(/abort/);
    const blobs = () => store.db.prepare('SELECT count(*) FROM blobs').pluck().get();
    await vi.waitFor(() => expect(blobs()).toBe(300), 30_000);
    expect(bytesIn(view().blocks('job', job.id))).toEqual([300, 2]);
    store.delete('game', game.id);
    await vi.waitFor(() => expect(blobs()).toBe(0), 30_000);
  });
});

test('SQLite copies kept samples with other writes in between, and sweeps them away after their job', async () => {
  const { store, view } = STORES.SQLite();
  const game = await addGame(store);
  const old = await addJob(store, game, { keepSamples: true });
  const samples = Array.from({ length: 9 }, (_, k) => ({
    profile: ['a'],
    first: k * 1e5,
    values: new Float64Array(1e5).fill(k),
  }));
  await store.saveCheckpoint({ job: ended(old), blocks: new Map(), rounds: [], samples });
  const copying = addJob(store, game, { keepSamples: true, continueFrom: old.id });
  expect(view().jobsOf(game.id)).toHaveLength(1);
  const next = await copying;

  // The original is deleted in the middle of this copy.
  const failing = addJob(store, game, { keepSamples: true, continueFrom: old.id });
  store.delete('job', old.id);
  await expect(failing).rejects.toThrow(/continueFrom: there is no job/);
  await vi.waitFor(() => expect(store.db.prepare('SELECT count(*) FROM samples').pluck().get()).toBe(9), 30_000);
  const kept = Array.from(view().samples(next.id), ({ first, values }) => [first, values.length, values[0]]);
  expect(kept).toEqual(samples.map(({ first }, k) => [first, 1e5, k]));
});
