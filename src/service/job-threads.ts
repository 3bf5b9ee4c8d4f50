import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { packageFile } from '../package-file.ts';
import { type CriticalSection, newCriticalSection, tryToEnd } from '../threads/critical-section.ts';
import { RESOURCE_LIMITS } from '../threads/pool.ts';
import { type CrashTracker, type JobMarker, markJob, newJobMarker } from './crash-tracker.ts';

/** Up to this many jobs have a thread each, and the system shares the cores among them. Further ones share threads. */
const MOST_THREADS = 8;

/** Starting a thread costs more than a small job does, so a burst of those adds only one thread in this time. */
const BURST_MS = 1000;
const SMALL_TABLE = 1000;

/** A thread with no job ends after this long, unless it is the last. */
const IDLE_MS = 30_000;

/** An idle thread collects no garbage, so one that has run a table with this many cells ends at once to free it. */
const LARGE_TABLE = 200_000;

/** Ending a shared thread costs its other jobs their batches under way, so a job that was given up may stay this long. */
const EVICTION_MS = 30_000;

export interface JobThreadData {
  db: string;
  marker: JobMarker;
  section: CriticalSection;
}

/** A job's place on a thread. */
export interface Placement {
  /** It closes if the thread ends. */
  port: MessagePort;
  /** Call it once the job has left the thread, or the thread has ended. */
  release(): void;
  /** Ends the thread, unless the job leaves it in time. */
  evict(): void;
}

interface JobThread extends JobThreadData {
  worker: Worker;
  /** The cells of the table of each job on it. */
  jobs: Map<Placement, number>;
  idleTimer?: NodeJS.Timeout;
  ending?: Promise<unknown>;
}

/** A job with no table has no cells, and its game may be huge. */
function isSmall(cells: number): boolean {
  return cells > 0 && cells < SMALL_TABLE;
}

function loadOf({ jobs }: JobThread): number {
  return [...jobs.values()].reduce((sum, cells) => sum + 1000 + cells, 0);
}

/**
 * The threads in which methods compute. However long one of their steps takes, the thread that writes goes on, and can
 * give the job up.
 */
export class JobThreads {
  private readonly db: string;
  private readonly crashes: CrashTracker;
  private readonly onError: (error: Error) => void;
  private readonly threads = new Set<JobThread>();
  /** When a job last got a new thread. */
  private addedAt = -Infinity;

  constructor(db: string, crashes: CrashTracker, onError: (error: Error) => void) {
    this.db = db;
    this.crashes = crashes;
    this.onError = onError;
    // The first job should not wait for a thread to load.
    this.start();
  }

  place(jobId: string, cells: number): Placement {
    const thread = this.threadFor(cells);
    clearTimeout(thread.idleTimer);
    if (thread.jobs.size === 0) markJob(thread.marker, jobId);
    const { port1, port2 } = new MessageChannel();
    thread.worker.postMessage(port2, [port2]);
    let eviction: NodeJS.Timeout | undefined;
    const placement: Placement = {
      port: port1,
      release: () => {
        clearTimeout(eviction);
        thread.jobs.delete(placement);
        if (thread.jobs.size > 0) return;
        if (cells >= LARGE_TABLE) void this.end(thread);
        else thread.idleTimer = setTimeout(() => this.endIfSpare(thread), IDLE_MS).unref();
      },
      evict: () => {
        if (!thread.jobs.has(placement)) return;
        if (thread.jobs.size === 1) void this.end(thread);
        else eviction ??= setTimeout(() => this.end(thread), EVICTION_MS).unref();
      },
    };
    thread.jobs.set(placement, cells);
    return placement;
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads].map((thread) => this.end(thread)));
  }

  private usable(): JobThread[] {
    return [...this.threads].filter(({ ending }) => !ending);
  }

  private threadFor(cells: number): JobThread {
    const threads = this.usable().sort((a, b) => loadOf(a) - loadOf(b));
    const [leastLoaded] = threads;
    if (leastLoaded?.jobs.size === 0 || threads.length >= MOST_THREADS) return leastLoaded;
    const isBurst = isSmall(cells) && performance.now() - this.addedAt < BURST_MS;
    const shared = isBurst && threads.find(({ jobs }) => [...jobs.values()].every(isSmall));
    if (shared) return shared;
    this.addedAt = performance.now();
    return this.start();
  }

  private start(): JobThread {
    const workerData: JobThreadData = { db: this.db, marker: newJobMarker(), section: newCriticalSection() };
    const file = packageFile('dist/service/job-thread.js');
    const worker = new Worker(file, { workerData, execArgv: [], resourceLimits: RESOURCE_LIMITS });
    const thread: JobThread = { ...workerData, worker, jobs: new Map() };
    worker.on('error', this.onError).on('exit', () => {
      this.threads.delete(thread);
      if (!thread.ending) this.crashes.recordDeath(thread.marker);
      for (const { port } of thread.jobs.keys()) port.close();
    });
    this.threads.add(thread);
    return thread;
  }

  private endIfSpare(thread: JobThread): void {
    if (this.usable().length > 1) void this.end(thread);
  }

  private end(thread: JobThread): Promise<unknown> {
    thread.ending ??= (async () => {
      while (!tryToEnd(thread.section)) await sleep(1);
      await thread.worker.terminate();
    })();
    return thread.ending;
  }
}
