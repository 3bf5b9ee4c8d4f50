import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { Problem } from '../problem.ts';
import type { Page, Paging } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import type { Job, Round } from '../schemas/job.ts';

/** Whose blocks: a game's, a job's own, or those of the table that a job plays on. */
export type BlockKind = 'game' | 'job' | 'input';

/** Consecutive samples of one profile: for each, a utility per seat and then the metrics. */
export interface KeptSamples {
  profile: string[];
  first: number;
  values: Float64Array;
  /** Their seeds, where those do not follow from their numbers and the job's seed. */
  seeds?: Float64Array;
}

/** All that a job has done since it last saved. It is written whole or not at all. */
export interface Checkpoint {
  job: Job;
  blocks: Blocks;
  rounds: Round[];
  samples: KeptSamples[];
}

/** Reads games and jobs. `field` is where the user wrote an id, for the error if there is no such game or job. */
export interface StoreView {
  game(id: string, field?: string): Game;
  job(id: string, field?: string): Job;
  hasJob(id: string): boolean;
  /** The games that this one extends and those that extend it, however indirectly. */
  relatives(game: Game): Game[];
  /** The games that have a `disproof`, oldest first. */
  disprovedGames(): Game[];
  /** Oldest first. */
  jobsOf(gameId: string): Job[];
  /** The job whose table answers for a game: its latest that succeeded and is not refuted, else its latest. */
  latestTableJob(gameId: string): Job | undefined;
  blocks(kind: BlockKind, id: string): Blocks;
  /** Reads each block when it is asked for. Use it within one `snapshot`. */
  blockSource(kind: BlockKind, id: string): BlockSource;
  history(jobId: string, paging: Paging): Page<Round>;
  /** Runs `read` on one state of the store, whatever is written meanwhile. */
  snapshot<T>(read: () => T): T;
}

/**
 * Keeps games and jobs: in SQLite for the service, in memory for the library, and in a file for the command.
 * A write that carries blocks may take its time, and shows nothing until it is whole.
 */
export interface JobStore extends StoreView {
  addGame(game: Game, blocks: Blocks): void | Promise<void>;
  changeGame(id: string, changes: Partial<Pick<Game, 'name' | 'disproof'>>): void;
  /** A job starts with a copy of what it builds on, so that the original may be deleted or changed. */
  addJob(job: Job): void | Promise<void>;
  /** Blocks that it does not name stay as they are, and so does the job's `refutedBy`. */
  saveCheckpoint(checkpoint: Checkpoint): void | Promise<void>;
  /** Sets the jobs' `refutedBy`. */
  refuteJobs(ids: string[], sentence: string): void;
  /** Deleting a game deletes its jobs too. */
  delete(kind: 'game' | 'job', id: string): void;
}

export function notFound(kind: 'game' | 'job', id: string, field: string): Problem {
  return new Problem('not-found', `${field}: there is no ${kind} ${JSON.stringify(id)}.`, { remedy: `list-${kind}s` });
}
