import type { VNode } from 'preact';
import type { BestDesignSpec } from '../../../goals/best-design/index.ts';
import type { Answer, Interval, Job } from '../../api/types.ts';
import { href, withParams } from '../../route.ts';
import { fitsTable } from '../../text/games.ts';
import { CONCEPTS } from '../../text/goals.ts';
import { reached } from '../../text/guarantee.ts';
import { REGRET } from '../parts/play.tsx';
import { Note } from '../parts/query-card.tsx';
import { isApproximate, type Source } from '../source.ts';
import { DesignRows } from './design-rows.tsx';

type Found = Answer<'best-design'>;

const COVERED: Record<Found['concept'], string> = {
  found: `Each design is judged at the one play shown, and may have other equilibria. ${REGRET}`,
  pure: 'A bar covers every pure equilibrium that is not ruled out. A mixed one may lie outside it.',
  correlated: 'A bar covers every equilibrium that is not ruled out, so it is wide where they differ.',
};

const OVERLAP =
  'A bar that is ruled out may overlap the leading one: the job also compares designs run by run on the same seeds, where their shared luck cancels.';

const TIE = 'A design that is not ruled out may be as good as the chosen one, or better by no more than the tolerance.';

function isProved({ proved }: Found, { job }: Source): boolean {
  return proved && !job?.refuted;
}

function overlap(a: Interval, b: Interval): boolean {
  return (a.lower ?? -Infinity) <= (b.upper ?? Infinity) && (b.lower ?? -Infinity) <= (a.upper ?? Infinity);
}

/** Names the winner or the leader, and the equilibria at which it is so. */
export function bestDesignHeadline(answer: Found, source: Source): string {
  const { design, concept, items } = answer;
  if (items.every(({ value }) => value.estimate === null)) return 'No design has been measured yet';
  const job = source.job as Job;
  const { metric, extreme } = job.goal as BestDesignSpec;
  const best = `the ${extreme === 'max' ? 'highest' : 'lowest'} ${metric} at ${CONCEPTS[concept].toLowerCase()}`;
  if (!isProved(answer, source)) return `“${design}” leads for ${best}, but that is not proved`;
  const margin = job.achievedEpsilon ? `, to within ${reached(job)}` : '';
  return `“${design}” ${isApproximate(source) ? 'appears to have' : 'has'} ${best}${margin}`;
}

/** The answer to the goal `best-design`. */
export function BestDesign({ source, answer }: { source: Source; answer: Found }): VNode {
  const { design, concept, items } = answer;
  const { id, goal, epsilon } = source.job as Job;
  const chosen = isProved(answer, source) ? design : undefined;
  const leader = items.find((item) => item.design === design) as Found['items'][number];
  const rivals = items.filter((item) => item !== leader);
  return (
    <>
      <DesignRows
        source={source}
        metric={(goal as BestDesignSpec).metric}
        concept={concept}
        items={items}
        chosen={chosen}
      />
      {rivals.some(({ ruledOut, value }) => ruledOut && overlap(value, leader.value)) && <Note>{OVERLAP}</Note>}
      {chosen && rivals.some(({ ruledOut }) => !ruledOut) && <Note>{TIE}</Note>}
      <Note>
        {COVERED[concept]}{' '}
        {concept !== 'correlated' && fitsTable(source.game) && (
          <a href={withParams(href('jobs', id, 'continue'), { concept: 'correlated', epsilon: epsilon?.toString() })}>
            Continue for all equilibria
          </a>
        )}
      </Note>
    </>
  );
}
