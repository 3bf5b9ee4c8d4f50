import type { SampleTable } from '../table.ts';
import { widestOf, worstError } from './policy.ts';

/**
 * Remembers each profile's `worstError` and `widestOf`. In the late rounds of a large table few profiles change, and
 * computing these for all of them would take longer than the round.
 */
export class ProfileErrors {
  private readonly table: SampleTable;
  /** NaN where it must be computed again. */
  private readonly errors: Float64Array;
  private readonly distances: Float64Array;

  constructor(table: SampleTable) {
    this.table = table;
    this.errors = new Float64Array(table.space.profiles).fill(NaN);
    this.distances = this.errors.slice();
  }

  /** Call this when a profile's samples or bounds change. */
  forget(profile: number): void {
    this.errors[profile] = NaN;
    this.distances[profile] = NaN;
  }

  /** Call this when the tolerances change. */
  forgetAll(): void {
    this.errors.fill(NaN);
    this.distances.fill(NaN);
  }

  of(profile: number, tolerance: (cell: number) => number): number {
    if (Number.isNaN(this.errors[profile])) this.errors[profile] = worstError(this.table, profile, tolerance);
    return this.errors[profile];
  }

  widest(): number {
    const { distances } = this;
    let widest = 0;
    for (let profile = 0; profile < distances.length; profile++) {
      if (Number.isNaN(distances[profile])) distances[profile] = widestOf(this.table, profile);
      widest = Math.max(widest, distances[profile]);
    }
    return widest;
  }
}
