import type { VNode } from 'preact';
import type { QueryReply } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { named, Select } from '../../forms/fields.tsx';
import { useChoice } from '../../route.ts';
import { outcomeNamesOf } from '../../text/goals.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { AnswerFrame } from '../answer/frame.tsx';
import { Note, ServiceNote } from '../parts/query-card.tsx';
import { callOf, type Source } from '../source.ts';
import { useConcept } from './concept.tsx';
import { DesignRows } from './design-rows.tsx';

/** The first thing to know of a game with designs: how each does once the players have adapted to it. */
export function DesignsAnswer({ source }: { source: Source }): VNode {
  const names = outcomeNamesOf(source.game);
  const metric = useChoice('outcome', names);
  const { concept, control } = useConcept(source);
  const call = callOf(source, 'outcomes', { concept });
  return (
    <AnswerFrame source={source} headline="The designs at equilibrium" call={call}>
      <div class="controls">
        {names.length > 1 && <Select label="Outcome" {...metric} options={named(names)} />}
        {control}
      </div>
      <Loaded reply={useReply<QueryReply<'outcomes'>>(call)}>
        {({ items, note }) => (
          <>
            <DesignRows
              source={source}
              metric={metric.value}
              concept={concept}
              items={items.flatMap(({ design = '', ...item }) =>
                item.name === metric.value ? { design, ...item } : [],
              )}
            />
            {concept !== 'found' && (
              <Note>A bar covers every such equilibrium that is not ruled out, so it is wide where they differ.</Note>
            )}
            <ServiceNote text={note} />
          </>
        )}
      </Loaded>
    </AnswerFrame>
  );
}
