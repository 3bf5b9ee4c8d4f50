import { setTimeout as sleep } from 'node:timers/promises';
import type { Blocks } from '../contracts/blocks.ts';
import type { Checkpoint } from '../core/job-store.ts';
import { refutedByAnother, spreadRefutation } from '../core/refutation.ts';
import { endJob, SUSPEND } from '../core/runner.ts';
import { examineSimulator } from '../core/simulator-report.ts';
import { countCells } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Game } from '../schemas/game.ts';
import { hasEnded, type Job } from '../schemas/job.ts';
import type { RenewalReply } from '../schemas/lease.ts';
import type { SimulatorReport } from '../schemas/simulator-report.ts';
import { LeaseDesk, type Report, type Taken, type TakeRequest } from '../simulators/external/desk.ts';
import { SimulatorHost, type SimulatorOptions } from '../simulators/host.ts';
import type { Store } from '../store/store.ts';
import { type CrashTracker, markJob } from './crash-tracker.ts';
import { GoalSolvers } from './goal-solvers.ts';
import { JobThreads } from './job-threads.ts';
import { runRemotely } from './remote-run.ts';

/** Jobs wait as `queued` while this many run, or while the running ones' tables hold this many indices and metrics. */
const MOST_RUNNING = 256;
const MOST_INDICES = 12_000_000;

/** How long a job has to stop by itself: before a cancel or a delete goes ahead, and before the service stops. */
const HALT_MS = 400;
const SHUTDOWN_MS = 2000;

/** A job that was too busy to stop when it was cancelled has this long to hand in its last samples. */
const LATE_SAVE_MS = 10_000;

/** How soon the unfinished jobs are taken up again, after the database failed one of them. */
const RETRY_MS = 1000;

/** The longest that a trial of a simulator may take, however slow its replies are. */
const TRIAL_SECONDS = 120;

const CRASHED =
  'A thread died twice while it worked on this job, most likely for lack of memory. Give the service more, and continue the job.';

/** A job's row has changed, or what it is waiting for. */
export type EngineEvent =
  | { type: 'saved'; job: Job }
  | { type: 'deleted'; jobId: string }
  | { type: 'notice'; jobId: string; notice: string | undefined };

interface Entry {
  /** As of its last checkpoint. */
  job: Job;
  indices: number;
  /** Asks the job to stop. */
  controller: AbortController;
  /** Gives up a job that does not. */
  abandon: AbortController;
  /** Set if it is stored as cancelled, though its thread has not stopped yet. */
  cancelledAt?: string;
  /** Set once it has started. */
  finished?: Promise<void>;
}

/** Makes every change to the database, and sees that every unfinished job in it runs. It never computes for long. */
export class Engine {
  private readonly store: Store;
  private readonly leases: LeaseDesk;
  private readonly simulators: SimulatorHost;
  private readonly emit: (event: EngineEvent) => void;
  private readonly crashes: CrashTracker;
  private readonly threads: JobThreads;
  private readonly entries = new Map<string, Entry>();
  private readonly solvers = new GoalSolvers();
  private retry?: NodeJS.Timeout;
  private stopped = false;

  /** `emit` also gets the error of each job thread that dies. */
  constructor(
    store: Store,
    options: SimulatorOptions & { db: string },
    crashes: CrashTracker,
    emit: (event: EngineEvent | Error) => void,
  ) {
    this.store = store;
    this.leases = new LeaseDesk(store.leases, (id) => store.game(id));
    this.simulators = new SimulatorHost(options, this.leases);
    this.crashes = crashes;
    this.threads = new JobThreads(options.db, crashes, emit);
    this.emit = emit;
  }

  /** Does nothing, and so shows that the engine has started. */
  ping(): void {}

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

  addGame({ game, blocks }: { game: Game; blocks: Blocks }): Promise<void> {
    return this.store.addGame(game, blocks);
  }

  updateGame({ game, blocks }: { game: Game; blocks: Blocks }): Promise<void> {
    return this.store.updateGame(game, blocks);
  }

  renameGame({ id, name }: { id: string; name: string }): void {
    this.store.changeGame(id, { name });
  }

  async addJob(job: Job): Promise<void> {
    await this.store.addJob(job);
    this.enqueue(job);
  }

  /** Resolves once the job has ended and that is saved. A job that had ended already stays as it was. */
  async cancel(id: string): Promise<void> {
    const entry = this.entries.get(id);
    if (entry) await this.halt(entry, undefined, HALT_MS);
    const job = this.store.job(id);
    if (hasEnded(job.status)) return;
    try {
      this.end(job, 'cancelled');
    } catch (error) {
      this.resume();
      throw error;
    }
    const busy = this.entries.get(id);
    if (!busy) return;
    busy.cancelledAt = job.endedAt;
    // A checkpoint that is being written holds this very object.
    markCancelled(busy);
    void this.halt(busy, undefined, LATE_SAVE_MS).then(() => busy.abandon.abort());
  }

