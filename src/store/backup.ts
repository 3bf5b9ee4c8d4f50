import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, Problem } from '../problem.ts';
import { toProblem } from '../system-errors.ts';
import { connect } from './database.ts';

export interface Contents {
  games: number;
  jobs: number;
}

function withReader<T>(file: string, read: (db: ReturnType<typeof connect>) => T): T {
  const db = connect(file, 'read');
  try {
    return read(db);
  } finally {
    db.close();
  }
}

function contentsOf(file: string): Contents {
  const count = 'SELECT (SELECT count(*) FROM games) AS games, (SELECT count(*) FROM jobs) AS jobs';
  return withReader(file, (db) => db.prepare(count).get() as Contents);
}

/** Copies one moment of a database to a new file, while a service goes on writing. The copy is whole or absent. */
export function backUp(file: string, target: string): Contents {
  if (!existsSync(file))
    throw new Problem('not-found', `--db: there is no database at ${file}. Name the service's file.`);
  if (existsSync(target))
    throw new Problem('conflict', `${target} exists, and a backup replaces nothing. Name a new file.`);
  const partial = `${target}.${process.pid}.partial`;
  let handle: number | undefined;
  try {
    mkdirSync(dirname(target), { recursive: true });
    // It holds the secrets of simulators, so only its owner may read it.
    handle = openSync(partial, 'wx', 0o600);
    // This reads in one transaction. SQLite's backup API would start again after each of a running job's checkpoints.
    withReader(file, (db) => db.prepare('VACUUM INTO ?').run(partial));
    const contents = contentsOf(partial);
    fsyncSync(handle);
    renameSync(partial, target);
    return contents;
  } catch (error) {
    if (handle !== undefined) rmSync(partial, { force: true });
    throw new Problem(
      'unavailable',
      `Cannot back up ${file} to ${target}. ${toProblem(error)?.message ?? messageOf(error)}`,
    );
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}
