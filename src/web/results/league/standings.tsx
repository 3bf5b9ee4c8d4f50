import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { count, counted } from '../../text/numbers.ts';
import { type IntervalRow, IntervalRows } from '../parts/interval-rows.tsx';
import { Value } from '../parts/value.tsx';
import { isSampled, type Source, tidy } from '../source.ts';

/** One strategy on a leaderboard. */
export interface Standing {
  strategy: string;
  score: Interval;
  rank: Interval;
  samples?: number;
  observedScore?: Interval;
  elo?: Interval;
  nashAverage?: Interval;
}

const FIRST_ROWS = 12;

/** The ranks that the bounds allow, as `2` or `2–4`. */
function rankRange({ lower, upper }: Interval): string {
  if (lower === null || upper === null) return '?';
  return lower === upper ? count(lower) : `${count(lower)}–${count(upper)}`;
}

function standingRow(source: Source, standing: Standing, picked: boolean): IntervalRow {
  const { strategy, score, rank, samples, observedScore, elo, nashAverage } = standing;
  const label = (
    <div class="standing">
      <b title="The ranks that the bounds allow">{rankRange(rank)}</b>
      <span>
        <strong>{strategy}</strong> {picked && <span class="badge succeeded">top</span>}
      </span>
      <p class="earnings">
        {elo && elo.estimate !== null && (
          <span>
            Elo <Value of={wholePoints(elo)} />
          </span>
        )}
        {score.estimate === null && observedScore && observedScore.estimate !== null && (
          <span>
            against those it met <Value of={observedScore} />
          </span>
        )}
        {isSampled(source) && samples !== undefined && <span>{counted(samples, 'sample')}</span>}
      </p>
    </div>
  );
  const cells: IntervalRow['cells'] = [
    ['Rank', rank],
    ['Samples', samples],
    ['Observed score', observedScore],
    ['Elo', elo],
    ['Nash average', nashAverage],
  ];
  return { name: strategy, label, value: tidy(source, score), verdict: picked ? 'top' : undefined, cells };
}

/** Fractions of an Elo point mean nothing. Bounds are rounded outwards. */
function wholePoints({ estimate, lower, upper }: Interval): Interval {
  const rounded = estimate && Math.round(estimate);
  if (lower === upper) return { estimate: rounded, lower: lower && rounded, upper: upper && rounded };
  return { estimate: rounded, lower: lower && Math.floor(lower), upper: upper && Math.ceil(upper) };
}

/** Strategies from best to worst. Those in `top` are the ones that a job has picked. */
export function Standings({ source, items, top = [] }: { source: Source; items: Standing[]; top?: string[] }): VNode {
  const rows = items.map((item) => standingRow(source, item, top.includes(item.strategy)));
  return <IntervalRows title="Leaderboard" heads={['Strategy', 'Score']} rows={rows} first={FIRST_ROWS} />;
}
