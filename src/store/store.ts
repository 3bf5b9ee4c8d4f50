import type { Blocks } from '../contracts/blocks.ts';
import type { BlockKind, Checkpoint, JobStore } from '../core/job-store.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { type BlobIds, Blobs } from './blobs.ts';
import { BUSY_MS } from './database.ts';
import { SqliteLeases } from './leases.ts';
import { StoreReader } from './reader.ts';
import { SampleRows } from './sample-rows.ts';

/** Writes the database. The engine holds the only one. */
export class Store extends StoreReader implements JobStore {
  readonly leases = new SqliteLeases(this.db);
  private readonly blobs = new Blobs(this.db, (change) => this.write(false, change, 0));
  private readonly sampleRows = new SampleRows(this.db, (change) => this.write(false, change, 0));

  /** What the API acknowledges is `durable` against a power cut. A checkpoint that is lost is only simulated again. */
  private write(durable: boolean, change: () => void, waitMs = BUSY_MS): void {
    this.db.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}; PRAGMA busy_timeout = ${waitMs}`);
    this.db.transaction(change).immediate();
  }

  private pointTo(kind: 'game' | 'job', id: string, blobs: BlobIds): void {
    const point = this.sql(
      `INSERT INTO ${kind}_blocks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET blob_id = excluded.blob_id`,
    );
    for (const [key, blob] of blobs) point.run(id, key, blob);
  }

  private copyBlocks(from: 'game' | 'job', fromId: string, to: BlockKind, toId: string): void {
    const copy = `INSERT INTO ${to}_blocks SELECT ?, key, blob_id FROM ${from}_blocks WHERE ${from}_id = ?`;
    this.sql(copy).run(toId, fromId);
  }

  /** `writeRow` runs in the transaction that makes the blocks the game's. */
  private writeGame(id: string, blocks: Blocks, writeRow: () => void): Promise<void> {
    const transactions = {
      ahead: (change: () => void) => this.write(false, change),
      finish: (change: () => void) => this.write(true, change),
    };
    return this.blobs.write(blocks, transactions, (ids) => {
      writeRow();
      this.pointTo('game', id, ids);
    });
  }

  private replaceGame(game: Game): void {
    this.sql('UPDATE games SET body = ?, revision = revision + 1 WHERE id = ?').run(JSON.stringify(game), game.id);
  }

  addGame(game: Game, blocks: Blocks): Promise<void> {
    const insert = this.sql('INSERT INTO games (id, body) VALUES (?, ?)');
    return this.writeGame(game.id, blocks, () => insert.run(game.id, JSON.stringify(game)));
  }

  /** Stores more observations of a game, which may have been renamed while they were read. */
  updateGame(game: Game, blocks: Blocks): Promise<void> {
    return this.writeGame(game.id, blocks, () => this.replaceGame({ ...game, name: this.game(game.id).name }));
  }

  changeGame(id: string, changes: Partial<Game>): void {
    this.write(true, () => this.replaceGame({ ...this.game(id), ...changes }));
  }

  async addJob(job: Job): Promise<void> {
    const { continueFrom, keepSamples } = job.settings;
    if (!continueFrom || !keepSamples) return this.insertJob(job);
    await this.sampleRows.copy(
      continueFrom,
      job.id,
      (change) => this.write(false, change),
      () => this.insertJob(job),
    );
  }

  private insertJob({ id, gameId, settings, status, tally, createdAt }: Job): void {
    this.write(true, () => {
      const { kind } = this.game(gameId, 'gameId');
      const insert = 'INSERT INTO jobs (id, game_id, settings, status, tally, created_at) VALUES (?, ?, ?, ?, ?, ?)';
      this.sql(insert).run(id, gameId, JSON.stringify(settings), status, JSON.stringify(tally), createdAt);
      const { continueFrom, tableFrom } = settings;
      if (tableFrom) this.copyBlocks('job', this.job(tableFrom, 'tableFrom').id, 'input', id);
      if (kind === 'observed') this.copyBlocks('game', gameId, 'input', id);
      if (continueFrom) this.copyBlocks('job', this.job(continueFrom, 'continueFrom').id, 'job', id);
    });
  }

  private updateJob({ id, status, tally, error, endedAt }: Job): void {
    const update =
      'UPDATE jobs SET status = ?, tally = ?, error = ?, ended_at = ?, revision = revision + 1 WHERE id = ?';
    this.sql(update).run(status, JSON.stringify(tally), error ? JSON.stringify(error) : null, endedAt ?? null, id);
  }

  /** Stores the end of a job that is not running. */
  endJob(job: Job): void {
    this.write(true, () => this.updateJob(job));
  }

  /** It waits for no lock, which would hold up every other job: the job tries again. */
  saveCheckpoint({ job, blocks, rounds, samples }: Checkpoint, signal?: AbortSignal): Promise<void> {
    const transact = (durable: boolean, change: () => void): void => {
      signal?.throwIfAborted();
      this.write(durable, change, 0);
    };
    const transactions = {
      ahead: (change: () => void) => transact(false, change),
      finish: (change: () => void) => transact(job.endedAt !== undefined, change),
    };
    return this.blobs.write(blocks, transactions, (ids) => {
      this.updateJob(job);
      this.pointTo('job', job.id, ids);
      const addRound = this.sql('INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
      for (const { round, queries, conditions, activeProfiles, achievedEpsilon, seconds, curves } of rounds) {
        const points = curves ? JSON.stringify(curves) : null;
        addRound.run(job.id, round, queries, conditions, activeProfiles, achievedEpsilon, seconds, points);
      }
      this.sampleRows.add(job.id, samples);
    });
  }

  refuteJobs(ids: string[], sentence: string): void {
    const refute = this.sql(
      'UPDATE jobs SET refuted_by = ?, revision = revision + 1 WHERE id = ? AND refuted_by IS NULL',
    );
    this.write(true, () => {
      for (const id of ids) refute.run(sentence, id);
    });
  }

  delete(kind: 'game' | 'job', id: string): void {
    this.write(true, () => {
      this[kind](id);
      this.sql(`DELETE FROM ${kind}s WHERE id = ?`).run(id);
    });
    this.blobs.sweeper.soon();
    this.sampleRows.sweeper.soon();
  }
}
