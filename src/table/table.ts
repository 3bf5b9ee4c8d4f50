import type { Request } from '../contracts/batch.ts';
import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, PagedArray, readJsonBlock } from '../contracts/blocks.ts';
import { mirrorProfiles, mirrorUtility } from '../game/constant-sum.ts';
import { type Estimate, type MeasuredScores, restoreInterval, type SavedInterval } from '../game/estimate.ts';
import { type GameShape, type Player, type Range, UNBOUNDED } from '../game/game.ts';
import { matchProfiles } from '../game/match.ts';
import { ProfileSpace } from '../game/space.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { combine, FIELDS, M2, MAX, MIN, mergeSummary, readMean, readSummary, type Summary } from '../stats/summary.ts';
import { type BoundTerms, boundConsecutive, boundScattered } from './any-count-bounds.ts';
import { ChangeWatch } from './change-watch.ts';
import { EarlyRuns } from './early-runs.ts';
import { type Independence, sumBounder } from './independent-sums.ts';
import { KeptValues } from './kept-values.ts';
import { TablePairs } from './pairs.ts';
import { ScatteredSamples } from './scattered-samples.ts';

export interface TableHeader {
  /** The job or game whose δ covers the bounds. */
  owner: string;
  players: Player[];
  /** Each profile's first so many samples are summarised apart, so that they may steer the bets on the later ones. */
  pilotSize: number;
  /** The budgets of the owner and of the jobs before it, together. Absent if none had one. */
  budget?: number;
  /** For the utilities, then for each metric: an estimate is moved a little, if that brings both bounds this near. */
  tolerances: (number | null)[];
  /** The number of the first sample of the profiles that the chain of jobs began with. 0 if absent. */
  origin?: number;
  /** Set once the table has scattered samples. No more may be added if they have `ended` with a gap. */
  scattered?: 'closed' | 'ended';
  /** Set if the owner pays for bounds from the scattered samples. Otherwise it only hands them on. */
  countsScattered?: boolean;
  /** Set if those bounds are to be computed when the table is read. */
  scatteredTerms?: BoundTerms;
  /** Set if the owner adds its draws to the consecutive samples, which are then bounded in the same way. */
  consecutiveTerms?: BoundTerms;
  /** Set if the latest round of draws is such a job's. Any job completes it first, or those samples would have a gap. */
  drawsAreConsecutive?: boolean;
  /** Set once an earlier job has asked for consecutive samples. It may have seen the next ones, so no draw replaces them. */
  wasSampled?: boolean;
  /** Set if the owner pays for paired bounds from draws. */
  deviationTerms?: BoundTerms;
  /** Set if the owner pays for paired bounds from consecutive samples. */
  pairing?: BoundTerms;
  /** Set once a round no longer fits among the kept values. Paired bounds then stay as they are. */
  valuesFull?: boolean;
  /** Set if every run has noise of its own, as in a log, and the owner pays for bounds on sums of cells. */
  independence?: Independence;
  /** For each profile of a log whose rows weigh unequally: the variance of its mean, over that of a plain mean. */
  varianceFactors?: Record<number, number>;
  /** Set if the owner has measured the scores of one player's strategies directly. */
  scores?: MeasuredScores<SavedInterval>;
  warnings: string[];
}

/** What a table needs to know unless its owner has saved it. */
export interface TableStart {
  pilotSize?: number;
  /** The owner's budget of queries. */
  budget?: number;
  /** The number of the first sample of each profile, if there is no earlier table. */
  origin?: number;
  /** The same for the profiles that an earlier table lacks. Nothing has seen it. */
  fresh?: number;
}

type Visitor = (cell: number, estimate: number, lower: number, upper: number) => void;

const HEADER = 'table';

/** An estimate lies at most this many standard errors from the plain mean, unless the mean is outside its bounds. */
const MOST_SHIFT = 0.999;

