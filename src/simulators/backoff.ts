import type { FailureKind, RetryableError } from './retryable-error.ts';

/** A batch is tried at least this often. */
const ATTEMPTS = 3;

export const FIRST_WAIT_MS = 20;
const LONGEST_WAIT_MS = 2000;

/** The retries of one batch: how long to wait before the next, and when to give up. */
export class Backoff {
  failures = 0;
  /** Each kind has its own clock, so that one error after a long outage is not the last straw. */
  private readonly firstFailures: Partial<Record<FailureKind, number>> = {};
  private waitMs = FIRST_WAIT_MS;

  /** Notes a failure, and returns how long the batch has been failing in this way. */
  noteFailure({ kind }: RetryableError): number {
    this.failures++;
    this.firstFailures[kind] ??= performance.now();
    return performance.now() - this.firstFailures[kind];
  }

  /** A simulator that asks for a wait beyond the patience is given up at once. */
  isSpent({ waitMs }: RetryableError, failingMs: number, patienceMs: number): boolean {
    return failingMs + waitMs >= patienceMs && (this.failures >= ATTEMPTS || waitMs > 0);
  }

  /** While other batches are answered the simulator is not down, and a long wait would only hold up the round. */
  nextWaitMs(othersAnswered: boolean): number {
    this.waitMs = Math.min(LONGEST_WAIT_MS, this.waitMs * (othersAnswered ? 1.1 : 2));
    const jitter = 0.5 + Math.random() / 2;
    return this.waitMs * jitter;
  }
}
