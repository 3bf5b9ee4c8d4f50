import { z } from 'zod';
import { likelyInterval, mix } from './common.ts';

export const strategy = z
  .union([z.string(), z.number(), z.record(z.string(), z.number())], {
    error: 'must be a name, a number, or an object with a number for each parameter',
  })
  .describe('A strategy as the simulator gets it.');

export const play = z
  .array(z.array(z.strictObject({ strategy, probability: z.number().min(0) })))
  .describe('For each player, the strategies that it uses, with their probabilities.');

export const mixOrPlay = z.union([mix, play], {
  error:
    'must have an entry for each player: a mix such as {"up": 1}, or a list such as [{"strategy": 0.5, "probability": 1}]',
});

/** The fields of a goal that searches intervals and boxes. */
export const boxFields = {
  untested: z
    .number()
    .min(0.001)
    .max(0.5)
    .optional()
    .describe(
      'The share of each interval or box that the bound may leave out: 0.05 by default. A small budget raises it, unless it is given with `epsilon`. The job warns if it raises one that was given.',
    ),
};

/** What a job's certificates test in each interval or box. */
export interface Coverage {
  /** The share that their random points may leave out. */
  untested: number;
  /** The most points that they try beside the random ones. */
  mostChosen: number;
}

const curve = z.object({
  player: z.string(),
  parameter: z.string().optional().describe('Absent for an interval.'),
  points: z.array(z.object({ value: z.number(), gain: likelyInterval })),
});

/** What its answer says of them. */
export const boxReply = {
  deviations: z.array(z.int()).optional().describe('For each player, the strategies that `regret` was tested against.'),
  untested: z
    .number()
    .optional()
    .describe('Less than this share of any interval or box gains more than `regret.upper`.'),
  curves: z
    .array(curve)
    .optional()
    .describe("What one seat gains by moving one number, while the others stay at the play's likeliest point."),
};

export type BoxReply = z.output<z.ZodObject<typeof boxReply>>;