  deleteJob(id: string): Promise<void> {
    return this.delete('job', id, (job) => job.id === id);
  }

  deleteGame(id: string): Promise<void> {
    return this.delete('game', id, (job) => job.gameId === id);
  }

  /** Tries the simulator of a game that is not stored. It shares its limits with the jobs that use the same one. */
  async trySimulator({ game, seconds }: { game: Game; seconds: number }): Promise<SimulatorReport> {
    const limit = new AbortController();
    const late = new Problem('timeout', `The simulator did not finish its trial within ${TRIAL_SECONDS} seconds.`);
    const timer = setTimeout(() => limit.abort(late), TRIAL_SECONDS * 1000);
    try {
      return await examineSimulator(game, (tried) => this.simulators.open(tried), seconds, { signal: limit.signal });
    } finally {
      clearTimeout(timer);
    }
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
    await this.onceSuspended((job) => job.gameId === gameId, release);
    this.resume();
  }

  /** Saves the running jobs, to be resumed by the next process. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.onceSuspended(
      () => true,
      () => {},
      SHUTDOWN_MS,
    );
    await Promise.all([this.threads.close(), this.simulators.close(), this.solvers.close()]);
    this.store.close();
  }

  /** The jobs are only suspended, so that a deletion that fails changes nothing. */
  private delete(kind: 'game' | 'job', id: string, affects: (job: Job) => boolean): Promise<void> {
    return this.onceSuspended(affects, () => {
      const watched = this.store.unfinishedJobs().filter(affects);
      this.store.delete(kind, id);
      for (const job of watched) this.emit({ type: 'deleted', jobId: job.id });
    });
  }

  /** Asks a job to stop, and waits until it has, but no longer than `patienceMs`. */
  private async halt({ job, controller, finished }: Entry, reason: unknown, patienceMs: number): Promise<void> {
    controller.abort(reason);
    if (finished) await Promise.race([finished, sleep(patienceMs, undefined, { ref: false })]);
    else this.entries.delete(job.id);
  }

  /** Runs `write` at a moment when no job that `affects` picks is running or waiting. If it fails, they go on. */
  private async onceSuspended(affects: (job: Job) => boolean, write: () => void, patienceMs = HALT_MS): Promise<void> {
    const live = (): Entry[] => [...this.entries.values()].filter(({ job }) => affects(job));
    for (let entries = live(); entries.length > 0; entries = live()) {
      await Promise.all(entries.map((entry) => this.halt(entry, SUSPEND, patienceMs)));
      for (const { abandon } of entries) abandon.abort();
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
    this.entries.set(job.id, { job, indices, controller: new AbortController(), abandon: new AbortController() });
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
        // A job whose end cannot be saved, or whose thread has died, is resumed from the database.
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
    const { job, indices, controller, abandon } = entry;
    if (this.crashes.keepsCrashing(job.id)) return this.end(job, 'failed', new Problem('unavailable', CRASHED));
    let said: string | undefined;
    const notify = (notice: string | undefined): void => {
      if (notice !== said) this.emit({ type: 'notice', jobId: job.id, notice });
      said = notice;
    };
    if (job.status === 'queued') {
      // Its own first checkpoint may be long in coming. If this cannot be written, that one will tell the job.
      const started: Checkpoint = { job: { ...job, status: 'running' }, blocks: new Map(), rounds: [], samples: [] };
      this.save(entry, started, abandon.signal).catch(() => {});
    }
    const identity = { id: job.id, gameId: job.gameId, continueFrom: job.settings.continueFrom };
    await runRemotely(job, this.threads.place(job.id, indices), {
      signal: controller.signal,
      abandoned: abandon.signal,
      openSimulator: () => this.simulators.open(this.store.game(job.gameId), identity),
      solve: this.solvers.forJob(notify),
      save: (checkpoint, signal) => this.save(entry, checkpoint, signal),
      notify,
      onTurn: () => markJob(this.crashes.engineMarker, job.id),
    });
  }

  private async save(entry: Entry, checkpoint: Checkpoint, signal: AbortSignal): Promise<void> {
    for (const id of spreadRefutation(this.store, checkpoint.job)) {
      const other = this.entries.get(id);
      if (!other) continue;
      other.controller.abort(refutedByAnother(this.store.job(id).refutedBy as string));
    }
    entry.job = checkpoint.job;
    markCancelled(entry);
    await this.store.saveCheckpoint(checkpoint, signal);
    if (!entry.cancelledAt) this.emit({ type: 'saved', job: entry.job });
  }
}

/** A job that is stored as cancelled stays so, whatever its late checkpoints say. */
function markCancelled({ job, cancelledAt }: Entry): void {
  if (!cancelledAt) return;
  job.status = 'cancelled';
  job.endedAt = cancelledAt;
  if (job.error?.code !== 'refuted') job.error = undefined;
}
