import type { z } from 'zod';
import type { Forecast } from '../contracts/forecast.ts';
import { answerJob } from '../core/answer.ts';
import { forecastJob } from '../core/forecast.ts';
import { jobOptions } from '../core/job-schemas.ts';
import type { JobStore } from '../core/job-store.ts';
import { planJob } from '../core/new-job.ts';
import { describeJob, historyOf } from '../core/replies.ts';
import { runHere } from '../core/run-here.ts';
import type { Solvers } from '../core/solving.ts';
import { loadJobInput } from '../core/source.ts';
import type { Interval } from '../game/estimate.ts';
import type { AnswerOf, GoalType } from '../goals/index.ts';
import { type Hints, Problem, type ProblemData } from '../problem.ts';
import { parse } from '../schemas/common.ts';
import type { Job, JobReply, Round } from '../schemas/job.ts';
import type { JobOptions } from '../schemas/job-settings.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import { LIBRARY_HINTS } from './hints.ts';
import { keepWhileHeld, memory } from './memory.ts';
import { type Provenance, type Queries, queriesOn } from './queries.ts';
import type { Subject } from './subject.ts';

type Settings = z.input<typeof jobOptions>;

export type { GoalType };

export interface EstimateOptions<Type extends GoalType = GoalType>
  extends Omit<Settings, 'goal' | 'continueFrom' | 'tableFrom' | 'keepSamples'> {
  /** What must be known when the job ends. By default, every utility. */
  goal?: Settings['goal'] & { type: Type };
  /** An estimate of this game, or of one that it extends, whose seed and samples this one takes over. */
  continueFrom?: Estimate;
  /** With `algorithm: 'no-regret'`: learn on this estimate's table, with no simulator. */
  tableFrom?: Estimate;
  /** Aborting ends the job as `cancelled`. Its estimate is still returned, with the bounds that it reached. */
  signal?: AbortSignal;
  /** Called a few times a second while the simulator answers, and once at the end. */
  onProgress?(job: JobReply): void;
}

/** In a goal's answer, every interval has `likely`. */
type WithLikely<Part> = Part extends object
  ? { [Key in keyof Part]: WithLikely<Part[Key]> } & (Part extends Interval ? LikelyInterval : unknown)
  : Part;

type OwnFields<Type extends GoalType> = WithLikely<AnswerOf<Type> & { atEquilibrium?: Record<string, Interval> }>;

export type Answer<Type extends GoalType = GoalType> = Type extends GoalType
  ? Provenance & {
      goal: Type;
      achievedEpsilon: number | null;
      designs?: (OwnFields<Type> & { design: string })[];
    } & OwnFields<Type>
  : never;

/** An ended job, with every query on what it sampled. */
export type Estimate<Type extends GoalType = GoalType> = Queries & {
  /** Unless its `status` is `succeeded`, the bounds may be wider than were asked for. */
  readonly job: JobReply;
  readonly history: Round[];
  /** The answer to the goal, or the best so far. In a game with designs, an ordinary goal has one in each of `designs`, unless `design` names one. */
  answer(request?: { design?: string }): Promise<Answer<Type>>;
};

/** A job failed. Its samples are in `estimate`, which can be queried and continued. */
export class JobFailed extends Problem {
  readonly estimate: Estimate;

  constructor({ code, detail, ...particulars }: ProblemData, estimate: Estimate) {
    super(code, detail, particulars);
    this.estimate = estimate;
  }
}

/** A stored job, and how to reach its simulator. */
export interface JobHandle {
  store: JobStore;
  id: string;
  subject: Subject;
  hints: Hints;
  solvers?: Solvers;
  /** The job whose table it plays on, which must stay stored to answer its queries. */
  table?: JobHandle;
}

const handles = new WeakMap<Estimate, JobHandle>();

function handleOf(estimate: Estimate | undefined, field: string): JobHandle | undefined {
  const handle = estimate && handles.get(estimate);
  if (estimate === undefined || handle) return handle;
  throw new Problem('invalid', `${field}: must be what an earlier call of estimate() resolved to.`);
}

/** It reads the store each time, since a later job may refute this one. */
export function estimateOf<Type extends GoalType>(handle: JobHandle): Estimate<Type> {
  const { store, id, hints } = handle;
  const estimate: Estimate<Type> = {
    ...queriesOn(handle, { jobId: id }),
    get job() {
      return describeJob(handle.store.job(id), { hints });
    },
    get history() {
      return historyOf(store, id, { limit: Infinity }).items;
    },
    async answer({ design }: { design?: string } = {}) {
      const job = store.job(id);
      return answerJob(job, loadJobInput(store, job), { limit: Infinity, design }) as never;
    },
  };
  handles.set(estimate, handle);
  return estimate;
}

/** The fields of a job, as a program or the command gives them. Single samples are not kept. */
export function parseJobOptions(options: object): JobOptions {
  return { ...parse(jobOptions.omit({ keepSamples: true }), options, 'options'), keepSamples: false };
}

function plan({ game }: Subject, options: EstimateOptions): Job {
  const { signal: _, onProgress: __, ...fields } = options;
  const continueFrom = handleOf(options.continueFrom, 'continueFrom')?.id;
  const tableFrom = handleOf(options.tableFrom, 'tableFrom')?.id;
  return planJob(memory, game.id, parseJobOptions({ ...fields, continueFrom, tableFrom }));
}

export async function forecast(subject: Subject, options: EstimateOptions): Promise<Forecast> {
  const job = plan(subject, options);
  const { continueFrom } = job.settings;
  return forecastJob(loadJobInput(memory, job, continueFrom), continueFrom ? memory.job(continueFrom) : undefined);
}

/** Runs a job until it ends or `signal` aborts. An error in `onProgress` stops it, and is thrown. */
export async function runJob(
  { store, id, subject, hints, solvers }: JobHandle,
  { signal, onProgress }: Pick<EstimateOptions, 'signal' | 'onProgress'>,
): Promise<void> {
  const listener = new AbortController();
  await runHere(store, id, {
    solvers,
    openSimulator: () => subject.openSimulator(subject.game),
    signal: AbortSignal.any(signal ? [signal, listener.signal] : [listener.signal]),
    onChange(notice) {
      try {
        onProgress?.(describeJob(store.job(id), { notice, hints }));
      } catch (error) {
        listener.abort(error);
      }
    },
  });
  listener.signal.throwIfAborted();
}

export async function estimate<Type extends GoalType>(
  subject: Subject,
  options: EstimateOptions<Type>,
): Promise<Estimate<Type>> {
  const job = plan(subject, options);
  memory.addJob(job);
  const table = handleOf(options.tableFrom, 'tableFrom');
  const handle = { store: memory, id: job.id, subject, hints: LIBRARY_HINTS, table };
  keepWhileHeld(job.id, handle);
  await runJob(handle, options);
  const result = estimateOf<Type>(handle);
  const { error } = memory.job(job.id);
  if (error) throw new JobFailed(error, result);
  return result;
}
