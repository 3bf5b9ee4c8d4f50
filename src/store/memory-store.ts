import type { Blocks } from '../contracts/blocks.ts';
import { type BlockKind, type Checkpoint, type JobStore, notFound } from '../core/job-store.ts';
import { type Page, type Paging, pageOf } from '../schemas/common.ts';
import type { Game } from '../schemas/game.ts';
import { type Job, type Round, refutationOf } from '../schemas/job.ts';

export interface GameRecord {
  game: Game;
  blocks: Blocks;
}

export interface JobRecord {
  job: Job;
  blocks: Blocks;
  input: Blocks;
  history: Round[];
}

/** Keeps games and jobs in memory, without single samples. A stored block never changes, so jobs share them. */
export class MemoryStore implements JobStore {
  protected readonly games = new Map<string, GameRecord>();
  protected readonly jobs = new Map<string, JobRecord>();

  private gameRecord(id: string, field = 'id'): GameRecord {
    const record = this.games.get(id);
    if (!record) throw notFound('game', id, field);
    return record;
  }

  private jobRecord(id: string, field = 'id'): JobRecord {
    const record = this.jobs.get(id);
    if (!record) throw notFound('job', id, field);
    return record;
  }

  game(id: string, field?: string): Game {
    return this.gameRecord(id, field).game;
  }

  job(id: string, field?: string): Job {
    return structuredClone(this.jobRecord(id, field).job);
  }

  hasJob(id: string): boolean {
    return this.jobs.has(id);
  }

  relatives({ id, ancestors }: Game): Game[] {
    const all = Array.from(this.games.values(), ({ game }) => game);
    return all.filter((other) => ancestors.includes(other.id) || other.ancestors.includes(id));
  }

  disprovedGames(): Game[] {
    return Array.from(this.games.values(), ({ game }) => game).filter(({ disproof }) => disproof);
  }

  jobsOf(gameId: string): Job[] {
    return [...this.jobs.values()].filter(({ job }) => job.gameId === gameId).map(({ job }) => structuredClone(job));
  }

  latestTableJob(gameId: string): Job | undefined {
    const newestFirst = this.jobsOf(gameId)
      .filter(({ tally }) => tally.hasTable)
      .reverse();
    return newestFirst.find((job) => job.status === 'succeeded' && !refutationOf(job)) ?? newestFirst[0];
  }

  blocks(kind: BlockKind, id: string): Blocks {
    const record = kind === 'game' ? this.games.get(id) : this.jobs.get(id);
    return new Map(kind === 'input' ? this.jobs.get(id)?.input : record?.blocks);
  }

  blockSource(kind: BlockKind, id: string): Blocks {
    return this.blocks(kind, id);
  }

  history(jobId: string, paging: Paging): Page<Round> {
    const { history } = this.jobRecord(jobId);
    return pageOf(history.length, paging, (position) => history[position]);
  }

  snapshot<T>(read: () => T): T {
    return read();
  }

  addGame(game: Game, blocks: Blocks): void {
    this.games.set(game.id, { game, blocks: new Map(blocks) });
  }

  changeGame(id: string, changes: Partial<Game>): void {
    const record = this.gameRecord(id);
    record.game = { ...record.game, ...changes };
  }

  addJob(job: Job): void {
    const { game, blocks: observations } = this.gameRecord(job.gameId, 'gameId');
    const { continueFrom, tableFrom } = job.settings;
    const table = tableFrom ? this.jobRecord(tableFrom, 'tableFrom').blocks : undefined;
    this.jobs.set(job.id, {
      job: structuredClone(job),
      blocks: new Map(continueFrom ? this.jobRecord(continueFrom, 'continueFrom').blocks : undefined),
      input: new Map(game.kind === 'observed' ? observations : table),
      history: [],
    });
  }

  saveCheckpoint({ job, blocks, rounds }: Checkpoint): void {
    const record = this.jobRecord(job.id);
    record.job = { ...structuredClone(job), refutedBy: record.job.refutedBy };
    // A job's blocks are views of arrays that go on changing.
    for (const [key, block] of blocks) record.blocks.set(key, new Uint8Array(block));
    for (const round of rounds) record.history.push(round);
  }

  refuteJobs(ids: string[], sentence: string): void {
    for (const id of ids) this.jobRecord(id).job.refutedBy ??= sentence;
  }

  delete(kind: 'game' | 'job', id: string): void {
    this[kind](id);
    this.forget(id);
  }

  /** Deletes the game or job with this id, if there is one. */
  forget(id: string): void {
    this.jobs.delete(id);
    if (this.games.delete(id)) for (const job of this.jobsOf(id)) this.jobs.delete(job.id);
  }
}
