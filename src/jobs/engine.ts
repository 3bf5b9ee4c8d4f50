import { tableSize } from '../game/space.ts';
import type { Blocks } from '../sampling/sampler.ts';
import type { Game } from '../schemas/game.ts';
import { hasEnded, type Job } from '../schemas/job.ts';
import { SimulatorHost, type SimulatorOptions } from '../simulators/host.ts';
import { loadJobInput } from '../store/source.ts';
import type { Store } from '../store/store.ts';
import { ThreadPool } from '../threads/pool.ts';
import { endJob, Runner, SUSPEND } from './runner.ts';
import type { SolverTasks } from './solver-thread.ts';

/** Jobs wait as `queued` while this many run, or while the running ones' tables hold this many indices. */
const MOST_RUNNING = 256;
const MOST_INDICES = 12_000_000;

const SOLVER_THREADS = 4;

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
  private readonly simulators: SimulatorHost;
  private readonly emit: (event: EngineEvent) => void;
  private readonly entries = new Map<string, Entry>();
  private solvers?: ThreadPool<SolverTasks>;
  private stopped = false;

  constructor(store: Store, options: SimulatorOptions, emit: (event: EngineEvent) => void) {
    this.store = store;
    this.simulators = new SimulatorHost(options);
    this.emit = emit;
  }

  /** Takes up the jobs that an earlier process left unfinished. */
  resume(): void {
    for (const job of this.store.unfinishedJobs()) if (!this.entries.has(job.id)) this.enqueue(job);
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
  async cancel(id: string): Promise<void> {
    await this.halt(id);
    const job = this.store.job(id);
    if (hasEnded(job.status)) return;
    endJob(job, 'cancelled');
    this.orResume(() => this.saveRow(job));
  }

  async deleteJob(id: string): Promise<void> {
    await this.halt(id);
    this.orResume(() => this.store.delete('job', id));
    this.emit({ type: 'deleted', jobId: id });
  }

  async deleteGame(id: string): Promise<void> {
    const live = (): string[] => [...this.entries.values()].flatMap(({ job }) => (job.gameId === id ? [job.id] : []));
    const halted: string[] = [];
    for (let ids = live(); ids.length > 0; ids = live()) {
      halted.push(...ids);
      await Promise.all(ids.map((jobId) => this.halt(jobId)));
    }
    this.orResume(() => this.store.delete('game', id));
    for (const jobId of halted) this.emit({ type: 'deleted', jobId });
  }

  /** Saves the running jobs, to be resumed by the next process. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.entries.keys()].map((id) => this.halt(id, SUSPEND)));
    await Promise.all([this.simulators.close(), this.solvers?.close()]);
    this.store.close();
  }

  /** If a write that should end a halted job fails, the job is still unfinished in the database, and so must run. */
  private orResume(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.resume();
      throw error;
    }
  }

  private async halt(id: string, reason?: string): Promise<void> {
    const entry = this.entries.get(id);
    entry?.controller.abort(reason);
    if (entry?.finished) await entry.finished;
    else this.entries.delete(id);
  }

  private saveRow(job: Job): void {
    this.store.saveCheckpoint({ job, blocks: new Map(), rounds: [], samples: [] });
    this.emit({ type: 'saved', job });
  }

  private enqueue(job: Job): void {
    const indices = job.settings.algorithm === 'no-regret' ? 0 : tableSize(this.store.game(job.gameId).players).indices;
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
        .catch(() => {})
        .finally(() => {
          this.entries.delete(entry.job.id);
          this.emit({ type: 'notice', jobId: entry.job.id, notice: undefined });
          this.startWaiting();
        });
    }
  }

  private async run(entry: Entry): Promise<void> {
    let runner: Runner;
    try {
      runner = this.prepare(entry);
    } catch (error) {
      endJob(entry.job, 'failed', error);
      this.saveRow(entry.job);
      return;
    }
    await runner.run();
  }

  private prepare({ job, controller }: Entry): Runner {
    const input = loadJobInput(this.store, job);
    const { game } = input;
    let said: string | undefined;
    input.solve = (task) => {
      this.solvers ??= new ThreadPool('jobs/solver-thread.js', {
        minThreads: 0,
        maxThreads: SOLVER_THREADS,
        idleTimeout: 10_000,
      });
      return this.solvers.run('solveTask', task, controller.signal);
    };
    return new Runner(job, input, {
      openSimulator: () => this.simulators.open(game),
      signal: controller.signal,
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
