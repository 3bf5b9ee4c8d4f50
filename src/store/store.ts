import { bytesOf } from '../sampling/blocks.ts';
import type { Blocks } from '../sampling/sampler.ts';
import type { Game } from '../schemas/game.ts';
import type { Job, Round } from '../schemas/job.ts';
import { type SampleRun, StoreReader } from './reader.ts';

/** All that a job has done since it last saved. It is written whole or not at all. */
export interface Checkpoint {
  job: Job;
  blocks: Blocks;
  rounds: Round[];
  samples: SampleRun[];
}

/** Writes the database. The engine holds the only one. */
export class Store extends StoreReader {
  /** What the API acknowledges is `durable` against a power cut. A checkpoint that is lost is only simulated again. */
  private write(durable: boolean, change: () => void): void {
    this.db.pragma(`synchronous = ${durable ? 'FULL' : 'NORMAL'}`);
    this.db.transaction(change).immediate();
  }

  private putBlocks(kind: 'game' | 'job', id: string, blocks: Blocks): void {
    const put = this.sql(`INSERT INTO ${kind}_blocks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data`);
    for (const [key, data] of blocks) put.run(id, key, data);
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

  /** A job that continues another starts with a copy of that one's state, so that either may be deleted. */
  addJob({ id, gameId, settings, status, tally, createdAt }: Job): void {
    this.write(true, () => {
      this.game(gameId, 'gameId');
      const insert = 'INSERT INTO jobs (id, game_id, settings, status, tally, created_at) VALUES (?, ?, ?, ?, ?, ?)';
      this.sql(insert).run(id, gameId, JSON.stringify(settings), status, JSON.stringify(tally), createdAt);
      const { continueFrom, keepSamples } = settings;
      if (!continueFrom) return;
      this.job(continueFrom, 'continueFrom');
      this.sql('INSERT INTO job_blocks SELECT ?, key, data FROM job_blocks WHERE job_id = ?').run(id, continueFrom);
      const copy =
        'INSERT INTO samples (job_id, profile, first, data) SELECT ?, profile, first, data FROM samples WHERE job_id = ?';
      if (keepSamples) this.sql(copy).run(id, continueFrom);
    });
  }

  saveCheckpoint({ job, blocks, rounds, samples }: Checkpoint): void {
    this.write(job.endedAt !== undefined, () => {
      this.sql(
        'UPDATE jobs SET status = ?, tally = ?, error = ?, ended_at = ?, revision = revision + 1 WHERE id = ?',
      ).run(
        job.status,
        JSON.stringify(job.tally),
        job.error ? JSON.stringify(job.error) : null,
        job.endedAt ?? null,
        job.id,
      );
      this.putBlocks('job', job.id, blocks);
      const addRound = this.sql('INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
      for (const { round, queries, conditions, activeProfiles, achievedEpsilon, seconds, curves } of rounds) {
        addRound.run(
          job.id,
          round,
          queries,
          conditions,
          activeProfiles,
          achievedEpsilon,
          seconds,
          curves ? JSON.stringify(curves) : null,
        );
      }
      const addRun = this.sql('INSERT INTO samples (job_id, profile, first, data) VALUES (?, ?, ?, ?)');
      for (const { profile, first, values } of samples)
        addRun.run(job.id, JSON.stringify(profile), first, bytesOf(values));
    });
  }

  /** Deleting a game deletes its jobs too. */
  delete(kind: 'game' | 'job', id: string): void {
    this.write(true, () => {
      this[kind](id);
      this.sql(`DELETE FROM ${kind}s WHERE id = ?`).run(id);
    });
  }
}