/**
 * The statistics of every cell of a game. A profile's summaries always cover exactly its first `drawn` samples, which
 * have consecutive sample numbers: with a gap, which samples count could depend on how long they took, and so on their
 * values.
 */
export class SampleTable {
  readonly space: ProfileSpace;
  readonly header: TableHeader;
  /** Per profile: its samples so far, the count that the open round brings it to, and the count at its last look. */
  readonly drawn: PagedArray;
  readonly target: PagedArray;
  readonly looked: PagedArray;
  /** For the utilities, then for each metric. */
  readonly ranges: Range[];
  /** The utility of each cell that the game's constant sum fixes: those of mirror matches. */
  readonly exact = new Map<number, number>();
  readonly constantSum?: number;
  /** False if its owner has saved it before, and has then divided its δ for good. */
  readonly isNew: boolean;
  readonly kept: KeptValues;
  scattered?: ScatteredSamples;
  /** Per profile, the number of its first sample. */
  private readonly starts: PagedArray;
  /** Per cell, a summary of the pilot and one of the later samples. */
  private readonly pilot: PagedArray;
  private readonly later: PagedArray;
  /** Per cell: the lower and the upper bound, which may reach outside the range; NaN before its first look. */
  private readonly limits: PagedArray;
  private readonly early: EarlyRuns;
  private readonly changes: ChangeWatch;
  private pairedBounds?: TablePairs;

  private constructor(game: GameShape, header: TableHeader, saved?: BlockSource) {
    this.space = new ProfileSpace(header.players, game.metrics);
    this.header = header;
    this.isNew = saved === undefined;
    this.constantSum = game.constantSum;
    this.ranges = [game, ...game.metrics].map(({ range }) => range ?? UNBOUNDED);
    const { profiles, cells, seats, metrics } = this.space;
    this.drawn = new PagedArray('drawn', profiles, saved);
    this.target = new PagedArray('target', profiles, saved);
    this.looked = new PagedArray('looked', profiles, saved);
    this.starts = new PagedArray('starts', profiles, saved);
    this.pilot = new PagedArray('pilot', cells * FIELDS, saved);
    this.later = new PagedArray('later', cells * FIELDS, saved);
    this.limits = new PagedArray('limits', cells * 2, saved, NaN);
    this.early = new EarlyRuns(saved);
    this.kept = new KeptValues(seats + metrics.length, saved);
    this.changes = new ChangeWatch(this.space, saved);
    if (header.scattered) this.scattered = new ScatteredSamples(this.space, saved);
    const utility = mirrorUtility(game);
    if (utility === undefined) return;
    for (const profile of mirrorProfiles(this.space)) {
      const cell = this.space.firstIndex[profile];
      this.exact.set(cell, utility);
      this.limits.data.fill(utility, 2 * cell, 2 * cell + 2);
    }
  }

  /**
   * The table that `owner` saved, or an empty one. If the blocks are those of a
   * job that it continues, it takes over their samples and their pilot size, but not their bounds, which that job's δ
   * paid for.
   */
  static open(game: GameShape, owner: string, saved: BlockSource, start: TableStart = {}): SampleTable {
    const { pilotSize = 0, budget = 0, origin = 0, fresh = 0 } = start;
    const old = readJsonBlock<TableHeader>(saved, HEADER);
    if (old?.owner === owner) return new SampleTable(game, old, saved);
    const header = {
      owner,
      players: game.players,
      pilotSize: old?.pilotSize ?? pilotSize,
      budget: (old?.budget ?? 0) + budget || undefined,
      origin: old ? old.origin : origin,
      scattered: old?.scattered,
      drawsAreConsecutive: old?.drawsAreConsecutive,
      tolerances: [],
      warnings: [],
    };
    const table = new SampleTable(game, header);
    if (old) table.inherit(new SampleTable(game, old, saved), fresh);
    else if (origin > 0) table.startAllAt(origin);
    return table;
  }

