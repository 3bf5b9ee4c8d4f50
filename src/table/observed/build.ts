import { withoutDesigns } from '../../game/designs.ts';
import type { GameShape, Range } from '../../game/game.ts';
import { divide, evenShare } from '../../stats/ledger.ts';
import { addSummary, FIELDS, readSummary, type Summary } from '../../stats/summary.ts';
import { SampleTable } from '../table.ts';
import { CellShares, deltaOfDesign, divideObserved, rowShares, type Sizes } from './cell-shares.ts';
import { intervalMaker, type ObservedBound } from './intervals.ts';
import { areUneven, countSeatings, tellsSeatingsApart, unevenAgents } from './seatings.ts';
import { designOf, type GroupKey, isSeated, sortedSeats, type Tally } from './tally.ts';

/**
 * Makes the table of an observed game from its tally. For each profile: choose how to weigh its seatings, summarise
 * each column, and bound it. All is made anew from all the samples, so it does not depend on how files split them.
 */

export interface ObservedBasis {
  delta: number;
  bound: ObservedBound;
  sizes: Sizes;
}

export interface ObservedTable {
  table: SampleTable;
  /** The profiles whose seatings weigh equally, as they are uneven. */
  reweighed: number[];
  /** The profiles in which some seating never occurs. */
  oneSided: number[];
}

/** `earlier` is a table of the same size, whose bounds still hold for the profiles that have gained no samples. */
export function buildTable(
  game: GameShape & { id: string },
  basis: ObservedBasis,
  tally: Tally,
  design = 0,
  earlier?: SampleTable,
): ObservedTable {
  const delta = deltaOfDesign(game, basis.delta, design);
  const builder = new TableBuilder(withoutDesigns(game), { ...basis, delta }, tally, design);
  const { table, reweighed, oneSided, incomplete } = builder;
  const groups = new Map<number, GroupKey[]>();
  for (const key of tally.keys()) {
    if (designOf(key) !== design) continue;
    const profile = table.space.fromSeats(sortedSeats(key, game.players));
    const keys = groups.get(profile);
    if (keys) keys.push(key);
    else groups.set(profile, [key]);
  }
  // The cells of a table that has no bounds on rows were given the rows' δ too, so they are bounded anew.
  const independence = earlier?.header.independence;
  const reusable = independence && { table: earlier, excluded: new Set(independence.excluded) };
  for (const [profile, keys] of groups) builder.addProfile(profile, keys, reusable);
  if (delta > 0) {
    const rowDeltas = rowShares(game, basis.sizes, delta);
    table.header.independence = {
      rowDeltas,
      asymptotic: basis.bound === 'normal',
      excluded: [...reweighed, ...incomplete],
    };
  }
  return { table, reweighed, oneSided };
}

interface EarlierTable {
  table: SampleTable;
  /** The profiles whose means were not the plain average of their runs. */
  excluded: Set<number>;
}

class TableBuilder {
  readonly table: SampleTable;
  readonly reweighed: number[] = [];
  readonly oneSided: number[] = [];
  /** The profiles in which some payoffs have fewer samples than others. */
  readonly incomplete: number[] = [];
  private readonly game: GameShape;
  private readonly bound: ObservedBound;
  private readonly tally: Tally;
  private readonly shares: CellShares;
  private readonly hasSeatings: boolean;
  private readonly unevenAgents: Set<number>;
  private readonly summaries: Float64Array;
  /** For the utilities and then each metric, by share of δ. */
  private readonly makers: Map<number, (summary: Summary) => Range>[];

  constructor(game: GameShape & { id: string }, { delta, bound, sizes }: ObservedBasis, tally: Tally, design: number) {
    this.game = game;
    this.bound = bound;
    this.tally = tally;
    this.table = SampleTable.open(game, game.id, new Map());
    this.shares = new CellShares(game, sizes, divideObserved(game, delta).cells);
    this.hasSeatings = tellsSeatingsApart(game.players);
    this.unevenAgents = unevenAgents(game.players, tally, design);
    this.summaries = new Float64Array((this.table.space.seats + game.metrics.length) * FIELDS);
    this.makers = [game, ...game.metrics].map(() => new Map());
  }

  addProfile(profile: number, keys: GroupKey[], earlier?: EarlierTable): void {
    const { table, tally } = this;
    const { space } = table;
    const count = keys.reduce((sum, key) => sum + tally.count(key), 0);
    const seatings = this.hasSeatings ? countSeatings(space, profile) : 1;
    const uneven = this.unevenSeatings(profile, keys.filter(isSeated), seatings);
    this.summarise(uneven ?? keys, count, uneven !== undefined);
    table.add(profile, 0, count, this.summaries, 0);

    const share = this.shares.of(sortedSeats(keys[0], space.players));
    const incomplete = tally.incomplete.get(keys[0]);
    if (incomplete) this.incomplete.push(profile);
    // Under a constant sum, the two utilities of a match are one number. It is bounded once, with the δ of both.
    const { constantSum, metrics } = this.game;
    const mirrored = constantSum !== undefined && space.seats === 2 && space.columns(profile) - metrics.length === 2;
    // Rows of other pairings may have changed how this one's seatings weigh.
    const isUnchanged =
      earlier?.table.drawn.data[profile] === count && earlier.excluded.has(profile) === Boolean(uneven || incomplete);
    for (let column = 0; column < space.columns(profile); column++) {
      if (incomplete?.includes(column)) continue;
      const cell = space.cell(profile, column);
      if (isUnchanged) table.setInterval(cell, earlier.table.interval(cell));
      else if (mirrored && !incomplete && column === 1) {
        const [lower, upper] = table.interval(cell - 1);
        table.setInterval(cell, [constantSum - upper, constantSum - lower]);
      } else {
        const delta = mirrored && !incomplete && column === 0 ? 2 * share : share;
        const interval = uneven
          ? this.boundSeatings(cell, column, uneven, evenShare(divide('seatedCell', delta).seatings, seatings))
          : this.boundPooled(cell, column, count, seatings > 1 ? divide('seatedCell', delta).pooled : delta);
        table.setInterval(cell, interval);
      }
    }
  }

  /** The seatings of a profile, if they must weigh equally. Samples whose seating is unknown then take no part. */
  private unevenSeatings(profile: number, seated: GroupKey[], seatings: number): GroupKey[] | undefined {
    if (seated.length > 0 && seated.length < seatings) this.oneSided.push(profile);
    const counts = seated.map((key) => this.tally.count(key));
    if (seated.length < 2) return undefined;
    const hasUnevenAgent =
      counts[0] !== counts[1] &&
      sortedSeats(seated[0], this.game.players).some((agent) => this.unevenAgents.has(agent));
    if (!hasUnevenAgent && !areUneven(counts, seatings, this.table.space.profiles)) return undefined;
    this.reweighed.push(profile);
    return seated;
  }

  /** Merges groups into a summary of `count` samples for each column, weighing them `equally` or by their samples. */
  private summarise(keys: GroupKey[], count: number, equally: boolean): void {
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
  private boundSeatings(cell: number, column: number, seated: GroupKey[], delta: number): Range {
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
