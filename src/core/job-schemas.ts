import { z } from 'zod';
import { goalSpec } from '../goals/index.ts';
import { jobReplyFields } from '../schemas/job.ts';
import { jobFields } from '../schemas/job-settings.ts';

/** The schemas of jobs, made whole by that of the goals. */

export const jobOptions = jobFields.extend({ goal: goalSpec.default({ type: 'utilities' }) });

export const jobRequest = jobOptions.extend({ gameId: z.string() });

export const jobReply = jobReplyFields.extend({ goal: goalSpec }).meta({ id: 'Job' });
