import type { VNode } from 'preact';
import type { Player, QueryReply } from '../api/types.ts';
import { IntervalRows } from './parts/interval-rows.tsx';
import { Mix } from './parts/mix.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import type { Source } from './source.ts';

/** What to play, and what never to play. */
export function StrategiesView({ source: { game, path } }: { source: Source }): VNode {
  const playerNamed = (name: string): Player[] => game.players.filter((player) => player.name === name);
  return (
    <>
      <QueryCard<QueryReply<'maximin'>>
        title="Safest play"
        help="What each player can be sure of on average, even if all the others play against it (maximin)."
        call={{ path: `${path}/maximin` }}
      >
        {({ items }) => (
          <IntervalRows
            heads={['Play', 'Secures']}
            rows={items.map(({ player, mix, secured }) => ({
              label: <Mix players={playerNamed(player)} mix={[mix]} />,
              value: secured,
            }))}
          />
        )}
      </QueryCard>
      <QueryCard<QueryReply<'dominance'>>
        title="Strategies to avoid"
        help="A strategy is dominated when another does better against everything that is still worth playing."
        call={{ path: `${path}/dominance` }}
      >
        {({ items }) =>
          items.length === 0 ? (
            <Note>No strategy is dominated by another.</Note>
          ) : (
            <IntervalRows
              heads={['Strategy', 'Worse by at least']}
              fromZero
              rows={items.map(({ player, strategy, by, certain, margin }) => ({
                label: (
                  <span>
                    <span class="chip">
                      <span>{player}</span> {strategy}
                    </span>{' '}
                    {certain ? 'is' : 'may be'} dominated by <b>{Object.keys(by).join(', ')}</b>
                  </span>
                ),
                value: margin,
                tone: certain ? undefined : 'quiet',
              }))}
            />
          )
        }
      </QueryCard>
    </>
  );
}
