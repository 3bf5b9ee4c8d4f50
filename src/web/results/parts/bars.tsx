import type { ComponentChildren, VNode } from 'preact';
import { percent } from '../../text/numbers.ts';
import { ShowMore } from '../../ui/show-more.tsx';

/** Shares as bars. The first is the greatest. */
export function Bars({ rows, first }: { rows: { share: number; label: ComponentChildren }[]; first: number }): VNode {
  return (
    <ShowMore items={rows} first={first}>
      {(shown) => (
        <ol class="bars">
          {shown.map(({ share, label }, k) => (
            <li key={k}>
              <b>{percent(share)}</b>
              <span class="share">
                <i style={{ width: `${(100 * share) / rows[0].share}%` }} />
              </span>
              {label}
            </li>
          ))}
        </ol>
      )}
    </ShowMore>
  );
}
