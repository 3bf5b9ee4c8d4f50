import type { Range } from '../game/game.ts';
import { addSummary, FIELDS } from '../stats/summary.ts';
import { type GroupKey, Tally } from '../table/observed/tally.ts';
import { Fingerprints, hashNumber, hashText } from './fingerprints.ts';

/** The rows to count, by their numbers from 0: from `first` up to but not including `end`. */
export interface RowSpan {
  first: number;
  end: number;
}

export const ALL_ROWS: RowSpan = { first: 0, end: Infinity };

/** Takes the samples of one file, row by row, into a tally and the file's fingerprints. */
export class Intake {
  tally = new Tally();
  readonly fingerprints: Fingerprints;
  private readonly span: RowSpan;
  private summaries = new Float64Array(0);
  /** Whether the open row counts, its group, its matches and its content hash. */
  private counts: boolean;
  private key: GroupKey = '';
  private matches = 0;
  private content = 0;

  /** `isAppended` says that earlier uploads will be looked for in this one. */
  constructor(isAppended = false, span = ALL_ROWS) {
    this.fingerprints = new Fingerprints(isAppended);
    this.span = span;
    this.counts = span.first === 0 && span.end > 0;
  }

  /** Adds a row that is one sample, with a value for each of its profile's `columns`. */
  add(key: GroupKey, values: ArrayLike<number>, columns: number): void {
    this.addToRow(key, values, columns, 1);
    this.endRow([]);
  }

  /**
   * Adds `count` samples to the open row. A column that has a range in `spreads` holds only their mean. It is summarised
   * as if they lay at the two ends of that range, since no other samples with that mean give wider bounds.
   */
  addToRow(
    key: GroupKey,
    values: ArrayLike<number>,
    columns: number,
    count: number,
    spreads?: (column: number) => Range | undefined,
  ): void {
    if (this.summaries.length < columns * FIELDS) this.summaries = new Float64Array(columns * FIELDS);
    let content = hashText(key, this.content ^ count);
    for (let column = 0; column < columns; column++) {
      const value = values[column];
      content = hashNumber(value, content);
      const range = count > 1 ? spreads?.(column) : undefined;
      if (range && value > range[0] && value < range[1]) {
        const m2 = count * (value - range[0]) * (range[1] - value);
        addSummary(this.summaries, column * FIELDS, 0, count, value, m2, range[0], range[1]);
      } else addSummary(this.summaries, column * FIELDS, 0, count, value, 0, value, value);
    }
    this.key = key;
    this.content = content;
    this.matches += count;
    if (this.counts) this.tally.add(key, count, columns, this.summaries);
  }

  /** Closes the open row. `text` is all that it says. A row without samples is no row. */
  endRow(text: readonly string[]): void {
    if (this.matches === 0) return;
    this.fingerprints.add(this.key, this.content, text, this.matches);
    this.matches = 0;
    this.content = 0;
    this.counts = this.fingerprints.rows >= this.span.first && this.fingerprints.rows < this.span.end;
  }
}
