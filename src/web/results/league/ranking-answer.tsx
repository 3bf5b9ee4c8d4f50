import type { VNode } from 'preact';
import type { Answer } from '../../api/types.ts';
import { Note } from '../parts/query-card.tsx';
import type { Source } from '../source.ts';
import { scoreNote } from './leaderboard.tsx';
import { Standings } from './standings.tsx';

/** The answer to the goal `ranking`. */
export function RankingAnswer({
  source,
  answer: { items, top },
}: {
  source: Source;
  answer: Answer<'ranking'>;
}): VNode {
  return (
    <>
      <Standings source={source} items={items} top={top.length < items.length ? top : []} />
      <Note>{scoreNote(source)} Strategies whose scores are within the tolerance may stand in either order.</Note>
    </>
  );
}
