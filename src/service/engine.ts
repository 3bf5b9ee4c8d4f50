import { endJob, Runner, SUSPEND } from '../core/runner.ts';
import { countCells } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Blocks } from '../sampler/sampler.ts';
import type { Game } from '../schemas/game.ts';
import { hasEnded, type Job } from '../schemas/job.ts';
import type { RenewalReply } from '../schemas/lease.ts';
import { LeaseDesk, type Report, type Taken, type TakeRequest } from '../simulators/external/desk.ts';
import { SimulatorHost, type SimulatorOptions } from '../simulators/host.ts';
import { loadJobInput } from '../store/source.ts';
import type { Store } from '../store/store.ts';
import { ThreadPool } from '../threads/pool.ts';
import type { CrashTracker } from './crash-tracker.ts';
import type { SolverTasks } from './solver-thread.ts';

/** Jobs wait as `queued` while this many run, or while the running ones' tables hold this many indices and metrics. */
const MOST_RUNNING = 256;
const MOST_INDICES = 12_000_000;

const SOLVER_THREADS = 4;

/** How soon the unfinished jobs are taken up again, after the database failed one of them. */
const RETRY_MS = 1000;

/** A job's row has changed, or what it is waiting for. */
export type EngineEvent =
  | { type: 'saved'; job: Job }
  | { type: 'deleted'; jobId: string }
  | { type: 'notice'; jobId: string; notice: string | undefined };

interface Entry {
  job: Job;
  indices: number;
  controller: AbortController;
  /** Set once it has started. */
  finished?: Promise<void>;
}

/** Makes every change to the database, and runs every unfinished job in it. */
export class Engine {
  private readonly store: Store;
  private readonly leases: LeaseDesk;
  private readonly simulators: SimulatorHost;
  private readonly emit: (event: EngineEvent) => void;
  private readonly blame: CrashTracker;
  private readonly entries = new Map<string, Entry>();
  private solvers?: ThreadPool<SolverTasks>;
  private retry?: NodeJS.Timeout;
  private stopped = false;

  constructor(store: Store, options: SimulatorOptions, blame: CrashTracker, emit: (event: EngineEvent) => void) {
    this.store = store;
    this.leases = new LeaseDesk(store.leases, (id) => store.game(id));
    this.simulators = new SimulatorHost(options, this.leases);
    this.blame = blame;
    this.emit = emit;
  }

  /** Takes up the jobs that are unfinished in the database, and are neither running nor waiting. */
  resume(): void {
    if (this.stopped) return;
    try {
      for (const job of this.store.unfinishedJobs()) {
        if (this.entries.has(job.id)) continue;
        this.emit({ type: 'notice', jobId: job.id, notice: undefined });
        this.enqueue(job);
      }
    } catch {
      this.resumeSoon();
    }
  }

  private resumeSoon(): void {
    this.retry ??= setTimeout(() => {
      this.retry = undefined;
      this.resume();
    }, RETRY_MS);
  }

  addGame({ game, blocks }: { game: Game; blocks: Blocks }): void {
    this.store.addGame(game, blocks);
  }

  updateGame({ game, blocks }: { game: Game; blocks: Blocks }): void {
    this.store.updateGame(game, blocks);
  }

  addJob(job: Job): void {
    this.store.addJob(job);
    this.enqueue(job);
  }

  /** Resolves once the job has ended and that is saved. A job that had ended already stays as it was. */
  cancel(id: string): Promise<void> {
    return this.onceHalted(
      (job) => job.id === id,
      undefined,
      () => {
        const job = this.store.job(id);
        if (!hasEnded(job.status)) this.end(job, 'cancelled');
      },
    );
  }

  deleteJob(id: string): Promise<void> {
    return this.delete('job', id, (job) => job.id === id);
  }

  deleteGame(id: string): Promise<void> {
    return this.delete('game', id, (job) => job.gameId === id);
  }

  takeLease(request: TakeRequest): Promise<Taken> {
    return this.leases.take(request);
  }

  withdrawTaker(ticket: string): void {
    this.leases.withdraw(ticket);
  }

  reportLease(report: Report): void {
    this.leases.report(report);
  }

  renewLease(id: string): RenewalReply {
    return this.leases.renew(id);
  }

