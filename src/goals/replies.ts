import { z } from 'zod';
import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import { interval, metricIntervals } from '../schemas/common.ts';

/** The fields that the answers of several goals share. */

export const outcomeReply = { utilities: z.array(interval), metrics: metricIntervals };

/** Some play with its regret. It has utilities and metrics once they have been sampled. */
export type Certified<Play> = Play & Partial<Outcome> & { regret: Interval };

export const certifiedReply = { regret: interval, ...z.object(outcomeReply).partial().shape };
