import type { GroupKey } from '../table/observed/tally.ts';

/** Tuning: a file is not taken to be sorted by anything that has more values than this. */
const MOST_VALUES = 20_000;
const MOST_COLUMNS = 32;

/** `grouped`: equal values of some column stand together. `sorted`: so do equal matches, and only their totals show. */
export type Order = 'none' | 'grouped' | 'sorted';

/** Watches whether each value of a sequence comes in one unbroken run. */
class Runs<Value> {
  private seen?: Set<Value> = new Set();
  private last?: Value;

  add(value: Value): void {
    if (!this.seen || value === this.last) return;
    this.last = value;
    if (this.seen.has(value) || this.seen.size === MOST_VALUES) this.seen = undefined;
    // A copy, since a slice would keep its whole chunk of the file alive.
    else this.seen.add(structuredClone(value));
  }

  /** One value, or a new one in nearly every row, says nothing of the order. */
  showsGroups(rows: number): boolean {
    return this.seen !== undefined && this.seen.size > 1 && 2 * this.seen.size <= rows;
  }
}

/** Tells whether a file's rows have been sorted, and so may no longer be in the order in which they were played. */
export class RowOrder {
  private rows = 0;
  private readonly matches = new Runs<number>();
  private readonly seats: Runs<number>[] = [];
  private readonly columns: Runs<string>[] = [];

  /** `content` is a hash of who met and the result. */
  add(key: GroupKey, content: number, text: readonly string[]): void {
    this.rows++;
    this.matches.add(content);
    for (let at = 0; at < key.length; at++) {
      this.seats[at] ??= new Runs();
      this.seats[at].add(key.charCodeAt(at));
    }
    // A format that gives each row as one text has no columns to watch.
    for (let k = 0; text.length > 1 && k < Math.min(text.length, MOST_COLUMNS); k++) {
      this.columns[k] ??= new Runs();
      this.columns[k].add(text[k]);
    }
  }

  get order(): Order {
    if (this.matches.showsGroups(this.rows)) return 'sorted';
    return [...this.seats, ...this.columns].some((runs) => runs.showsGroups(this.rows)) ? 'grouped' : 'none';
  }
}
