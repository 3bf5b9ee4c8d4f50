import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { PagedArray } from '../contracts/blocks.ts';
import type { ProfileSpace } from '../game/space.ts';
import { addSummary, FIELDS, mergeSummary, readSummary, type Summary } from '../stats/summary.ts';

/**
 * A job's draws, summed up by cell. A profile's have no consecutive numbers, but it was settled before each seed was
 * used whether the profile would get it. So they make a second sequence of independent samples, with bounds of its own.
 */
export class ScatteredSamples {
  private readonly space: ProfileSpace;
  private readonly counts: PagedArray;
  private readonly cells: PagedArray;

  constructor(space: ProfileSpace, saved?: BlockSource) {
    this.space = space;
    this.counts = new PagedArray('scattered/closed/counts', space.profiles, saved);
    this.cells = new PagedArray('scattered/closed/cells', space.cells * FIELDS, saved);
    // A continued job's counts must replace those in the blocks that it took over.
    if (!saved) this.counts.touchAll();
  }

  count(profile: number): number {
    return this.counts.data[profile];
  }

  /** The summary of a cell of a profile whose `count` is above 0. */
  summary(profile: number, cell: number): Summary {
    return readSummary(this.cells.data, cell * FIELDS, this.count(profile));
  }

  /** Adds one sample of a profile, given as its value in each column. */
  add(profile: number, values: number[]): void {
    values.forEach((value, column) => {
      const at = this.space.cell(profile, column) * FIELDS;
      addSummary(this.cells.data, at, this.count(profile), 1, value, 0, value, value);
      this.cells.touch(at);
    });
    this.counts.set(profile, this.count(profile) + 1);
  }

  /** Takes the samples of `old`'s profile `source`. `columns` holds, for each column here, its number there. */
  inherit(old: ScatteredSamples, source: number, profile: number, columns: number[]): void {
    if (old.count(source) === 0) return;
    columns.forEach((oldColumn, column) => {
      const at = this.space.cell(profile, column) * FIELDS;
      mergeSummary(
        this.cells.data,
        at,
        0,
        old.cells.data,
        old.space.cell(source, oldColumn) * FIELDS,
        old.count(source),
      );
      this.cells.touch(at);
    });
    this.counts.set(profile, old.count(source));
  }

  save(blocks: Blocks): void {
    this.counts.save(blocks);
    this.cells.save(blocks);
  }
}
