import type { Estimate } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Blocks } from './blocks.ts';
import type { Solution, SolveTask } from './solving.ts';

/** All that is needed to run a job, forecast it or answer it. */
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
