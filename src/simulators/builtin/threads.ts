import { availableParallelism } from 'node:os';
import type { BuiltinSpec } from '../../schemas/simulator.ts';
import { ThreadPool } from '../../threads/pool.ts';
import type { Simulator } from '../simulator.ts';
import { Slots } from '../slots.ts';
import type { BuiltinTasks } from './thread.ts';

/** The threads, one a core, that all builtin simulators share. */
export class BuiltinThreads {
  private readonly threads = availableParallelism();
  private readonly pool = new ThreadPool<BuiltinTasks>('simulators/builtin/thread.js', {
    minThreads: this.threads,
    maxThreads: this.threads,
  });
  private readonly slots = new Slots();

  constructor() {
    // One more than the threads, so that the next batch is at hand when a thread is done.
    this.slots.limit = () => this.threads + 1;
  }

  open(spec: BuiltinSpec): Simulator {
    return {
      concurrency: this.slots.limit(),
      maxBatch: 2 ** 24,
      run: (batch, { signal }) => this.slots.use(signal, () => this.pool.run('simulate', { spec, batch })),
      close: async () => {},
    };
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
