import type { VNode } from 'preact';
import type { Interval } from '../../api/types.ts';
import { count, counted } from '../../text/numbers.ts';
import { type IntervalRow, IntervalRows } from '../parts/interval-rows.tsx';
import { Value } from '../parts/value.tsx';
import { isSampled, type Source, tidy } from '../source.ts';

/** One strategy on a leaderboard. */
interface Standing {
  strategy: string;
  score: Interval;
  rank: Interval;
  samples?: number;
  observedScore?: Interval;
  elo?: Interval;
  eloRank?: Interval;
  nashAverage?: Interval;
}

interface Props {
  source: Source;
  items: Standing[];
  /** What the rows are drawn by, and which ranks stand before them. `place` is by score, with a job's own order. */
  by?: 'score' | 'elo' | 'place';
  /** The strategies that a job has proved to be the best. */
  top?: string[];
}

const FIRST_ROWS = 12;

/** The ranks that the bounds allow, as `2` or `2–4`. */
function rankRange({ lower, upper }: Interval): string {
  if (lower === null || upper === null) return '?';
  return lower === upper ? count(lower) : `${count(lower)}–${count(upper)}`;
}

/** Fractions of an Elo point mean nothing. Bounds are rounded outwards. */
function wholePoints({ estimate, lower, upper, likely }: Interval): Interval {
  const rounded = estimate && Math.round(estimate);
  if (lower === upper) return { estimate: rounded, lower: lower && rounded, upper: upper && rounded };
  return { estimate: rounded, lower: lower && Math.floor(lower), upper: upper && Math.ceil(upper), likely };
}

function standingRow({ source, by, top = [] }: Props, standing: Standing, place: number): IntervalRow {
  const { strategy, score, rank, samples, observedScore, elo, eloRank, nashAverage } = standing;
  const byElo = by === 'elo' && elo && eloRank;
  const verdict = top.includes(strategy) ? 'top' : undefined;
  const ranks = by === 'place' ? count(place + 1) : rankRange(byElo ? eloRank : rank);
  const label = (
    <div class="standing">
      <b>{ranks}</b>
      <span>
        <strong>{strategy}</strong> {verdict && <span class="badge succeeded">{verdict}</span>}
      </span>
      <p class="earnings">
        {!byElo && elo && elo.estimate !== null && (
          <span>
            Elo <Value of={{ ...wholePoints(elo), likely: undefined }} />
            {eloRank && `rank ${rankRange(eloRank)}`}
          </span>
        )}
        {(byElo || score.estimate === null) && observedScore && observedScore.estimate !== null && (
          <span>
            against those it met <Value of={{ ...observedScore, likely: undefined }} />
          </span>
        )}
        {isSampled(source) && samples !== undefined && <span>{counted(samples, 'sample')}</span>}
      </p>
    </div>
  );
  const cells: IntervalRow['cells'] = [
    byElo ? ['Score', score] : ['Elo', elo],
    ['Rank', rank],
    ['Rank by Elo', eloRank],
    ['Samples', samples],
    ['Observed score', observedScore],
    ['Nash average', nashAverage],
  ];
  return { name: strategy, label, value: byElo ? wholePoints(elo) : tidy(source, score), verdict, cells };
}

/** Strategies from best to worst. */
export function Standings(props: Props): VNode {
  const byElo = props.by === 'elo';
  return (
    <IntervalRows
      title="Leaderboard"
      heads={['Strategy', byElo ? 'Elo (no guarantee)' : 'Score']}
      bar={byElo ? 'the bounds by Elo’s model, which the guarantee does not cover' : undefined}
      rows={props.items.map((item, place) => standingRow(props, item, place))}
      first={FIRST_ROWS}
    />
  );
}
