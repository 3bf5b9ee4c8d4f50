import type { Player } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import type { GoalSpec } from '../schemas/goal.ts';
import type { Candidate } from './goal.ts';
import { goalOf } from './index.ts';

export interface SolveTask {
  goal: GoalSpec['type'];
  players: Player[];
  payoffs: Float64Array;
}

/** Runs a goal's solver from plain data, so that another thread can. */
export async function solveTask({ goal, players, payoffs }: SolveTask): Promise<Candidate | undefined> {
  return goalOf(goal).solve?.(new ProfileSpace(players), payoffs);
}
