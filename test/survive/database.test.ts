import { copyFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { knownGame } from '../../src/core/new-game.ts';
import { loadSource } from '../../src/core/source.ts';
import { claimDatabase, connect } from '../../src/store/database.ts';
import { Sqlite } from '../../src/store/sqlite.ts';
import { Store } from '../../src/store/store.ts';
import { scratch, startService } from '../support/service.ts';
import { LONG, seeded } from './support.ts';

const players = ['row', 'column'].map((name) => ({
  name,
  count: 1,
  strategies: Array.from({ length: 60 }, (_, k) => `s${k}`),
}));
const payoffs = Float64Array.from({ length: 7200 }, (_, k) => k);
const created = knownGame('kept', players, payoffs);

function change(file, sql) {
  new Sqlite(file).exec(sql).close();
  return file;
}

function ours() {
  const file = join(scratch(), 'test.db');
  const release = claimDatabase(file);
  const store = new Store(connect(file, 'write'));
  store.addGame(created.game, created.blocks);
  store.close();
  release();
  return file;
}

/** A copy of a database as a crash would leave it, with `sql` only in its log. */
function crashedAfter(file, sql) {
  const db = new Sqlite(file).exec(`PRAGMA journal_mode = WAL; ${sql}`);
  const copy = join(scratch(), 'test.db');
  for (const end of ['', '-wal']) copyFileSync(file + end, copy + end);
  db.close();
  return copy;
}

function overwritten(file, at, bytes) {
  const content = readFileSync(file);
  content.set(bytes, at);
  writeFileSync(file, content);
  return file;
}

function cutShort(file) {
  truncateSync(file, statSync(file).size / 2);
  return file;
}

function readBack(file) {
  const release = claimDatabase(file);
  const store = new Store(connect(file, 'write'));
  try {
    return loadSource(store, { gameId: created.game.id }).estimate.estimate;
  } finally {
    store.close();
    release();
  }
}

const fresh = () => join(scratch(), 'test.db');

test.each([
  ['a newer format', () => change(ours(), 'PRAGMA user_version = 999'), /newer Equilibrist \(format 999/],
  ['a newer format, after a crash', () => crashedAfter(ours(), 'PRAGMA user_version = 999'), /newer Equilibrist/],
  [
    "another program's",
    () => change(fresh(), 'CREATE TABLE notes (text); PRAGMA user_version = 12'),
    /another program/,
  ],
  ["another program's, after a crash", () => crashedAfter(fresh(), 'CREATE TABLE notes (text)'), /another program/],
  ["another program's, still empty", () => change(fresh(), 'PRAGMA user_version = 1'), /another program/],
  ['no database', () => overwritten(ours(), 0, Buffer.from('row,column,row_utility')), /not a database/],
  ['cut short', () => cutShort(ours()), /corrupt/],
  ['with a damaged page', () => overwritten(ours(), 3 * 16384, Buffer.alloc(16384, 0xa5)), /corrupt/],
])('a file that is %s is refused, and left as it is', (_name, make, cause) => {
  const file = make();
  const before = readFileSync(file);
  expect(() => claimDatabase(file)).toThrow(cause);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('the command refuses a locked file in one line, and leaves it as it is', async () => {
  const db = ours();
  const before = readFileSync(db);
  const holder = new Sqlite(db).exec('BEGIN EXCLUSIVE');
  await expect(startService({ db })).rejects.toThrow(/^.*Cannot use the database .* locked by another program.*$/);
  holder.close();
  expect(readFileSync(db).equals(before)).toBe(true);
});

test('a damaged payoff is refused, and never returned', () => {
  const { random } = seeded(2);
  const original = ours();
  const content = readFileSync(original);
  for (let trial = 0; trial < (LONG ? 300 : 10); trial++) {
    const at = content.indexOf(Buffer.from(Float64Array.of(100 + Math.floor(7000 * random())).buffer));
    if (at < 0) continue;
    const file = fresh();
    copyFileSync(original, file);
    overwritten(file, at, [1 + Math.floor(255 * random())]);
    expect(() => readBack(file)).toThrow(/corrupt/);
  }
  expect(readBack(original)).toEqual(payoffs);
});

test('a service that cannot write to its database says so and exits', async () => {
  const db = change(ours(), 'DROP TABLE loose_blobs');
  await expect(startService({ db })).rejects.toThrow(/Cannot use the database .* no such table/);
});
