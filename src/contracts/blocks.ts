/** A job's samples and state as named pieces of bytes. A `JobStore` keeps them without knowing what they mean. */
export type Blocks = Map<string, Uint8Array>;

/** Blocks that are only looked up, and so need not all be in memory at once. */
export type BlockSource = Pick<Blocks, 'get'>;

export function jsonBlock(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function readJsonBlock<T>(blocks: BlockSource, key: string): T | undefined {
  const block = blocks.get(key);
  return block && JSON.parse(new TextDecoder().decode(block));
}

/** The bytes of a typed array, not copied. */
export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** The doubles in a block, copied so that they are aligned. */
export function doublesOf(block: Uint8Array): Float64Array {
  const doubles = new Float64Array(block.byteLength / 8);
  bytesOf(doubles).set(block);
  return doubles;
}

const PAGE_BYTES = 32_768;

/** An array of doubles that is saved page by page, so that a small change costs a small write. */
export class PagedArray {
  readonly data: Float64Array;
  private readonly name: string;
  private readonly dirty: Uint8Array;

  /** Pages that `saved` lacks hold `initial`. */
  constructor(name: string, length: number, saved?: BlockSource, initial = 0) {
    this.name = name;
    this.data = new Float64Array(length);
    if (initial !== 0) this.data.fill(initial);
    this.dirty = new Uint8Array(Math.ceil(this.data.byteLength / PAGE_BYTES));
    const bytes = bytesOf(this.data);
    for (let page = 0; saved && page < this.dirty.length; page++) {
      const block = saved.get(`${name}/${page}`);
      if (block) bytes.set(block, page * PAGE_BYTES);
    }
  }

  /** Notes that `data[at]` has changed, or a record that starts there and whose length divides 4096. */
  touch(at: number): void {
    this.dirty[((at * 8) / PAGE_BYTES) | 0] = 1;
  }

  set(at: number, value: number): void {
    this.data[at] = value;
    this.touch(at);
  }

  touchAll(): void {
    this.dirty.fill(1);
  }

  /** Adds the changed pages to `blocks`, as views that are good until the array changes again. */
  save(blocks: Blocks): void {
    const bytes = bytesOf(this.data);
    this.dirty.forEach((changed, page) => {
      if (changed) blocks.set(`${this.name}/${page}`, bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
    });
    this.dirty.fill(0);
  }
}
