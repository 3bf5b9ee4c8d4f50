import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import type { Blocks } from '../contracts/blocks.ts';
import { Sweeper } from './sweeper.ts';

/** One transaction writes about this much, or deletes this many blobs. Other writes get in between. */
export const SLICE_BYTES = 2 ** 21;
const SLICE_BLOBS = 128;

/** By the key of its block, the id of a blob. */
export type BlobIds = Map<string, number>;

export type Transact = (change: () => void) => void;

function slicesOf(blocks: Blocks): Blocks[] {
  const slices: Blocks[] = [new Map()];
  let bytes = 0;
  for (const [key, data] of blocks) {
    if (bytes >= SLICE_BYTES) {
      slices.push(new Map());
      bytes = 0;
    }
    slices[slices.length - 1].set(key, data);
    bytes += data.byteLength;
  }
  return slices;
}

/**
 * The data of blocks. SQLite has one writer, and a table can fill hundreds of megabytes, so no transaction moves a
 * whole one. A block only points to a blob, which never changes. New blobs are written a slice at a time, one short
 * transaction then points to them all, and a sweep deletes those that are left with no block. Copying and deleting
 * blocks touch only the pointers.
 */
export class Blobs {
  readonly sweeper = new Sweeper(() => this.sweepSlice());
  private readonly inBackground: Transact;
  private readonly statements: Record<'insert' | 'loosen' | 'loose' | 'deleteUnused' | 'unlist', Database.Statement>;
  /** Those written ahead, to which no block points yet. */
  private readonly pending = new Set<BlobIds>();

  constructor(db: Database.Database, inBackground: Transact) {
    this.inBackground = inBackground;
    const unused = ['game', 'job', 'input'].map(
      (kind) => `NOT EXISTS (SELECT 1 FROM ${kind}_blocks WHERE blob_id = @id)`,
    );
    this.statements = {
      insert: db.prepare('INSERT INTO blobs (crc, data) VALUES (?, ?)'),
      loosen: db.prepare('INSERT INTO loose_blobs (blob_id) VALUES (?)'),
      loose: db.prepare(`SELECT seq, blob_id AS id FROM loose_blobs WHERE blob_id < ? LIMIT ${SLICE_BLOBS}`),
      deleteUnused: db.prepare(`DELETE FROM blobs WHERE id = @id AND ${unused.join(' AND ')}`),
      unlist: db.prepare('DELETE FROM loose_blobs WHERE seq = ?'),
    };
  }

  private insert(data: Uint8Array): number {
    return Number(this.statements.insert.run(crc32(data), data).lastInsertRowid);
  }

  /**
   * Writes `blocks`: all but the last slice by `ahead`, and that one by `finish`, in which it calls `point`.
   * Blocks that fit in one slice are written before it returns.
   */
  async write(
    blocks: Blocks,
    transactions: { ahead: Transact; finish: Transact },
    point: (ids: BlobIds) => void,
  ): Promise<void> {
    const slices = slicesOf(blocks);
    const last = slices.pop() as Blocks;
    const ids: BlobIds = new Map();
    this.pending.add(ids);
    try {
      for (const slice of slices) {
        transactions.ahead(() => {
          for (const [key, data] of slice) ids.set(key, this.insert(data));
          // Should the process end before the last transaction, the next one sweeps these away.
          for (const key of slice.keys()) this.statements.loosen.run(ids.get(key));
        });
        await setImmediate();
      }
      transactions.finish(() => {
        for (const [key, data] of last) ids.set(key, this.insert(data));
        point(ids);
      });
    } finally {
      this.pending.delete(ids);
      this.sweeper.soon();
    }
  }

  private sweepSlice(): boolean {
    // Ids only rise, so every blob from the first pending one on is spared.
    const firstPending = Math.min(...Array.from(this.pending, (ids) => ids.values().next().value ?? Infinity));
    const rows = this.statements.loose.all(firstPending) as { seq: number; id: number }[];
    if (rows.length === 0) return false;
    this.inBackground(() => {
      for (const { seq, id } of rows) {
        this.statements.deleteUnused.run({ id });
        this.statements.unlist.run(seq);
      }
    });
    return true;
  }
}
