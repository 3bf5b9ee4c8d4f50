import type { Batch, BatchResult } from '../contracts/batch.ts';
import type { GameShape } from '../game/game.ts';

export interface Call {
  signal: AbortSignal;
  /** Says what the job is waiting for, such as a retry, or that it waits no longer. */
  notify(notice: string | undefined): void;
}

export interface Answered extends BatchResult {
  /** The time that the batch had a slot for, where it may have waited for one. */
  workSeconds?: number;
  /** The attempts at its queries that may have run and never came back, so that they were run again. */
  lost?: number;
  /** What became of the first such attempt, as a sentence with no full stop. */
  lostBecause?: string;
}

/** Answers batches, wherever simulation runs. A failure that retrying will not mend is thrown as a Problem. */
export interface Simulator {
  /** The most batches that a job should have under way. It may change while the job runs. */
  readonly concurrency: number;
  /** The most queries in a batch. It may change too. */
  readonly maxBatch: number;
  /** The size of batch that it wants, in place of one that follows its measured speed. It may change too. */
  readonly wantedBatch?: number;
  /** True while it runs one batch at a time, whatever its `concurrency`, so that drawing ahead would gain nothing. */
  readonly serial?: boolean;
  /** True if it is given no seeds, so that a job cannot be repeated. Known once a batch has been answered. */
  readonly seedless?: boolean;
  /** True if each profile of a batch costs a process start, so that a profile's samples are best asked for at once. */
  readonly startsPerProfile?: boolean;
  /** If it runs in long-lived processes that we start: the most at once, over all jobs. */
  readonly processes?: number;
  /** Calls `wake` whenever `concurrency` rises while no batch returns. Only the last one given is called. */
  onCapacity?(wake: () => void): void;
  run(batch: Batch, call: Call): Promise<Answered>;
  close(): Promise<void>;
}

export type Params = Record<string, unknown>;

/** A batch with all that is needed to answer it. It crosses threads, so it is plain data. */
export interface Task {
  game: GameShape;
  params: Params;
  batch: Batch;
}

/** What a game or a manifest may set. */
export interface Limits {
  concurrency?: number;
  maxBatch?: number;
  timeoutMs?: number;
}

/** One way to reach a user's simulator. A Supervisor adds the waiting, the time limits and the retries. */
export interface Transport {
  /** Begins a sentence, and holds no secret: `The program "market"`. */
  readonly label: string;
  /** The attempts to have under way where the user has set no `concurrency`. It may change. */
  readonly concurrency: number;
  readonly seedless?: boolean;
  readonly startsPerProfile?: boolean;
  /** True if each slot is a long-lived process, which a batch with `newProcess` replaces. */
  readonly keepsProcesses?: boolean;
  /** True if the simulator may go on working on an attempt that was aborted. */
  readonly remote?: boolean;
  /** Tries once. Throws a RetryableError if another try may do better, and settles as soon as `signal` aborts. */
  attempt(task: Task, signal: AbortSignal): Promise<BatchResult>;
  close(): Promise<void>;
}
