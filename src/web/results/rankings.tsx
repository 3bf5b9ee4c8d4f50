import type { VNode } from 'preact';
import type { QueryReply } from '../api/types.ts';
import { profileText } from '../text/games.ts';
import { count } from '../text/numbers.ts';
import { type IntervalRow, IntervalRows } from './parts/interval-rows.tsx';
import { Profile } from './parts/profile.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import { callOf, isSampled, type Source } from './source.ts';

type Rankings = QueryReply<'rankings'>;

function rowsOf({ game: { players } }: Source, { items }: Rankings): IntervalRow[] {
  return items.map(({ rank, strategy = '', profile, mass }, k) => {
    const tied = [items[k - 1], items[k + 1]].some((neighbour) => neighbour?.rank === rank);
    return {
      name: profile ? profileText(players, profile) : strategy,
      value: mass,
      cells: [['Rank', rank]],
      label: (
        <div class="ranked">
          <b>#{rank}</b>
          {profile ? <Profile players={players} profile={profile} /> : <span class="chip">{strategy}</span>}
          {tied && <span class="badge">tied</span>}
        </div>
      ),
    };
  });
}

/** True if the bounds allow every choice nearly any share. */
function isUninformative({ items }: Rankings): boolean {
  return items.every(({ mass }) => (mass.upper ?? 1) - (mass.lower ?? 0) > 0.9);
}

function caveat(source: Source, { comparisons, openComparisons }: Rankings): string {
  if (!isSampled(source)) return 'Choices with equal shares are tied, and their order here means nothing.';
  const open =
    openComparisons === 0
      ? 'The bounds leave no comparison open, but shares whose bounds overlap may still change places.'
      : `The bounds leave ${count(openComparisons)} of the ${count(comparisons)} comparisons behind this ranking open, and each may overturn it.`;
  return `The ranks are those of the estimates. A share reacts sharply to payoffs, so its bounds are often wide. ${open}`;
}

export function RankingsView({ source }: { source: Source }): VNode {
  return (
    <QueryCard<Rankings>
      title="Alpha-rank"
      help="Let players keep copying whatever does better. The more of the time they spend on a choice, the higher it ranks."
      call={callOf(source, 'rankings')}
      question={{
        source,
        asks: 'these shares',
        fields: { goal: 'utilities' },
        isSettled: ({ openComparisons }) => openComparisons === 0,
      }}
    >
      {(found) => (
        <>
          {isUninformative(found) && <p class="notice">The samples are too few to bound these shares.</p>}
          <IntervalRows
            title="Alpha-rank"
            heads={['Choice', 'Share of the time']}
            holds={[0]}
            first={10}
            rows={rowsOf(source, found)}
          />
          <Note>{caveat(source, found)}</Note>
        </>
      )}
    </QueryCard>
  );
}
