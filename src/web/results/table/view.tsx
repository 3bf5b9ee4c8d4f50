import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Page, Utility } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { useFileLabel } from '../../downloads/facts.tsx';
import { saveCsvReply } from '../../downloads/save.ts';
import { hasEquilibria, hasMatchups } from '../../text/games.ts';
import { count } from '../../text/numbers.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Card } from '../../ui/card.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import type { Equilibrium } from '../parts/play.tsx';
import { continuationLink, isBesideTheGoal } from '../parts/unsupported.tsx';
import { asksForTable, callOf, type Source } from '../source.ts';
import { loadUtilities, utilitiesCall } from './loading.ts';
import { Maps } from './maps.tsx';
import { type Cursor, cursorAt } from './slice.ts';
import { Table } from './table.ts';

const MOST_MARKS = 10_000;

const PROFILES = 'Each tile is a profile: one strategy for every player.';

const MATCHUPS = 'Each tile is what the strategy of its row gets against that of its column.';

const GAPS = 'There is none where a strategy would hold two seats.';
const HELP = 'Point at a tile to read it, and click to hold it.';

/** The maps open on a proved equilibrium, a league's strongest pair, a possible equilibrium or the most sampled profile. */
function openingCursor(table: Table, utilities: Utility[], equilibria: Equilibrium[]): Cursor {
  const loaded = equilibria.filter(({ profile }) => table.entry(profile as string[]).utilities.length > 0);
  const proved = loaded.find(({ certain }) => certain);
  if (!proved && table.order && table.order.length > 1) return table.order.slice(0, 2);
  const found = proved ?? loaded.find(({ regret }) => regret.estimate !== null);
  const profile =
    found?.profile ?? utilities.reduce((most, item) => (item.samples > most.samples ? item : most)).profile;
  return cursorAt(table.game.players, profile);
}

export function PayoffsView({ source, title }: { source: Source; title: string }): VNode {
  const { game } = source;
  const call = utilitiesCall(source);
  const utilities = useReply<Utility[]>(call, { load: (_, signal) => loadUtilities(source, signal) });
  const limit = Math.min(MOST_MARKS, Number(call.query?.limit));
  const marks = hasEquilibria(game);
  const equilibria = useReply<Page<Equilibrium>>(marks ? callOf(source, 'equilibria', { limit }) : undefined);
  // After a job with another question, a profile is a possible equilibrium mostly for want of samples.
  const marksPossible = !isBesideTheGoal({ source, fields: { goal: 'pure-equilibria' } });
  const data = useMemo(() => {
    if (!utilities.data || (marks && !equilibria.data && !equilibria.error)) return undefined;
    // To mark only the first of the possible ones would rule out the others.
    const marksAll = marksPossible && !equilibria.data?.next;
    const marked = equilibria.data?.items.filter(({ certain }) => certain || marksAll) ?? [];
    const table = new Table(game, utilities.data, marked);
    return { table, start: openingCursor(table, utilities.data, marked) };
  }, [utilities.data, equilibria.data, equilibria.error]);
  const csv = callOf(source, 'utilities', { format: 'csv' });
  const { name } = useFileLabel(title);
  const help = [
    hasMatchups(game) ? MATCHUPS : PROFILES,
    data?.table.order && 'The strongest come first.',
    !marks && GAPS,
    HELP,
  ];
  return (
    <Card title={title} help={help.filter(Boolean).join(' ')} call={call}>
      {!asksForTable(source) && (
        <p class="notice">
          This job sampled only what its question needed, so other payoffs are rough or missing
          {marks && !marksPossible && ', and the map marks only the equilibria that these payoffs prove by themselves'}.{' '}
          <a href={continuationLink({ source, fields: { goal: 'utilities' } })}>Continue it for every payoff</a>
        </p>
      )}
      <Loaded reply={{ data, error: utilities.error }}>
        {(props) => (
          <Maps source={source} {...props}>
            <ActionButton class="small" work={() => saveCsvReply(csv, name)}>
              Download as CSV
            </ActionButton>
          </Maps>
        )}
      </Loaded>
      {utilities.data && data?.table.isWhole === false && (
        <p class="notice">
          The maps have loaded the first {count(utilities.data.length)} of {count(game.indices as number)} payoffs. Both
          downloads and the other views use them all.
        </p>
      )}
      {marksPossible && equilibria.data?.next && (
        <p class="notice">Over {count(limit)} profiles may be equilibria, so only proved ones are marked.</p>
      )}
    </Card>
  );
}
