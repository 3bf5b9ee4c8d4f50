import { z } from 'zod';
import { quickOutcomes } from '../analysis/outcomes.ts';
import type { Estimate, Interval } from '../game/estimate.ts';

/** A metric at one approximate equilibrium can be far from its value at the true ones. This goes beside every such metric. */

export function atEquilibriumReply(interval: z.ZodType): z.ZodType {
  return z
    .record(z.string(), interval)
    .optional()
    .describe('In a game with metrics: welfare and each metric, bounded over every equilibrium.');
}

const ONLY_HERE =
  'The metrics are those of the play shown, which may be only near an equilibrium, and may differ widely at the true ones.';

const COVERED: Record<string, string> = { pure: 'pure equilibrium', correlated: 'Nash and correlated equilibrium' };

/** `game` is missing where a job has no table. */
export async function atEquilibrium(
  game: Estimate | undefined,
  concept: 'pure' | 'correlated',
): Promise<{ atEquilibrium?: Record<string, Interval>; note: string }> {
  const found = game && !game.estimate.includes(NaN) ? await quickOutcomes(game, concept) : undefined;
  if (!found) return { note: ONLY_HERE };
  return {
    atEquilibrium: Object.fromEntries(found.items.map(({ name, value }) => [name, value])),
    note: `${ONLY_HERE} atEquilibrium bounds them at every ${COVERED[found.concept]}.`,
  };
}
