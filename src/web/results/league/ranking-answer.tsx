import type { VNode } from 'preact';
import type { Answer } from '../../api/types.ts';
import { Note } from '../parts/query-card.tsx';
import type { Source } from '../source.ts';
import { scoreNote } from './leaderboard.tsx';
import { Standings } from './standings.tsx';

/** The answer to the goal `ranking`. */
export function RankingAnswer({ source, answer }: { source: Source; answer: Answer<'ranking'> }): VNode {
  const { items, top } = answer;
  const proved = answer.proved && !source.job?.refuted;
  const ties = source.job?.achievedEpsilon ? ' Scores within the tolerance may stand in either order.' : '';
  const order = proved
    ? `Bars may overlap where the order is proved, as the job also compares strategies directly.${ties}`
    : 'The order is that of the estimates, and may change with more samples.';
  return (
    <>
      <Standings source={source} items={items} by="place" top={proved && top.length < items.length ? top : []} />
      <Note>
        {scoreNote(source)} {order}
      </Note>
    </>
  );
}
