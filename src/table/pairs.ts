import { countDeviations } from '../game/deviations.ts';
import type { PairedBounds } from '../game/estimate.ts';
import type { ProfileSpace, Slot } from '../game/space.ts';
import { type Marks, watchForChange } from '../stats/change.ts';
import {
  bettingTest,
  type DifferenceTest,
  normalTest,
  type Series,
  sharedCount,
  startingAt,
  summarizeDifferences,
} from '../stats/differences.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { combine, type Summary, variance } from '../stats/summary.ts';
import type { BoundTerms } from './any-count-bounds.ts';
import { CELLS_OR_PAIRS_RISK, roundingIn } from './change-watch.ts';
import { PAIR_PILOT, type PairPilot, PairWeights } from './pair-weights.ts';
import type { SampleTable } from './table.ts';

/** What is known of `cells[0] − cells[1]`. */
interface Pair {
  test: DifferenceTest;
  cells: [number, number];
  profiles: [number, number];
  /** Where each side lies in the kept rows of its profile. */
  places: Pick<Series, 'offset' | 'span'>[];
  /** The samples of both profiles together when the pair was last brought up to date. */
  seen: number;
  /** The size of its pilot, which is 0 unless it is a deviation that is bet on. */
  pilotSize: number;
  /** Summaries of its pilot, of the differences after it, and of both. */
  pilot?: Summary;
  later?: Summary;
  differences?: Summary;
  marks: Marks;
  /** Those of the two cells themselves. */
  variances: [number, number];
  /** The lower bounds on the difference and on its negation; NaN until they are asked for. */
  bounds: [number, number];
}

/** Paired samples are preferred as an estimate if their squared error is below this share of the cells'. Tuning. */
const CLEARLY = 0.8;

/** About the least log of a bet's confidence. Tuning: leaving a bound out is always sound. */
const FEWEST_NATS = 5;

/**
 * The paired bounds of a table. Each ordered pair of cells has one bet with a share of δ of its own, so all hold at
 * once and may be read in any order. The gains of deviations are few and decide most questions, so they get most of δ.
 *
 * A bound is computed when it is asked for, from the kept values alone. Nothing here is saved.
 */
export class TablePairs implements PairedBounds {
  /** Set once a difference is seen to have changed. Shared noise can hide that from the cells' own test. */
  change?: string;
  /** The risk of a false alarm for each pair of cells. */
  private readonly risk: number;
  private readonly table: SampleTable;
  private readonly deviationTest: DifferenceTest;
  /** For any other two utilities, then for any two cells of each metric. */
  private readonly otherTests: DifferenceTest[];
  private readonly pairs = new Map<number, Pair>();
  private readonly pairing: BoundTerms;
  private weights?: PairWeights;
  /** The table's kept values when the weights were last found to lack a pilot. */
  private weighedAt = -1;

  constructor(table: SampleTable, pairing: BoundTerms) {
    const { delta, asymptotic, scales } = pairing;
    const { space, ranges } = table;
    const shares = divide('pairs', delta);
    const testOf = (kind: number, share: number): DifferenceTest =>
      asymptotic ? normalTest(share) : bettingTest(ranges[kind][1] - ranges[kind][0], share, scales[kind]);
    const otherPairs = space.indices ** 2 + space.metrics.length * space.profiles ** 2;
    this.table = table;
    this.pairing = pairing;
    this.risk = evenShare(CELLS_OR_PAIRS_RISK, space.cells ** 2 / 2);
    this.deviationTest = testOf(0, evenShare(shares.deviations, Math.max(1, countDeviations(space.players))));
    this.otherTests = ranges.map((_, kind) => testOf(kind, evenShare(shares.others, otherPairs)));
  }

  lower(a: number, b: number): number {
    if (this.isHopeless(a, b)) return -Infinity;
    const pair = this.pair(a, b);
    if (!pair.later) return -Infinity;
    const weight = this.weight(pair, a, b);
    const side = a === pair.cells[0] ? 0 : 1;
    if (Number.isNaN(pair.bounds[side])) {
      pair.bounds[side] = pair.test.lower(pair.later, side === 0 ? 1 : -1, spread(pair), weight);
    }
    return pair.bounds[side];
  }

  /**
   * Whether so few values are kept that a bet could not beat the two cells' own bounds, as after a long job on a fast
   * simulator. A bet's radius is at least the width of the range over the samples, times the log of its confidence.
   */
  private isHopeless(a: number, b: number): boolean {
    const { table } = this;
    if (table.keepsValues || this.pairing.asymptotic) return false;
    const [low, high] = table.range(a);
    const samples = Math.min(table.kept.count(table.space.profileOf(a)), table.kept.count(table.space.profileOf(b)));
    return (FEWEST_NATS * (high - low)) / samples > table.radius(a) + table.radius(b);
  }

