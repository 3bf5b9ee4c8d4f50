import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobInput } from '../contracts/job-input.ts';
import type { Pause } from '../contracts/pause.ts';
import { withDesignSeat } from '../game/designs.ts';
import { algorithmOf } from '../methods/choose.ts';
import { messageOf, Problem } from '../problem.ts';
import type { Method, Progress, Step } from '../samples/method.ts';
import { SampleStore } from '../samples/store.ts';
import type { Job, Standing } from '../schemas/job.ts';
import { answeringForDesigns } from '../simulators/designs.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { toProblem } from '../system-errors.ts';
import { timeSlices } from '../threads/pause.ts';
import { Drawer } from './drawer.ts';
import type { Checkpoint } from './job-store.ts';
import { Journal, SAVE_MS } from './journal.ts';
import { refutedByAnother } from './refutation.ts';
import { warnOfShortBudget } from './short-budget.ts';
import { solverFor } from './solving.ts';

/** Aborting a run with this reason leaves the job unfinished, to be resumed. A Problem fails it, and any other reason cancels it. */
export const SUSPEND = 'suspend';

export interface RunOptions {
  /** Called when the first query is due, so never for a job that plays on a table. The run closes it. */
  openSimulator(): Simulator | Promise<Simulator>;
  signal: AbortSignal;
  /** Stores a checkpoint, which it copies before it returns. While it fails, the job waits and tries again. */
  save(checkpoint: Checkpoint): void | Promise<void>;
  /** Runs a goal's solver in another thread. */
  solve?: JobInput['solve'];
  /** Says what the job is waiting for, or that it waits no longer. */
  notify?(notice: string | undefined): void;
  /** Called each time the job starts to compute. */
  onTurn?(): void;
}

export function endJob(job: Job, status: Job['status'], error?: unknown): void {
  job.status = status;
  job.endedAt = new Date().toISOString();
  if (status === 'failed') job.error = (toProblem(error) ?? new Problem('internal', messageOf(error))).toJSON();
}

/** A refutation is reported even if the job was stopped at the same moment. */
function isRefutation(error: unknown): boolean {
  return error instanceof Problem && error.code === 'refuted';
}

/** Runs a job from wherever its saved blocks left it: the one loop behind every algorithm and every simulator. */
export class Runner {
  private readonly job: Job;
  private readonly options: RunOptions;
  private readonly slices = timeSlices();
  private readonly pause: Pause = () => {
    // A decision that is cut short is made again when the job resumes.
    if (!this.whole && this.options.signal.reason === SUSPEND) this.options.signal.throwIfAborted();
    this.options.onTurn?.();
    return this.slices()?.then(this.options.onTurn);
  };
  private readonly store: SampleStore;
  private readonly method: Method;
  private readonly journal: Journal;
  /** Aborted when the run is, and when one batch fails. */
  private readonly halt = new AbortController();
  private readonly drawer: Drawer;
  /** False while the method plans a round, when its state must not be saved to be resumed from. */
  private whole = true;

  /** `job` is updated in place as the run goes on. */
  constructor(job: Job, input: JobInput, options: RunOptions) {
    this.job = job;
    this.options = options;
    const solve = solverFor(options.solve, options.notify);
    this.store = new SampleStore({ ...input, solve }, this.pause);
    this.method = algorithmOf(job.settings).start(this.store.job);
    this.store.use(this.method.stream);
    this.journal = new Journal(job, () => new Map([...store.save(), ...this.drawer.save()]), options.save);
    const { store, journal, halt, pause } = this;
    const untilSaved = (): Promise<void> => this.untilSaved();
    this.drawer = new Drawer({
      ...options,
      job,
      game: withDesignSeat({ ...input.game, players: store.job.game.players }),
      openSimulator: async () => answeringForDesigns(input.game, await options.openSimulator()),
      saved: input.saved,
      store,
      journal,
      halt,
      pause,
      untilSaved,
    });
    setMaxListeners(0, this.halt.signal);
  }

