import type { z } from 'zod';
import { answerJob } from '../core/answer.ts';
import { newJob } from '../core/new-job.ts';
import { describeJob } from '../core/replies.ts';
import type { AnswerOf, GoalType } from '../goals/index.ts';
import { algorithmOf } from '../methods/choose.ts';
import { Problem, type ProblemData } from '../problem.ts';
import type { Forecast } from '../sampler/sampler.ts';
import { parse } from '../schemas/common.ts';
import type { JobReply, Round } from '../schemas/job.ts';
import { jobOptions } from '../schemas/job-settings.ts';
import { type Source, sourceOf } from '../store/source.ts';
import { inputOf, type JobState, runInMemory } from './job.ts';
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

export type Answer<Type extends GoalType = GoalType> = Type extends GoalType
  ? Provenance & { goal: Type; achievedEpsilon: number | null } & AnswerOf<Type>
  : never;

/** An ended job, with every query on what it sampled. */
export type Estimate<Type extends GoalType = GoalType> = Queries & {
  /** Unless its `status` is `succeeded`, the bounds may be wider than were asked for. */
  readonly job: JobReply;
  readonly history: Round[];
  /** The answer to the goal, or the best so far. */
  answer(): Promise<Answer<Type>>;
};

/** A job failed. Its samples are in `estimate`, which can be queried and continued. */
export class JobFailed extends Problem {
  readonly estimate: Estimate;

  constructor({ code, detail, ...particulars }: ProblemData, estimate: Estimate) {
    super(code, detail, particulars);
    this.estimate = estimate;
  }
}

/** A job, with all that it reads. `table` is what it plays on in place of a simulator. */
export interface Work {
  subject: Subject;
  state: JobState;
  table?: Source;
}

const behind = new WeakMap<Estimate, Work>();

function workOf(estimate: Estimate | undefined, field: string): Work | undefined {
  const work = estimate && behind.get(estimate);
  if (estimate === undefined || work) return work;
  throw new Problem('invalid', `${field}: must be what an earlier call of estimate() resolved to.`);
}

function tableOf({ subject: { game }, state: { job, blocks }, table }: Work): Source {
  if (table) return table;
  if (job.tally.hasTable) return sourceOf(game, job, blocks);
  throw new Problem('conflict', "This job builds no table to query. Its result is its goal's answer.");
}

export function estimateOf<Type extends GoalType>(work: Work): Estimate<Type> {
  const { subject, state, table } = work;
  const estimate: Estimate<Type> = {
    job: describeJob(state.job, { hints: {} }),
    history: state.history,
    answer: () => answerJob(state.job, inputOf(subject.game, state, table?.estimate)) as never,
    ...queriesOn(() => tableOf(work)),
  };
  behind.set(estimate, work);
  return estimate;
}

/** A checked job that has not started. */
export function planWork(subject: Subject, options: EstimateOptions): Work {
  const { continueFrom, tableFrom, signal: _, onProgress: __, ...rest } = options;
  const { game } = subject;
  const continued = workOf(continueFrom, 'continueFrom');
  const played = workOf(tableFrom, 'tableFrom');
  const settings = parse(
    jobOptions.omit({ keepSamples: true }),
    { ...rest, continueFrom: continued?.state.job.id, tableFrom: played?.state.job.id },
    'options',
  );
  const job = newJob(
    game,
    { ...settings, keepSamples: false },
    {
      continued: continued && { job: continued.state.job, game: continued.subject.game },
      table: played?.state.job,
    },
  );
  const own = game.kind === 'simulated' ? undefined : sourceOf(game, undefined, subject.blocks);
  return {
    subject,
    state: { job, blocks: new Map(continued?.state.blocks), history: [] },
    table: own ?? (played && tableOf(played)),
  };
}

export async function forecast(subject: Subject, options: EstimateOptions): Promise<Forecast> {
  const { state, table } = planWork(subject, options);
  return algorithmOf(subject.game, state.job.settings).forecast(inputOf(subject.game, state, table?.estimate));
}

/** Runs a job until it ends or `signal` aborts. An error in `onProgress` stops it, and is thrown. */
export async function runWork(
  { subject, state, table }: Work,
  { signal, onProgress }: Pick<EstimateOptions, 'signal' | 'onProgress'>,
): Promise<void> {
  const listener = new AbortController();
  await runInMemory(subject.game, state, {
    table: table?.estimate,
    openSimulator: () => subject.openSimulator(subject.game),
    signal: AbortSignal.any(signal ? [signal, listener.signal] : [listener.signal]),
    onChange(notice) {
      try {
        onProgress?.(describeJob(state.job, { notice, hints: {} }));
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
  const work = planWork(subject, options);
  await runWork(work, options);
  const result = estimateOf<Type>(work);
  if (result.job.error) throw new JobFailed(result.job.error, result);
  return result;
}