  /** A lower bound on a deviation's `a − b` with a `delta` of the caller's own, in place of its share of the table's. */
  lowerWithin(a: number, b: number, delta: number): number {
    const pair = this.pair(a, b);
    if (!pair.later) return -Infinity;
    const evenPart = evenShare(
      divide('pairs', this.pairing.delta).deviations,
      countDeviations(this.table.space.players),
    );
    return pair.test.lower(pair.later, a === pair.cells[0] ? 1 : -1, spread(pair), delta / evenPart);
  }

  /** The part of its profile's weight that the pilots give a deviation. It is 0 until they are complete. */
  partOfProfile(there: number, here: number): number {
    return this.weights?.withinProfile(there, here) ?? 0;
  }

  /** The share of δ of the lower bound on a − b, as a multiple of an even share. */
  private weight(pair: Pair, a: number, b: number): number {
    if (pair.pilotSize === 0) return 1;
    const { space, kept } = this.table;
    if (!this.weights && this.weighedAt !== kept.size) {
      this.weighedAt = kept.size;
      this.weights = PairWeights.from(space, (there, here) => this.pilotOf(there, here), this.pairing.scales[0]);
      if (this.weights) for (const { bounds } of this.pairs.values()) bounds.fill(NaN);
    }
    return this.weights?.of(a, b, this.startOf(pair)) ?? PairWeights.LEAST;
  }

  private pilotOf(there: number, here: number): PairPilot | null | undefined {
    const { table } = this;
    if (table.exact.has(there) || table.exact.has(here)) return null;
    const pair = this.pair(there, here);
    const { cells, pilot } = pair;
    if (pilot?.n !== PAIR_PILOT) return undefined;
    const start = this.startOf(pair);
    return { start, mean: there === cells[0] ? pilot.mean : -pilot.mean, error: Math.sqrt(variance(pilot) / pilot.n) };
  }

  /** The first sample number that both sides have. */
  private startOf({ profiles }: Pair): number {
    return Math.max(this.table.firstSample(profiles[0]), this.table.firstSample(profiles[1]));
  }

  mean(a: number, b: number): number {
    const { cells, differences } = this.pair(a, b);
    return (a === cells[0] ? 1 : -1) * (differences?.mean ?? NaN);
  }

  /** The number of shared samples that the bounds of a − b rest on. */
  shared(a: number, b: number): number {
    return this.pair(a, b).differences?.n ?? 0;
  }

  /** Whether further samples of the two cells would be paired too. */
  canGrow(a: number, b: number): boolean {
    const { table } = this;
    const [first, second] = this.pair(a, b).profiles;
    return table.keepsValues && table.hasAllValues(first) && table.hasAllValues(second);
  }

  /** The variance of a − b, as a share of what it would be if their noise were independent. NaN if it is not known. */
  varianceRatio(a: number, b: number): number {
    const pair = this.pair(a, b);
    return pair.differences ? Math.fround(variance(pair.differences) / (pair.variances[0] + pair.variances[1])) : NaN;
  }

  /** Whether the shared samples estimate a − b better than all the samples of each cell do. */
  isSharper(a: number, b: number): boolean {
    const { differences, variances, profiles } = this.pair(a, b);
    if (!differences) return false;
    const drawn = this.table.drawn.data;
    const byCells = variances[0] / drawn[profiles[0]] + variances[1] / drawn[profiles[1]];
    return Math.fround(variance(differences) / differences.n) < Math.fround(CLEARLY * byCells);
  }

  /**
   * A guess at the shared samples that would bring the lower bound of a − b within `gap` of its mean. Infinity if nothing is
   * known of the pair yet, or if further samples would not count.
   */
  samplesFor(a: number, b: number, gap: number): number {
    const pair = this.pair(a, b);
    const { test, differences } = pair;
    if (!differences || differences.n < 2 || !this.canGrow(a, b)) return Infinity;
    const later = test.samplesFor(gap, variance(differences), spread(pair), this.weight(pair, a, b));
    return Math.max(differences.n + 1, pair.pilotSize + later);
  }

  /** The kept values of a cell, or nothing if it has none. They can be paired with those of another table's cell. */
  series(cell: number): Series | undefined {
    const profile = this.table.space.profileOf(cell);
    return this.seriesAt(profile, this.table.placeInRow(profile, columnOf(this.table.space, profile, cell)));
  }

  private seriesAt(profile: number, { offset, span }: Pair['places'][number]): Series | undefined {
    const { kept, drawn } = this.table;
    const count = Math.min(kept.count(profile), drawn.data[profile]);
    if (count === 0) return undefined;
    const first = this.table.firstSample(profile);
    return { first, count, values: kept.rows(profile), stride: kept.width, offset, span };
  }

