import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import type { Source } from '../source.ts';
import { Value } from './value.tsx';

export interface WithRanges {
  atEquilibrium?: Record<string, Interval>;
}

/** A metric beside a play that is only near an equilibrium may be far from its value at the true ones. */
export function AtEquilibrium({ source: { game }, reply }: { source: Source; reply: WithRanges }): VNode | null {
  if (game.metrics.length === 0) return null;
  return (
    <p class="earnings">
      <span>The metrics above are those of the play shown, and may differ at the true equilibria.</span>
      {Object.entries(reply.atEquilibrium ?? {}).map(([name, value]) => (
        <span key={name}>
          {name} at any equilibrium <Value of={value} />
        </span>
      ))}
    </p>
  );
}
