import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { download } from '../../api/client.ts';
import type { Page, Utility } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { count } from '../../text/numbers.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Card } from '../../ui/card.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import type { Equilibrium } from '../parts/play.tsx';
import type { Source } from '../source.ts';
import { Maps } from './maps.tsx';
import { cursorAt } from './slice.ts';
import { Table, utilitiesCall } from './table.ts';

const MOST_MARKS = 10_000;

const ROUGH = ' This job sampled only what its question needed, so other payoffs are rough.';

export function PayoffsView({ source }: { source: Source }): VNode {
  const { game, path, rough } = source;
  const call = utilitiesCall(source);
  const utilities = useReply<Page<Utility>>(call);
  const limit = Math.min(MOST_MARKS, Number(call.query?.limit));
  const equilibria = useReply<Page<Equilibrium>>({ path: `${path}/equilibria`, query: { limit } });
  const data = useMemo(() => {
    if (!utilities.data || !(equilibria.data || equilibria.error)) return undefined;
    const marked = equilibria.data?.items ?? [];
    const { items, next } = utilities.data;
    // The maps open on a slice that matters: that of the likeliest equilibrium, or of the most samples.
    const mostSampled = items.reduce((most, item) => (item.samples > most.samples ? item : most));
    const opening = next === null ? (!rough && marked[0]?.profile) || mostSampled.profile : items[0].profile;
    return { table: new Table(game, items, marked), start: cursorAt(game.players, opening) };
  }, [utilities.data, equilibria.data, equilibria.error]);
  const csv = { path: call.path, query: { format: 'csv' } };
  return (
    <Card
      title="Payoffs"
      help={`Each tile is a profile: one strategy for every player. Point at a tile, or use the arrow keys, to read it.${rough ? ROUGH : ''}`}
      call={call}
    >
      <Loaded reply={{ data, error: utilities.error }}>{(props) => <Maps {...props} />}</Loaded>
      {utilities.data?.next && (
        <p class="notice">
          The maps hold the first {count(utilities.data.items.length)} of {count(game.indices as number)} payoffs. The
          CSV file and the other views use them all.
        </p>
      )}
      {equilibria.data?.next && <p class="notice">Only the likeliest {count(limit)} equilibria are marked.</p>}
      {data && (
        <div class="actions">
          <ActionButton class="small" work={() => download(csv, `${game.name}.csv`)}>
            Download as CSV
          </ActionButton>
        </div>
      )}
    </Card>
  );
}
