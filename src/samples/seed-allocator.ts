import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import type { GameShape } from '../game/game.ts';
import { mix32 } from '../game/hash.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { SAMPLE_RANGES, type SampleRange } from '../stats/seeds.ts';

/**
 * Knows which sample numbers are fresh: those that nothing has seen, so that they had no part in choosing what they
 * test. Each stream has a range of numbers (stats/seeds.ts), and in it a mark below which all the seen ones lie.
 *
 * - A mark only rises, is saved with the samples, and passes to the jobs that continue this one.
 * - A job in an extended game also passes the marks of the older games' jobs, whose answers may have shaped the new
 *   strategies.
 * - A user may bring a strategy or a mix from some other job with the same seed. So a job that is given one moves to a
 *   place that follows from it, far from those of other jobs.
 */

/** For each stream, its first fresh sample number. */
export interface SeedMarks {
  table: number;
  draws: number;
}

interface Saved extends SeedMarks {
  jobId: string;
  tableOrigin: number;
  /** The hash of the mix that the job was given, if any. */
  given?: number;
}

export interface SeedInput {
  id: string;
  game: GameShape & { ancestors?: string[] };
  settings: JobSettings;
  saved: BlockSource;
  /** The marks of the jobs that an extension may have been designed from. */
  olderMarks?: SeedMarks[];
}

const BLOCK = 'seeds';

const END_OF_DRAWS = SAMPLE_RANGES.draws.first + SAMPLE_RANGES.draws.size;

export function readSeedMarks(saved: BlockSource): SeedMarks | undefined {
  return readJsonBlock(saved, BLOCK);
}

/** A job that moves on from its mark passes at most this share of the numbers that are left. */
const LONGEST_MOVE = 1 / 128;

function givenIn({ goal }: JobSettings): unknown {
  const { mix, play, start } = goal as Record<string, unknown>;
  return mix ?? play ?? start;
}

/** A hash of the strategies and the mix that the user has brought. */
function hashBrought({ game, settings }: SeedInput): number {
  const brought = JSON.stringify([game.players.map(({ strategies }) => strategies), givenIn(settings)]);
  return new TextEncoder().encode(brought).reduce((sofar, byte) => mix32(sofar + byte), 0) >>> 0;
}

/** Where a job begins in a range: at its start or, if the user has brought something, in its middle half. */
function placeIn({ first, size }: SampleRange, job: SeedInput): number {
  if (!givenIn(job.settings) && !job.game.ancestors?.length) return first;
  return first + Math.floor(size / 4) + (hashBrought(job) % Math.floor(size / 2));
}

function firstMarks(job: SeedInput, earlier: Saved | undefined): Saved {
  const tableOrigin = earlier?.tableOrigin ?? placeIn(SAMPLE_RANGES.table, job);
  const place = placeIn(SAMPLE_RANGES.draws, job);
  const given = givenIn(job.settings) ? hashBrought(job) : undefined;
  const marks = { jobId: job.id, tableOrigin, given, table: tableOrigin, draws: place };
  for (const seen of [...(earlier ? [earlier] : []), ...(job.olderMarks ?? [])] as Saved[]) {
    marks.draws = Math.max(marks.draws, seen.draws);
    if (seen.tableOrigin === tableOrigin) marks.table = Math.max(marks.table, seen.table);
  }
  // A new mix may come from another job that went on from the same mark.
  if (given !== undefined && given !== earlier?.given && marks.draws > place)
    marks.draws += given % Math.ceil(LONGEST_MOVE * (END_OF_DRAWS - marks.draws) + 1);
  return marks;
}

export class SeedAllocator {
  private readonly marks: Saved;

  constructor(job: SeedInput) {
    const saved = readJsonBlock<Saved>(job.saved, BLOCK);
    this.marks = saved?.jobId === job.id ? saved : firstMarks(job, saved);
  }

  /** Where the profiles of a new table start. */
  get tableOrigin(): number {
    return this.marks.tableOrigin;
  }

  /** Where the profiles start that an extension adds to a table. */
  get freshInTable(): number {
    return this.marks.table;
  }

  /** Notes that a table has asked for the sample numbers below `end`. */
  seeInTable(end: number): void {
    this.marks.table = Math.max(this.marks.table, end);
  }

  get nextDraw(): number {
    return this.marks.draws;
  }

  get drawsLeft(): number {
    return END_OF_DRAWS - this.marks.draws;
  }

  /** Hands out `count` fresh sample numbers for a round of draws, and returns the first. */
  takeDraws(count: number): number {
    const first = this.marks.draws;
    this.marks.draws += count;
    return first;
  }

  save(blocks: Blocks): void {
    blocks.set(BLOCK, jsonBlock(this.marks));
  }
}
