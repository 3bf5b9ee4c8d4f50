import { z } from 'zod';

/** The equilibria at which welfare and metrics are judged. */
export const concept = z
  .enum(['found', 'pure', 'correlated'])
  .describe(
    '`found`: one equilibrium, in which the seats of a player play alike. `pure`: every pure one, or every correlated ' +
      'one where there is none. `correlated`: every equilibrium, pure, mixed or correlated.',
  );

export type Concept = z.output<typeof concept>;
