/** Fits the listen queue of a server that takes one request at a time: Python's holds five. */
const NARROW = 4;
const WIDE = 8;

/** Replies quicker than this arrive together by chance. */
const LEAST_MS = 15;

/** A connection that found the listen queue full is tried again by the system after a second. */
const CROWDED_MS = 900;

/** Chooses how many requests a server gets at once, where the user has not said. */
export class Width {
  private overlaps = false;
  private crowded = false;
  private last = { at: -Infinity, queries: 0 };

  /** Whether the server has shown that it works on several requests at once. */
  get parallel(): boolean {
    return this.overlaps && !this.crowded;
  }

  get requests(): number {
    return this.parallel ? WIDE : NARROW;
  }

  connected(ms: number): void {
    if (ms >= CROWDED_MS) this.crowded = true;
  }

  /** One at a time, replies to equal batches lie about a quarter of their wait apart. Far closer ones overlapped. */
  answered(queries: number, started: number, at: number): void {
    const ms = at - started;
    if (ms >= LEAST_MS && queries >= this.last.queries && at - this.last.at < ms / 12) this.overlaps = true;
    this.last = { at, queries };
  }
}
