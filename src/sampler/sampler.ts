import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { Paging } from '../schemas/common.ts';
import type { Standing } from '../schemas/job.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Solution, SolveTask } from './solving.ts';

/** The samples numbered `from` to `from + count - 1` of one profile. `key` is the sampler's own name for it. */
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

/** The samples numbered `from` to `from + count - 1` of the profile `seats`, which is sorted within each player. */
export interface SampleRun {
  seats: Int32Array;
  from: number;
  count: number;
  /** In a guess at later rounds: they will all but surely be asked for, unless the job is stopped. */
  sure?: boolean;
}

export interface BatchResult {
  /**
   * For each entry, a summary per column: each distinct (player, strategy) of its seats in order, then each metric.
   * The seats that share a column are not independent, so their average is one sample.
   */
  summaries: Float64Array;
  /** With `keepSamples`: for each entry and each of its samples, a utility per seat and then the metrics. */
  samples?: Float64Array;
}

/** A sampler's state as named pieces of bytes. The store keeps them without knowing what they mean. */
export type Blocks = Map<string, Uint8Array>;

/** Blocks that are only looked up, and so need not all be in memory at once. */
export type BlockSource = Pick<Blocks, 'get'>;

export type { Standing };

export type SamplerStatus = 'running' | 'succeeded' | 'exhausted';

/**
 * Decides what to simulate, and does not know where simulation runs. It decides only between rounds, so its result
 * does not depend on how requests are split into batches, on their order, or on a restart from `save`.
 */
export interface Sampler {
  /** What the open round still lacks. Asking changes nothing. */
  ask(): Iterable<Request>;
  /** Writes a request's strategy number per seat, sorted within each player. */
  writeSeats(key: number, out: Int32Array, at: number): void;
  /** Whether `tell` needs each sample's values, laid out as in `BatchResult.samples`. */
  readonly wantsSamples?: boolean;
  readonly players?: GameShape['players'];
  /** For a game with designs: the sampler of each. This one joins them. */
  readonly parts?: Sampler[];
  tell(batch: Batch, summaries: Float64Array, samples?: Float64Array): void;
  /**
   * What later rounds will probably ask for, the likeliest first. It changes nothing, and is read only as far as there
   * are free slots. Without it, or if it returns undefined, each profile of the open round is expected to go on.
   */
  likelyNext?(): Iterable<SampleRun> | undefined;
  /** Once `ask` is empty, opens a round of at most `budget` queries, or ends the job. */
  advance(budget: number): Promise<SamplerStatus>;
  /**
   * Makes what it can of a round that will not be completed, when the job is cancelled or fails. Then it throws a Problem
   * if those samples have refuted the job.
   */
  settle(): Promise<void>;
  standing(): Standing;
  /** The blocks that changed since the last call. It is never called during `advance`. */
  save(): Blocks;
}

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
  /** A close guess, where earlier samples allow one. */
  expectedQueries?: number;
  /** The doubt about that guess. The high end is Infinity where the samples cannot tell. */
  expectedRange?: [low: number, high: number];
  /** How long those would take, at the speed of the job that is continued. */
  expectedSeconds?: number;
}

/** Which part of a job's answer is wanted. */
export type AnswerRequest = Paging & { design?: string };

/** A way to meet a job's goal. `methods/choose.ts` lists them, and picks one for each job. */
export interface Algorithm {
  /** The fields of a job that no other algorithm takes. One that takes `tableFrom` also runs on games without a simulator. */
  fields: readonly (keyof JobSettings)[];
  /** Whether its jobs on this game keep a table of samples, which queries can read. */
  hasTable(game: GameShape): boolean;
  /** True if that table is all that `answer` reads, so that `opened` may stand in for the saved blocks. */
  answersFromTable: boolean;
  /** Throws a Problem if this job cannot be run. It is quick, whatever the game's size. */
  check(game: GameShape, settings: JobSettings): void;
  forecast(job: JobInput): Forecast | Promise<Forecast>;
  start(job: JobInput, pause: Pause): Sampler;
  /** The goal's own fields in the job's answer, from the saved blocks. Only a list is paged. */
  answer(job: JobInput, request?: AnswerRequest): object | Promise<object>;
}
