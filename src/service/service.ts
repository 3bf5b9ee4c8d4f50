import { EventEmitter, once } from 'node:events';
import type { NewGame } from '../core/new-game.ts';
import { describeJob } from '../core/replies.ts';
import { type Hints, Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { hasEnded, type Job, type JobReply } from '../schemas/job.ts';
import type { SimulatorOptions } from '../simulators/host.ts';
import { checkOptions, checkSimulator } from '../simulators/specs.ts';
import { claimDatabase, connect } from '../store/database.ts';
import { StoreReader } from '../store/reader.ts';
import { ThreadPool } from '../threads/pool.ts';
import { Semaphore } from '../threads/semaphore.ts';
import { newCrashMemory } from './crash-tracker.ts';
import type { Engine, EngineEvent } from './engine.ts';
import type { QueryTasks } from './query-thread.ts';

export interface ServiceOptions extends SimulatorOptions {
  /** The SQLite file. */
  db: string;
}

/** More than there are cores, so that a quick query does not wait behind a few long solvers. */
const QUERY_THREADS = 8;

/** Solvers never take the last threads, and one that finds no place for this long is refused. */
const SOLVER_THREADS = 6;
const SOLVER_WAIT_SECONDS = 60;

/**
 * Everything behind the API. The thread that holds it only reads rows and passes messages: one engine thread writes
 * and reaches the simulators, job threads run the methods, and query threads do the analysis.
 */
export class Service {
  readonly options: ServiceOptions;
  readonly store: StoreReader;
  readonly engine: ThreadPool<Engine>;
  readonly queries: ThreadPool<QueryTasks>;
  /** Emits each EngineEvent as 'change' and under its job's id, and a dead thread's error as 'threadError'. */
  readonly events = new EventEmitter().setMaxListeners(0);
  private readonly notices = new Map<string, string | undefined>();
  private readonly solvers = new Semaphore(SOLVER_THREADS);
  private readonly release: () => void;

  /** Claims the database, and resumes its unfinished jobs. */
  constructor(options: ServiceOptions) {
    const { db, simulators, redis } = options;
    this.options = { db, simulators, redis };
    checkOptions(this.options);
    this.release = claimDatabase(db);
    this.store = new StoreReader(connect(db, 'read'));
    this.engine = new ThreadPool('service/engine-thread.js', {
      workerData: { options: this.options, crashMemory: newCrashMemory() },
      minThreads: 1,
      maxThreads: 1,
      concurrentTasksPerWorker: 10_000,
      atomics: 'disabled',
    });
    this.queries = new ThreadPool('service/query-thread.js', {
      workerData: this.options,
      minThreads: 1,
      maxThreads: QUERY_THREADS,
      idleTimeout: 30_000,
    });
    this.engine.piscina.on('message', (message: EngineEvent | Error) =>
      message instanceof Error ? this.events.emit('threadError', message) : this.relay(message),
    );
    for (const { piscina } of [this.engine, this.queries])
      piscina.on('error', (error) => this.events.emit('threadError', error));
  }

  private relay(event: EngineEvent): void {
    const id = event.type === 'saved' ? event.job.id : event.jobId;
    if (event.type === 'notice' && event.notice) this.notices.set(id, event.notice);
    else if (event.type === 'notice') this.notices.delete(id);
    this.events.emit('change', event);
    this.events.emit(id, event);
  }

  async addGame(created: NewGame): Promise<Game> {
    if (created.game.simulator) checkSimulator(created.game.simulator, this.options);
    await this.engine.run('addGame', created);
    return created.game;
  }

  /** Runs a query that may take long, in its turn among those. */
  async solve<T>(signal: AbortSignal, query: () => Promise<T>): Promise<T> {
    const waiting = new AbortController();
    const busy = `${SOLVER_THREADS} solvers have been running for ${SOLVER_WAIT_SECONDS} s, and no more run at once. Try again later.`;
    const timer = setTimeout(() => waiting.abort(new Problem('unavailable', busy)), SOLVER_WAIT_SECONDS * 1000);
    try {
      return await this.solvers.pass(AbortSignal.any([signal, waiting.signal]), query);
    } finally {
      clearTimeout(timer);
    }
  }

  describe(job: Job, hints: Hints): JobReply {
    const notice = hasEnded(job.status) ? undefined : this.notices.get(job.id);
    return describeJob(job, { notice, hints });
  }

  /** Yields the job now and after each change, until it has ended or `signal` aborts. A slow reader skips states. */
  async *watch(id: string, signal: AbortSignal): AsyncGenerator<Job> {
    let changed = true;
    const onChange = (): void => {
      changed = true;
    };
    this.events.on(id, onChange);
    try {
      do {
        if (!changed) await once(this.events, id, { signal }).catch(() => {});
        changed = false;
        const job = this.store.job(id);
        yield job;
        if (hasEnded(job.status)) return;
      } while (!signal.aborted);
    } finally {
      this.events.off(id, onChange);
    }
  }

  /** The job once it has ended, or as it is when `signal` aborts. */
  async wait(id: string, signal: AbortSignal): Promise<Job> {
    let last: Job | undefined;
    for await (const job of this.watch(id, signal)) last = job;
    return last as Job;
  }

  /** Saves the running jobs and lets the database go. */
  async close(): Promise<void> {
    try {
      await this.engine.run('stop', undefined as never);
    } finally {
      await Promise.all([this.engine.close(), this.queries.close()]);
      this.store.close();
      this.release();
    }
  }
}
