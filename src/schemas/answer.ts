import { z } from 'zod';
import { interval, metricIntervals, mix, profile } from './common.ts';
import { jobStatus } from './job.ts';

export const answerReply = z
  .looseObject({
    goal: z.string(),
    gameId: z.string(),
    jobId: z.string(),
    jobStatus: jobStatus.describe('Unless it is `succeeded`, this is only the best answer so far.'),
    achievedEpsilon: z.number().nullable(),
    delta: z.number(),
    asymptotic: z.boolean(),
    note: z.string().optional().describe('Why the answer is not final, if it is not.'),
    items: z.array(z.looseObject({ profile })).optional().describe('For `pure-equilibria` and `utilities`.'),
    profile: profile.optional().describe('For `welfare`.'),
    mix: z
      .union([mix, mix.element])
      .optional()
      .describe("For `equilibrium` and `regret`; for `maximin`, that player's object."),
    distribution: z.array(z.object({ profile, probability: z.number() })).optional(),
    regret: interval.optional(),
    value: interval.optional(),
    utilities: z.array(interval).optional(),
    metrics: metricIntervals,
  })
  .meta({ id: 'Answer' });

export type Answer = z.output<typeof answerReply>;
