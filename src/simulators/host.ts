import { availableParallelism } from 'node:os';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { ThreadPool } from '../threads/pool.ts';
import type { BuiltinTasks } from './builtin/thread.ts';
import { httpSimulator } from './http.ts';
import type { Simulator } from './simulator.ts';

/** What the operator has allowed. It crosses threads, so it is plain data. */
export interface SimulatorOptions {
  /** The folder of local simulators. */
  simulators?: string;
  /** The URL of the Redis or Valkey server through which workers take batches. */
  redis?: string;
}

/** Opens the simulators of games, and owns what they share. */
export class SimulatorHost {
  private readonly options: SimulatorOptions;
  private builtinThreads?: ThreadPool<BuiltinTasks>;

  constructor(options: SimulatorOptions) {
    this.options = options;
  }

  async open(game: Game): Promise<Simulator> {
    const spec = game.simulator;
    if (spec?.type === 'http') return httpSimulator(game, spec);
    if (spec?.type !== 'builtin') throw new Problem(422, `No local simulator is in ${this.options.simulators}.`);
    const threads = availableParallelism();
    this.builtinThreads ??= new ThreadPool('simulators/builtin/thread.js', {
      minThreads: threads,
      maxThreads: threads,
    });
    const pool = this.builtinThreads;
    return {
      concurrency: threads + 1,
      maxBatch: 2 ** 24,
      run: (batch) => pool.run('simulate', { spec, batch }),
      close: async () => {},
    };
  }

  async close(): Promise<void> {
    await this.builtinThreads?.close();
  }
}
