import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { href, withParams } from '../../route.ts';
import { counted } from '../../text/numbers.ts';
import { type IntervalRow, IntervalRows } from '../parts/interval-rows.tsx';
import type { Source } from '../source.ts';

export interface DesignValue {
  design: string;
  value: Interval;
  concept?: string;
  ruledOut?: boolean;
  queries?: number;
}

const FIRST_ROWS = 30;

function designRow(
  source: Source,
  { design, value, concept, ruledOut, queries }: DesignValue,
  chosen?: string,
): IntervalRow {
  const verdict = design === chosen ? 'chosen' : ruledOut ? 'ruled out' : undefined;
  const label = (
    <div class="profile">
      <a href={withParams(href(...source.base, 'payoffs'), { design })}>
        <strong>{design}</strong>
      </a>
      {verdict && <span class={ruledOut ? 'badge' : 'badge succeeded'}>{verdict}</span>}
      <span class="help">
        {[
          queries !== undefined && counted(queries, 'query', 'queries'),
          concept === 'correlated' && 'over all equilibria, mixed ones too',
        ]
          .filter(Boolean)
          .join(' · ')}
      </span>
    </div>
  );
  return {
    name: design,
    label,
    value,
    tone: design === chosen ? 'accent' : ruledOut ? 'quiet' : undefined,
    verdict,
    cells: [
      ['Equilibria', concept],
      ['Queries', queries],
    ],
  };
}

interface Props {
  source: Source;
  metric: string;
  items: DesignValue[];
  /** The design that a job has picked. */
  chosen?: string;
}

/** One outcome at equilibrium, design by design. */
export function DesignRows({ source, metric, items, chosen }: Props): VNode {
  const head = `${metric} at equilibrium`;
  return (
    <IntervalRows
      title={head}
      heads={['Design', head]}
      rows={items.map((item) => designRow(source, item, chosen))}
      first={FIRST_ROWS}
    />
  );
}
