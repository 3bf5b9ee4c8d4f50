import type { BatchResult } from '../contracts/batch.ts';
import { Semaphore } from '../threads/semaphore.ts';
import type { Answered } from './simulator.ts';

/** One job's part of `slots`. Twice an equal part fills what another leaves between rounds, and keeps queues short. */
export function fairShare(slots: number, jobs: number): number {
  return Math.ceil(slots * Math.min(1, 2 / jobs));
}

/** A simulator's slots, which batches take in the order they came. */
export class Slots extends Semaphore {
  use(signal: AbortSignal, work: () => Promise<BatchResult>): Promise<Answered> {
    return this.pass(signal, async () => {
      const started = performance.now();
      const result = await work();
      return { workSeconds: (performance.now() - started) / 1000, ...result };
    });
  }
}
