import type Database from 'better-sqlite3';
import { jsonBlock, readJsonBlock } from '../../contracts/blocks.ts';

/** JSON as an older version stored it. Today's types do not describe it, and a step must not follow their changes. */
// biome-ignore lint/suspicious/noExplicitAny: see above.
export type OldJson = any;

/** The blocks of one game or job. A Map is one; the database reads each block when it is asked for. */
export interface EditableBlocks {
  keys(): Iterable<string>;
  get(key: string): Uint8Array | undefined;
  set(key: string, block: Uint8Array): unknown;
  delete(key: string): unknown;
}

export interface StoredGame {
  game: OldJson;
  blocks: EditableBlocks;
}

export interface StoredJob {
  /** `{id, gameId, settings, status, tally, error}`. Changes to the last four are stored. */
  job: OldJson;
  /** The job's game, only to be read. */
  game: OldJson;
  /** A job's saved samples and state. */
  blocks: EditableBlocks;
  /** The copy of the estimated table that the job plays on, if it has one. */
  input: EditableBlocks;
}

/**
 * One change to what is stored. `game` and `job` change their argument in place. `job` also upgrades the runs that the
 * command saved in files, so what a job needs in order to go on must be changed there, and not by `sql`.
 */
export interface Step {
  /** Changes to the database's tables, made first. */
  sql?: string;
  /** Changes to rows that only a database has, such as kept samples, made next. */
  rows?(db: Database.Database): void;
  game?(stored: StoredGame): void;
  job?(stored: StoredJob): void;
}

/** Replaces a JSON block, if there is one, by what `change` returns, or by its argument if it returns nothing. */
export function rewriteJson(blocks: EditableBlocks, key: string, change: (value: OldJson) => unknown): void {
  const value = readJsonBlock<OldJson>(blocks, key);
  if (value !== undefined) blocks.set(key, jsonBlock(change(value) ?? value));
}

/** Renames the block `from`, and the pages and parts under it (`from/…`). */
export function renameBlocks(blocks: EditableBlocks, from: string, to: string): void {
  const keys = [...blocks.keys()].filter((key) => key === from || key.startsWith(`${from}/`));
  for (const key of keys) {
    const block = blocks.get(key) as Uint8Array;
    blocks.delete(key);
    blocks.set(to + key.slice(from.length), block);
  }
}
