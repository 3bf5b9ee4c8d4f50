import { createRequire } from 'node:module';
import type BetterSqlite from 'better-sqlite3';

/**
 * No one version of better-sqlite3 works on every Node that we support. Version 13 crashes Node 20, and version 12, when
 * it is compiled for a recent Node (24.19 and later), aborts the process as it collects a statement.
 */
const name = process.versions.node.startsWith('20.') ? 'better-sqlite3' : 'better-sqlite3-13';

export const Sqlite: typeof BetterSqlite = createRequire(import.meta.url)(name);
