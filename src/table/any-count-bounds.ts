import type { Range } from '../game/game.ts';
import { betting } from '../stats/bounds/betting.ts';
import { normal } from '../stats/bounds/normal.ts';
import { evenShare } from '../stats/ledger.ts';
import type { Summary } from '../stats/summary.ts';
import type { SampleTable } from './table.ts';

/** Bounds on cells whose counts no schedule has fixed, such as those that draws have met. Each has an even share of δ. */

/** How a job bounds a family of means. It follows from the job's settings, and never from its samples. */
export interface BoundTerms {
  /** For all of them together. */
  delta: number;
  /** True for the bound `normal`. Otherwise they are bet on, which holds at every count. */
  asymptotic: boolean;
  /** For the utilities, then for each metric: about the narrowest interval that will be wanted. */
  scales: number[];
}

/** Fewer samples seldom say more than the range does. */
const FEWEST_TO_BOUND = 16;

/** Bounds the cells of each profile from one sequence of samples. */
function boundCells(
  table: SampleTable,
  { delta, asymptotic, scales }: BoundTerms,
  countOf: (profile: number) => number,
  summaryOf: (profile: number, cell: number) => Summary,
): void {
  const { space } = table;
  const share = evenShare(delta, space.cells);
  const watchers = scales.map((scale, kind) => betting.watch(table.ranges[kind], share, scale));
  for (let profile = 0; profile < space.profiles; profile++) {
    if (countOf(profile) < FEWEST_TO_BOUND) continue;
    for (let column = 0; column < space.columns(profile); column++) {
      const cell = space.cell(profile, column);
      const summary = summaryOf(profile, cell);
      if (asymptotic) table.setInterval(cell, normal.fixed(summary, table.range(cell), share, summary.n));
      else table.tighten(cell, (known: Range) => watchers[space.metricOf(cell) + 1].look(summary, known));
    }
  }
}

export function boundConsecutive(table: SampleTable, terms: BoundTerms): void {
  const drawn = table.drawn.data;
  boundCells(
    table,
    terms,
    (profile) => drawn[profile],
    (profile, cell) => table.summary(cell, drawn[profile]),
  );
}

/** A bet reads the scattered samples alone, and narrows what is known. An asymptotic interval comes from all samples. */
export function boundScattered(table: SampleTable, terms: BoundTerms): void {
  const { scattered } = table;
  if (!scattered) return;
  if (terms.asymptotic) {
    boundCells(table, terms, table.pooledCount.bind(table), table.pooledSummary.bind(table));
  } else {
    boundCells(table, terms, scattered.count.bind(scattered), scattered.summary.bind(scattered));
  }
}
