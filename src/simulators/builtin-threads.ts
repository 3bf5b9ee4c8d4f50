import { availableParallelism } from 'node:os';
import type { BuiltinSpec } from '../schemas/simulator.ts';
import { ThreadPool } from '../threads/pool.ts';
import type { BuiltinTasks } from './builtin/thread.ts';
import type { Simulator } from './simulator.ts';

/** The threads, one a core, that all builtin simulators share. */
export class BuiltinThreads {
  private readonly threads = availableParallelism();
  private readonly pool = new ThreadPool<BuiltinTasks>('simulators/builtin/thread.js', {
    minThreads: this.threads,
    maxThreads: this.threads,
  });

  open(spec: BuiltinSpec): Simulator {
    return {
      concurrency: this.threads + 1,
      maxBatch: 2 ** 24,
      run: (batch) => this.pool.run('simulate', { spec, batch }),
      close: async () => {},
    };
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
