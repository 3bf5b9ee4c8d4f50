import { z } from 'zod';
import { goals } from '../goals/index.ts';
import { refuted } from './common.ts';
import { jobStatus } from './job.ts';

/** What the answer to every goal has. */
const answerHead = z.looseObject({
  goal: z.string(),
  gameId: z.string(),
  jobId: z.string(),
  jobStatus: jobStatus.describe('Unless it is `succeeded`, this is only the best answer so far.'),
  achievedEpsilon: z.number().nullable(),
  delta: z.number(),
  asymptotic: z.boolean(),
  refuted,
  note: z.string().optional().describe('Why the answer is not final, if it is not.'),
});

export type Answer = z.output<typeof answerHead>;

const answers = Array.from(goals, ([type, { reply }]) => answerHead.extend({ goal: z.literal(type), ...reply }));

export const answerReply = z.discriminatedUnion('goal', answers as [(typeof answers)[number]]).meta({ id: 'Answer' });
