import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { shuttingDown } from '../problem.ts';
import { type CriticalSection, hasStarted, newCriticalSection, tryToEnd } from './critical-section.ts';
import { Semaphore } from './semaphore.ts';
import { type Envelope, type Message, open, type Tasks } from './task.ts';

type Options = Omit<NonNullable<ConstructorParameters<typeof Piscina>[0]>, 'resourceLimits'>;

/** By default each thread would keep 48 MB for short-lived objects. */
export const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 6 };

const LOOK_MS = 100;

/**
 * An aborted task keeps its thread until it has run this long, which is more than another thread costs to start.
 * Impatient clients could otherwise keep any thread from ever being ready.
 */
const SPARED_MS = 1000;

/** Aborts once `signal` has, and the task's thread may be ended. `stop` ends the watch. */
function watchTask(signal: AbortSignal, section: CriticalSection): { signal: AbortSignal; stop(): void } {
  const ending = new AbortController();
  let ranMs = 0;
  const timer = setInterval(() => {
    if (hasStarted(section)) ranMs += LOOK_MS;
    if (signal.aborted && ranMs >= SPARED_MS && tryToEnd(section)) ending.abort();
  }, LOOK_MS);
  return { signal: ending.signal, stop: () => clearInterval(timer) };
}

/** Worker threads that run the tasks which a built file hands to `serveTasks`. */
export class ThreadPool<T extends Tasks<T>> {
  readonly piscina: Piscina<Message, Envelope>;
  private readonly slots: Semaphore;
  /** Those of the tasks under way. */
  private readonly sections = new Set<CriticalSection>();
  private closing = false;

  /** `file` is relative to `dist`. */
  constructor(file: string, options: Options) {
    this.piscina = new Piscina({
      filename: packageFile('dist/threads/entry.cjs'),
      argv: [pathToFileURL(packageFile(`dist/${file}`)).href],
      execArgv: [],
      recordTiming: false,
      ...options,
      resourceLimits: RESOURCE_LIMITS,
    });
    // A thread that dies between tasks is replaced. Unheard, its error would end the thread that holds the pool.
    this.piscina.on('error', () => {});
    // Piscina replaces no aborted thread for the tasks in its own queue, so they could wait for ever. They wait here.
    this.slots = new Semaphore(this.piscina.maxThreads * this.piscina.options.concurrentTasksPerWorker);
  }

  /** Aborting `signal` ends the thread that runs the task, soon after. */
  async run<Name extends keyof T & string>(
    task: Name,
    input: Parameters<T[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    const envelope = await this.slots.pass(signal, () => this.runNow({ task, input }, signal));
    return open(envelope) as Awaited<ReturnType<T[Name]>>;
  }

  private async runNow(message: Omit<Message, 'section'>, signal?: AbortSignal): Promise<Envelope> {
    if (this.closing) throw shuttingDown();
    const section = newCriticalSection();
    const watch = signal && watchTask(signal, section);
    this.sections.add(section);
    try {
      return await this.piscina.run({ ...message, section }, { signal: watch?.signal });
    } catch (error) {
      throw this.closing ? shuttingDown() : error;
    } finally {
      this.sections.delete(section);
      watch?.stop();
      signal?.throwIfAborted();
    }
  }

  /** Ends the threads as soon as they may be ended. Unfinished tasks are refused. */
  async close(): Promise<void> {
    this.closing = true;
    while (![...this.sections].every(tryToEnd)) await sleep(1);
    await this.piscina.destroy();
  }
}
