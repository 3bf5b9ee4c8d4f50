import { z } from 'zod';
import { goalSpec } from '../goals/index.ts';
import { type BoundName, bounds } from '../stats/bounds/index.ts';
import { learningFields } from './learning.ts';

export const algorithmName = z.enum(['psp', 'global', 'no-regret', 'search', 'race']);

export type AlgorithmName = z.output<typeof algorithmName>;

/** What a user may set on a job, apart from its game. */
export const jobOptions = z.strictObject({
  name: z.string().max(500).optional(),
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
  bound: z.enum(Object.keys(bounds) as BoundName[]).default('betting'),
  beta: z.number().min(1.01).max(100).default(1.1).describe('The ratio of the schedule of `bennett` and `hoeffding`.'),
  samples: z
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('With `global`: the samples that every profile gets.'),
  goal: goalSpec.default({ type: 'utilities' }),
  maxQueries: z.int().min(1).optional().describe('A budget of new queries that is never exceeded.'),
  continueFrom: z.string().optional().describe('An ended job whose seed and samples this one takes over.'),
  keepSamples: z.boolean().default(false).describe('Also store every sample.'),
  ...learningFields,
});

export const jobRequest = jobOptions.extend({ gameId: z.string() });

export type JobOptions = z.output<typeof jobOptions>;

export type JobSettings = JobOptions & { seed: number; algorithm: AlgorithmName };
