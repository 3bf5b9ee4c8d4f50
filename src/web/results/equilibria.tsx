import type { VNode } from 'preact';
import type { Page } from '../api/types.ts';
import { Choices } from '../forms/fields.tsx';
import { useChoice } from '../route.ts';
import { count } from '../text/numbers.ts';
import { AtEquilibrium, type WithRanges } from './parts/at-equilibrium.tsx';
import { Equilibria, type Equilibrium, REGRET } from './parts/play.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import { callOf, isApproximate, isSampled, isWithinTolerance, type Source } from './source.ts';

type Found = Page<Equilibrium> & WithRanges & { total?: number; complete?: boolean };

const CONCEPTS = [
  ['pure', 'Pure', 'Each player keeps to one strategy.'],
  ['nash', 'Mixed (Nash)', 'Players may pick at random, each alone.'],
  ['correlated', 'Correlated', 'A shared lottery gives advice worth following.'],
  ['coarse-correlated', 'Coarse correlated', 'No fixed strategy beats the shared lottery.'],
] as const;

type Concept = (typeof CONCEPTS)[number][0];

export const NASH_SEARCH = { concept: 'nash', limit: 20, timeLimit: 2 };

/** What the badges of pure equilibria mean. */
export function badgeNote(source: Source): string {
  if (!isSampled(source) || source.job?.refuted) return '';
  const proved = isApproximate(source)
    ? 'A probable one is borne out by the approximate bounds'
    : 'A certain one is proved by the bounds';
  return `${proved}, and a possible one is not ruled out by them.`;
}

/** How much of the truth the list holds. */
function extent(source: Source, concept: Concept, { items, total = 0, complete }: Found): string {
  const subject = isSampled(source) ? 'the estimates' : 'this game';
  if (concept === 'pure') {
    if (total === 0) return 'This game has no pure equilibrium. It has a mixed one.';
    return badgeNote(source) + (total > items.length ? ` These are the first ${items.length} of ${count(total)}.` : '');
  }
  if (items.length === 0) return 'None was found in the time allowed.';
  if (concept === 'nash')
    return complete
      ? `These are all the extreme equilibria of ${subject}.`
      : 'There may be more equilibria than these.';
  return complete
    ? `Of all such equilibria of ${subject}, this one has the highest welfare.`
    : 'The one with the highest welfare was not found in the time allowed. This is a Nash equilibrium.';
}

export function EquilibriaView({ source }: { source: Source }): VNode {
  const usual = source.job?.goal.type === 'pure-equilibria' ? 'pure' : 'nash';
  const concept = useChoice<Concept>('concept', [usual, ...CONCEPTS.map(([key]) => key)]);
  return (
    <QueryCard<Found>
      title="Equilibria"
      help={REGRET}
      controls={<Choices<Concept> label="Kind" {...concept} options={CONCEPTS} />}
      call={callOf(source, 'equilibria', concept.value === 'nash' ? NASH_SEARCH : { concept: concept.value })}
      facts={{ Kind: CONCEPTS.find(([key]) => key === concept.value)?.[1] }}
      question={{
        source,
        asks: 'which equilibria of this kind the game has',
        fields: { goal: concept.value === 'pure' ? 'pure-equilibria' : 'utilities' },
        isSettled: ({ items }) => items.every(({ certain, regret }) => certain ?? isWithinTolerance(source, regret)),
      }}
    >
      {(found) => (
        <>
          <Equilibria source={source} items={found.items} first={5} />
          {found.atEquilibrium && <AtEquilibrium source={source} reply={found} />}
          <Note>{extent(source, concept.value, found)}</Note>
        </>
      )}
    </QueryCard>
  );
}
