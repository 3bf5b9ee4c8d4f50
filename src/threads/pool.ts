import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { Problem } from '../problem.ts';
import { Gate } from './gate.ts';
import { newShield, pierce } from './shield.ts';
import type { Envelope, Message, Tasks } from './task.ts';

type Options = NonNullable<ConstructorParameters<typeof Piscina>[0]>;

/** How often a task's signal is looked at. A quick task finishes first, and so keeps its thread. */
const LOOK_MS = 100;

/** Worker threads that run the tasks which a built file hands to `serveTasks`. */
export class ThreadPool<T extends Tasks<T>> {
  readonly piscina: Piscina<Message, Envelope>;
  private readonly gate: Gate;

  /** `file` is relative to `dist`. */
  constructor(file: string, options: Options) {
    this.piscina = new Piscina({
      filename: packageFile('dist/threads/entry.cjs'),
      argv: [pathToFileURL(packageFile(`dist/${file}`)).href],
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

  /** Aborting `signal` ends the thread that runs the task, soon after. */
  async run<Name extends keyof T & string>(
    task: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    const envelope = await this.gate.pass(signal, () =>
      signal ? this.runUntil(signal, { task, input }) : this.piscina.run({ task, input }),
    );
    if ('problem' in envelope) throw new Problem(envelope.problem.status, envelope.problem.detail);
    return envelope.value as Awaited<ReturnType<T[Name]>>;
  }

  private async runUntil(signal: AbortSignal, message: Message): Promise<Envelope> {
    const shield = newShield();
    const ending = new AbortController();
    const timer = setInterval(() => signal.aborted && pierce(shield) && ending.abort(), LOOK_MS);
    try {
      return await this.piscina.run({ ...message, shield }, { signal: ending.signal });
    } finally {
      clearInterval(timer);
      signal.throwIfAborted();
    }
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }
}
