import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import { bytesOf } from '../contracts/blocks.ts';
import type { KeptSamples } from '../core/job-store.ts';
import { SLICE_BYTES, type Transact } from './blobs.ts';
import { Sweeper } from './sweeper.ts';

const SLICE_ROWS = 2000;

/** A row's place in the order of a job's samples, and its size. */
interface Row {
  profile: string;
  first: number;
  seq: number;
  bytes: number;
}

const BEFORE_ALL = { profile: '', first: 0, seq: 0 };

/**
 * Writes the samples of jobs with `keepSamples`. They can fill gigabytes, so they are copied a slice at a time before
 * the job that takes them over exists, and swept away after their job is deleted.
 */
export class SampleRows {
  readonly sweeper = new Sweeper(() => this.sweepSlice());
  private readonly db: Database.Database;
  private readonly inBackground: Transact;
  private readonly insert: Database.Statement;
  /** The ids of the jobs that are being copied to. */
  private readonly pending = new Set<string>();

  constructor(db: Database.Database, inBackground: Transact) {
    this.db = db;
    this.inBackground = inBackground;
    this.insert = db.prepare('INSERT INTO samples (job_id, profile, first, crc, data) VALUES (?, ?, ?, ?, ?)');
  }

  /** Call it within a transaction. */
  add(jobId: string, runs: KeptSamples[]): void {
    for (const { profile, first, values } of runs) {
      const data = bytesOf(values);
      this.insert.run(jobId, JSON.stringify(profile), first, crc32(data), data);
    }
  }

  /** Copies one job's samples to the id of another, and then calls `addJob`. If that fails, they are swept away. */
  async copy(fromId: string, toId: string, transact: Transact, addJob: () => void): Promise<void> {
    const copyRow = this.db.prepare(`INSERT INTO samples (job_id, profile, first, crc, data, seeds)
      SELECT ?, profile, first, crc, data, seeds FROM samples WHERE seq = ?`);
    this.pending.add(toId);
    try {
      transact(() => this.db.prepare('INSERT INTO loose_samples VALUES (?)').run(toId));
      for (let rows = this.slice(fromId); rows.length > 0; rows = this.slice(fromId, rows.at(-1))) {
        transact(() => {
          for (const { seq } of rows) copyRow.run(toId, seq);
        });
        await setImmediate();
      }
      addJob();
    } finally {
      this.pending.delete(toId);
      this.sweeper.soon();
    }
  }

  private slice(jobId: string, { profile, first, seq }: Omit<Row, 'bytes'> = BEFORE_ALL): Row[] {
    const select = this.db.prepare<unknown[], Row>(`SELECT profile, first, seq, length(data) AS bytes FROM samples
      WHERE job_id = ? AND (profile, first, seq) > (?, ?, ?) ORDER BY profile, first, seq LIMIT ${SLICE_ROWS}`);
    const rows: Row[] = [];
    let bytes = 0;
    for (const row of select.iterate(jobId, profile, first, seq)) {
      rows.push(row);
      bytes += row.bytes;
      if (bytes >= SLICE_BYTES) break;
    }
    return rows;
  }

  private sweepSlice(): boolean {
    const { db } = this;
    const loose = db.prepare<[string], string>(`SELECT job_id FROM loose_samples
      WHERE job_id NOT IN (SELECT value FROM json_each(?)) LIMIT 1`);
    const id = loose.pluck().get(JSON.stringify([...this.pending]));
    if (id === undefined) return false;
    const rows = db.prepare('SELECT 1 FROM jobs WHERE id = ?').get(id) ? [] : this.slice(id);
    const deleteRow = db.prepare('DELETE FROM samples WHERE seq = ?');
    this.inBackground(() => {
      for (const { seq } of rows) deleteRow.run(seq);
      if (rows.length === 0) db.prepare('DELETE FROM loose_samples WHERE job_id = ?').run(id);
    });
    return true;
  }
}