  private startAllAt(sample: number): void {
    this.starts.data.fill(sample);
    this.starts.touchAll();
  }

  /**
   * Takes the samples of a table of the same players, with the same strategies or fewer. A new strategy may have been
   * designed from those samples, so its profiles start at sample numbers that the old table never saw.
   */
  private inherit(old: SampleTable, fresh: number): void {
    this.header.wasSampled = old.header.wasSampled || old.target.data.some((count) => count > 0);
    this.starts.data.fill(Math.max(old.reach(), fresh));
    for (const [source, profile, columns] of matchProfiles(old.space, this.space)) {
      this.drawn.data[profile] = old.drawn.data[source];
      this.starts.data[profile] = old.starts.data[source];
      columns.forEach((oldColumn, column) => {
        const from = old.space.cell(source, oldColumn) * FIELDS;
        const to = this.space.cell(profile, column) * FIELDS;
        mergeSummary(this.pilot.data, to, 0, old.pilot.data, from, 1);
        mergeSummary(this.later.data, to, 0, old.later.data, from, 1);
      });
      this.early.inherit(old.early, source, profile, columns);
      this.changes.inherit(old.changes, source, profile, columns);
      if (old.scattered) this.scattered?.inherit(old.scattered, source, profile, columns);
      if (old.kept.size === 0) continue;
      const places = columns.flatMap((oldColumn) => {
        const { offset, span } = old.placeInRow(source, oldColumn);
        return Array.from({ length: span }, (_, k) => offset + k);
      });
      this.kept.inherit(old.kept, source, profile, places);
    }
    for (const array of this.arrays()) array.touchAll();
  }

  private arrays(): PagedArray[] {
    return [this.drawn, this.target, this.looked, this.starts, this.pilot, this.later, this.limits];
  }

  /** The blocks that changed since the last call. */
  save(): Blocks {
    const blocks: Blocks = new Map([[HEADER, jsonBlock(this.header)]]);
    for (const part of [...this.arrays(), this.early, this.kept, this.changes, this.scattered]) part?.save(blocks);
    return blocks;
  }

  /** The number of a profile's first sample. Its k-th has the number `firstSample(profile) + k`. */
  firstSample(profile: number): number {
    return this.starts.data[profile];
  }

  /** The most samples that a profile can have. */
  capacity(profile: number): number {
    return SAMPLE_RANGES.table.size - this.starts.data[profile];
  }

  /** The first sample number that it has neither seen nor asked for, at any profile. */
  reach(): number {
    let fresh = 0;
    for (let profile = 0; profile < this.space.profiles; profile++) {
      const last = this.early.of(profile).at(-1);
      const count = Math.max(this.drawn.data[profile], this.target.data[profile], last ? last.from + last.count : 0);
      fresh = Math.max(fresh, this.starts.data[profile] + count);
    }
    return fresh;
  }

  /** The queries that would bring every profile to its target. */
  lacking(): number {
    const [drawn, target] = [this.drawn.data, this.target.data];
    let sum = 0;
    for (let profile = 0; profile < drawn.length; profile++) sum += Math.max(0, target[profile] - drawn[profile]);
    return sum;
  }

  /** The profiles that are short of their targets. */
  activeProfiles(): number {
    return this.drawn.data.reduce((sum, n, profile) => sum + Number(this.target.data[profile] > n), 0);
  }

  /** The seeds that its profiles have reached. */
  seedsUsed(): number {
    const { starts, header } = this;
    const end = this.drawn.data.reduce(
      (most, n, profile) => (n > 0 ? Math.max(most, starts.data[profile] + n) : most),
      0,
    );
    return Math.max(0, end - (header.origin ?? 0));
  }

