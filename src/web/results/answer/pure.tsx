import type { VNode } from 'preact';
import { count, counted } from '../../text/numbers.ts';
import { badgeNote } from '../equilibria.tsx';
import { AtEquilibrium, type WithRanges } from '../parts/at-equilibrium.tsx';
import { Equilibria, type Equilibrium, REGRET } from '../parts/play.tsx';
import { Note } from '../parts/query-card.tsx';
import { isApproximate, type Source } from '../source.ts';
import { SHOWN } from './frame.tsx';

/** A page of the profiles that may be pure equilibria, with the counts over all pages. */
export interface PureList extends WithRanges {
  items: Equilibrium[];
  total: number;
  totalCertain: number;
}

export function pureHeadline(source: Source, { total, totalCertain }: PureList): string {
  if (source.job?.refuted) return 'Pure equilibria of the estimates';
  const has = isApproximate(source) ? 'This game appears to have' : 'This game has';
  if (total === 0) return `${has} no pure equilibrium`;
  const found = `${has} ${counted(totalCertain, 'pure equilibrium', 'pure equilibria')}`;
  if (totalCertain === total) return found;
  if (totalCertain > 0) return `${found}, and perhaps ${count(total - totalCertain)} more`;
  return total === 1 ? 'One profile may be a pure equilibrium' : `${count(total)} profiles may be pure equilibria`;
}

export function PureAnswer({ source, found }: { source: Source; found: PureList }): VNode {
  const { items, total } = found;
  return (
    <>
      <Equilibria source={source} items={items} first={SHOWN} />
      {items.some(({ certain }) => !certain) && <AtEquilibrium source={source} reply={found} />}
      <Note>
        In a pure equilibrium each player keeps to one strategy, and none gains by switching alone. {REGRET}{' '}
        {items.some(({ certain }) => !certain) && badgeNote(source)}{' '}
        {total > items.length && `The list holds the first ${count(items.length)}.`}
      </Note>
    </>
  );
}
