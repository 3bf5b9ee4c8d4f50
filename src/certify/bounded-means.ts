import { PagedArray } from '../sampler/blocks.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { addSummary, FIELDS, readSummary, type Summary } from '../stats/summary.ts';

const COUNT = FIELDS;
const LOWER = FIELDS + 1;
const UPPER = FIELDS + 2;
const LENGTH = 8;

/** Numbered quantities, each with a summary of its samples and the bounds on its mean so far. */
export class BoundedMeans {
  private readonly array: PagedArray;

  /** Without `saved` they start unsampled and unbounded. */
  constructor(name: string, size: number, saved?: Blocks) {
    this.array = new PagedArray(name, size * LENGTH, saved);
    for (let k = 0; !saved && k < size; k++) this.setBounds(k, -Infinity, Infinity);
  }

  add(k: number, value: number): void {
    const at = k * LENGTH;
    const n = this.array.data[at + COUNT];
    addSummary(this.array.data, at, n, 1, value, 0, value, value);
    this.array.set(at + COUNT, n + 1);
  }

  summary(k: number): Summary {
    return readSummary(this.array.data, k * LENGTH, this.array.data[k * LENGTH + COUNT]);
  }

  lower(k: number): number {
    return this.array.data[k * LENGTH + LOWER];
  }

  upper(k: number): number {
    return this.array.data[k * LENGTH + UPPER];
  }

  setBounds(k: number, lower: number, upper: number): void {
    this.array.set(k * LENGTH + LOWER, lower);
    this.array.set(k * LENGTH + UPPER, upper);
  }

  save(blocks: Blocks): void {
    this.array.save(blocks);
  }
}
