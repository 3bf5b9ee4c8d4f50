import type { ProfileSpace } from '../game/space.ts';
import { PagedArray } from '../sampler/blocks.ts';
import type { BlockSource, Blocks } from '../sampler/sampler.ts';
import { addSummary, FIELDS, mergeSummary, readSummary, type Summary } from '../stats/summary.ts';

/** Per profile a count of samples, and per cell their summary. */
class Summaries {
  readonly counts: PagedArray;
  readonly cells: PagedArray;
  private readonly space: ProfileSpace;

  constructor(name: string, space: ProfileSpace, saved?: BlockSource) {
    this.space = space;
    this.counts = new PagedArray(`${name}/counts`, space.profiles, saved);
    this.cells = new PagedArray(`${name}/cells`, space.cells * FIELDS, saved);
    // A continued job's counts must replace those in the blocks that it took over.
    if (!saved) this.counts.touchAll();
  }

  /** Adds `count` samples of a profile. The summary of its k-th column is at `from[placeOf(k)]`. */
  add(profile: number, count: number, from: Float64Array, placeOf: (column: number) => number): void {
    const before = this.counts.data[profile];
    for (let column = 0, columns = this.space.columns(profile); column < columns; column++) {
      const to = this.space.cell(profile, column) * FIELDS;
      mergeSummary(this.cells.data, to, before, from, placeOf(column), count);
      this.cells.touch(to);
    }
    this.counts.set(profile, before + count);
  }

  save(blocks: Blocks): void {
    this.counts.save(blocks);
    this.cells.save(blocks);
  }
}

/**
 * The samples that certificates and learners draw, each from a random profile under a fresh seed. A profile's have no
 * consecutive numbers, but it was settled before each seed was used whether the profile would get it. So they make a
 * second sequence of independent samples, which has bounds of its own.
 *
 * Only whole rounds count: which part of one comes first may depend on the values.
 */
export class ScatteredSamples {
  private readonly space: ProfileSpace;
  private readonly closed: Summaries;
  private readonly open: Summaries;
  /** The profiles that have samples in the open round. */
  private readonly met = new Set<number>();

  constructor(space: ProfileSpace, saved?: BlockSource) {
    this.space = space;
    this.closed = new Summaries('scattered/closed', space, saved);
    this.open = new Summaries('scattered/open', space, saved);
    this.open.counts.data.forEach((count, profile) => {
      if (count > 0) this.met.add(profile);
    });
  }

  count(profile: number): number {
    return this.closed.counts.data[profile];
  }

  /** The summary of a cell of a profile whose `count` is above 0. */
  summary(profile: number, cell: number): Summary {
    return readSummary(this.closed.cells.data, cell * FIELDS, this.count(profile));
  }

  /** Adds one sample of a profile. */
  add(profile: number, valueIn: (column: number) => number): void {
    const { counts, cells } = this.closed;
    for (let column = 0, columns = this.space.columns(profile); column < columns; column++) {
      const at = this.space.cell(profile, column) * FIELDS;
      const value = valueIn(column);
      addSummary(cells.data, at, counts.data[profile], 1, value, 0, value, value);
      cells.touch(at);
    }
    counts.set(profile, counts.data[profile] + 1);
  }

  /** Adds one sample to the open round, given as a summary per column from `summaries[at]` on. */
  addToRound(profile: number, summaries: Float64Array, at: number): void {
    this.open.add(profile, 1, summaries, (column) => at + column * FIELDS);
    this.met.add(profile);
  }

  /** Lets the samples of a complete round count. Returns, for each profile that it met, the count before it. */
  closeRound(): Map<number, number> {
    const { space, open, closed } = this;
    const before = new Map([...this.met].map((profile) => [profile, this.count(profile)]));
    for (const profile of this.met) {
      closed.add(profile, open.counts.data[profile], open.cells.data, (column) => space.cell(profile, column) * FIELDS);
      open.counts.set(profile, 0);
    }
    this.met.clear();
    return before;
  }

  /** Takes the samples of `old`'s profile `source`. `columns` holds, for each column here, its number there. */
  inherit(old: ScatteredSamples, source: number, profile: number, columns: number[]): void {
    if (old.count(source) === 0) return;
    const placeOf = (column: number): number => old.space.cell(source, columns[column]) * FIELDS;
    this.closed.add(profile, old.count(source), old.closed.cells.data, placeOf);
  }

  save(blocks: Blocks): void {
    this.closed.save(blocks);
    this.open.save(blocks);
  }
}
