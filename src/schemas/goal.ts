import { z } from 'zod';
import { mix } from './common.ts';
import { welfareParams } from './welfare.ts';

const metrics = z
  .record(z.string(), z.number().positive())
  .optional()
  .describe('Metrics that must also be known at the answer, each to its own tolerance.');

const kinds = [
  z.strictObject({ type: z.literal('utilities'), metrics }),
  z.strictObject({ type: z.literal('pure-equilibria'), metrics }),
  z.strictObject({ type: z.literal('equilibrium'), metrics }),
  z.strictObject({ type: z.literal('regret'), mix, metrics }),
  z.strictObject({
    type: z.literal('welfare'),
    ...welfareParams,
    extreme: z.enum(['max', 'min']).default('max'),
    metrics,
  }),
  z.strictObject({ type: z.literal('maximin'), player: z.string().describe("A player's name."), metrics }),
  z.strictObject({ type: z.literal('correlated'), metrics }),
  z.strictObject({ type: z.literal('coarse-correlated'), metrics }),
] as const;

const types = kinds.map(({ shape }) => shape.type.value).join(', ');

export const goal = z
  .discriminatedUnion('type', kinds, {
    error: `must be an object such as {"type": "equilibrium"}, whose type is one of ${types}`,
  })
  .meta({ id: 'Goal', description: 'What must be known when the job ends.' });

export type GoalSpec = z.output<typeof goal>;
