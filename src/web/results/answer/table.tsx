import type { VNode } from 'preact';
import type { Page } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { counted } from '../../text/numbers.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { AtEquilibrium, type WithRanges } from '../parts/at-equilibrium.tsx';
import { Equilibria, type Equilibrium, REGRET } from '../parts/play.tsx';
import { Note } from '../parts/query-card.tsx';
import { callOf, type Source } from '../source.ts';
import { AnswerFrame } from './frame.tsx';
import { PureAnswer, type PureList, pureHeadline } from './pure.tsx';

/** True unless some profile is an equilibrium of the estimates, or has too few samples to tell. */
function callsForMix({ items }: PureList): boolean {
  return items.every(({ regret }) => regret.estimate !== null && regret.estimate > 0);
}

function MixedAnswer({ source, pure }: { source: Source; pure: PureList }): VNode {
  const call = callOf(source, 'equilibria', { concept: 'nash', limit: 1 });
  const headline =
    pure.total === 0 && !source.job?.refuted
      ? `${pureHeadline(source, pure)}, so players mix`
      : 'By the estimates, players mix their strategies';
  return (
    <AnswerFrame source={source} headline={headline} call={call}>
      <Loaded reply={useReply<Page<Equilibrium> & WithRanges>(call)}>
        {({ items, atEquilibrium }) => (
          <>
            <Equilibria source={source} items={items} />
            <AtEquilibrium source={source} reply={{ atEquilibrium }} />
            <Note>
              {items.length > 0
                ? `This mix shows how often to pick each strategy, not which is best. ${REGRET}`
                : 'No mixed equilibrium was found in the time allowed.'}{' '}
              {pure.total > 0 &&
                !source.job?.refuted &&
                `The bounds have not yet ruled out ${counted(pure.total, 'profile')} as a pure equilibrium.`}
            </Note>
          </>
        )}
      </Loaded>
    </AnswerFrame>
  );
}

/** The first thing to know of a whole table: its pure equilibria, or else a mixed one. */
export function TableAnswer({ source }: { source: Source }): VNode {
  const call = callOf(source, 'equilibria');
  const pure = useReply<PureList>(call);
  if (pure.data && callsForMix(pure.data)) return <MixedAnswer source={source} pure={pure.data} />;
  const unsampled = pure.data?.items.every(({ regret }) => regret.estimate === null);
  const headline = unsampled ? 'Too few samples to name an equilibrium' : pure.data && pureHeadline(source, pure.data);
  return (
    <AnswerFrame source={source} headline={headline ?? 'Equilibria'} call={call}>
      <Loaded reply={pure}>{(found) => !unsampled && <PureAnswer source={source} found={found} />}</Loaded>
    </AnswerFrame>
  );
}
