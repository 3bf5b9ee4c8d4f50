import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { QueryReply } from '../api/types.ts';
import { count } from '../text/numbers.ts';
import { Select } from '../ui/fields.tsx';
import { Stats } from '../ui/stats.tsx';
import { IntervalRows } from './parts/interval-rows.tsx';
import { Profile } from './parts/profile.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import { Value } from './parts/value.tsx';
import type { Source } from './source.ts';

const MEASURES = [
  ['1', 'The average payoff'],
  ['-inf', 'The payoff of the worst-off'],
  ['0', 'The geometric mean'],
  ['inf', 'The payoff of the best-off'],
] as const;

const WITNESSES = 4;

function Anarchy({ found }: { found: QueryReply<'anarchy'> }): VNode {
  if (found.possibleEquilibria === 0) return <Note>This game has no pure equilibrium to compare.</Note>;
  const { optimum, bestEquilibrium, worstEquilibrium, anarchyGap, priceOfAnarchy, priceOfStability } = found;
  const prices = [
    ['Lost at the worst equilibrium', anarchyGap],
    ['Price of anarchy (best ÷ worst equilibrium)', priceOfAnarchy],
    ['Price of stability (best ÷ best equilibrium)', priceOfStability],
  ] as const;
  return (
    <>
      <IntervalRows
        heads={['Outcome', 'Welfare']}
        rows={[
          { label: 'Best possible', value: optimum },
          { label: 'Best equilibrium', value: bestEquilibrium, tone: 'accent' },
          { label: 'Worst equilibrium', value: worstEquilibrium, tone: 'accent' },
        ]}
      />
      <Stats
        items={prices.flatMap(([label, value]) =>
          value.estimate === null ? [] : [[label, <Value key={label} of={value} />]],
        )}
      />
      <Note>{found.note}</Note>
    </>
  );
}

export function WelfareView({ source: { game, path } }: { source: Source }): VNode {
  const [rho, setRho] = useState('1');
  return (
    <>
      <QueryCard<QueryReply<'welfare'>>
        title="Best and worst outcomes"
        help="Welfare is how well the players do together. These profiles may have the most of it, or the least."
        controls={<Select<string> label="Measure welfare by" value={rho} onChange={setRho} options={MEASURES} />}
        call={{ path: `${path}/welfare`, query: { rho, limit: WITNESSES } }}
      >
        {({ max, min, note }) => (
          <>
            <Stats
              items={[
                ['Highest welfare', <Value key="max" of={max.value} />, `at 1 of ${count(max.total)} candidates`],
                ['Lowest welfare', <Value key="min" of={min.value} />, `at 1 of ${count(min.total)} candidates`],
              ]}
            />
            <IntervalRows
              heads={['Profile', 'Welfare']}
              rows={[...max.witnesses, ...min.witnesses.toReversed()].map(({ profile, value }, k) => ({
                label: <Profile players={game.players} profile={profile} />,
                value,
                tone: k < max.witnesses.length ? undefined : 'quiet',
              }))}
            />
            <Note>{note}</Note>
          </>
        )}
      </QueryCard>
      <QueryCard<QueryReply<'anarchy'>>
        title="The cost of selfishness"
        help="How much welfare is lost when players settle in a pure equilibrium, and not on the best outcome."
        call={{ path: `${path}/anarchy`, query: { rho } }}
      >
        {(found) => <Anarchy found={found} />}
      </QueryCard>
    </>
  );
}
