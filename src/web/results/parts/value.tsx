import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { boundsOf, estimateOf, isExact, LIKELY, likelyOf } from '../../text/numbers.ts';
import { asSentence } from '../../ui/loaded.tsx';

/** An estimate, never without its bounds. A likely interval comes last, and is always called so. */
export function Value({ of }: { of: Interval }): VNode {
  const likely = likelyOf(of);
  return (
    <span class="value">
      <b>{estimateOf(of)}</b> {!isExact(of) && <span>({boundsOf(of)})</span>}{' '}
      {likely && <em title={asSentence(LIKELY)}>likely {boundsOf(likely)}</em>}
    </span>
  );
}
