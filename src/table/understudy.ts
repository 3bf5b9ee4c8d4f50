import type { Request } from '../contracts/batch.ts';
import { addSummary, FIELDS, type Summary } from '../stats/summary.ts';
import { alignedMeans } from './aligned-means.ts';
import type { SampleTable } from './table.ts';

/** The most kept rows of each profile that a rehearsal repeats. */
const MOST_ROWS = 64;

/** Stands in for the simulator: its samples have just the means, variances and shared noise that `past` has seen. */
export class Understudy {
  private readonly past: SampleTable;
  private readonly sampled: number[];
  /** Set if there are pairs: the mean to give each cell. */
  private readonly means?: Float64Array;
  /** Every profile with kept values repeats so many of its first rows, so that they meet the same noise. */
  private readonly period: number;

  /** Undefined if `past` has no variances. */
  static of(past: SampleTable): Understudy | undefined {
    const sampled = [...past.drawn.data.keys()].filter((profile) => past.drawn.data[profile] > 1);
    return sampled.length > 0 ? new Understudy(past, sampled) : undefined;
  }

  private constructor(past: SampleTable, sampled: number[]) {
    const { pairs, kept } = past;
    this.past = past;
    this.sampled = sampled;
    this.means = pairs && alignedMeans(past, past.toEstimate().estimate, pairs);
    const counts = sampled.map((profile) => kept.count(profile)).filter((count) => count > 1);
    this.period = counts.reduce((least, count) => Math.min(least, count), MOST_ROWS);
  }

  /** A summary per column of the samples that are requested. */
  summaries({ key: profile, count }: Request): Float64Array {
    const { space } = this.past;
    const out = new Float64Array(space.columns(profile) * FIELDS);
    for (let column = 0; column < space.columns(profile); column++) {
      const { n, mean, m2, min, max } = this.likely(profile, column);
      const aligned = this.means?.[space.cell(profile, column)] ?? NaN;
      const given = Number.isNaN(aligned) ? mean : Math.min(max, Math.max(min, aligned));
      addSummary(out, column * FIELDS, 0, count, given, (m2 / n) * count, min, max);
    }
    return out;
  }

  /** The samples of the `column`-th cell of a profile, or of a sampled profile that stands in for it. */
  private likely(profile: number, column: number): Summary {
    const { past, sampled } = this;
    const { space, drawn } = past;
    if (drawn.data[profile] > 1) return past.summary(space.cell(profile, column), drawn.data[profile]);
    const other = sampled[(profile * 7919) % sampled.length];
    const metric = space.metricOf(space.cell(profile, column));
    const width = space.firstIndex[other + 1] - space.firstIndex[other];
    const cell = metric >= 0 ? space.metricCell(other, metric) : space.cell(other, column % width);
    return past.summary(cell, drawn.data[other]);
  }

  /** The values of single samples, if the profile has kept any: its first rows in turn, moved to its cells' means. */
  values({ key: profile, from, count }: Request): Float64Array | undefined {
    const { past, means, period } = this;
    const { space, kept } = past;
    if (!means || kept.count(profile) < period) return undefined;
    const { width } = kept;
    const rows = kept.rows(profile);
    const values = new Float64Array(count * width);
    for (let column = 0; column < space.columns(profile); column++) {
      const { offset, span } = past.placeInRow(profile, column);
      for (let place = offset; place < offset + span; place++) {
        let shift = means[space.cell(profile, column)];
        for (let row = 0; row < period; row++) shift -= rows[row * width + place] / period;
        for (let k = 0; k < count; k++) values[k * width + place] = rows[((from + k) % period) * width + place] + shift;
      }
    }
    return values;
  }
}
