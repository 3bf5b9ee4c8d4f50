import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { packageFile } from '../package-file.ts';
import { messageOf, Problem } from '../problem.ts';
import { toProblem } from './errors.ts';

/** Marks a file as ours: "EQBR". */
const APPLICATION_ID = 0x45514252;

const BUSY_MS = 2000;

export function connect(file: string, mode: 'read' | 'write'): Database.Database {
  const db = new Database(file, { readonly: mode === 'read', fileMustExist: true, timeout: BUSY_MS });
  db.pragma('foreign_keys = ON');
  // The log of one huge checkpoint is cut back once it has been applied.
  db.pragma('journal_size_limit = 67108864');
  return db;
}

/** Refuses a file that this version must not touch, and returns its version. */
function inspect(db: Database.Database, latest: number): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > latest) {
    throw new Problem(
      503,
      `It is from a newer Equilibrist (format ${version}; this one reads up to ${latest}). Upgrade, or use another file.`,
    );
  }
  const empty = db.prepare('SELECT count(*) FROM sqlite_schema').pluck().get() === 0;
  if (!empty && db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new Problem(503, 'It belongs to another program. Use another file.');
  }
  return version;
}

function migrate(db: Database.Database): void {
  const folder = packageFile('migrations');
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort();
  const version = inspect(db, files.length);
  if (version === 0) db.pragma('page_size = 16384');
  db.pragma('journal_mode = WAL');
  // Taking the write lock shows at once whether another program holds it.
  db.transaction(() => {
    for (const name of files.slice(version)) db.exec(readFileSync(join(folder, name), 'utf8'));
    if (version < files.length)
      db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${files.length}`);
  }).immediate();
}

/** An exclusive lock on a file beside the database. The system releases it however the process ends. */
function lock(file: string): Database.Database {
  const holder = new Database(`${realpathSync(file)}.lock`, { timeout: 500 });
  try {
    holder.pragma('journal_mode = MEMORY');
    return holder.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    holder.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Problem(503, 'Another Equilibrist is already using it. Stop that one, or use another file.');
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
    opened.push(lock(file));
    opened.push(connect(file, 'write'));
    migrate(opened[1]);
    return release;
  } catch (error) {
    release();
    throw new Problem(503, `Cannot use the database ${file}. ${toProblem(error)?.message ?? messageOf(error)}`);
  }
}
