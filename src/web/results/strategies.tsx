import type { VNode } from 'preact';
import type { QueryReply } from '../api/types.ts';
import { counted } from '../text/numbers.ts';
import { type IntervalRow, IntervalRows } from './parts/interval-rows.tsx';
import { playRow } from './parts/play.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import { callOf, isApproximate, isWithinTolerance, type Source, tidy } from './source.ts';

type Domination = QueryReply<'dominance'>['items'][number];

/**
 * The service lists every strategy that the bounds allow to be dominated. There is evidence against those that are
 * proved to be, and against those that the estimates show to be once the proved ones are gone. Later rounds assume
 * that merely possible eliminations hold, so their margins say nothing.
 */
function withEvidence(items: Domination[]): Domination[] {
  const firstOpenRound = items.find(({ certain }) => !certain)?.round;
  return items.filter(
    ({ certain, round, margin }) => certain || (round === firstOpenRound && (margin.estimate ?? 0) > 0),
  );
}

function dominationRow(source: Source, { player, strategy, by, certain, round, margin }: Domination): IntervalRow {
  const rival = Object.keys(by).join(', ');
  const verb = !certain ? 'seems' : isApproximate(source) ? 'is probably' : 'is';
  return {
    name: `${player}: ${strategy}`,
    value: margin,
    tone: certain ? undefined : 'quiet',
    verdict: `${verb} dominated by ${rival}`,
    cells: [
      ['Strictly dominated by', rival],
      ['Round', round],
    ],
    label: (
      <span>
        <span class="chip">
          <span>{player}</span> {strategy}
        </span>{' '}
        {verb} strictly dominated by <b>{rival}</b> <span class="badge">round {round}</span>
      </span>
    ),
  };
}

function Dominated({ source, items }: { source: Source; items: Domination[] }): VNode {
  if (items.length === 0) return <Note>No strategy is strictly dominated by another.</Note>;
  const rows = withEvidence(items).map((item) => dominationRow(source, item));
  const open = items.length - rows.length;
  return (
    <>
      {rows.length > 0 && (
        <IntervalRows title="Strategies to avoid" heads={['Strategy', 'Worse by at least']} holds={[0]} rows={rows} />
      )}
      <Note>
        {rows.length === 0 && 'The samples show no strategy to be strictly dominated. '}
        {open > 0 &&
          `They are too few to clear ${counted(open, rows.length > 0 ? 'other' : 'strategy', rows.length > 0 ? 'others' : 'strategies')}.`}
      </Note>
    </>
  );
}

/** What to play, and what never to play. */
export function StrategiesView({ source }: { source: Source }): VNode {
  const { players } = source.game;
  return (
    <>
      <QueryCard<QueryReply<'maximin'>>
        title="Safest play"
        help="What each player can be sure of on average, even if all the others play against it (maximin)."
        call={callOf(source, 'maximin')}
        question={{
          source,
          asks: 'the safest play of every player',
          fields: { goal: 'utilities' },
          isSettled: ({ items }) => items.every(({ value }) => isWithinTolerance(source, value)),
        }}
      >
        {({ items }) => (
          <IntervalRows
            title="Safest play"
            heads={['Play', 'Secures']}
            rows={items.map(({ player, mix, secured }) => ({
              ...playRow(
                source,
                { mix: [mix] },
                players.filter(({ name }) => name === player),
              ),
              value: tidy(source, secured),
            }))}
          />
        )}
      </QueryCard>
      <QueryCard<QueryReply<'dominance'>>
        title="Strategies to avoid"
        help="A strategy is strictly dominated when another does better whatever the others play. Each round drops those found before, so a later round assumes that nobody plays them."
        call={callOf(source, 'dominance', { limit: 10_000 })}
        question={{
          source,
          asks: 'which strategies are dominated',
          fields: { goal: 'utilities' },
          isSettled: ({ items }) => items.every(({ certain }) => certain),
        }}
      >
        {({ items }) => <Dominated source={source} items={items} />}
      </QueryCard>
    </>
  );
}
