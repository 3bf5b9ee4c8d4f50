import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { Problem, shuttingDown } from '../problem.ts';
import { hasStarted, newShield, pierce, type Shield } from './critical-section.ts';
import { Semaphore } from './semaphore.ts';
import type { Envelope, Message, Tasks } from './task.ts';

type Options = Omit<NonNullable<ConstructorParameters<typeof Piscina>[0]>, 'resourceLimits'>;

const LOOK_MS = 100;

/**
 * An aborted task keeps its thread until it has run this long, which is more than another thread costs to start.
 * Impatient clients could otherwise keep any thread from ever being ready.
 */
const SPARED_MS = 1000;

/** Aborts once `signal` has, and the task's thread may be ended. `stop` ends the watch. */
function watchTask(signal: AbortSignal, shield: Shield): { signal: AbortSignal; stop(): void } {
  const ending = new AbortController();
  let ranMs = 0;
  const timer = setInterval(() => {
    if (hasStarted(shield)) ranMs += LOOK_MS;
    if (signal.aborted && ranMs >= SPARED_MS && pierce(shield)) ending.abort();
  }, LOOK_MS);
  return { signal: ending.signal, stop: () => clearInterval(timer) };
}

/** Worker threads that run the tasks which a built file hands to `serveTasks`. */
export class ThreadPool<T extends Tasks<T>> {
  readonly piscina: Piscina<Message, Envelope>;
  private readonly gate: Semaphore;
  /** Those of the tasks under way. */
  private readonly shields = new Set<Shield>();
  private closing = false;

  /** `file` is relative to `dist`. */
  constructor(file: string, options: Options) {
    this.piscina = new Piscina({
      filename: packageFile('dist/threads/entry.cjs'),
      argv: [pathToFileURL(packageFile(`dist/${file}`)).href],
      execArgv: [],
      recordTiming: false,
      ...options,
      // By default each thread would keep 48 MB for short-lived objects.
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    // A thread that dies between tasks is replaced. Unheard, its error would end the thread that holds the pool.
    this.piscina.on('error', () => {});
    // Piscina replaces no aborted thread for the tasks in its own queue, so they could wait for ever. They wait here.
    this.gate = new Semaphore(this.piscina.maxThreads * this.piscina.options.concurrentTasksPerWorker);
  }

  /** Aborting `signal` ends the thread that runs the task, soon after. */
  async run<Name extends keyof T & string>(
    task: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    const envelope = await this.gate.pass(signal, () => this.runNow({ task, input }, signal));
    if ('problem' in envelope) throw Problem.from(envelope.problem);
    return envelope.value as Awaited<ReturnType<T[Name]>>;
  }

  private async runNow(message: Omit<Message, 'shield'>, signal?: AbortSignal): Promise<Envelope> {
    if (this.closing) throw shuttingDown();
    const shield = newShield();
    const watch = signal && watchTask(signal, shield);
    this.shields.add(shield);
    try {
      return await this.piscina.run({ ...message, shield }, { signal: watch?.signal });
    } catch (error) {
      throw this.closing ? shuttingDown() : error;
    } finally {
      this.shields.delete(shield);
      watch?.stop();
      signal?.throwIfAborted();
    }
  }

  /** Ends the threads as soon as they may be ended. Unfinished tasks are refused. */
  async close(): Promise<void> {
    this.closing = true;
    while (![...this.shields].every(pierce)) await sleep(1);
    await this.piscina.destroy();
  }
}
