import type { BatchResult } from '../sampling/sampler.ts';
import type { Answered } from './simulator.ts';

/** One job's part of `slots`. Twice an equal part fills what another leaves between rounds, and keeps queues short. */
export function fairShare(slots: number, jobs: number): number {
  return Math.ceil(slots * Math.min(1, 2 / jobs));
}

/** Lets a limited number of batches in at once, in the order they came. */
export class Slots {
  limit = (): number => 1;
  private readonly waiting = new Set<() => void>();
  private taken = 0;

  /** Runs `work` in a slot. Aborting `signal` gives up the place in the queue. */
  async use(signal: AbortSignal, work: () => Promise<BatchResult>): Promise<Answered> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(enter);
        reject(signal.reason);
      };
      const enter = (): void => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      signal.addEventListener('abort', leave, { once: true });
      this.waiting.add(enter);
      this.admit();
    });
    const started = performance.now();
    try {
      const result = await work();
      return { ...result, workSeconds: (performance.now() - started) / 1000 };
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