  /** The samples that the profiles lack to reach their targets. No request straddles the end of the pilot. */
  *missing(): Generator<Request> {
    const { pilotSize } = this.header;
    for (let key = 0; key < this.space.profiles; key++) {
      const target = this.target.data[key];
      const early = this.early.of(key);
      for (let from = this.drawn.data[key], next = 0; from < target; ) {
        const run = next < early.length ? early[next] : undefined;
        const stop = Math.min(target, run?.from ?? target, from < pilotSize ? pilotSize : target);
        if (from < stop) yield { key, from: this.starts.data[key] + from, count: stop - from };
        from = stop;
        if (run?.from !== from) continue;
        from += run.count;
        next++;
      }
    }
  }

  /**
   * Adds `count` samples of a profile, from the sample number `sample` on, given as a summary per column from
   * `summaries[at]` on. They may not straddle the end of its pilot.
   */
  add(profile: number, sample: number, count: number, summaries: Float64Array, at: number): void {
    const { pilotSize } = this.header;
    const from = sample - this.starts.data[profile];
    const columns = this.space.columns(profile);
    if (from > this.drawn.data[profile]) {
      const run = { from, count, summaries: [...summaries.subarray(at, at + columns * FIELDS)] };
      this.early.hold(profile, run, from !== pilotSize);
      return;
    }
    const into = from < pilotSize ? this.pilot : this.later;
    const n = from < pilotSize ? from : from - pilotSize;
    for (let column = 0; column < columns; column++) {
      const to = this.space.cell(profile, column) * FIELDS;
      mergeSummary(into.data, to, n, summaries, at + column * FIELDS, count);
      into.touch(to);
    }
    this.drawn.set(profile, from + count);
    const next = this.early.release(profile, from + count);
    if (next) this.add(profile, sample + count, next.count, Float64Array.from(next.summaries), 0);
  }

  /** Whether it wants the values of the next samples: for its own pairs or, beside draws, for those of a later job. */
  get keepsValues(): boolean {
    const { pairing, deviationTerms, valuesFull } = this.header;
    return (pairing ?? deviationTerms) !== undefined && !valuesFull;
  }

  /** Whether the values of all a profile's samples so far are kept. If not, those of later ones would be of no use. */
  hasAllValues(profile: number): boolean {
    return this.kept.count(profile) >= this.drawn.data[profile];
  }

  /** Keeps, for paired bounds, the values of samples that are about to be added, laid out as in `BatchResult.samples`. */
  keepValues(profile: number, sample: number, values: Float64Array): void {
    if (this.hasAllValues(profile)) this.kept.add(profile, sample - this.starts.data[profile], values);
  }

  /** Where the values of one of a profile's columns lie in each of its kept rows. */
  placeInRow(profile: number, column: number): { offset: number; span: number } {
    const { space } = this;
    if (space.plain) return { offset: column, span: 1 };
    const slots = space.slots(profile);
    if (column >= slots.length) return { offset: space.seats + column - slots.length, span: 1 };
    const offset = slots.slice(0, column).reduce((sum, { seats }) => sum + seats, 0);
    return { offset, span: slots[column].seats };
  }

  /** Bounds on differences of cells, if the owner pays for them. */
  get pairs(): TablePairs | undefined {
    const { pairing } = this.header;
    if (!pairing) return undefined;
    this.pairedBounds ??= new TablePairs(this, pairing);
    return this.pairedBounds;
  }

  /** Tests whether a profile's means have changed. Returns what it found, as a sentence. */
  findChange(profile: number): string | undefined {
    return this.changes.check(this, profile, this.drawn.data[profile]);
  }

  /** The samples of all profiles together. */
  total(): number {
    return this.drawn.data.reduce((sum, n) => sum + n, 0);
  }

  pilotSummary(cell: number, drawn: number): Summary {
    return readSummary(this.pilot.data, cell * FIELDS, Math.min(drawn, this.header.pilotSize));
  }

  laterSummary(cell: number, drawn: number): Summary {
    return readSummary(this.later.data, cell * FIELDS, Math.max(0, drawn - this.header.pilotSize));
  }

