import { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { Problem } from '../problem.ts';
import { Gate } from './gate.ts';
import type { Envelope, Message, Tasks } from './task.ts';

type Options = NonNullable<ConstructorParameters<typeof Piscina>[0]>;

/** Worker threads that run the tasks which a built file hands to `serveTasks`. */
export class ThreadPool<T extends Tasks<T>> {
  readonly piscina: Piscina<Message, Envelope>;
  private readonly gate: Gate;

  /** `file` is relative to `dist`. */
  constructor(file: string, options: Options) {
    this.piscina = new Piscina({
      filename: packageFile(`dist/${file}`),
      execArgv: [],
      recordTiming: false,
      ...options,
      // By default each thread would keep 48 MB for short-lived objects.
      resourceLimits: { maxYoungGenerationSizeMb: 6, ...options.resourceLimits },
    });
    // A thread that dies between tasks is replaced. Unheard, its error would end the thread that holds the pool.
    this.piscina.on('error', () => {});
    // Piscina replaces no aborted thread for the tasks in its own queue, so they could wait for ever. They wait here.
    this.gate = new Gate(this.piscina.maxThreads * this.piscina.options.concurrentTasksPerWorker);
  }

  /** Aborting `signal` ends the thread that runs the task. */
  async run<Name extends keyof T & string>(
    task: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    const envelope = await this.gate.pass(signal, () => this.piscina.run({ task, input }, { signal }));
    if ('problem' in envelope) throw new Problem(envelope.problem.status, envelope.problem.detail);
    return envelope.value as Awaited<ReturnType<T[Name]>>;
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
