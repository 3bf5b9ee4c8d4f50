import { crc32 } from 'node:zlib';
import { bytesOf } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import type { Game } from '../schemas/game.ts';
import type { Job, Round } from '../schemas/job.ts';
import { BUSY_MS } from './database.ts';
import { SqliteLeases } from './leases.ts';
import { type BlockKind, type SampleRun, StoreReader } from './reader.ts';

/** All that a job has done since it last saved. It is written whole or not at all. */
export interface Checkpoint {
  job: Job;
  blocks: Blocks;
  rounds: Round[];
  samples: SampleRun[];
}

/** Writes the database. The engine holds the only one. */
export class Store extends StoreReader {
  readonly leases = new SqliteLeases(this.db);

  /** What the API acknowledges is `durable` against a power cut. A checkpoint that is lost is only simulated again. */
  private write(durable: boolean, change: () => void, waitMs = BUSY_MS): void {
    this.db.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}; PRAGMA busy_timeout = ${waitMs}`);
    this.db.transaction(change).immediate();
  }

  private putBlocks(kind: 'game' | 'job', id: string, blocks: Blocks): void {
    const put = this.sql(
      `INSERT INTO ${kind}_blocks VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET crc = excluded.crc, data = excluded.data`,
    );
    for (const [key, data] of blocks) put.run(id, key, crc32(data), data);
  }

  private copyBlocks(from: 'game' | 'job', fromId: string, to: BlockKind, toId: string): void {
    const copy = `INSERT INTO ${to}_blocks SELECT ?, key, crc, data FROM ${from}_blocks WHERE ${from}_id = ?`;
    this.sql(copy).run(toId, fromId);
  }

  addGame(game: Game, blocks: Blocks): void {
    this.write(true, () => {
      this.sql('INSERT INTO games (id, body) VALUES (?, ?)').run(game.id, JSON.stringify(game));
      this.putBlocks('game', game.id, blocks);
    });
  }

  /** Stores more observations of a game. */
  updateGame(game: Game, blocks: Blocks): void {
    this.write(true, () => {
      this.game(game.id);
      this.sql('UPDATE games SET body = ?, revision = revision + 1 WHERE id = ?').run(JSON.stringify(game), game.id);
      this.putBlocks('game', game.id, blocks);
    });
  }

  /** A job starts with a copy of what it builds on, so that the original may be deleted or changed. */
  addJob({ id, gameId, settings, status, tally, createdAt }: Job): void {
    this.write(true, () => {
      const { kind } = this.game(gameId, 'gameId');
      const insert = 'INSERT INTO jobs (id, game_id, settings, status, tally, created_at) VALUES (?, ?, ?, ?, ?, ?)';
      this.sql(insert).run(id, gameId, JSON.stringify(settings), status, JSON.stringify(tally), createdAt);
      const { continueFrom, tableFrom, keepSamples } = settings;
      if (tableFrom) this.copyBlocks('job', this.job(tableFrom, 'tableFrom').id, 'input', id);
      if (kind === 'observed') this.copyBlocks('game', gameId, 'input', id);
      if (!continueFrom) return;
      this.copyBlocks('job', this.job(continueFrom, 'continueFrom').id, 'job', id);
      const copy =
        'INSERT INTO samples (job_id, profile, first, crc, data) SELECT ?, profile, first, crc, data FROM samples WHERE job_id = ?';
      if (keepSamples) this.sql(copy).run(id, continueFrom);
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
  saveCheckpoint({ job, blocks, rounds, samples }: Checkpoint): void {
    const change = (): void => {
      this.updateJob(job);
      this.putBlocks('job', job.id, blocks);
      const addRound = this.sql('INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
      for (const { round, queries, conditions, activeProfiles, achievedEpsilon, seconds, curves } of rounds) {
        const points = curves ? JSON.stringify(curves) : null;
        addRound.run(job.id, round, queries, conditions, activeProfiles, achievedEpsilon, seconds, points);
      }
      const addRun = this.sql('INSERT INTO samples (job_id, profile, first, crc, data) VALUES (?, ?, ?, ?, ?)');
      for (const { profile, first, values } of samples) {
        const data = bytesOf(values);
        addRun.run(job.id, JSON.stringify(profile), first, crc32(data), data);
      }
    };
    this.write(job.endedAt !== undefined, change, 0);
  }

  /** Deleting a game deletes its jobs too. */
  delete(kind: 'game' | 'job', id: string): void {
    this.write(true, () => {
      this[kind](id);
      this.sql(`DELETE FROM ${kind}s WHERE id = ?`).run(id);
    });
  }
}
