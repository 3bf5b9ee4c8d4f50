import { z } from 'zod';
import { learningFields } from './learning.ts';
import type { Coverage } from './play.ts';

export const algorithmName = z.enum(['psp', 'global', 'no-regret', 'search', 'race']);

export type AlgorithmName = z.output<typeof algorithmName>;

const boundName = z.enum(['betting', 'bennett', 'hoeffding', 'normal']);

export type BoundName = z.output<typeof boundName>;

/**
 * Tables carry a job's goal, yet lie below the goals, which read them. So `goals/index.ts` adds the type of
 * a goal to this interface, as `spec`, and `core/job-schemas.ts` adds its schema to the fields below.
 */
// biome-ignore lint/suspicious/noEmptyInterface: see above.
export interface GoalRegistry {}

export type JobGoal = GoalRegistry extends { spec: infer Spec } ? Spec : never;

/** What a user may set on a job, apart from its game and its goal. */
export const jobFields = z.strictObject({
  name: z.string().max(500).optional(),
  labels: z
    .record(z.string().max(100), z.string().max(500))
    .refine((labels) => Object.keys(labels).length <= 20, 'at most 20 labels')
    .optional()
    .describe('Your own notes on the job. They change nothing, and come back with it.'),
  epsilon: z
    .number()
    .min(1e-100, 'must be above 0')
    .optional()
    .describe('The tolerance. Optional with `maxQueries` or `samples`.'),
  delta: z
    .number()
    .min(1e-100, 'must be above 0')
    .lt(1)
    .default(0.05)
    .describe('The chance that any bound of this job fails.'),
  seed: z.int().min(0).optional().describe('Random by default. The same game, settings and seed give the same result.'),
  algorithm: algorithmName.optional().describe('Left out, the best one for the goal is chosen.'),
  bound: boundName.default('betting'),
  beta: z.number().min(1.01).max(100).default(1.1).describe('The ratio of the schedule of `bennett` and `hoeffding`.'),
  samples: z
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('With `global`: the samples that every profile gets.'),
  maxQueries: z.int().min(1).optional().describe('A budget of new queries that is never exceeded.'),
  continueFrom: z.string().optional().describe('An ended job whose seed and samples this one takes over.'),
  assumeUnchanged: z
    .boolean()
    .optional()
    .describe('Your word that the simulator still plays the same game, even if stored seeds now give other answers.'),
  keepSamples: z.boolean().default(false).describe('Also store every sample.'),
  ...learningFields,
});

export type JobOptions = z.output<typeof jobFields> & { goal: JobGoal };

export type JobSettings = JobOptions & { seed: number; algorithm: AlgorithmName; coverage?: Coverage };
