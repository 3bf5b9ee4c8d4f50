import type { VNode } from 'preact';
import { isLeague } from '../../../game/constant-sum.ts';
import type { Interval, QueryReply } from '../../api/types.ts';
import { named, Select } from '../../forms/fields.tsx';
import { setParams, useChoice } from '../../route.ts';
import { profileText } from '../../text/games.ts';
import { CONCEPTS, hasOutcomes } from '../../text/goals.ts';
import { counted } from '../../text/numbers.ts';
import { type IntervalRow, IntervalRows } from '../parts/interval-rows.tsx';
import { Note, QueryCard, ServiceNote } from '../parts/query-card.tsx';
import { callOf, designNames, isApproximate, type Source } from '../source.ts';
import { useConcept } from './concept.tsx';

type Comparison = QueryReply<'compare'>;

interface Change {
  change: Interval;
  certain: boolean;
}

interface ChangesProps<Item> {
  source: Source;
  title: string;
  head: string;
  /** The heading of the changes, which names their direction. */
  change: string;
  items: Item[];
  nameOf(item: Item): string;
}

/** A direction is named only where the bounds leave out 0. */
function Changes<Item extends Change>({
  source,
  title,
  head,
  change,
  items,
  nameOf,
}: ChangesProps<Item>): VNode | null {
  if (items.length === 0) return null;
  const rows = items.map((item): IntervalRow => {
    const direction = (item.change.lower ?? 0) > 0 ? 'up' : 'down';
    const verdict = item.certain ? `${isApproximate(source) ? 'probably' : 'certainly'} ${direction}` : undefined;
    return {
      name: nameOf(item),
      label: (
        <span>
          {nameOf(item)} {verdict && <span class="badge running">{verdict}</span>}
        </span>
      ),
      value: item.change,
      tone: item.certain ? undefined : 'quiet',
      verdict: verdict ?? 'direction unknown',
    };
  });
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      <IntervalRows title={title} heads={[head, change]} rows={rows} holds={[0]} />
    </div>
  );
}

function Compared({ source, found }: { source: Source; found: Comparison }): VNode {
  const { players } = source.game;
  const {
    designs: [from, to],
    concept,
    note,
    outcomes,
    scores,
    items,
    totalCertain,
    next,
  } = found;
  const shared = { source, change: `Change from ${from} to ${to}` };
  const whose = ({ player, strategy }: { player: string; strategy: string }): string =>
    players.length > 1 ? `${player} on ${strategy}` : strategy;
  const where = ({ profile, strategy }: Comparison['items'][number]): string =>
    isLeague(players) ? `against ${profile[1 - profile.indexOf(strategy)]}` : `(${profileText(players, profile)})`;
  return (
    <>
      <Changes
        {...shared}
        title={`Outcomes at ${CONCEPTS[concept].toLowerCase()}`}
        head="Outcome"
        items={hasOutcomes(source.game) ? outcomes : []}
        nameOf={({ name }) => name}
      />
      {hasOutcomes(source.game) && <ServiceNote text={note} />}
      <Changes
        {...shared}
        title="Scores"
        head="Strategy"
        items={scores.toSorted((a, b) => Number(b.certain) - Number(a.certain))}
        nameOf={(item) => whose(item)}
      />
      <Changes
        {...shared}
        title="Payoffs"
        head="The surest changes first"
        items={items}
        nameOf={(item) => `${whose(item)} ${where(item)}`}
      />
      <Note>
        The bounds show a change in {counted(totalCertain, 'payoff')}. A grey bar holds 0, so its direction is not
        known. {next && `The list holds the first ${items.length}.`}
      </Note>
    </>
  );
}

/** What differs between two designs: at first, from another one to the `leading` one. */
export function CompareView({ source, leading }: { source: Source; leading: string }): VNode {
  const names = designNames(source.game);
  const from = useChoice('from', [...names.filter((name) => name !== leading), leading]);
  const others = names.filter((name) => name !== from.value);
  const to = useChoice('to', others.includes(leading) ? [leading, ...others] : others);
  const { concept, control } = useConcept(source);
  const direction = `Each change is the value in “${to.value}” less that in “${from.value}”.`;
  const fromFile = source.game.kind === 'observed' && 'The file does not say which came first, so check the order.';
  const controls = (
    <>
      <Select label="From" {...from} options={named(names)} />
      <Select label="To" {...to} options={named(others)} />
      <button type="button" class="small" onClick={() => setParams({ from: to.value, to: from.value })}>
        Swap
      </button>
      {hasOutcomes(source.game) && control}
    </>
  );
  return (
    <QueryCard<Comparison>
      title="What changed"
      help={
        <>
          {direction} {fromFile}
        </>
      }
      controls={controls}
      facts={{ From: from.value, To: to.value }}
      call={callOf(source, 'compare', { designs: `${from.value},${to.value}`, concept })}
    >
      {(found) => <Compared source={source} found={found} />}
    </QueryCard>
  );
}
