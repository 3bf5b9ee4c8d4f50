import type { Step } from './step.ts';

/** Moves the data of one table of blocks into `blobs`. `offset`, below 3, keeps the three tables' ids apart. */
function moveData(kind: string, owner: 'game' | 'job', offset: number): string {
  return `
    INSERT INTO blobs SELECT 3 * rowid + ${offset}, crc, data FROM ${kind}_blocks;
    ALTER TABLE ${kind}_blocks RENAME TO old_blocks;
    CREATE TABLE ${kind}_blocks (
      ${owner}_id TEXT NOT NULL REFERENCES ${owner}s (id) ON DELETE CASCADE,
      key TEXT NOT NULL,
      blob_id INTEGER NOT NULL,
      PRIMARY KEY (${owner}_id, key)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO ${kind}_blocks SELECT ${owner}_id, key, 3 * rowid + ${offset} FROM old_blocks;
    DROP TABLE old_blocks;
    CREATE INDEX ${kind}_blocks_by_blob ON ${kind}_blocks (blob_id);

    CREATE TRIGGER ${kind}_block_deleted AFTER DELETE ON ${kind}_blocks
    BEGIN INSERT INTO loose_blobs (blob_id) VALUES (old.blob_id); END;
    CREATE TRIGGER ${kind}_block_replaced AFTER UPDATE ON ${kind}_blocks
    BEGIN INSERT INTO loose_blobs (blob_id) VALUES (old.blob_id); END;`;
}

/** A block held its data, and now points to it: see `store/blobs.ts`. The steps after this one rely on that. */
export const sharedBlobs: Step = {
  sql: `
    CREATE TABLE blobs (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      -- The CRC-32 of data. SQLite does not notice damage inside a value.
      crc INTEGER NOT NULL,
      data BLOB NOT NULL
    ) STRICT;

    -- Blobs to which no block may point. One may be listed more than once.
    CREATE TABLE loose_blobs (seq INTEGER PRIMARY KEY, blob_id INTEGER NOT NULL) STRICT;

    ${moveData('game', 'game', 0)}
    ${moveData('job', 'job', 1)}
    ${moveData('input', 'job', 2)}`,
};
