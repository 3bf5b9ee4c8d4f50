import type { VNode } from 'preact';
import type { Answer, QueryReply } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { About } from '../../downloads/facts.tsx';
import { Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { CONCEPTS, outcomeNamesOf } from '../../text/goals.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { AnswerFrame } from '../answer/frame.tsx';
import { Note } from '../parts/query-card.tsx';
import { callOf, type Source } from '../source.ts';
import { DesignRows } from './design-rows.tsx';

const BOUNDS = 'A bar covers every equilibrium that the samples have not ruled out, so it is wide where they differ.';

/** The first thing to know of a game with designs: how each does once the players have adapted to it. */
export function DesignsAnswer({ source }: { source: Source }): VNode {
  const names = outcomeNamesOf(source.game);
  const metric = useChoice('outcome', names);
  const concept = useChoice(
    'over',
    CONCEPTS.map(([key]) => key),
  );
  const call = callOf(source, 'outcomes', { concept: concept.value });
  return (
    <AnswerFrame source={source} headline="The designs at equilibrium" call={call}>
      <div class="controls">
        {names.length > 1 && <Select label="Outcome" {...metric} options={names.map((name) => [name, name])} />}
        <Select label="Over" {...concept} options={CONCEPTS} />
      </div>
      <About facts={{ Over: CONCEPTS.find(([key]) => key === concept.value)?.[1] }}>
        <Loaded reply={useReply<QueryReply<'outcomes'>>(call)}>
          {({ items }) => {
            const shown = items.filter(({ name }) => name === metric.value);
            return (
              <>
                <DesignRows
                  source={source}
                  metric={metric.value}
                  items={shown.map((item) => ({ ...item, design: item.design as string }))}
                />
                <Note>
                  {BOUNDS}{' '}
                  {shown.some(({ exists }) => exists === false) &&
                    'Some designs may have no pure equilibrium, and their bars would then say nothing. Choose all equilibria to be safe.'}
                </Note>
              </>
            );
          }}
        </Loaded>
      </About>
    </AnswerFrame>
  );
}

/** The answer to the goal `best-design`. */
export function BestDesign({
  source,
  answer: { design, items },
}: {
  source: Source;
  answer: Answer<'best-design'>;
}): VNode {
  const goal = source.job?.goal;
  const proved = source.job?.status === 'succeeded' && !source.job.refuted;
  return (
    <>
      <DesignRows
        source={source}
        metric={goal?.type === 'best-design' ? goal.metric : ''}
        items={items}
        chosen={proved ? design : undefined}
      />
      <Note>{BOUNDS} A design is ruled out once the bounds show that another is better at all equilibria of both.</Note>
    </>
  );
}
