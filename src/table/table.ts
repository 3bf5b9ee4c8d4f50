import { mirrorProfiles, mirrorUtility } from '../game/constant-sum.ts';
import type { Estimate } from '../game/estimate.ts';
import { type GameShape, type Player, type Range, UNBOUNDED } from '../game/game.ts';
import { matchProfiles } from '../game/match.ts';
import { ProfileSpace } from '../game/space.ts';
import { jsonBlock, PagedArray, readJsonBlock } from '../sampler/blocks.ts';
import type { BlockSource, Blocks, Request } from '../sampler/sampler.ts';
import { SEED_SPACE } from '../stats/seeds.ts';
import { FIELDS, mergeSummary, readMean, readSummary, type Summary } from '../stats/summary.ts';

/** Samples that arrived before those in front of them. */
interface Stray {
  from: number;
  count: number;
  summaries: number[];
}

export interface TableHeader {
  /** The job or game whose δ covers the bounds. */
  owner: string;
  players: Player[];
  /** The samples numbered below this are summarised apart, so that they may steer the bets on the later ones. */
  pilotSize: number;
  /** Sample numbers from this one up have gone to direct tests, and the table stays below it. */
  ceiling: number;
  /** For the utilities, then for each metric: a cell with a radius within this has its estimate that near both bounds. */
  tolerances: (number | null)[];
  warnings: string[];
  /** What the sampler remembers between rounds. */
  memory: Record<string, unknown>;
}

type Visitor = (cell: number, estimate: number, lower: number, upper: number) => void;

const HEADER = 'table';

/**
 * The statistics of every cell of a game. A profile's summaries always cover exactly its samples 0 to `drawn - 1`:
 * with a gap, which samples count could depend on how long they took, and so on their values.
 */
export class SampleTable {
  readonly space: ProfileSpace;
  readonly header: TableHeader;
  /** Per profile: its samples so far, the count that the open round brings it to, and the count at its last look. */
  readonly drawn: PagedArray;
  readonly target: PagedArray;
  readonly looked: PagedArray;
  private readonly pilot: PagedArray;
  private readonly later: PagedArray;
  /** Per cell: the lower and the upper bound, which may reach outside the range; NaN before its first look. */
  private readonly limits: PagedArray;
  private readonly strays: Map<number, Stray[]>;
  /** For the utilities, then for each metric. */
  readonly ranges: Range[];
  /** The utility of each cell that the game's constant sum fixes: those of mirror matches. */
  readonly exact = new Map<number, number>();
  private readonly scratch = new Float64Array(FIELDS);

  private constructor(game: GameShape, header: TableHeader, saved?: BlockSource) {
    this.space = new ProfileSpace(header.players, game.metrics);
    this.header = header;
    this.ranges = [game, ...game.metrics].map(({ range }) => range ?? UNBOUNDED);
    const { profiles, cells } = this.space;
    this.drawn = new PagedArray('drawn', profiles, saved);
    this.target = new PagedArray('target', profiles, saved);
    this.looked = new PagedArray('looked', profiles, saved);
    this.pilot = new PagedArray('pilot', cells * FIELDS, saved);
    this.later = new PagedArray('later', cells * FIELDS, saved);
    this.limits = new PagedArray('limits', cells * 2, saved, NaN);
    this.strays = new Map(saved && readJsonBlock<[number, Stray[]][]>(saved, 'strays'));
    const utility = mirrorUtility(game);
    if (utility === undefined) return;
    for (const profile of mirrorProfiles(this.space)) {
      const cell = this.space.firstIndex[profile];
      this.exact.set(cell, utility);
      this.limits.data.fill(utility, 2 * cell, 2 * cell + 2);
    }
  }

  /**
   * The table that `owner` saved, or an empty one. If the blocks are those of a job that it continues, it takes over
   * their samples and their pilot size, but not their bounds, which that job's δ paid for.
   */
  static open(game: GameShape, owner: string, saved: BlockSource, pilotSize = 0): SampleTable {
    const old = readJsonBlock<TableHeader>(saved, HEADER);
    if (old?.owner === owner) return new SampleTable(game, old, saved);
    const kept = { pilotSize: old?.pilotSize ?? pilotSize, ceiling: old?.ceiling ?? SEED_SPACE - 1 };
    const header = { owner, players: game.players, ...kept, tolerances: [], warnings: [], memory: {} };
    const table = new SampleTable(game, header);
    if (old) table.inherit(new SampleTable(game, old, saved));
    return table;
  }

