import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { doublesOf } from '../contracts/blocks.ts';
import { type BlockKind, type KeptSamples, notFound, type StoreView } from '../core/job-store.ts';
import { Problem } from '../problem.ts';
import type { Page, Paging } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import type { Job, JobStatus, Round } from '../schemas/job.ts';
import { CORRUPT } from '../system-errors.ts';

/** A page ends early, with a `next`, once its rows hold this many characters. */
const PAGE_CHARACTERS = 2 ** 18;

interface JobRow {
  seq: number;
  id: string;
  game_id: string;
  settings: string;
  status: JobStatus;
  tally: string;
  error: string | null;
  refuted_by: string | null;
  created_at: string;
  ended_at: string | null;
}

export function fromJson<T>(text: string): T {
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem('unavailable', CORRUPT);
  }
}

export function intact({ crc, data }: { crc: number; data: Uint8Array }): Uint8Array {
  if (crc32(data) !== crc) throw new Problem('unavailable', CORRUPT);
  return data;
}

function toJob(row: JobRow): Job {
  return {
    id: row.id,
    gameId: row.game_id,
    settings: fromJson(row.settings),
    status: row.status,
    tally: fromJson(row.tally),
    error: row.error === null ? undefined : fromJson(row.error),
    refutedBy: row.refuted_by ?? undefined,
    createdAt: row.created_at,
    endedAt: row.ended_at ?? undefined,
  };
}

/** SQL for the blocks of one game or job, whose id is its parameter. */
function blocksOf(kind: BlockKind): string {
  return `${kind}_blocks JOIN blobs ON blobs.id = blob_id WHERE ${kind === 'game' ? 'game' : 'job'}_id = ?`;
}

/** Reads the database. Any number of threads may, while the engine writes. */
export class StoreReader implements StoreView {
  protected readonly db: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  constructor(db: Database.Database) {
    this.db = db;
  }

  protected sql<Row = unknown>(text: string): Database.Statement<unknown[], Row> {
    if (!this.statements.has(text)) this.statements.set(text, this.db.prepare(text));
    return this.statements.get(text) as Database.Statement<unknown[], Row>;
  }

  snapshot<T>(read: () => T): T {
    return this.db.transaction(read)();
  }

  /** `select` orders by `seq`, and ends with parameters for the `seq` to start after and the number of rows. */
  private page<Row extends { seq: number }, T>(
    select: string,
    args: unknown[],
    paging: Paging,
    convert: (row: Row) => T,
  ): Page<T> {
    const items: T[] = [];
    let last = 0;
    let characters = 0;
    for (const row of this.sql<Row>(select).iterate(...args, Number(paging.cursor ?? 0), paging.limit + 1)) {
      if (items.length === paging.limit || characters >= PAGE_CHARACTERS) return { items, next: String(last) };
      items.push(convert(row));
      last = row.seq;
      for (const value of Object.values(row)) characters += String(value).length;
    }
    return { items, next: null };
  }

  game(id: string, field = 'id'): Game {
    const row = this.sql<{ body: string }>('SELECT body FROM games WHERE id = ?').get(id);
    if (!row) throw notFound('game', id, field);
    return fromJson(row.body);
  }

  games(paging: Paging): Page<Game> {
    const select = 'SELECT seq, body FROM games WHERE seq > ? ORDER BY seq LIMIT ?';
    return this.page(select, [], paging, (row: { seq: number; body: string }) => fromJson(row.body));
  }

  job(id: string, field = 'id'): Job {
    const row = this.sql<JobRow>('SELECT * FROM jobs WHERE id = ?').get(id);
    if (!row) throw notFound('job', id, field);
    return toJob(row);
  }

  jobs(paging: Paging, filter: { gameId?: string; status?: JobStatus } = {}): Page<Job> {
    const given = Object.entries({ game_id: filter.gameId, status: filter.status }).filter(
      ([, is]) => is !== undefined,
    );
    const select = `SELECT * FROM jobs WHERE ${given.map(([column]) => `${column} = ? AND `).join('')}seq > ? ORDER BY seq LIMIT ?`;
    return this.page(
      select,
      given.map(([, value]) => value),
      paging,
      toJob,
    );
  }

  hasJob(id: string): boolean {
    return this.revision('job', id) !== undefined;
  }

