import type { JobSettings } from '../schemas/job-settings.ts';

/** A round takes a slow simulator as long however small it is. So it has about this many queries at least. Tuning. */
export const LEAST_ROUND = 128;

/** Under a small budget, deciding often matters more: it lasts for at least this many of the least rounds. Tuning. */
const ROUNDS_IN_BUDGET = 64;

export function leastRound({ maxQueries = Infinity }: JobSettings): number {
  return Math.min(LEAST_ROUND, maxQueries / ROUNDS_IN_BUDGET);
}
