import { withoutDesigns } from '../../game/designs.ts';
import type { GameShape, Range } from '../../game/game.ts';
import { divide, evenShare } from '../../stats/ledger.ts';
import { addSummary, combine, FIELDS, readSummary, type Summary } from '../../stats/summary.ts';
import type { ShiftedIndex } from '../independent-sums.ts';
import { SampleTable } from '../table.ts';
import { CellShares, deltaOfDesign, divideObserved, rowShares, type Sizes } from './cell-shares.ts';
import { intervalMaker, type ObservedBound } from './intervals.ts';
import type { Counted } from './samples.ts';
import { effectiveCount, type SeatedProfile, weighSeatings } from './seatings.ts';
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
    const profile = builder.addProfile(seated, linked.has(seated.key));
    if (seated.reweighed || linked.has(seated.key) || tally.incomplete.has(seated.key)) excluded.push(profile);
  }
  const { table, shifted } = builder;
  if (delta > 0 && basis.entrants === undefined) {
    const rowDeltas = rowShares(game, basis.sizes, delta);
    table.header.independence = { rowDeltas, asymptotic: basis.bound === 'normal', excluded, shifted };
  }
  return table;
}

function weightedSum(intervals: Range[], weights: number[]): Range {
  const end = (side: number): number =>
    weights.reduce((sum, weight, k) => sum + weight * intervals[k][weight > 0 ? side : 1 - side], 0);
  return [end(0), end(1)];
}

class TableBuilder {
  readonly table: SampleTable;
  /** The utilities whose seatings weigh equally. Their plain averages still enter sums. */
  readonly shifted: ShiftedIndex[] = [];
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
  addProfile({ key, keys, seatings, reweighed }: SeatedProfile, isLinked: boolean): number {
    const { table, tally } = this;
    const { space } = table;
    const seats = sortedSeats(key, space.players);
    const profile = space.fromSeats(seats);
    const count = keys.reduce((sum, entry) => sum + tally.count(entry), 0);
    this.summarise(reweighed ?? keys, count, reweighed !== undefined);
    table.add(profile, 0, count, this.summaries, 0);
    if (reweighed) {
      table.header.varianceFactors ??= {};
      table.header.varianceFactors[profile] = count / effectiveCount(tally, reweighed);
    }

    const share = this.shares.of(seats);
    const incomplete = tally.incomplete.get(key);
    // Under a constant sum, the two utilities of a match are one number. It is bounded once, with the δ of both.
    const { constantSum, metrics } = this.game;
    const mirrored = constantSum !== undefined && space.seats === 2 && space.columns(profile) - metrics.length === 2;
    const mayEnterSums = reweighed?.length === keys.length && !isLinked && this.game.range !== undefined;
    let bySeating: Range[] = [];
    for (let column = 0; column < space.columns(profile); column++) {
      if (incomplete?.includes(column)) continue;
      const cell = space.cell(profile, column);
      const delta = mirrored && !incomplete && column === 0 ? 2 * share : share;
      if (mirrored && !incomplete && column === 1) {
        const opposite = ([lower, upper]: Range): Range => [constantSum - upper, constantSum - lower];
        table.setInterval(cell, opposite(table.interval(cell - 1)));
        bySeating = bySeating.map(opposite);
      } else if (reweighed) {
        // The unseated samples have a share like that of a seating.
        const bound = this.maker(cell, evenShare(divide('seatedCell', delta).seatings, seatings + 1));
        bySeating = reweighed.map((entry) => bound(tally.summary(entry, column)));
        table.setInterval(
          cell,
          weightedSum(
            bySeating,
            reweighed.map(() => 1 / reweighed.length),
          ),
        );
      } else {
        const summary = readSummary(this.summaries, column * FIELDS, count);
        table.setInterval(cell, this.maker(cell, seatings > 1 ? divide('seatedCell', delta).pooled : delta)(summary));
      }
      if (!mayEnterSums || cell >= space.indices) continue;
      const shift = weightedSum(
        bySeating,
        keys.map((entry) => 1 / keys.length - tally.count(entry) / count),
      );
      this.shifted.push({ cell, plain: keys.map((entry) => tally.summary(entry, column)).reduce(combine), shift });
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

  private maker(cell: number, delta: number): (summary: Summary) => Range {
    const metric = this.table.space.metricOf(cell);
    const makers = this.makers[metric + 1];
    const maker = makers.get(delta) ?? intervalMaker((this.game.metrics[metric] ?? this.game).range, this.bound, delta);
    makers.set(delta, maker);
    return maker;
  }
}
