import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import type { BlockKind } from '../../core/job-store.ts';
import { fromJson, intact } from '../reader.ts';
import type { EditableBlocks, Step } from './step.ts';

/** Returns the blocks of a game or job, by its id. */
function blockTable(db: Database.Database, kind: BlockKind): (id: string) => EditableBlocks {
  const rows = `${kind}_blocks WHERE ${kind === 'game' ? 'game' : 'job'}_id = ?`;
  const keys = db.prepare<[string], string>(`SELECT key FROM ${rows}`).pluck();
  const select = db.prepare<[string, string], { crc: number; data: Uint8Array }>(
    `SELECT crc, data FROM blobs WHERE id = (SELECT blob_id FROM ${rows} AND key = ?)`,
  );
  const addBlob = db.prepare('INSERT INTO blobs (crc, data) VALUES (?, ?)');
  const point = db.prepare(
    `INSERT INTO ${kind}_blocks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET blob_id = excluded.blob_id`,
  );
  const remove = db.prepare(`DELETE FROM ${rows} AND key = ?`);
  return (id) => ({
    keys: () => keys.all(id),
    get(key) {
      const row = select.get(id, key);
      return row && intact(row);
    },
    set: (key, block) => point.run(id, key, addBlob.run(crc32(block), block).lastInsertRowid),
    delete: (key) => remove.run(id, key),
  });
}

function idsOf(db: Database.Database, table: 'games' | 'jobs'): string[] {
  return db.prepare<[], string>(`SELECT id FROM ${table} ORDER BY seq`).pluck().all();
}

function rewriteGames(db: Database.Database, change: NonNullable<Step['game']>): void {
  const blocksOf = blockTable(db, 'game');
  const select = db.prepare<[string], string>('SELECT body FROM games WHERE id = ?').pluck();
  const update = db.prepare('UPDATE games SET body = ? WHERE id = ?');
  for (const id of idsOf(db, 'games')) {
    const game = fromJson(select.get(id) as string);
    change({ game, blocks: blocksOf(id) });
    update.run(JSON.stringify(game), id);
  }
}

function rewriteJobs(db: Database.Database, change: NonNullable<Step['job']>): void {
  type Row = Record<'gameId' | 'body' | 'settings' | 'status' | 'tally', string> & { error: string | null };
  const blocksOf = blockTable(db, 'job');
  const inputOf = blockTable(db, 'input');
  const select = db.prepare<[string], Row>(`SELECT game_id AS gameId, body, settings, status, tally, error
    FROM jobs JOIN games ON games.id = game_id WHERE jobs.id = ?`);
  const update = db.prepare('UPDATE jobs SET settings = ?, status = ?, tally = ?, error = ? WHERE id = ?');
  for (const id of idsOf(db, 'jobs')) {
    const row = select.get(id) as Row;
    const job = {
      id,
      gameId: row.gameId,
      settings: fromJson(row.settings),
      status: row.status,
      tally: fromJson(row.tally),
      error: row.error === null ? undefined : fromJson(row.error),
    };
    change({ job, game: fromJson(row.body), blocks: blocksOf(id), input: inputOf(id) });
    const error = job.error ? JSON.stringify(job.error) : null;
    update.run(JSON.stringify(job.settings), job.status, JSON.stringify(job.tally), error, id);
  }
}

/** Applies a step to every game and then to every job, oldest first. The caller holds a transaction. */
export function applyStep(db: Database.Database, { sql, rows, game, job }: Step): void {
  if (sql) db.exec(sql);
  rows?.(db);
  if (game) rewriteGames(db, game);
  if (job) rewriteJobs(db, job);
}