  /** Takes the samples of a table of the same players, with the same strategies or fewer. */
  private inherit(old: SampleTable): void {
    for (const [source, profile, columns] of matchProfiles(old.space, this.space)) {
      this.drawn.data[profile] = old.drawn.data[source];
      columns.forEach((oldColumn, column) => {
        const from = old.space.cell(source, oldColumn) * FIELDS;
        const to = this.space.cell(profile, column) * FIELDS;
        mergeSummary(this.pilot.data, to, 0, old.pilot.data, from, 1);
        mergeSummary(this.later.data, to, 0, old.later.data, from, 1);
      });
      const strays = old.strays.get(source)?.map((stray) => ({
        ...stray,
        summaries: columns.flatMap((column) => stray.summaries.slice(column * FIELDS, (column + 1) * FIELDS)),
      }));
      if (strays) this.strays.set(profile, strays);
    }
    for (const array of this.arrays()) array.touchAll();
  }

  private arrays(): PagedArray[] {
    return [this.drawn, this.target, this.looked, this.pilot, this.later, this.limits];
  }

  /** The blocks that changed since the last call. */
  save(): Blocks {
    const blocks: Blocks = new Map([
      [HEADER, jsonBlock(this.header)],
      ['strays', jsonBlock([...this.strays])],
    ]);
    for (const array of this.arrays()) array.save(blocks);
    return blocks;
  }

  /** The samples that the profiles lack to reach their targets. No request straddles the end of the pilot. */
  *missing(): Generator<Request> {
    const { pilotSize } = this.header;
    for (let key = 0; key < this.space.profiles; key++) {
      const target = this.target.data[key];
      const strays = this.strays.size > 0 ? this.strays.get(key) : undefined;
      for (let from = this.drawn.data[key], next = 0; from < target; ) {
        const stray = strays?.[next];
        const stop = Math.min(target, stray?.from ?? target, from < pilotSize ? pilotSize : target);
        if (from < stop) yield { key, from, count: stop - from };
        from = stop;
        if (stray?.from !== from) continue;
        from += stray.count;
        next++;
      }
    }
  }

  /** Adds the profile's samples `from` to `from + count - 1`, given as a summary per column from `summaries[at]` on. */
  add(profile: number, from: number, count: number, summaries: Float64Array, at: number): void {
    if (from > this.drawn.data[profile]) {
      this.hold(profile, from, count, summaries.slice(at, at + this.space.columns(profile) * FIELDS));
      return;
    }
    const inPilot = from < this.header.pilotSize;
    const into = inPilot ? this.pilot : this.later;
    const n = inPilot ? from : from - this.header.pilotSize;
    for (let column = 0, columns = this.space.columns(profile); column < columns; column++) {
      const to = this.space.cell(profile, column) * FIELDS;
      mergeSummary(into.data, to, n, summaries, at + column * FIELDS, count);
      into.touch(to);
    }
    this.drawn.set(profile, from + count);
    const strays = this.strays.size > 0 ? this.strays.get(profile) : undefined;
    if (strays?.[0].from !== from + count) return;
    const next = strays.shift() as Stray;
    if (strays.length === 0) this.strays.delete(profile);
    this.add(profile, next.from, next.count, Float64Array.from(next.summaries), 0);
  }

  private hold(profile: number, from: number, count: number, summaries: Float64Array): void {
    const strays = this.strays.get(profile) ?? [];
    this.strays.set(profile, strays);
    const before = from !== this.header.pilotSize && strays.find((stray) => stray.from + stray.count === from);
    if (!before) {
      strays.push({ from, count, summaries: [...summaries] });
      strays.sort((a, b) => a.from - b.from);
      return;
    }
    const merged = Float64Array.from(before.summaries);
    for (let at = 0; at < merged.length; at += FIELDS) mergeSummary(merged, at, before.count, summaries, at, count);
    before.summaries = [...merged];
    before.count += count;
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
    const inPilot = Math.min(drawn, this.header.pilotSize);
    this.scratch.fill(NaN);
    mergeSummary(this.scratch, 0, 0, this.pilot.data, cell * FIELDS, inPilot);
    mergeSummary(this.scratch, 0, inPilot, this.later.data, cell * FIELDS, drawn - inPilot);
    return readSummary(this.scratch, 0, drawn);
  }

