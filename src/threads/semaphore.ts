/** Lets a limited amount of work in at once, in the order it came. */
export class Semaphore {
  limit: () => number;
  private readonly waiting = new Set<() => void>();
  private taken = 0;

  constructor(limit = 1) {
    this.limit = () => limit;
  }

  /** Runs `work` in its turn. Aborting `signal` gives up the place in the queue. */
  async pass<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(enter);
        reject(signal?.reason);
      };
      const enter = (): void => {
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      signal?.addEventListener('abort', leave, { once: true });
      this.waiting.add(enter);
      this.admit();
    });
    try {
      return await work();
    } finally {
      this.taken--;
      this.admit();
    }
  }

  private admit(): void {
    for (const enter of this.waiting) {
      if (this.taken >= this.limit()) return;
      this.waiting.delete(enter);
      this.taken++;
      enter();
    }
  }
}
