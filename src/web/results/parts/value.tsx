import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { boundsOf, estimateOf, isExact } from '../../text/numbers.ts';

/** An estimate, never without its bounds. */
export function Value({ of }: { of: Interval }): VNode {
  return (
    <span class="value">
      <b>{estimateOf(of)}</b> {!isExact(of) && <span>({boundsOf(of)})</span>}
    </span>
  );
}
