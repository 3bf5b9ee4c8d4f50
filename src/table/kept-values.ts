import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { bytesOf, doublesOf, jsonBlock, readJsonBlock } from '../contracts/blocks.ts';

const NAME = 'values';

/** A page of the saved log is closed once it holds this many numbers. Until then each save writes it again. */
const PAGE_LENGTH = 4096;

/** A record of the log is its profile, its first row and its number of rows, and then the rows. */
const HEAD = 3;

interface Rows {
  /** A row per sample. Rows that have not arrived hold NaN. */
  values: Float64Array;
  /** The number of rows before the first that is missing. */
  complete: number;
}

/**
 * The values of single samples, which paired bounds need and summaries cannot give. Each profile has a row per sample,
 * from its first on: a utility per seat, then the metrics. They are saved as a log that only grows.
 */
export class KeptValues {
  /** The length of a row. */
  readonly width: number;
  /** The number of values in all. */
  size = 0;
  private readonly byProfile = new Map<number, Rows>();
  private closedPages = 0;
  /** The records that are in no closed page yet. */
  private open: Float64Array[] = [];
  private changed = true;

  constructor(width: number, saved?: BlockSource) {
    this.width = width;
    const { pages = 0 } = (saved && readJsonBlock<{ pages: number }>(saved, NAME)) ?? {};
    for (; saved && this.closedPages < pages; this.closedPages++) {
      const page = doublesOf(saved.get(`${NAME}/${this.closedPages}`) as Uint8Array);
      for (let at = 0, end = 0; at < page.length; at = end) {
        end = at + HEAD + page[at + 2] * width;
        this.place(page[at], page[at + 1], page.subarray(at + HEAD, end));
      }
    }
  }

  /** How many of the profile's first samples are kept. */
  count(profile: number): number {
    return this.byProfile.get(profile)?.complete ?? 0;
  }

  /** The rows of a profile whose `count` is not 0. They are good until more are added. */
  rows(profile: number): Float64Array {
    return (this.byProfile.get(profile) as Rows).values;
  }

  /** Keeps `values` as the profile's rows from `first` on. */
  add(profile: number, first: number, values: Float64Array): void {
    this.place(profile, first, values);
    const record = new Float64Array(HEAD + values.length);
    record.set([profile, first, values.length / this.width]);
    record.set(values, HEAD);
    this.open.push(record);
    this.changed = true;
  }

  private place(profile: number, first: number, values: Float64Array): void {
    const { width } = this;
    const rows = this.byProfile.get(profile) ?? { values: new Float64Array(0), complete: 0 };
    this.byProfile.set(profile, rows);
    const end = first * width + values.length;
    if (end > rows.values.length) {
      const grown = new Float64Array(Math.max(end, Math.ceil(1.5 * rows.values.length))).fill(NaN, rows.values.length);
      grown.set(rows.values);
      rows.values = grown;
    }
    rows.values.set(values, first * width);
    this.size += values.length;
    if (first !== rows.complete) return;
    rows.complete = end / width;
    const { length } = rows.values;
    while ((rows.complete + 1) * width <= length && !Number.isNaN(rows.values[rows.complete * width])) rows.complete++;
  }

  /** Takes over the rows of the profile `source` of an older table. `places` gives each value's place in a row there. */
  inherit(old: KeptValues, source: number, profile: number, places: number[]): void {
    const { width } = this;
    const values = old.byProfile.get(source)?.values ?? new Float64Array(0);
    const isKept = (row: number): boolean => (row + 1) * width <= values.length && !Number.isNaN(values[row * width]);
    for (let first = 0; first * width < values.length; first++) {
      let end = first;
      while (isKept(end)) end++;
      if (end === first) continue;
      const run = values.subarray(first * width, end * width);
      this.add(
        profile,
        first,
        run.map((_, at) => run[at - (at % width) + places[at % width]]),
      );
      first = end;
    }
  }

  save(blocks: Blocks): void {
    if (!this.changed) return;
    let page: Float64Array[] = [];
    let length = 0;
    for (const record of this.open) {
      page.push(record);
      length += record.length;
      if (length < PAGE_LENGTH) continue;
      blocks.set(`${NAME}/${this.closedPages++}`, join(page, length));
      page = [];
      length = 0;
    }
    if (length > 0) blocks.set(`${NAME}/${this.closedPages}`, join(page, length));
    blocks.set(NAME, jsonBlock({ pages: this.closedPages + Number(length > 0) }));
    this.open = page;
    this.changed = false;
  }
}

function join(records: Float64Array[], length: number): Uint8Array {
  const page = new Float64Array(length);
  let at = 0;
  for (const record of records) {
    page.set(record, at);
    at += record.length;
  }
  return bytesOf(page);
}