  /** Resolves once the job has ended or is suspended, and is saved. Rejects only if it cannot be saved. */
  async run(): Promise<void> {
    const { job, journal } = this;
    const { signal } = this.options;
    const onAbort = (): void => this.halt.abort(signal.reason);
    signal.addEventListener('abort', onAbort);
    if (signal.aborted) onAbort();
    job.status = 'running';
    try {
      if (job.refutedBy) throw refutedByAnother(job.refutedBy);
      await this.drawer.start();
      const status = await this.rounds();
      await this.drawer.finish();
      endJob(job, status);
    } catch (error) {
      this.halt.abort(error);
      journal.hold();
      if (signal.reason !== SUSPEND || isRefutation(error)) await this.endEarly(error);
    }
    signal.removeEventListener('abort', onAbort);
    await (this.whole || job.endedAt ? journal.save() : journal.idle());
    try {
      await this.drawer.close();
    } finally {
      await this.untilSaved();
    }
  }

  /** Ends a job that was cancelled or has failed, with the bounds that its samples allow. */
  private async endEarly(error: unknown): Promise<void> {
    const { job } = this;
    const { aborted, reason } = this.options.signal;
    // If the method itself is what failed, the first error is the one to report, unless the last samples refute the job.
    const later = await this.conclude().catch((thrown: unknown) => thrown);
    const cause = [error, later].find(isRefutation) ?? (aborted ? reason : error);
    endJob(job, aborted && !(cause instanceof Problem) ? 'cancelled' : 'failed', cause);
  }

  /** Makes what it can of a round that will not be completed. Throws a Problem if its samples refute the job. */
  private async conclude(): Promise<void> {
    Object.assign(this.job.tally, { activeProfiles: 0, remainingQueries: 0 });
    this.store.closeRound();
    this.report(await this.method.conclude(), 0);
  }

  /** Has the method read the round that is complete and order the next, which it opens. */
  private async plan(): Promise<Step['status']> {
    const { store, job } = this;
    const budget = Math.max(0, (job.settings.maxQueries ?? Infinity) - job.tally.queries);
    store.closeRound();
    const step = await this.method.plan(budget);
    const remaining = Math.min(budget, Math.max(store.ordered, step.remainingQueries ?? 0));
    const status = step.status === 'running' && !store.openRound() ? 'exhausted' : step.status;
    const isRunning = status === 'running';
    const warnings = [...(step.warnings ?? []), ...(isRunning ? warnOfShortBudget(job.settings, step, budget) : [])];
    this.report({ ...step, warnings }, isRunning ? Math.ceil(remaining) : 0);
    return status;
  }

  private report({ achievedEpsilon, warnings = [], curves, quiet }: Progress, remainingQueries: number): void {
    const standing: Standing = {
      achievedEpsilon: achievedEpsilon < Infinity ? achievedEpsilon : null,
      conditions: this.store.seedsUsed(),
      activeProfiles: remainingQueries > 0 ? this.store.activeProfiles() : 0,
      remainingQueries,
      warnings,
      curves,
      quiet,
    };
    Object.assign(this.job.tally, standing);
  }

  private async rounds(): Promise<'succeeded' | 'exhausted'> {
    const { job, journal } = this;
    const { tally } = job;
    for (;;) {
      const began = performance.now();
      const complete = await this.drawer.drawRound();
      // Deciding may take long and be given up, which must not cost the samples of a slow round.
      if (this.drawer.samplesAreCostly && performance.now() - began > SAVE_MS) await journal.save();
      journal.hold();
      if (!complete) {
        await this.conclude();
        return 'exhausted';
      }
      const { activeProfiles } = tally;
      this.whole = false;
      const outcome = await this.plan();
      this.whole = true;
      const { rounds, queries, conditions, achievedEpsilon, curves, quiet } = tally;
      if (rounds > 0 && !(quiet && outcome === 'running')) {
        journal.addRound({ round: rounds, queries, conditions, activeProfiles, achievedEpsilon, curves });
      }
      if (outcome !== 'running') return outcome;
      tally.rounds++;
      journal.saveSoon();
      await this.pause();
    }
  }

  /** Nothing more is simulated while what has been cannot be saved, as when the disk is full. */
  private async untilSaved(): Promise<void> {
    const { journal, options } = this;
    while (journal.failure) {
      if (options.signal.aborted) throw journal.failure;
      const cause = toProblem(journal.failure)?.message ?? messageOf(journal.failure);
      options.notify?.(`The job cannot save its progress, and waits until it can. ${cause}`);
      await sleep(500);
      await journal.save();
      if (!journal.failure) options.notify?.(undefined);
    }
  }
}
