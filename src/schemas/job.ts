import { z } from 'zod';
import type { ProblemData } from '../problem.ts';
import { problem, refuted } from './common.ts';
import { algorithmName, type JobGoal, type JobSettings, jobFields } from './job-settings.ts';

export const jobStatus = z.enum(['queued', 'running', 'succeeded', 'exhausted', 'cancelled', 'failed']);

export type JobStatus = z.output<typeof jobStatus>;

export function hasEnded(status: JobStatus): boolean {
  return status !== 'queued' && status !== 'running';
}

/** What a job reports of itself after each round. */
export interface Standing {
  /** The least ε for which the goal's promise holds now; null while there is none. */
  achievedEpsilon: number | null;
  /** The number of distinct seeds used. */
  conditions: number;
  /** The profiles that the open round samples. */
  activeProfiles: number;
  /** A guess at the queries still needed, the open round's included. It is no guarantee. */
  remainingQueries: number;
  warnings: string[];
  /** Points of further curves for the job's history, by name, such as each learner's regret. */
  curves?: Record<string, number>;
  /** Leaves the round that just closed out of the history, unless it was the last. */
  quiet?: boolean;
}

/** How far a job has come. It is saved together with its blocks. */
export interface Tally extends Standing {
  /** The job's own queries: none that it took over, and no retries. */
  queries: number;
  rounds: number;
  /** The time spent running. */
  seconds: number;
  /** The part of that time in which the simulator was down, or had nobody to run it. */
  outageSeconds?: number;
  /** Whether it keeps a table of samples, which queries can read. */
  hasTable: boolean;
  /** The queries that only checked the simulator. */
  checkQueries: number;
  /** The queries that it drew ahead, and has not used. */
  aheadQueries: number;
  /** Whether the simulator has been seen to give the same answers for the same seeds. */
  repeatable: boolean;
  /** It took over samples that were drawn with other `params`, and has not yet shown that they still hold. */
  hasNewParams?: boolean;
}

/** A job's speed while its simulator worked; 0 until that is known. */
export function queriesPerSecond({ queries, seconds, outageSeconds = 0 }: Tally): number {
  return seconds > outageSeconds ? queries / (seconds - outageSeconds) : 0;
}

export interface Job {
  id: string;
  gameId: string;
  settings: JobSettings;
  status: JobStatus;
  tally: Tally;
  error?: ProblemData;
  /** Why another job's samples refute this one. */
  refutedBy?: string;
  createdAt: string;
  endedAt?: string;
}

const UNCONFIRMED =
  "The job's samples were drawn with other parameters, and the simulator has not been seen to give them still.";

/** The sentence that says why the job's bounds do not hold for its game, if they do not. */
export function refutationOf({ error, refutedBy, tally }: Job): string | undefined {
  if (error?.code === 'refuted' || error?.code === 'conflict') return error.detail;
  return refutedBy ?? (tally.hasNewParams ? UNCONFIRMED : undefined);
}

export const round = z
  .object({
    round: z.int(),
    queries: z.number().describe("The job's queries up to the end of this round."),
    conditions: z.number().describe('The distinct seeds used so far: the samples of the most sampled profile.'),
    activeProfiles: z.number().describe('The profiles that this round sampled.'),
    achievedEpsilon: z.number().nullable(),
    seconds: z.number(),
    curves: z.record(z.string(), z.number()).optional().describe("Further curves by name, such as learners' regrets."),
  })
  .meta({ id: 'Round' });

export type Round = z.output<typeof round>;

/** The fields of a job's reply that put its goal into words. */
export const goalWordsReply = z.object({
  title: z.string().describe("The goal's name in plain words."),
  promise: z.string().optional().describe('What will hold once the job has reached its `epsilon`.'),
  guarantee: z.string().optional().describe('What holds now, as a sentence. Absent while nothing is proved.'),
});

/** A job's reply, apart from its goal. */
export const jobReplyFields = z.object({
  id: z.string(),
  gameId: z.string(),
  ...jobFields.shape,
  ...goalWordsReply.shape,
  seed: z.int(),
  algorithm: algorithmName.describe('The one that the job named, or that was chosen for it.'),
  hasTable: z.boolean().describe('Whether it keeps a table of samples, which queries can read.'),
  status: jobStatus,
  queries: z.number(),
  checkQueries: z.number().describe('Queries that only checked the simulator. They are not in queries or maxQueries.'),
  aheadQueries: z
    .number()
    .describe(
      'Queries drawn ahead to keep slots busy, and not used. They are not in queries, but count in maxQueries.',
    ),
  conditions: z.number(),
  achievedEpsilon: z.number().nullable().describe("The least ε for which the goal's promise holds now."),
  progress: z.object({
    fraction: z.number().describe('A guess at the share of the queries that is done.'),
    rounds: z.int(),
    activeProfiles: z.number(),
    remainingQueries: z.number().nullable(),
    queriesPerSecond: z.number(),
    elapsedSeconds: z.number(),
    etaSeconds: z.number().nullable().describe('A guess at the time left.'),
  }),
  asymptotic: z.boolean().describe('True when the bounds hold only in the limit of many samples.'),
  repeatable: z
    .boolean()
    .describe('True once the simulator has been seen to give the same answers for the same seeds.'),
  notice: z.string().optional().describe('What a running job is waiting for.'),
  warnings: z.array(z.string()),
  refuted,
  error: problem.optional(),
  createdAt: z.string(),
  endedAt: z.string().optional(),
});

export type JobReply = z.output<typeof jobReplyFields> & { goal: JobGoal };

export const forecastReply = z
  .object({
    profiles: z.number().nullable(),
    indices: z.number().nullable(),
    minQueries: z.number(),
    maxQueries: z.number().nullable().describe('null where no number of queries is sure to be enough.'),
    expectedQueries: z
      .number()
      .optional()
      .describe('The likely cost of the goal, whatever the budget, from the samples of the job that is continued.'),
    expectedRange: z
      .tuple([z.number(), z.number().nullable()])
      .optional()
      .describe(
        'Where the cost will probably lie. The high end is null if the samples cannot tell. No budget cuts it.',
      ),
    expectedSeconds: z.number().optional().describe('The likely time, at the speed of that job.'),
  })
  .meta({ id: 'Forecast' });
