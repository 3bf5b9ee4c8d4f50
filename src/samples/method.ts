import type { CostLimits } from '../contracts/forecast.ts';
import type { Pause } from '../contracts/pause.ts';
import type { Solution, SolveTask } from '../contracts/solving.ts';
import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { Paging } from '../schemas/common.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { SampleTable } from '../table/table.ts';
import type { Draw, Profile } from './draws.ts';
import type { JobState } from './job-state.ts';

/**
 * What a method is, and what it may use. A method only plans: it reads the job's samples and its own JSON state, and
 * orders the next round. The runner draws that round, stores it and saves everything. A method decides only between
 * rounds, so its result does not depend on batches, on their order, or on a restart.
 */

/** The samples of one design, or of a game that has none, as a method sees them. There are two streams of them. */
export interface Samples {
  /** The queries that this job has made here. */
  readonly queries: number;
  /** The queries of the round that is being planned. */
  readonly ordered: number;

  /**
   * The table's stream, in which every profile meets the same seeds in the same order. Raising a profile's `target`
   * orders its next samples. A new table gets a pilot of this size.
   */
  openTable(pilotSize?: number): SampleTable;
  /** Whether the game is small enough for that table to sum up the draws too. */
  readonly keepsTable: boolean;
  /** Has `listener` called as soon as a profile reaches its target, to compute its bounds while the simulator works. */
  onTargetReached(listener: (profile: number) => void): void;

  /**
   * Orders one draw: a seed that nothing has seen, and the profiles to run on it. A profile that repeats an earlier one
   * of the draw costs no query. Returns the draw's index in the round. Draws of different designs share their seed if
   * they have the same index.
   */
  order(profiles: Profile[]): number;
  /** Uniform numbers for choosing the profiles of the next draw to be ordered. They are independent of its seed. */
  random(): () => number;
  /** The sample number that the first draw of the round being planned will get. The others follow it. */
  readonly nextSample: number;
  /**
   * The complete draws from this sample number on, of earlier jobs too. To read a round, note `nextSample` when ordering
   * it. Past a limit, only the latest round's draws are kept.
   */
  since(sample: number): Iterable<Draw>;
  /** Set by a method that reads all its rounds again, and limits them itself. They are then kept past that limit. */
  keepsRounds: boolean;
  /**
   * Set by a method whose profiles change from draw to draw, and are known early: the draws that it will probably order
   * after the open round. Idle slots may run them ahead. Without it they expect more of the same profiles.
   */
  laterDraws?: () => Iterable<Profile[]>;

  /** Adds a strategy to a player of the job's `game`, in every design, unless it has it. Returns the strategy's number. */
  addStrategy(player: number, name: string): number;
}

interface JobBasics {
  id: string;
  /** With the ids of the games that it extends, if any. */
  game: GameShape & { ancestors?: string[] };
  settings: JobSettings;
  /** The whole job's δ, which is the level of its `likely` intervals. */
  level: number;
  state: JobState;
  pause: Pause;
  /** The known or estimated table of a job that uses no simulator. */
  table?: Estimate;
  /** Runs a goal's solver where it holds no other job up. */
  solve?(task: SolveTask): Promise<Solution | undefined>;
}

/** A job in one design, whose `settings` have that design's share of δ and of the budget; or in a game without designs. */
export interface OpenJob extends JobBasics {
  samples: Samples;
}

/** A job in all the designs of its game. A game without designs counts as one. */
export interface WholeJob extends JobBasics {
  designs: OpenJob[];
}

/** Where a job stands. */
export interface Progress {
  /** The least ε for which the goal's promise holds now; Infinity while there is none. */
  achievedEpsilon: number;
  warnings?: string[];
  /** Points of further curves for the job's history, by name, such as each learner's regret. */
  curves?: Record<string, number>;
  /** Leaves the round that just closed out of the history, unless it was the last. */
  quiet?: boolean;
}

export interface Step extends Progress {
  /** `running` asks for the round that has been ordered, which may be empty. The others end the job. */
  status: 'running' | 'succeeded' | 'exhausted';
  /** A guess at the queries that the goal still needs, whatever the budget, with those that have been ordered. */
  remainingQueries?: number;
  /** The doubt about that guess. The high end is Infinity where the samples cannot tell. */
  remainingRange?: [low: number, high: number];
}

export interface Method {
  /** The stream that it samples. If an earlier job stopped within a round of draws, one that draws completes it first. */
  readonly stream: 'table' | 'draws';
  /**
   * Takes in the round that has closed, and orders the next. `budget` is all that the job has left: a round that needs
   * more is cut short, and `conclude` ends the job.
   */
  plan(budget: number): Promise<Step>;
  /** The job stops within a round, or has failed: makes what it can of the samples so far, and orders nothing. */
  conclude(): Promise<Progress>;
}

/** Which part of a job's answer is wanted. */
export type AnswerRequest = Paging & { design?: string };

/** A way to meet a job's goal. `methods/choose.ts` lists them, and picks one for each job. */
export interface Algorithm<Job = OpenJob> {
  /** The fields of a job that no other algorithm takes. One that takes `tableFrom` also runs on games without a simulator. */
  fields: readonly (keyof JobSettings)[];
  /** Whether its jobs on this game bound a table of samples, which queries can read. */
  hasTable(game: GameShape): boolean;
  /** True if that table and the job's state are all that `answer` reads. */
  answersFromTable: boolean;
  /** Throws a Problem if this job cannot be run. It is quick, whatever the game's size. */
  check(game: GameShape, settings: JobSettings): void;
  /** The limits on the job's cost. A dry run takes its likely cost from the method's first `Step`. */
  forecast(job: Job): CostLimits;
  /** A new job and one that resumes start alike: the second finds its samples and its state there. */
  start(job: Job): Method;
  /** The goal's own fields in the job's answer. Only a list is paged. */
  answer(job: Job, request?: AnswerRequest): object | Promise<object>;
}
