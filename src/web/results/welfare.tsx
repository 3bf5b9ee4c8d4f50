import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Player, QueryReply } from '../api/types.ts';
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

const WITNESSES = 3;

function Extremum({
  title,
  players,
  found,
}: {
  title: string;
  players: Player[];
  found: QueryReply<'welfare'>['max'];
}): VNode {
  const { value, witnesses, total } = found;
  const head = total === 1 ? 'Reached at' : `The likeliest of ${count(total)} profiles that may reach it`;
  const rows = witnesses.map(({ profile, value }) => ({
    label: <Profile players={players} profile={profile} />,
    value,
  }));
  return (
    <div class="stack tight">
      <Stats items={[[title, <Value key={title} of={value} />]]} />
      <IntervalRows heads={[head, 'Welfare']} rows={rows} />
    </div>
  );
}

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
        help="Welfare is how well the players do together."
        controls={<Select<string> label="Measure welfare by" value={rho} onChange={setRho} options={MEASURES} />}
        call={{ path: `${path}/welfare`, query: { rho, limit: WITNESSES } }}
      >
        {({ max, min, note }) => (
          <>
            <Extremum title="Highest welfare" players={game.players} found={max} />
            <Extremum title="Lowest welfare" players={game.players} found={min} />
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