  range(cell: number): Range {
    return this.ranges[this.space.metricOf(cell) + 1];
  }

  /** The cell's bounds as they were set, or its range before its first look. */
  interval(cell: number): Range {
    const lower = this.limits.data[2 * cell];
    return Number.isNaN(lower) ? this.range(cell) : [lower, this.limits.data[2 * cell + 1]];
  }

  radius(cell: number): number {
    const width = this.limits.data[2 * cell + 1] - this.limits.data[2 * cell];
    return (Number.isNaN(width) ? this.range(cell)[1] - this.range(cell)[0] : width) / 2;
  }

  setInterval(cell: number, [lower, upper]: Range): void {
    if (this.exact.has(cell)) return;
    this.limits.set(2 * cell, lower);
    this.limits.set(2 * cell + 1, upper);
  }

  /**
   * Intersects the cell's bounds with `look(known)`. If nothing is left, the cell starts again from a look without
   * `known`, and the job says so.
   */
  tighten(cell: number, look: (known: Range) => Range): void {
    if (this.exact.has(cell)) return;
    const range = this.range(cell);
    const known = this.interval(cell);
    const [lower, upper] = look(known);
    const both: Range = [Math.max(lower, known[0]), Math.min(upper, known[1])];
    if (both[0] <= both[1]) {
      this.setInterval(cell, both);
      return;
    }
    const [freshLower, freshUpper] = look(range);
    this.setInterval(cell, [Math.max(freshLower, range[0]), Math.min(freshUpper, range[1])]);
    if (this.header.warnings.length > 0) return;
    const profile = JSON.stringify(this.space.names(this.space.profileOf(cell)));
    this.header.warnings.push(
      `Later samples of profile ${profile} contradict earlier ones. If the simulator changed in mid-job, the bounds do not hold: start a new job.`,
    );
  }

  /** Visits each cell of a profile with its bounds, cut to its range, and its mean moved into them. */
  scanProfile(profile: number, visit: Visitor): void {
    const { space } = this;
    const drawn = this.drawn.data[profile];
    const inPilot = Math.min(drawn, this.header.pilotSize);
    const laterShare = (drawn - inPilot) / drawn;
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      const cell = space.cell(profile, column);
      const kind = space.metricOf(cell) + 1;
      const range = this.ranges[kind];
      const looked = !Number.isNaN(this.limits.data[2 * cell]);
      const lower = looked ? Math.max(range[0], this.limits.data[2 * cell]) : range[0];
      const upper = looked ? Math.min(range[1], this.limits.data[2 * cell + 1]) : range[1];
      const first = readMean(this.pilot.data, cell * FIELDS);
      const mean = first + (readMean(this.later.data, cell * FIELDS) - first) * laterShare;
      let estimate = this.exact.get(cell) ?? Math.min(upper, Math.max(lower, mean));
      const tolerance = this.header.tolerances[kind];
      if (tolerance && upper - lower <= 2 * tolerance) {
        // The margin keeps `upper - estimate` within the tolerance after rounding.
        const reach = Math.max((upper - lower) / 2, tolerance * (1 - 1e-9) - Number.EPSILON * Math.abs(upper));
        estimate = Math.min(lower + reach, Math.max(upper - reach, estimate));
      }
      visit(cell, estimate, lower, upper);
    }
  }

  scan(visit: Visitor): void {
    for (let profile = 0; profile < this.space.profiles; profile++) this.scanProfile(profile, visit);
  }

  toEstimate(): Estimate {
    const { space } = this;
    const [estimates, lowers, uppers] = [0, 1, 2].map(() => new Float64Array(space.cells));
    this.scan((cell, estimate, lower, upper) => {
      estimates[cell] = estimate;
      lowers[cell] = lower;
      uppers[cell] = upper;
    });
    return { space, estimate: estimates, lower: lowers, upper: uppers };
  }
}