  /** The summary of all a cell's samples, of which its profile has `drawn`. */
  summary(cell: number, drawn: number): Summary {
    if (drawn === 0) return { n: 0, mean: NaN, m2: NaN, min: NaN, max: NaN };
    const { pilotSize } = this.header;
    if (drawn <= pilotSize) return this.pilotSummary(cell, drawn);
    if (pilotSize === 0) return this.laterSummary(cell, drawn);
    const pilot = this.pilot.data;
    const later = this.later.data;
    const at = cell * FIELDS;
    // This is `mergeSummary` without its copies. Working about the least value keeps small steps beside a huge mean.
    const least = pilot[at + MIN];
    const rise = readMean(pilot, at) - least;
    const gap = readMean(later, at) - least - rise;
    const laterShare = (drawn - pilotSize) / drawn;
    const min = Math.min(least, later[at + MIN]);
    return {
      n: drawn,
      mean: min + (rise + gap * laterShare + (least - min)),
      m2: pilot[at + M2] + (later[at + M2] + gap * gap * pilotSize * laterShare),
      min,
      max: Math.max(pilot[at + MAX], later[at + MAX]),
    };
  }

  /** Its scattered samples, to be added to, unless their sequence has ended. */
  openScattered(): ScatteredSamples | undefined {
    if (this.header.scattered === 'ended') return undefined;
    this.header.scattered = 'closed';
    this.scattered ??= new ScatteredSamples(this.space);
    return this.scattered;
  }

  /** The scattered samples of a profile that count in its estimates. */
  private scatteredCount(profile: number): number {
    return this.header.countsScattered ? (this.scattered?.count(profile) ?? 0) : 0;
  }

  /** The count of a profile's consecutive and scattered samples. */
  pooledCount(profile: number): number {
    return this.drawn.data[profile] + this.scatteredCount(profile);
  }

  /** The summary of both kinds of samples in a profile's cell. It gives the estimate, while each kind has its own bounds. */
  pooledSummary(profile: number, cell: number): Summary {
    const consecutive = this.summary(cell, this.drawn.data[profile]);
    if (this.scatteredCount(profile) === 0) return consecutive;
    const scattered = (this.scattered as ScatteredSamples).summary(profile, cell);
    return consecutive.n === 0 ? scattered : combine(consecutive, scattered);
  }

  range(cell: number): Range {
    return this.ranges[this.space.metricOf(cell) + 1];
  }

  /** The cell's bounds as they were set, or its range before its first look. */
  interval(cell: number): Range {
    const lower = this.limits.data[2 * cell];
    return Number.isNaN(lower) ? this.range(cell) : [lower, this.limits.data[2 * cell + 1]];
  }

  /** Half the width of the cell's `interval`. */
  radius(cell: number): number {
    const width = this.limits.data[2 * cell + 1] - this.limits.data[2 * cell];
    return (Number.isNaN(width) ? this.range(cell)[1] - this.range(cell)[0] : width) / 2;
  }

  /**
   * The least ε for which an estimate of the cell is within ε of both bounds. That is its radius, or more if the
   * bounds lie so unevenly around the mean that the estimate may not move to their middle.
   */
  error(cell: number, drawn: number): number {
    const radius = this.radius(cell);
    const summary = this.scattered ? this.pooledSummary(this.space.profileOf(cell), cell) : this.summary(cell, drawn);
    if (summary.n === 0 || radius === 0) return 2 * radius;
    const above = this.upper(cell) - summary.mean;
    const below = summary.mean - this.lower(cell);
    return Math.max(radius, Math.max(above, below) - mostShift(summary));
  }

  /** A cell's bounds, cut to its range. */
  private lower(cell: number): number {
    const limit = this.limits.data[2 * cell];
    const low = this.range(cell)[0];
    return Number.isNaN(limit) ? low : Math.max(limit, low);
  }

  private upper(cell: number): number {
    const limit = this.limits.data[2 * cell + 1];
    const high = this.range(cell)[1];
    return Number.isNaN(limit) ? high : Math.min(limit, high);
  }

