/**
 * - `down`: the simulator cannot be reached, or is busy.
 * - `cut`: the connection to it broke, perhaps while it was working.
 * - `error`: it was reached, and failed.
 * - `slow`: it ran out of time, which a smaller batch may not.
 * - `large`: it refuses a batch of this size.
 * - `crash`: its process ended. Smaller batches find the query that ends it.
 */
export type FailureKind = 'down' | 'cut' | 'error' | 'slow' | 'large' | 'crash';

/** A failed attempt that is worth repeating. Its message goes on from the simulator's label: "answered 503". */
export class RetryableError extends Error {
  readonly kind: FailureKind;
  /** How long the simulator asked to be left alone. */
  readonly waitMs: number;

  constructor(kind: FailureKind, message: string, waitMs = 0) {
    super(message);
    this.kind = kind;
    this.waitMs = waitMs;
  }

  /** Whether the attempt's queries may have run, so that their outcomes are lost. */
  get mayHaveRun(): boolean {
    return this.kind !== 'down' && this.kind !== 'large';
  }
}
