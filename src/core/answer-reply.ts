import { z } from 'zod';
import { goals } from '../goals/index.ts';
import { atEquilibriumReply } from '../queries/at-equilibrium.ts';
import { likelyInterval, refuted } from '../schemas/common.ts';
import { jobStatus } from '../schemas/job.ts';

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
  note: z.string().optional().describe('What to know before relying on the answer, such as that it is not final.'),
});

export type Answer = z.output<typeof answerHead>;

/** On a game with designs, an ordinary goal's fields are in `designs`, unless one `design` was asked for. */
function answerSchema(type: string, reply: z.ZodRawShape): z.ZodObject {
  const own = z.object({ design: z.string().optional(), atEquilibrium: atEquilibriumReply(likelyInterval), ...reply });
  return answerHead.extend({ goal: z.literal(type), ...own.partial().shape, designs: z.array(own).optional() });
}

const answers = Array.from(goals, ([type, { reply }]) => answerSchema(type, reply));

export const answerReply = z.discriminatedUnion('goal', answers as [z.ZodObject]).meta({ id: 'Answer' });
