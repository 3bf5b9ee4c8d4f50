import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { PagedArray } from '../contracts/blocks.ts';
import type { Range } from '../game/game.ts';
import type { ProfileSpace } from '../game/space.ts';
import { describeChange, differsFromStart, FALSE_ALARM, MARK_RATIO } from '../stats/change.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { roundingTolerance } from '../stats/rounding.ts';
import type { Summary } from '../stats/summary.ts';

/**
 * A profile remembers its cells' means at a few earlier counts, its marks, which lie at least a `ratio` apart. A jump
 * shows best at the mark nearest to it. A larger table has fewer marks, to save time and memory, and more cells in
 * which a change can show. All of this is tuning.
 */
function markingFor(cells: number): { depth: number; ratio: number } {
  if (cells < 1000) return { depth: 16, ratio: 1.08 };
  return { depth: cells < 200_000 ? 3 : 1, ratio: MARK_RATIO };
}

/** A table's risk of a false alarm goes half to its cells and half to its pairs. */
export const CELLS_OR_PAIRS_RISK = evenShare(divide('falseAlarm', FALSE_ALARM).table, 2);

/** Fewer samples before a jump could never prove it. */
const FIRST_MARK = 12;

/** What the watch reads of a table. */
interface Samples {
  space: ProfileSpace;
  drawn: PagedArray;
  summary(cell: number, drawn: number): Summary;
  range(cell: number): Range;
}

/** By table, for the utilities and then for each metric: the greatest absolute value, as it was when first asked for. */
const sizes = new WeakMap<Samples, number[]>();

/** The step in a cell's values, or in their differences, that rounding can explain. */
export function roundingIn(table: Samples, cell: number): number {
  const { space, drawn } = table;
  if (!sizes.has(table)) {
    const greatest = new Array<number>(1 + space.metrics.length).fill(0);
    for (let other = 0; other < space.cells; other++) {
      const { min, max } = table.summary(other, drawn.data[space.profileOf(other)]);
      const kind = space.metricOf(other) + 1;
      greatest[kind] = Math.max(greatest[kind], max || 0, -min || 0);
    }
    sizes.set(table, greatest);
  }
  return roundingTolerance((sizes.get(table) as number[])[space.metricOf(cell) + 1], table.range(cell));
}

interface Marks {
  /** Per profile, the marked counts, oldest first. */
  counts: PagedArray;
  /** Per cell, its mean at each of them. */
  means: PagedArray;
}

/** `watchForChange` for every cell of a table, with the marks of all in two arrays. */
export class ChangeWatch {
  private readonly space: ProfileSpace;
  /** The number of marks of each profile. */
  private readonly depth: number;
  private readonly ratio: number;
  private saved?: BlockSource;
  private loaded?: Marks;

  /** It reads `saved` only when it is first used, which a table that is only queried never does. */
  constructor(space: ProfileSpace, saved?: BlockSource) {
    this.space = space;
    ({ depth: this.depth, ratio: this.ratio } = markingFor(space.cells));
    this.saved = saved;
  }

  private get marks(): Marks {
    const { space, saved } = this;
    this.loaded ??= {
      counts: new PagedArray('marked-counts', space.profiles * this.depth, saved),
      means: new PagedArray('marked-means', space.cells * this.depth, saved),
    };
    this.saved = undefined;
    return this.loaded;
  }

  /** Tests a profile that now has `n` samples, and marks that count if it is due. Returns what it found, as a sentence. */
  check(samples: Samples, profile: number, n: number): string | undefined {
    if (n < FIRST_MARK) return undefined;
    const { space } = this;
    const { counts, means } = this.marks;
    const due = n >= this.ratio * counts.data[(profile + 1) * this.depth - 1];
    const risk = evenShare(CELLS_OR_PAIRS_RISK, space.cells);
    for (let column = 0, columns = space.columns(profile); column < columns; column++) {
      const cell = space.cell(profile, column);
      const all = samples.summary(cell, n);
      for (let mark = this.depth - 1; mark >= 0; mark--) {
        const m = counts.data[profile * this.depth + mark];
        const earlyMean = means.data[cell * this.depth + mark];
        if (!differsFromStart(all, m, earlyMean, risk)) continue;
        if (differsFromStart(all, m, earlyMean, risk, roundingIn(samples, cell)))
          return describeChange(this.name(cell), all, m, earlyMean);
      }
      if (due) pushMark(means, this.depth, cell, all.mean);
    }
    if (due) pushMark(counts, this.depth, profile, n);
    return undefined;
  }

  private name(cell: number): string {
    const { space } = this;
    const profile = space.profileOf(cell);
    const slot = space.slots(profile).find(({ index }) => index === cell);
    const what = slot
      ? `the utility of ${JSON.stringify(space.players[slot.player].name)}`
      : `the metric ${JSON.stringify(space.metrics[space.metricOf(cell)].name)}`;
    return `${what} at profile ${JSON.stringify(space.names(profile))}`;
  }

  /** Takes over the marks of the profile `source` of an older table. `columns` gives each column's place there. */
  inherit(old: ChangeWatch, source: number, profile: number, columns: number[]): void {
    const { counts, means } = this.marks;
    // The latest marks of both tables line up.
    for (let age = 1; age <= Math.min(this.depth, old.depth); age++) {
      counts.set((profile + 1) * this.depth - age, old.marks.counts.data[(source + 1) * old.depth - age]);
      columns.forEach((oldColumn, column) => {
        const mean = old.marks.means.data[(old.space.cell(source, oldColumn) + 1) * old.depth - age];
        means.set((this.space.cell(profile, column) + 1) * this.depth - age, mean);
      });
    }
  }

  save(blocks: Blocks): void {
    this.loaded?.counts.save(blocks);
    this.loaded?.means.save(blocks);
  }
}

/** Drops the oldest of a record's marks, and adds a new one. */
function pushMark(array: PagedArray, depth: number, record: number, value: number): void {
  const last = (record + 1) * depth - 1;
  for (let at = record * depth; at < last; at++) array.set(at, array.data[at + 1]);
  array.set(last, value);
}