  setInterval(cell: number, interval: Range): void {
    if (this.isExact(cell)) return;
    this.limits.set(2 * cell, interval[0]);
    this.limits.set(2 * cell + 1, interval[1]);
  }

  private isExact(cell: number): boolean {
    return this.exact.size > 0 && this.exact.has(cell);
  }

  /**
   * Intersects the cell's bounds with `look(known)`. If nothing is left, a bound has missed: the cell starts again from
   * a look without `known`, and the job says so.
   */
  tighten(cell: number, look: (known: Range) => Range): void {
    if (this.isExact(cell)) return;
    const known = this.interval(cell);
    const found = look(known);
    const both: Range = [Math.max(found[0], known[0]), Math.min(found[1], known[1])];
    if (both[0] <= both[1]) {
      this.setInterval(cell, both);
      return;
    }
    const range = this.range(cell);
    const [freshLower, freshUpper] = look(range);
    this.setInterval(cell, [Math.max(freshLower, range[0]), Math.min(freshUpper, range[1])]);
    if (this.header.warnings.length > 0) return;
    const profile = JSON.stringify(this.space.names(this.space.profileOf(cell)));
    this.header.warnings.push(
      `Later samples of profile ${profile} contradict earlier ones. If the simulator changed in mid-job, the bounds do not hold: start a new job.`,
    );
  }

  /** Visits each cell of a profile with its estimate, and its bounds cut to its range. */
  scanProfile(profile: number, visit: Visitor): void {
    const { space } = this;
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      const cell = space.cell(profile, column);
      const lower = this.lower(cell);
      const upper = this.upper(cell);
      const tolerance = this.header.tolerances[space.metricOf(cell) + 1] ?? 0;
      const estimate = this.isExact(cell)
        ? lower
        : estimateOf(this.pooledSummary(profile, cell), lower, upper, tolerance);
      visit(cell, estimate, lower, upper);
    }
  }

  scan(visit: Visitor): void {
    for (let profile = 0; profile < this.space.profiles; profile++) this.scanProfile(profile, visit);
  }

  toEstimate(): Estimate {
    const { space, pairs, constantSum, header } = this;
    if (header.consecutiveTerms) boundConsecutive(this, header.consecutiveTerms);
    if (header.scatteredTerms) boundScattered(this, header.scatteredTerms);
    const [estimates, lowers, uppers] = [0, 1, 2].map(() => new Float64Array(space.cells));
    this.scan((cell, estimate, lower, upper) => {
      estimates[cell] = estimate;
      lowers[cell] = lower;
      uppers[cell] = upper;
    });
    const game: Estimate = { space, estimate: estimates, lower: lowers, upper: uppers, pairs, constantSum };
    const { independence, scores } = this.header;
    if (independence) game.boundSum = sumBounder(this, game, independence);
    if (scores)
      game.scores = { ...scores, intervals: scores.intervals.map((one) => ({ ...one, ...restoreInterval(one) })) };
    return game;
  }
}

function mostShift({ n, m2 }: Summary): number {
  return n > 1 ? MOST_SHIFT * Math.sqrt(m2 / (n * (n - 1))) : 0;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The mean, moved by up to a standard error to come within `tolerance` of both bounds, and in any case between them. */
function estimateOf(summary: Summary, lower: number, upper: number, tolerance: number): number {
  const { mean } = summary;
  if (!(upper - lower <= 2 * tolerance)) return clamp(mean, lower, upper);
  // The margin keeps `upper - estimate` within the tolerance after rounding.
  const reach = Math.max((upper - lower) / 2, tolerance * (1 - 1e-9) - Number.EPSILON * Math.abs(upper));
  const wanted = clamp(mean, upper - reach, lower + reach);
  const shift = wanted === mean ? 0 : mostShift(summary);
  return clamp(clamp(wanted, mean - shift, mean + shift), lower, upper);
}
