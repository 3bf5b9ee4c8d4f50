import { isLeague } from '../game/constant-sum.ts';
import type { SavedInterval } from '../game/estimate.ts';
import type { GameShape, Range } from '../game/game.ts';
import { countCells } from '../game/space.ts';
import { Problem } from '../problem.ts';
import type { Blocks, JobInput } from '../sampler/sampler.ts';
import { bounds } from '../stats/bounds/index.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { addSummary, FIELDS, type Summary } from '../stats/summary.ts';
import { openJobTable } from '../table/job-table.ts';
import type { SampleTable } from '../table/table.ts';
import type { RankingState } from './state.ts';

/** A larger table would cost more memory than the ranking itself, and stay nearly empty. */
const MOST_CELLS = 2_000_000;

/** A cell gets few of a ranking's runs, so its stakes are set for intervals of this share of the range. */
const CELL_SCALE = 0.1;

export function keepsTable(game: GameShape): boolean {
  return countCells(game) <= MOST_CELLS;
}

/** Files a ranking's runs by profile too, so that queries can read them and later jobs build on them. */
export class RankingTable {
  private readonly table: SampleTable;
  private readonly job: JobInput;
  private readonly state: RankingState;
  /** For the utilities, then for each metric. */
  private readonly intervals: ((summary: Summary) => Range)[];
  /** The profiles with new runs since the last save, and since the last check. */
  private readonly changed = new Set<number>();
  private readonly unchecked = new Set<number>();

  constructor(job: JobInput, state: RankingState) {
    const { game, settings } = job;
    this.job = job;
    this.state = state;
    this.table = openJobTable(job);
    const delta = evenShare(divide('ranking', settings.delta).cells, this.table.space.cells);
    // Counts are arbitrary here, which of the bounds with a guarantee only betting allows.
    this.intervals = this.table.ranges.map((range) => {
      if (bounds[settings.bound].asymptotic) return (summary) => bounds.normal.fixed(summary, range, delta, summary.n);
      const watcher = bounds.betting.watch(range, delta, CELL_SCALE * (range[1] - range[0]));
      return (summary) => watcher.look(summary, range);
    });
    state.independent &&= isLeague(game.players) && state.tableSamples === this.table.total();
    state.tableSamples = this.table.total();
    this.table.drawn.data.forEach((drawn, profile) => {
      if (drawn > 0) this.changed.add(profile);
    });
  }

  /** Adds one run, given as its value per column. */
  add(seats: Int32Array, values: number[]): void {
    const profile = this.table.space.fromSeats(seats);
    const summaries = new Float64Array(values.length * FIELDS);
    for (const [column, value] of values.entries())
      addSummary(summaries, column * FIELDS, 0, 1, value, 0, value, value);
    this.table.add(profile, this.table.firstSample(profile) + this.table.drawn.data[profile], 1, summaries, 0);
    this.state.tableSamples++;
    this.changed.add(profile);
    this.unchecked.add(profile);
  }

  /** Refutes the job if a profile's new runs do not fit its earlier ones. */
  checkForChange(): void {
    for (const profile of this.unchecked) {
      const change = this.table.findChange(profile);
      if (change) throw new Problem('refuted', change);
    }
    this.unchecked.clear();
  }

  /** The bounds steer nothing, so they are brought up to date only here. */
  save(): Blocks {
    const { table, job } = this;
    const { space } = table;
    for (const profile of this.changed) {
      for (let column = 0; column < space.columns(profile); column++) {
        const cell = space.cell(profile, column);
        const summary = table.summary(cell, table.drawn.data[profile]);
        table.setInterval(cell, this.intervals[space.metricOf(cell) + 1](summary));
      }
    }
    this.changed.clear();
    const { agents, scores, player, independent } = this.state;
    const byName = new Map(agents.map((name, agent) => [name, scores[agent]]));
    const intervals = job.game.players[player].strategies.map((name) => byName.get(name) as SavedInterval);
    table.header.scores = { player, intervals };
    if (independent) {
      const rowDelta = evenShare(divide('ranking', job.settings.delta).rows, agents.length);
      const { asymptotic } = bounds[job.settings.bound];
      table.header.independence = { rowDeltas: [agents.map(() => rowDelta)], asymptotic };
    }
    return table.save();
  }
}