  /** The pair of two cells, brought up to date. */
  private pair(a: number, b: number): Pair {
    const { space, drawn } = this.table;
    const key = Math.min(a, b) * space.cells + Math.max(a, b);
    let pair = this.pairs.get(key);
    if (!pair) {
      pair = this.newPair(Math.min(a, b), Math.max(a, b));
      this.pairs.set(key, pair);
    }
    const seen = drawn.data[pair.profiles[0]] + drawn.data[pair.profiles[1]];
    if (seen !== pair.seen) this.update(pair);
    pair.seen = seen;
    return pair;
  }

  private update(pair: Pair): void {
    const a = this.seriesAt(pair.profiles[0], pair.places[0]);
    const b = this.seriesAt(pair.profiles[1], pair.places[1]);
    if (!a || !b) return;
    const { table } = this;
    for (const side of [0, 1]) {
      pair.variances[side] = variance(table.summary(pair.cells[side], table.drawn.data[pair.profiles[side]]));
    }
    const n = sharedCount(a, b);
    if (n === (pair.differences?.n ?? 0)) return;
    const { pilotSize } = pair;
    const inPilot = Math.min(n, pilotSize);
    if (inPilot > (pair.pilot?.n ?? 0)) pair.pilot = summarizeDifferences(a, b, inPilot);
    if (n > pilotSize) {
      const afterPilot = startingAt(a, Math.max(a.first, b.first) + pilotSize);
      pair.later = summarizeDifferences(afterPilot, b, n - pilotSize, pair.later);
    }
    pair.differences = pair.pilot && pair.later ? combine(pair.pilot, pair.later) : (pair.pilot ?? pair.later);
    pair.bounds.fill(NaN);
    this.change ??= this.findChange(pair);
  }

  private findChange({ differences, marks, profiles, cells }: Pair): string | undefined {
    const { table } = this;
    const subject = (): string => {
      const [first, second] = profiles.map((profile) => JSON.stringify(table.space.names(profile)));
      return `a difference between the profiles ${first} and ${second}`;
    };
    return differences && watchForChange(differences, marks, this.risk, subject, () => roundingIn(table, cells[0]));
  }

  private newPair(a: number, b: number): Pair {
    const { table } = this;
    const { space } = table;
    const cells: Pair['cells'] = [a, b];
    const profiles: Pair['profiles'] = [space.profileOf(a), space.profileOf(b)];
    const columns = cells.map((cell, side) => columnOf(space, profiles[side], cell));
    const kind = space.metricOf(a) + 1;
    if (kind !== space.metricOf(b) + 1)
      throw new Error('Only two utilities, or two cells of one metric, can be paired.');
    const isDeviation = kind === 0 && areAlternatives(space, profiles, columns);
    const places = columns.map((column, side) => table.placeInRow(profiles[side], column));
    const pilotSize = isDeviation && !this.pairing.asymptotic ? PAIR_PILOT : 0;
    const test = isDeviation ? this.deviationTest : this.otherTests[kind];
    return {
      test,
      cells,
      profiles,
      places: commonSeats(places),
      seen: 0,
      marks: [],
      variances: [NaN, NaN],
      pilotSize,
      bounds: [NaN, NaN],
    };
  }
}

/** The greater standard deviation of a pair's two cells. */
function spread({ variances }: Pair): number {
  return Math.sqrt(Math.max(variances[0], variances[1]));
}

function columnOf(space: ProfileSpace, profile: number, cell: number): number {
  const metric = space.metricOf(cell);
  return metric < 0 ? cell - space.firstIndex[profile] : space.columns(profile) - space.metrics.length + metric;
}

/** Whether one seat earns the first index if it stays, and the second if it alone changes its strategy. */
function areAlternatives(space: ProfileSpace, [here, there]: Pair['profiles'], columns: number[]): boolean {
  if (here === there) return false;
  if (space.plain) {
    const player = columns[0];
    return player === columns[1] && space.deviate(here, player, 0, space.lineup(there, player)) === there;
  }
  const [from, to]: Slot[] = [space.slots(here)[columns[0]], space.slots(there)[columns[1]]];
  return from.player === to.player && space.deviate(here, from.player, from.strategy, to.strategy) === there;
}

/**
 * Narrows both sides to the seats that they have in common, if they have any. A player's seats are sorted by strategy,
 * and one seed shuffles every profile alike. So a deviation that passes no other seat in that order has one seat in
 * common, the one that moves, and leaves every other in its place. Each seat of a cell has the cell's expectation.
 */
function commonSeats([a, b]: Pair['places']): Pair['places'] {
  const offset = Math.max(a.offset, b.offset);
  const span = Math.min(a.offset + a.span, b.offset + b.span) - offset;
  return span > 0
    ? [
        { offset, span },
        { offset, span },
      ]
    : [a, b];
}
