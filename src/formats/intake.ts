import { createHash } from 'node:crypto';
import type { Range } from '../game/game.ts';
import { addSummary, FIELDS } from '../stats/summary.ts';
import { LogRows, MARK_LENGTH } from '../table/observed/samples.ts';
import type { Tally, TallyKey } from '../table/observed/tally.ts';

/** Takes the samples of one file into its tallies. */
export class Intake {
  readonly rows = new LogRows();
  /** The mark of the open group, if there is one. */
  private group = '';
  private summaries = new Float64Array(0);

  /** The samples that belong to no group. */
  get tally(): Tally {
    return this.rows.single;
  }

  /** The next samples belong to the group with this label, or if it is empty, to none. */
  openGroup(label: string): void {
    this.group =
      label &&
      createHash('sha1')
        .update(label)
        .digest()
        .toString('utf16le', 0, 2 * MARK_LENGTH);
  }

  /**
   * Adds `count` samples with a value for each of their profile's `columns`. A column that has a range in `spreads` holds
   * only their mean. It is summarised as if they lay at the two ends of that range, since no other samples with that
   * mean give wider bounds.
   */
  add(
    key: TallyKey,
    values: ArrayLike<number>,
    columns: number,
    count = 1,
    spreads?: (column: number) => Range | undefined,
  ): void {
    if (this.summaries.length < columns * FIELDS) this.summaries = new Float64Array(columns * FIELDS);
    for (let column = 0; column < columns; column++) {
      const value = values[column];
      const range = count > 1 ? spreads?.(column) : undefined;
      if (range && value > range[0] && value < range[1]) {
        const m2 = count * (value - range[0]) * (range[1] - value);
        addSummary(this.summaries, column * FIELDS, 0, count, value, m2, range[0], range[1]);
      } else addSummary(this.summaries, column * FIELDS, 0, count, value, 0, value, value);
    }
    (this.group ? this.rows.grouped : this.rows.single).add(key + this.group, count, columns, this.summaries);
  }
}
