import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { NashReply } from '../../../queries/equilibria.ts';
import type { Page, Sent, Utility } from '../../api/types.ts';
import { useReply } from '../../api/use-reply.ts';
import { Failure } from '../../ui/loaded.tsx';
import { NASH_SEARCH } from '../equilibria.tsx';
import { Mix } from '../parts/mix.tsx';
import { Note, QueryCard } from '../parts/query-card.tsx';
import { Value } from '../parts/value.tsx';
import { callOf, isSampled, type Source, tidy } from '../source.ts';
import { utilitiesCall } from '../table/loading.ts';
import { mirrors, type Shares, streamlines, toEstimate } from './dynamics.ts';
import { Simplex } from './simplex.tsx';

/** Two players' estimated equilibrium mixes count as one population's if no share differs by more. */
const ALIKE = 0.1;

function Dynamics({ source, utilities }: { source: Source; utilities: Utility[] }): VNode {
  const { game } = source;
  const nash = useReply<Sent<NashReply>>(callOf(source, 'equilibria', NASH_SEARCH));
  const estimate = useMemo(() => toEstimate(game, utilities), [utilities]);
  const lines = useMemo(() => streamlines(estimate), [estimate]);
  if (estimate.estimate.some(Number.isNaN))
    return <Note>The picture needs every payoff, and some have no samples.</Note>;
  if (!mirrors(estimate))
    return <Note>The picture needs a symmetric game, and these two players' payoffs differ.</Note>;
  const { strategies } = game.players[0];
  const sharesOf = (mix: Record<string, number>): Shares =>
    strategies.map((name) => (Object.hasOwn(mix, name) ? mix[name] : 0));
  const symmetric = (nash.data?.items ?? []).filter(({ mix }) => {
    const [mine, theirs = mine] = mix.map(sharesOf);
    return mine.every((share, s) => Math.abs(share - theirs[s]) <= ALIKE);
  });
  return (
    <div class="pair">
      <Simplex strategies={strategies} lines={lines} equilibria={symmetric.map(({ mix }) => sharesOf(mix[0]))} />
      <div class="stack">
        <h3>Equilibria in which everyone plays alike</h3>
        <Failure error={nash.error} />
        {symmetric.map(({ mix, regret }, k) => (
          <div key={k} class="ranked">
            <b class="pin">{k + 1}</b>
            <div class="play">
              <Mix players={game.players} mix={mix} />
              <p class="earnings">
                <span>
                  Regret <Value of={tidy(source, regret)} />
                </span>
              </p>
            </div>
          </div>
        ))}
        <Note>
          The arrows are fainter where change is slow.{' '}
          {isSampled(source) && 'They follow the estimates, and carry no guarantee.'}
        </Note>
      </div>
    </div>
  );
}

export function DynamicsView({ source }: { source: Source }): VNode {
  return (
    <QueryCard<Page<Utility>>
      title="Dynamics"
      help="Each point of the triangle is a population, split among the three strategies. The arrows show how it drifts when players copy those who do better (replicator dynamics)."
      call={utilitiesCall(source)}
      question={{ source, asks: 'how a population drifts', fields: { goal: 'utilities' }, isSettled: () => false }}
    >
      {({ items }) => <Dynamics source={source} utilities={items} />}
    </QueryCard>
  );
}
