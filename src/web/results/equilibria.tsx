import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Page } from '../api/types.ts';
import { count } from '../text/numbers.ts';
import { Choices } from '../ui/fields.tsx';
import { Equilibria, type Equilibrium, REGRET } from './parts/play.tsx';
import { Note, QueryCard } from './parts/query-card.tsx';
import type { Source } from './source.ts';

type Found = Page<Equilibrium> & { total?: number; complete?: boolean; note?: string };

const CONCEPTS = [
  ['pure', 'Pure', 'Each player keeps to one strategy.'],
  ['nash', 'Mixed (Nash)', 'Players may pick at random, each alone.'],
  ['correlated', 'Correlated', 'A shared lottery gives advice worth following.'],
  ['coarse-correlated', 'Coarse correlated', 'No fixed strategy beats the shared lottery.'],
] as const;

type Concept = (typeof CONCEPTS)[number][0];

function extent(concept: Concept, { items, total = 0, complete, note }: Found): string | undefined {
  if (concept === 'pure') {
    if (total === 0) return 'This game has no pure equilibrium. It has a mixed one.';
    const cut = total > items.length ? ` These are the likeliest ${items.length} of ${count(total)}.` : '';
    return `A certain one is proved by the bounds, and a possible one is not ruled out by them.${cut}`;
  }
  if (concept !== 'nash') return note ?? 'Of all such equilibria of the estimates, this one has the highest welfare.';
  if (items.length === 0) return note;
  return complete
    ? 'These are all the extreme equilibria of the estimates.'
    : 'There may be more equilibria than these.';
}

export function EquilibriaView({ source: { game, path } }: { source: Source }): VNode {
  const [concept, setConcept] = useState<Concept>('nash');
  const query = concept === 'nash' ? { concept, limit: 20, timeLimit: 2 } : { concept };
  return (
    <QueryCard<Found>
      title="Equilibria"
      help={REGRET}
      controls={<Choices<Concept> label="Kind" value={concept} onChange={setConcept} options={CONCEPTS} />}
      call={{ path: `${path}/equilibria`, query }}
    >
      {(found) => (
        <>
          {found.items.length > 0 && <Equilibria players={game.players} items={found.items} first={5} />}
          <Note>{extent(concept, found)}</Note>
        </>
      )}
    </QueryCard>
  );
}
