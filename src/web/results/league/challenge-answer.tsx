import type { VNode } from 'preact';
import type { Answer } from '../../api/types.ts';
import { IntervalRows } from '../parts/interval-rows.tsx';
import { Note } from '../parts/query-card.tsx';

/** The answer to the goal `challenge`. */
export function ChallengeAnswer({ answer }: { answer: Answer<'challenge'> }): VNode {
  const { challenger, champion, better, advantage, elo } = answer;
  const name = `${challenger} against ${champion}`;
  const verdict = better === null ? 'undecided' : better ? 'better' : 'not better';
  const label = (
    <span>
      {name} <span class={better ? 'badge succeeded' : 'badge'}>{verdict}</span>
    </span>
  );
  return (
    <>
      <IntervalRows
        title="Advantage"
        heads={['Match', 'Advantage']}
        rows={[{ name, label, verdict, value: advantage }]}
        holds={[0]}
      />
      {elo && (
        <IntervalRows
          title="Lead in Elo"
          heads={['Match', 'Lead in Elo']}
          rows={[{ name, verdict, value: elo }]}
          holds={[0]}
        />
      )}
      <Note>
        The advantage is the challenger's average payoff less the champion's, over both seatings. The bar may hold a
        threshold that the verdict rules out, as the verdict has a sharper test of its own.
      </Note>
    </>
  );
}