  jobsOf(gameId: string): Job[] {
    return this.sql<JobRow>('SELECT * FROM jobs WHERE game_id = ? ORDER BY seq').all(gameId).map(toJob);
  }

  relatives({ id, ancestors }: Game): Game[] {
    const select = `SELECT body FROM games WHERE id IN (SELECT value FROM json_each(@ancestors))
      OR (instr(body, @id) AND @id IN (SELECT value FROM json_each(body, '$.ancestors'))) ORDER BY seq`;
    const rows = this.sql<{ body: string }>(select).all({ id, ancestors: JSON.stringify(ancestors) });
    return rows.map(({ body }) => fromJson(body));
  }

  disprovedGames(): Game[] {
    const select = `SELECT body FROM games WHERE instr(body, '"disproof"') ORDER BY seq`;
    const rows = this.sql<{ body: string }>(select).all();
    return rows.map(({ body }): Game => fromJson(body)).filter(({ disproof }) => disproof);
  }

  unfinishedJobs(): Job[] {
    return this.sql<JobRow>("SELECT * FROM jobs WHERE status IN ('queued', 'running') ORDER BY seq").all().map(toJob);
  }

  /** Per status: how many jobs there are, and their queries. */
  jobTotals(): { status: JobStatus; jobs: number; queries: number }[] {
    return this.sql<{ status: JobStatus; jobs: number; queries: number }>(
      "SELECT status, count(*) AS jobs, total(tally ->> 'queries') AS queries FROM jobs GROUP BY status",
    ).all();
  }

  latestTableJob(gameId: string): Job | undefined {
    const select = `SELECT * FROM jobs WHERE game_id = ? AND tally ->> 'hasTable'
      ORDER BY (status = 'succeeded' AND refuted_by IS NULL) DESC, seq DESC LIMIT 1`;
    const row = this.sql<JobRow>(select).get(gameId);
    return row && toJob(row);
  }

  /** A number that changes whenever the blocks of this game or job do. */
  revision(kind: 'game' | 'job', id: string): number | undefined {
    return this.sql<{ revision: number }>(`SELECT revision FROM ${kind}s WHERE id = ?`).get(id)?.revision;
  }

  blocks(kind: BlockKind, id: string): Blocks {
    const select = `SELECT key, crc, data FROM ${blocksOf(kind)}`;
    const rows = this.sql<{ key: string; crc: number; data: Uint8Array }>(select).all(id);
    return new Map(rows.map((row) => [row.key, intact(row)]));
  }

  blockSource(kind: BlockKind, id: string): BlockSource {
    const select = this.sql<{ crc: number; data: Uint8Array }>(`SELECT crc, data FROM ${blocksOf(kind)} AND key = ?`);
    return {
      get(key) {
        const row = select.get(id, key);
        return row && intact(row);
      },
    };
  }

  history(jobId: string, paging: Paging): Page<Round> {
    const select = `SELECT round AS seq, queries, conditions, active_profiles AS activeProfiles,
      achieved_epsilon AS achievedEpsilon, seconds, curves FROM rounds WHERE job_id = ? AND round > ? ORDER BY round LIMIT ?`;
    type Row = Omit<Round, 'round' | 'curves'> & { seq: number; curves: string | null };
    return this.page(select, [jobId], paging, ({ seq, curves, ...rest }: Row) => ({
      round: seq,
      ...rest,
      curves: curves === null ? undefined : fromJson(curves),
    }));
  }

  /** A job's kept samples, by profile and sample number. It holds no statement open between runs. */
  *samples(jobId: string): Generator<KeptSamples> {
    type Row = { profile: string; first: number; seq: number; crc: number; data: Uint8Array; seeds: Uint8Array | null };
    const select = this.sql<Row>(`SELECT profile, first, seq, crc, data, seeds FROM samples
      WHERE job_id = ? AND (profile, first, seq) > (?, ?, ?) ORDER BY profile, first, seq LIMIT 1`);
    for (let row = select.get(jobId, '', 0, 0); row; row = select.get(jobId, row.profile, row.first, row.seq)) {
      const seeds = row.seeds ? doublesOf(row.seeds) : undefined;
      yield { profile: fromJson(row.profile), first: row.first, values: doublesOf(intact(row)), seeds };
    }
    // If it was deleted meanwhile, the runs so far must not pass for all of them.
    this.job(jobId);
  }

  close(): void {
    this.db.close();
  }
}
