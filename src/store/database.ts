import { closeSync, mkdirSync, openSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type Database from 'better-sqlite3';
import { messageOf, Problem } from '../problem.ts';
import { CORRUPT, toProblem } from '../system-errors.ts';
import { applyStep } from './migrations/apply.ts';
import { LATEST_FORMAT, stepsAfter } from './migrations/index.ts';
import { Sqlite } from './sqlite.ts';

/** Marks a file as ours: "EQBR". */
const APPLICATION_ID = 0x45514252;

/** How long a request waits for another program's lock. */
export const BUSY_MS = 2000;

/** A larger file would hold up the start, so only its games and jobs are checked then, and the rest as it is read. */
const MOST_BYTES_CHECKED = 2 ** 26;

export function connect(file: string, mode: 'read' | 'write'): Database.Database {
  const db = new Sqlite(file, { readonly: mode === 'read', fileMustExist: true, timeout: BUSY_MS });
  db.pragma('foreign_keys = ON');
  // Blobs pass through once, and the system caches the file, so 2 MB of pages serve as well as the default 16.
  db.pragma('cache_size = -2048');
  // The log of one huge checkpoint is cut back once it has been applied.
  db.pragma('journal_size_limit = 67108864');
  return db;
}

function versionOf(db: Database.Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

/** Refuses a file that this version must not touch. It only reads: a writer would apply the file's log on closing. */
function inspect(file: string): void {
  const db = connect(file, 'read');
  try {
    const version = versionOf(db);
    const owner = db.pragma('application_id', { simple: true });
    if (owner === 0 && version === 0 && db.prepare('SELECT count(*) FROM sqlite_schema').pluck().get() === 0) return;
    if (owner !== APPLICATION_ID) throw new Problem('unavailable', 'It belongs to another program. Use another file.');
    if (version > LATEST_FORMAT) {
      throw new Problem(
        'unavailable',
        `It is from a newer Equilibrist (format ${version}; this one reads up to ${LATEST_FORMAT}). Upgrade, or use another file.`,
      );
    }
    const checks =
      statSync(file).size <= MOST_BYTES_CHECKED ? ['integrity_check(1)'] : ['quick_check(games)', 'quick_check(jobs)'];
    if (checks.some((check) => db.pragma(check, { simple: true }) !== 'ok')) throw new Problem('unavailable', CORRUPT);
  } finally {
    db.close();
  }
}

function migrate(db: Database.Database): void {
  const version = versionOf(db);
  // A kill while a new file turns to WAL must leave no rollback journal, which `inspect` could not play back.
  if (db.pragma('page_count', { simple: true }) === 0)
    db.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY');
  if (db.pragma('journal_mode = WAL', { simple: true }) !== 'wal') {
    throw new Problem('unavailable', 'Its file system cannot hold a write-ahead log. Use a file on a local disk.');
  }
  // Taking the write lock shows at once whether another program holds it.
  db.transaction(() => {
    for (const step of stepsAfter(version)) applyStep(db, step);
    if (version < LATEST_FORMAT)
      db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${LATEST_FORMAT}`);
  }).immediate();
}

/** An exclusive lock on a file beside the database. The system releases it however the process ends. */
function lock(file: string): Database.Database {
  const holder = new Sqlite(`${realpathSync(file)}.lock`, { timeout: 500 });
  try {
    holder.pragma('journal_mode = MEMORY');
    return holder.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    holder.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Problem('unavailable', 'Another Equilibrist is already using it. Stop that one, or use another file.');
  }
}

/** Takes the database for this process alone, creating and migrating it as needed. Returns how to let it go. */
export function claimDatabase(file: string): () => void {
  const opened: Database.Database[] = [];
  const release = (): void => {
    for (const db of opened.reverse()) db.close();
  };
  try {
    mkdirSync(dirname(file), { recursive: true });
    // It will hold the secrets of simulators, so only its owner may read it.
    closeSync(openSync(file, 'a', 0o600));
    inspect(file);
    opened.push(lock(file));
    opened.push(connect(file, 'write'));
    migrate(opened[1]);
    return release;
  } catch (error) {
    release();
    throw new Problem(
      'unavailable',
      `Cannot use the database ${file}. ${toProblem(error)?.message ?? messageOf(error)}`,
    );
  }
}
