import type { VNode } from 'preact';
import type { QueryReply } from '../api/types.ts';
import { count } from '../text/numbers.ts';
import { IntervalRows } from './parts/interval-rows.tsx';
import { Profile } from './parts/profile.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import type { Source } from './source.ts';

export function RankingsView({ source: { game, path } }: { source: Source }): VNode {
  return (
    <QueryCard<QueryReply<'rankings'>>
      title="Rankings"
      help="Let players keep copying whatever does better. The more of the time they spend on a choice, the higher it ranks (alpha-rank)."
      call={{ path: `${path}/rankings` }}
    >
      {({ items, comparisons, openComparisons }) => (
        <>
          <IntervalRows
            heads={['Rank', 'Share of the time']}
            fromZero
            first={10}
            rows={items.map(({ rank, strategy, profile, mass }) => ({
              value: mass,
              label: (
                <div class="ranked">
                  <b>#{rank}</b>
                  {profile ? (
                    <Profile players={game.players} profile={profile} />
                  ) : (
                    <span class="chip">{strategy}</span>
                  )}
                </div>
              ),
            }))}
          />
          <Note>
            {game.kind !== 'known' &&
              'The ranks are those of the estimates. A share reacts sharply to payoffs, so its bounds are often wide. '}
            {openComparisons === 0
              ? `The bounds settle which side wins each of the ${count(comparisons)} comparisons behind this ranking.`
              : `The bounds leave ${count(openComparisons)} of the ${count(comparisons)} comparisons behind this ranking open, and each may overturn it.`}
          </Note>
        </>
      )}
    </QueryCard>
  );
}