  /** Ends a game's leases and starts its jobs again, as a restart would, so that they check their simulator. */
  async recallLeases(gameId: string): Promise<void> {
    const release = (): void => this.store.leases.releaseAll(gameId);
    await this.onceHalted((job) => job.gameId === gameId, SUSPEND, release);
    this.resume();
  }

  /** Saves the running jobs, to be resumed by the next process. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.onceHalted(
      () => true,
      SUSPEND,
      () => {},
    );
    await Promise.all([this.simulators.close(), this.solvers?.close()]);
    this.store.close();
  }

  /** The jobs are only suspended, so that a deletion that fails changes nothing. */
  private delete(kind: 'game' | 'job', id: string, affects: (job: Job) => boolean): Promise<void> {
    return this.onceHalted(affects, SUSPEND, () => {
      const watched = this.store.unfinishedJobs().filter(affects);
      this.store.delete(kind, id);
      for (const job of watched) this.emit({ type: 'deleted', jobId: job.id });
    });
  }

  /** Runs `write` at a moment when no job that `affects` picks is running or waiting. If it fails, they go on. */
  private async onceHalted(
    affects: (job: Job) => boolean,
    reason: string | undefined,
    write: () => void,
  ): Promise<void> {
    const live = (): Entry[] => [...this.entries.values()].filter(({ job }) => affects(job));
    for (let entries = live(); entries.length > 0; entries = live()) {
      for (const { job, controller, finished } of entries) {
        controller.abort(reason);
        if (!finished) this.entries.delete(job.id);
      }
      await Promise.all(entries.map(({ finished }) => finished));
    }
    try {
      write();
    } catch (error) {
      this.resume();
      throw error;
    }
  }

  private end(job: Job, status: Job['status'], error?: unknown): void {
    endJob(job, status, error);
    this.store.endJob(job);
    this.emit({ type: 'saved', job });
  }

  private enqueue(job: Job): void {
    const game = this.store.game(job.gameId);
    const holdsTable = job.tally.hasTable || job.settings.tableFrom !== undefined || game.kind !== 'simulated';
    const indices = holdsTable ? countCells(game) : 0;
    this.entries.set(job.id, { job, indices, controller: new AbortController() });
    this.startWaiting();
  }

  private startWaiting(): void {
    const running = [...this.entries.values()].filter((entry) => entry.finished);
    let count = running.length;
    let indices = running.reduce((sum, entry) => sum + entry.indices, 0);
    for (const entry of this.entries.values()) {
      if (this.stopped || count >= MOST_RUNNING) return;
      if (entry.finished || indices + entry.indices > MOST_INDICES) continue;
      count++;
      indices += entry.indices;
      entry.finished = this.run(entry)
        // A job whose end cannot be saved stays unfinished in the database, and is resumed from there.
        .catch(() => this.resumeSoon())
        .finally(() => {
          this.entries.delete(entry.job.id);
          this.emit({ type: 'notice', jobId: entry.job.id, notice: undefined });
          this.leases.onJobStopped(entry.job);
          this.startWaiting();
        });
    }
  }

  private async run(entry: Entry): Promise<void> {
    let runner: Runner;
    try {
      runner = this.prepare(entry);
    } catch (error) {
      this.end(entry.job, 'failed', error);
      return;
    }
    await runner.run();
  }

  private prepare({ job, controller }: Entry): Runner {
    if (this.blame.isGuilty(job.id)) {
      throw new Problem(
        'unavailable',
        'The thread that runs jobs died twice while it worked on this one, most likely for lack of memory. Give the service more, and continue the job.',
      );
    }
    const onTurn = this.blame.marker(job.id);
    onTurn();
    const input = loadJobInput(this.store, job);
    const { game } = input;
    let said: string | undefined;
    input.solve = (task) => {
      this.solvers ??= new ThreadPool('service/solver-thread.js', {
        minThreads: 0,
        maxThreads: SOLVER_THREADS,
        idleTimeout: 10_000,
      });
      return this.solvers.run('solveTask', task, controller.signal);
    };
    return new Runner(job, input, {
      openSimulator: () => this.simulators.open(game, { ...job, continueFrom: job.settings.continueFrom }),
      signal: controller.signal,
      onTurn,
      save: (checkpoint) => {
        this.store.saveCheckpoint(checkpoint);
        this.emit({ type: 'saved', job });
      },
      notify: (notice) => {
        if (notice !== said) this.emit({ type: 'notice', jobId: job.id, notice });
        said = notice;
      },
    });
  }
}
