import type { Player } from '../game/game.ts';
import type { JobGoal } from '../schemas/job-settings.ts';

/** A table for a goal's solver, as plain data, so that another thread can take it. */
export interface SolveTask {
  goal: JobGoal['type'];
  players: Player[];
  payoffs: Float64Array;
}

/** A solver's proposal, such as a mix. It is saved as JSON. */
export type Solution = number[][];
