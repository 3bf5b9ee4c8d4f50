import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Solution, SolveTask } from './solving.ts';

/** The samples numbered `from` to `from + count - 1` of one profile. `key` is the store's own name for it. */
export interface Request {
  key: number;
  from: number;
  count: number;
}

/** Requests, or parts of them, that a simulator answers together. Entry e has `seats[e * seatCount]` onwards. */
export interface Batch {
  /** The job's seed, from which the seed of each sample number follows. */
  seed: number;
  keys: Int32Array;
  from: Int32Array;
  counts: Int32Array;
  /** A strategy number per seat. */
  seats: Int32Array;
  /** For each player, the names of those strategies in `seats` that the job has added to the game's, by number. */
  added?: Record<number, string>[];
  keepSamples: boolean;
  /** Those of a design, which are laid over the simulator's. */
  params?: Record<string, unknown>;
  /** It only checks the simulator, so it must really be run, and never answered from stored results. */
  check?: boolean;
  /** A simulator that has `processes` answers it from one that has just started. */
  newProcess?: boolean;
  /** The simulator gets the seats in the order given, not shuffled by the seed. */
  unshuffled?: boolean;
  /** Values outside the game's ranges are returned, and the caller looks for them. */
  unranged?: boolean;
  /** Whether a query that ran and was lost may be run again. By default it may if the simulator is given seeds. */
  retry?: boolean;
}

export interface BatchResult {
  /**
   * For each entry, a summary per column: each run of seats with one player and one strategy, then each metric.
   * The seats that share a column are not independent, so their average is one sample.
   */
  summaries: Float64Array;
  /** With `keepSamples`: for each entry and each of its samples, a utility per seat and then the metrics. */
  samples?: Float64Array;
}

/** A job's samples and state as named pieces of bytes. A `JobStore` keeps them without knowing what they mean. */
export type Blocks = Map<string, Uint8Array>;

/** Blocks that are only looked up, and so need not all be in memory at once. */
export type BlockSource = Pick<Blocks, 'get'>;

export interface JobInput {
  id: string;
  /** With the ids of the games that it extends, if any. */
  game: GameShape & { ancestors?: string[] };
  settings: JobSettings;
  /** What this job saved last. A job that continues another starts with that one's blocks. */
  saved: Blocks;
  /** How far the jobs that an extension may have been designed from have come in their seeds. */
  olderMarks?: { table: number; draws: number }[];
  /** The table in `saved`, if it has been read already. Only `answer` takes it, and leaves it as it is. */
  opened?: { toEstimate(): Estimate };
  /** The known or estimated table of a job that uses no simulator. */
  table?: Estimate;
  /** True once a forecast has taken long enough, and should leave out its close guess. */
  expired?(): boolean;
  /** Runs a goal's solver where it holds no other job up. */
  solve?(task: SolveTask): Promise<Solution | undefined>;
}

/** Lets other work run. Long loops await it often; it returns at once until a time slice is used up. */
export type Pause = () => Promise<void> | undefined;

export interface Forecast {
  /** null when the number is too large to write. */
  profiles: number | null;
  indices: number | null;
  minQueries: number;
  /** Infinity where nothing limits it. */
  maxQueries: number;
  /** A close guess, where earlier samples allow one, and the doubt about it. The high end is Infinity if they cannot tell. */
  expectedQueries?: number;
  expectedRange?: [low: number, high: number];
  /** How long those would take, at the speed of the job that is continued. */
  expectedSeconds?: number;
}
