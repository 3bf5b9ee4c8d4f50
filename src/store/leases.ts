import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import { bytesOf, doublesOf } from '../contracts/blocks.ts';
import type { LeaseRecord, LeaseStore } from '../simulators/external/record.ts';
import { BUSY_MS } from './database.ts';
import { fromJson, intact } from './reader.ts';

interface Row extends Omit<LeaseRecord, 'work' | 'values'> {
  work: string | null;
  crc: number | null;
  data: Uint8Array | null;
}

const SELECT =
  'SELECT id, game_id AS gameId, job_id AS jobId, state, expires_at AS expiresAt, work, crc, data FROM leases';
const RETIRE = 'UPDATE leases SET work = NULL, crc = NULL, data = NULL';
const UNFINISHED = "FROM jobs WHERE status IN ('queued', 'running')";

function recordOf({ work, crc, data, ...row }: Row): LeaseRecord {
  const values = data ? doublesOf(intact({ crc: crc as number, data })) : undefined;
  return { ...row, work: work && row.jobId ? fromJson(work) : undefined, values };
}

/** The leases in the service's database. */
export class SqliteLeases implements LeaseStore {
  private readonly db: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(db: Database.Database) {
    this.db = db;
  }

  private sql(text: string): Database.Statement {
    if (!this.statements.has(text)) this.statements.set(text, this.db.prepare(text));
    return this.statements.get(text) as Database.Statement;
  }

  /** Every write outlasts the process. A `durable` one outlasts a power cut too. */
  private write(durable: boolean, text: string, ...values: unknown[]): void {
    this.db.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}; PRAGMA busy_timeout = ${BUSY_MS}`);
    this.sql(text).run(...values);
  }

  add({ id, gameId, jobId, state, expiresAt, work }: LeaseRecord): void {
    const insert = 'INSERT INTO leases (id, game_id, job_id, state, expires_at, work) VALUES (?, ?, ?, ?, ?, ?)';
    this.write(false, insert, id, gameId, jobId, state, expiresAt, JSON.stringify(work));
  }

  update({ id, state, expiresAt, values }: LeaseRecord): void {
    const data = values ? bytesOf(values) : null;
    const update = 'UPDATE leases SET state = ?, expires_at = ?, crc = ?, data = ? WHERE id = ?';
    this.write(data !== null, update, state, expiresAt, data && crc32(data), data, id);
  }

  find(id: string): LeaseRecord | undefined {
    const row = this.sql(`${SELECT} WHERE id = ?`).get(id) as Row | undefined;
    return row && recordOf(row);
  }

  ofJob(jobId: string): LeaseRecord[] {
    return (this.sql(`${SELECT} WHERE job_id = ? AND work NOT NULL ORDER BY seq`).all(jobId) as Row[]).map(recordOf);
  }

  retire(ids: string[]): void {
    this.write(false, `${RETIRE} WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  }

  retireAll(jobId: string): void {
    this.write(false, `${RETIRE} WHERE job_id = ? AND work NOT NULL`, jobId);
  }

  releaseAll(gameId: string): void {
    this.write(true, "UPDATE leases SET state = 'lost' WHERE game_id = ? AND state = 'held'", gameId);
  }

  countUnfinishedJobs(gameId: string): number {
    return this.sql(`SELECT count(*) ${UNFINISHED} AND game_id = ?`).pluck().get(gameId) as number;
  }

  isUnfinished(jobId: string): boolean {
    return this.sql(`SELECT 1 ${UNFINISHED} AND id = ?`).get(jobId) !== undefined;
  }
}
