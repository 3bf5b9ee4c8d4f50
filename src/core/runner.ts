import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { withDesignSeat } from '../game/designs.ts';
import { algorithmOf } from '../methods/choose.ts';
import { messageOf, Problem } from '../problem.ts';
import type { JobInput, Pause, Sampler, SamplerStatus } from '../sampler/sampler.ts';
import type { Job } from '../schemas/job.ts';
import { answeringForDesigns } from '../simulators/designs.ts';
import type { Simulator } from '../simulators/simulator.ts';
import { toProblem } from '../system-errors.ts';
import { timeSlices } from '../threads/pause.ts';
import { Drawer } from './drawer.ts';
import type { Checkpoint } from './job-store.ts';
import { Journal, SAVE_MS } from './journal.ts';
import { answerMirrorMatches } from './mirror-matches.ts';
import { refutedByAnother } from './refutation.ts';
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
  private readonly game: JobInput['game'];
  private readonly options: RunOptions;
  private readonly slices = timeSlices();
  private readonly pause: Pause = () => {
    // A decision that is cut short is made again when the job resumes.
    if (!this.whole && this.options.signal.reason === SUSPEND) this.options.signal.throwIfAborted();
    this.options.onTurn?.();
    return this.slices()?.then(this.options.onTurn);
  };
  private readonly sampler: Sampler;
  private readonly journal: Journal;
  /** Aborted when the run is, and when one batch fails. */
  private readonly halt = new AbortController();
  private readonly drawer: Drawer;
  /** False while the sampler decides on a round, when its state must not be saved to be resumed from. */
  private whole = true;

  /** `job` is updated in place as the run goes on. */
  constructor(job: Job, input: JobInput, options: RunOptions) {
    this.job = job;
    this.options = options;
    const solve = solverFor(options.solve, options.notify);
    this.sampler = algorithmOf(input.game, job.settings).start({ ...input, solve }, this.pause);
    this.game = { ...input.game, players: this.sampler.players ?? input.game.players };
    this.journal = new Journal(job, { save: () => new Map([...sampler.save(), ...this.drawer.save()]) }, options.save);
    const { sampler, journal, halt, pause } = this;
    const untilSaved = (): Promise<void> => this.untilSaved();
    this.drawer = new Drawer({
      ...options,
      job,
      game: withDesignSeat(this.game),
      openSimulator: async () => answeringForDesigns(input.game, await options.openSimulator()),
      saved: input.saved,
      sampler,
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
    const { job, sampler } = this;
    const { aborted, reason } = this.options.signal;
    // If the sampler itself is what failed, the first error is the one to report, unless the last samples refute the job.
    const later = await sampler.settle().catch((thrown: unknown) => thrown);
    Object.assign(job.tally, sampler.standing());
    const cause = [error, later].find(isRefutation) ?? (aborted ? reason : error);
    endJob(job, aborted && !(cause instanceof Problem) ? 'cancelled' : 'failed', cause);
  }

  private async rounds(): Promise<SamplerStatus> {
    const { job, journal, sampler } = this;
    const { tally } = job;
    for (;;) {
      for (const part of sampler.parts ?? [sampler]) {
        const mirrors = answerMirrorMatches(part, this.game, job.settings.seed);
        if (mirrors) part.tell(mirrors.batch, mirrors.result.summaries, mirrors.result.samples);
      }
      const began = performance.now();
      const complete = await this.drawer.drawRound();
      // Deciding may take long and be given up, which must not cost the samples of a slow round.
      if (this.drawer.samplesAreCostly && performance.now() - began > SAVE_MS) await journal.save();
      journal.hold();
      if (!complete) {
        await sampler.settle();
        Object.assign(tally, sampler.standing());
        return 'exhausted';
      }
      const { activeProfiles } = tally;
      this.whole = false;
      const outcome = await sampler.advance((job.settings.maxQueries ?? Infinity) - tally.queries);
      this.whole = true;
      Object.assign(tally, sampler.standing());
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
