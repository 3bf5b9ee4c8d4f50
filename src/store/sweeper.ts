const SWEEP_MS = 100;

/** Deletes what nothing refers to any more, a slice at a time, so that other writes get in between. */
export class Sweeper {
  private readonly sweepSlice: () => boolean;
  private timer?: NodeJS.Timeout;

  /** `sweepSlice` returns whether there may be more. */
  constructor(sweepSlice: () => boolean) {
    this.sweepSlice = sweepSlice;
    // The last process may have left something.
    this.soon();
  }

  soon(waitMs = SWEEP_MS): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        if (this.sweepSlice()) this.soon(0);
      } catch {
        // The disk is full, or the database is locked or closed. The next write sweeps again.
      }
    }, waitMs).unref();
  }
}
