import type { ComponentChildren, VNode } from 'preact';
import type { Call } from '../../api/call.ts';
import { About } from '../../downloads/facts.tsx';
import { guaranteeOf, hasBounds } from '../../text/guarantee.ts';
import { inPageTerms } from '../../text/service-words.ts';
import { Curl } from '../../ui/curl.tsx';
import { Note, ServiceNote } from '../parts/query-card.tsx';
import { asksForTable, type Source } from '../source.ts';

/** How many rows an answer shows at first. */
export const SHOWN = 3;

interface Props {
  source: Source;
  headline: string;
  /** What the service says of the guarantee, such as that the range sets the bound. */
  note?: string;
  call: Call;
  children: ComponentChildren;
}

/** The card at the top of a result: what was found, and what is guaranteed of it. */
export function AnswerFrame({ source, headline, note, call, children }: Props): VNode {
  const { game, job, design } = source;
  return (
    <section class="card answer" aria-label="Answer">
      <div>
        <h2>{design === undefined ? headline : `In “${design}”: ${headline}`}</h2>
        <p class={(job ? job.guarantee : hasBounds(game)) ? 'guarantee' : 'guarantee none'}>{guaranteeOf(game, job)}</p>
      </div>
      <ServiceNote text={note} />
      <About facts={{ Answer: headline, Note: note && inPageTerms(note) }}>{children}</About>
      {asksForTable(source) && game.players.some(({ numeric }) => numeric) && (
        <Note>All this holds among the listed numbers, and says nothing of those between them.</Note>
      )}
      <Curl call={call} />
    </section>
  );
}
