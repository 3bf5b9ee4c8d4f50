import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import { FIELDS, mergeSummary } from '../stats/summary.ts';

/** Consecutive samples of a profile, from its `from`-th on, as a summary per column. */
export interface EarlyRun {
  from: number;
  count: number;
  summaries: number[];
}

const BLOCK = 'early-runs';
const NONE: readonly EarlyRun[] = [];

/** Samples that arrived before those in front of them, and wait to be added in order. */
export class EarlyRuns {
  private readonly byProfile: Map<number, EarlyRun[]>;

  constructor(saved?: BlockSource) {
    this.byProfile = new Map(saved && readJsonBlock<[number, EarlyRun[]][]>(saved, BLOCK));
  }

  /** A profile's waiting runs, in order. */
  of(profile: number): readonly EarlyRun[] {
    return this.byProfile.size > 0 ? (this.byProfile.get(profile) ?? NONE) : NONE;
  }

  /** Holds a run. If it `mayJoin` and a held run ends where it starts, the two become one. */
  hold(profile: number, run: EarlyRun, mayJoin: boolean): void {
    const runs = this.byProfile.get(profile) ?? [];
    this.byProfile.set(profile, runs);
    const before = mayJoin && runs.find(({ from, count }) => from + count === run.from);
    if (!before) {
      runs.push(run);
      runs.sort((a, b) => a.from - b.from);
      return;
    }
    const merged = Float64Array.from(before.summaries);
    const added = Float64Array.from(run.summaries);
    for (let at = 0; at < merged.length; at += FIELDS) mergeSummary(merged, at, before.count, added, at, run.count);
    before.summaries = [...merged];
    before.count += run.count;
  }

  /** Gives up the run that starts at `from`, if the profile's first one does. */
  release(profile: number, from: number): EarlyRun | undefined {
    const runs = this.of(profile);
    if (runs.length === 0 || runs[0].from !== from) return undefined;
    if (runs.length > 1) this.byProfile.set(profile, runs.slice(1));
    else this.byProfile.delete(profile);
    return runs[0];
  }

  /** Takes over the runs of the profile `source` of an older table. `columns` gives each column's place there. */
  inherit(old: EarlyRuns, source: number, profile: number, columns: number[]): void {
    for (const run of old.of(source)) {
      const summaries = columns.flatMap((column) => run.summaries.slice(column * FIELDS, (column + 1) * FIELDS));
      this.hold(profile, { ...run, summaries }, false);
    }
  }

  save(blocks: Blocks): void {
    blocks.set(BLOCK, jsonBlock([...this.byProfile]));
  }
}
