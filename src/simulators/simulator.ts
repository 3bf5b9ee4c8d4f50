import type { Batch, BatchResult } from '../sampling/sampler.ts';

export interface Call {
  signal: AbortSignal;
  /** Says what the job is waiting for, such as a retry, or that it waits no longer. */
  notify(notice: string | undefined): void;
}

/** Answers batches, wherever simulation runs. A failure that retrying will not mend is thrown as a Problem. */
export interface Simulator {
  /** The most batches that a job should have under way. It may change while the job runs. */
  readonly concurrency: number;
  /** The most queries in a batch. */
  readonly maxBatch: number;
  run(batch: Batch, call: Call): Promise<BatchResult>;
  close(): Promise<void>;
}
