import { z } from 'zod';

const learner = z
  .enum([
    'regret-matching',
    'regret-matching-plus',
    'hedge',
    'optimistic-hedge',
    'internal-regret-matching',
    'internal-regret-matching-plus',
    'regret-testing',
    'k-uniform',
  ])
  .describe('How the players learn. Each goal has a default.');

/** The fields of a job that only `algorithm: "no-regret"` takes. */
export const learningFields = {
  learner: learner.optional(),
  tableFrom: z.string().optional().describe('Learn on the table that this job estimated, with no simulator.'),
};
