import { z } from 'zod';
import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import { likelyInterval } from '../schemas/common.ts';

/** The fields that the answers of several goals share. */

export const outcomeReply = {
  utilities: z.array(likelyInterval),
  metrics: z.record(z.string(), likelyInterval).optional().describe("The game's metrics, by name."),
};

/** Some play with its regret. It has utilities and metrics once they have been sampled. */
export type Certified<Play> = Play & Partial<Outcome> & { regret: Interval };

export const certifiedReply = { regret: likelyInterval, ...z.object(outcomeReply).partial().shape };
