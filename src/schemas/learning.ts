import { z } from 'zod';

/** The fields of a job that only `algorithm: "no-regret"` takes. */
export const learningFields = {
  learner: z.string().optional(),
  tableFrom: z.string().optional().describe('Learn on the table that this job estimated, with no simulator.'),
};
