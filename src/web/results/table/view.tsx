import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Page, Utility } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { saveReply } from '../../downloads/save.ts';
import { href, withParams } from '../../route.ts';
import { isContest } from '../../text/games.ts';
import { count } from '../../text/numbers.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Card } from '../../ui/card.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import type { Equilibrium } from '../parts/play.tsx';
import { asksForTable, callOf, type Source } from '../source.ts';
import { Maps } from './maps.tsx';
import { cursorAt } from './slice.ts';
import { Table, utilitiesCall } from './table.ts';

const MOST_MARKS = 10_000;

const PROFILES = 'Each tile is a profile: one strategy for every player.';

const MATCHUPS = 'Each tile is what the strategy of its row gets against that of its column. The strongest come first.';

const HELP = 'Point at a tile to read it, and click to hold it.';

/** The maps open on a profile that matters: a proved equilibrium, a likely one, or else the most sampled. */
function openingProfile(table: Table, utilities: Utility[], equilibria: Equilibrium[]): string[] {
  const loaded = equilibria.filter(({ profile }) => table.entry(profile as string[]).utilities.length > 0);
  const found = loaded.find(({ certain }) => certain) ?? loaded.find(({ regret }) => regret.estimate !== null);
  return found?.profile ?? utilities.reduce((most, item) => (item.samples > most.samples ? item : most)).profile;
}

export function PayoffsView({ source, title }: { source: Source; title: string }): VNode {
  const { game, job } = source;
  const call = utilitiesCall(source);
  const utilities = useReply<Page<Utility>>(call);
  const limit = Math.min(MOST_MARKS, Number(call.query?.limit));
  const equilibria = useReply<Page<Equilibrium>>(callOf(source, 'equilibria', { limit }));
  const data = useMemo(() => {
    if (!utilities.data || !(equilibria.data || equilibria.error)) return undefined;
    const marked = equilibria.data?.items ?? [];
    const table = new Table(game, utilities.data.items, marked);
    return { table, start: cursorAt(game.players, openingProfile(table, utilities.data.items, marked)) };
  }, [utilities.data, equilibria.data, equilibria.error]);
  const csv = callOf(source, 'utilities', { format: 'csv' });
  return (
    <Card title={title} help={`${isContest(game) ? MATCHUPS : PROFILES} ${HELP}`} call={call}>
      {job && !asksForTable(source) && (
        <p class="help">
          This job sampled only what its question needed, so other payoffs are rough or missing.{' '}
          <a
            href={withParams(href('jobs', job.id, 'continue'), { goal: 'utilities', epsilon: job.epsilon?.toString() })}
          >
            Continue it for every payoff
          </a>
        </p>
      )}
      <Loaded reply={{ data, error: utilities.error }}>
        {(props) => (
          <Maps source={source} {...props}>
            <ActionButton class="small" work={() => saveReply(csv, `${game.name}.csv`)}>
              Download as CSV
            </ActionButton>
          </Maps>
        )}
      </Loaded>
      {utilities.data?.next && (
        <p class="notice">
          The maps hold the first {count(utilities.data.items.length)} of {count(game.indices as number)} payoffs, and
          hatch the rest. “Download as CSV” and the other views use them all.
        </p>
      )}
      {equilibria.data?.next && (
        <p class="notice">Many profiles may be equilibria. At most the likeliest {count(limit)} are marked.</p>
      )}
    </Card>
  );
}
