import { withoutDesigns } from '../../game/designs.ts';
import type { GameShape, Range } from '../../game/game.ts';
import { divide, evenShare } from '../../stats/ledger.ts';
import { addSummary, FIELDS, readSummary, type Summary } from '../../stats/summary.ts';
import { SampleTable } from '../table.ts';
import { CellShares, deltaOfDesign, divideObserved, rowShares, type Sizes } from './cell-shares.ts';
import { intervalMaker, type ObservedBound } from './intervals.ts';
import type { Counted } from './samples.ts';
import { type SeatedProfile, weighSeatings } from './seatings.ts';
import { sortedSeats, type Tally, type TallyKey } from './tally.ts';

/**
 * Makes the table of an observed game from its tally. For each profile: choose how to weigh its seatings, summarise
 * each column, and bound it. All is made anew from all the samples, so it does not depend on how files split them.
 */

export interface ObservedBasis {
  delta: number;
  bound: ObservedBound;
  sizes: Sizes;
  /** Set if the samples are pairs from contests of more entrants, and so not independent across profiles. */
  entrants?: number;
}

export function buildTable(
  game: GameShape & { id: string },
  basis: ObservedBasis,
  { tally, linked }: Counted,
  design = 0,
): SampleTable {
  const delta = deltaOfDesign(game, basis.delta, design);
  const builder = new TableBuilder(withoutDesigns(game), { ...basis, delta }, tally);
  const excluded: number[] = [];
  for (const seated of weighSeatings(game, tally, design)) {
    const profile = builder.addProfile(seated);
    if (seated.reweighed || linked.has(seated.key) || tally.incomplete.has(seated.key)) excluded.push(profile);
  }
  const { table } = builder;
  if (delta > 0 && basis.entrants === undefined) {
    const rowDeltas = rowShares(game, basis.sizes, delta);
    table.header.independence = { rowDeltas, asymptotic: basis.bound === 'normal', excluded };
  }
  return table;
}

class TableBuilder {
  readonly table: SampleTable;
  private readonly game: GameShape;
  private readonly bound: ObservedBound;
  private readonly tally: Tally;
  private readonly shares: CellShares;
  private readonly summaries: Float64Array;
  /** For the utilities and then each metric, by share of δ. */
  private readonly makers: Map<number, (summary: Summary) => Range>[];

  constructor(game: GameShape & { id: string }, { delta, bound, sizes }: ObservedBasis, tally: Tally) {
    this.game = game;
    this.bound = bound;
    this.tally = tally;
    this.table = SampleTable.open(game, game.id, new Map());
    this.shares = new CellShares(game, sizes, divideObserved(game, delta).cells);
    this.summaries = new Float64Array((this.table.space.seats + game.metrics.length) * FIELDS);
    this.makers = [game, ...game.metrics].map(() => new Map());
  }

  /** Returns the profile's number. */
  addProfile({ key, keys, seatings, reweighed }: SeatedProfile): number {
    const { table, tally } = this;
    const { space } = table;
    const seats = sortedSeats(key, space.players);
    const profile = space.fromSeats(seats);
    const count = keys.reduce((sum, entry) => sum + tally.count(entry), 0);
    this.summarise(reweighed ?? keys, count, reweighed !== undefined);
    table.add(profile, 0, count, this.summaries, 0);

    const share = this.shares.of(seats);
    const incomplete = tally.incomplete.get(key);
    // Under a constant sum, the two utilities of a match are one number. It is bounded once, with the δ of both.
    const { constantSum, metrics } = this.game;
    const mirrored = constantSum !== undefined && space.seats === 2 && space.columns(profile) - metrics.length === 2;
    for (let column = 0; column < space.columns(profile); column++) {
      if (incomplete?.includes(column)) continue;
      const cell = space.cell(profile, column);
      if (mirrored && !incomplete && column === 1) {
        const [lower, upper] = table.interval(cell - 1);
        table.setInterval(cell, [constantSum - upper, constantSum - lower]);
      } else {
        const delta = mirrored && !incomplete && column === 0 ? 2 * share : share;
        const interval = reweighed
          ? this.boundSeatings(cell, column, reweighed, evenShare(divide('seatedCell', delta).seatings, seatings))
          : this.boundPooled(cell, column, count, seatings > 1 ? divide('seatedCell', delta).pooled : delta);
        table.setInterval(cell, interval);
      }
    }
    return profile;
  }

  /** Merges entries into a summary of `count` samples for each column, weighing them `equally` or by their samples. */
  private summarise(keys: TallyKey[], count: number, equally: boolean): void {
    let merged = 0;
    for (const key of keys) {
      const weight = equally ? count / keys.length : this.tally.count(key);
      for (let column = 0, columns = this.tally.columns(key); column < columns; column++) {
        const { n, mean, m2, min, max } = this.tally.summary(key, column);
        addSummary(this.summaries, column * FIELDS, merged, weight, mean, m2 * (weight / n), min, max);
      }
      merged += weight;
    }
  }

  private boundPooled(cell: number, column: number, count: number, delta: number): Range {
    return this.maker(cell, delta)(readSummary(this.summaries, column * FIELDS, count));
  }

  /** The average of the seatings' own intervals, each of which fails with chance `delta`. */
  private boundSeatings(cell: number, column: number, seated: TallyKey[], delta: number): Range {
    const intervals = seated.map((key) => this.maker(cell, delta)(this.tally.summary(key, column)));
    const average = (side: 0 | 1): number => intervals.reduce((sum, ends) => sum + ends[side], 0) / seated.length;
    return [average(0), average(1)];
  }

  private maker(cell: number, delta: number): (summary: Summary) => Range {
    const metric = this.table.space.metricOf(cell);
    const makers = this.makers[metric + 1];
    const maker = makers.get(delta) ?? intervalMaker((this.game.metrics[metric] ?? this.game).range, this.bound, delta);
    makers.set(delta, maker);
    return maker;
  }
}
