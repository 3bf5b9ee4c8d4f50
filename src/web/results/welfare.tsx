import type { VNode } from 'preact';
import type { Call } from '../api/call.ts';
import type { QueryReply } from '../api/types.ts';
import { Select } from '../forms/fields.tsx';
import { useChoice } from '../route.ts';
import { WELFARE_MEASURES } from '../text/goals.ts';
import { count } from '../text/numbers.ts';
import { Stats } from '../ui/stats.tsx';
import { IntervalRows } from './parts/interval-rows.tsx';
import { playRow } from './parts/play.tsx';
import { Note, QueryCard, ServiceNote } from './parts/query-card.tsx';
import { Value } from './parts/value.tsx';
import { callOf, isSampled, isWithinTolerance, type Source } from './source.ts';

const WITNESSES = 3;

interface Measure {
  key: string;
  title: string;
  query: Call['query'];
}

/** The measures of welfare on offer. A job that sought a welfare puts its own first. */
function measuresOf({ job }: Source): Measure[] {
  const usual = WELFARE_MEASURES.map(([rho, title]) => ({ key: rho, title, query: { rho } }));
  if (job?.goal.type !== 'welfare') return usual;
  const { kind, rho, weights } = job.goal;
  const same = usual.find(({ key }) => kind === 'power' && !weights && key === String(rho));
  const own = same ?? { key: 'own', title: `As in ${job.title}`, query: { kind, rho, weights: weights?.join() } };
  return [own, ...usual.filter((measure) => measure !== own)];
}

interface ExtremumProps {
  title: string;
  source: Source;
  found: QueryReply<'welfare'>['max'];
}

function Extremum({ title, source, found: { value, witnesses, total } }: ExtremumProps): VNode {
  const several = isSampled(source)
    ? `The likeliest of ${count(total)} profiles that may reach it`
    : `Reached at ${count(total)} profiles`;
  const rows = witnesses.map(({ profile, value }) => ({ ...playRow(source, { profile }), value }));
  return (
    <div class="stack tight">
      <Stats items={[[title, <Value key={title} of={value} />]]} />
      <IntervalRows title={title} heads={[total === 1 ? 'Reached at' : several, 'Welfare']} rows={rows} />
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
        title="The cost of selfishness"
        heads={['Outcome', 'Welfare']}
        rows={[
          { name: 'Best possible', value: optimum },
          { name: 'Best equilibrium', value: bestEquilibrium, tone: 'accent' },
          { name: 'Worst equilibrium', value: worstEquilibrium, tone: 'accent' },
        ]}
      />
      <Stats
        items={prices.flatMap(([label, value]) =>
          value.estimate === null ? [] : [[label, <Value key={label} of={value} />]],
        )}
      />
      <ServiceNote text={found.note} />
    </>
  );
}

export function WelfareView({ source }: { source: Source }): VNode {
  const measures = measuresOf(source);
  const measure = useChoice('welfare', measures, ({ key }) => key);
  const { key, title, query } = measure.value;
  const facts = { Measure: title };
  return (
    <>
      <QueryCard<QueryReply<'welfare'>>
        title="Best and worst outcomes"
        help="Welfare is how well the players do together."
        controls={
          <Select label="Measure welfare by" {...measure} options={measures.map((each) => [each, each.title])} />
        }
        call={callOf(source, 'welfare', { ...query, limit: WITNESSES })}
        facts={facts}
        question={{
          source,
          asks: 'where welfare is highest and lowest',
          fields: { goal: 'welfare', ...(key !== 'own' && { rho: key }) },
          isSettled: ({ max, min }) => max.total === 1 && min.total === 1,
        }}
      >
        {({ max, min, note }) => (
          <>
            <Extremum title="Highest welfare" source={source} found={max} />
            <Extremum title="Lowest welfare" source={source} found={min} />
            <ServiceNote text={note} />
          </>
        )}
      </QueryCard>
      <QueryCard<QueryReply<'anarchy'>>
        title="The cost of selfishness"
        help="How much welfare is lost when players settle in a pure equilibrium, and not on the best outcome."
        call={callOf(source, 'anarchy', query)}
        facts={facts}
        question={{
          source,
          asks: 'what selfishness costs',
          fields: { goal: 'utilities' },
          isSettled: ({ possibleEquilibria, anarchyGap }) =>
            possibleEquilibria === 0 || isWithinTolerance(source, anarchyGap),
        }}
      >
        {(found) => <Anarchy found={found} />}
      </QueryCard>
    </>
  );
}
