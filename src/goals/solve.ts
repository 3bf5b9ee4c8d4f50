import type { Player } from '../game/game.ts';
import { ProfileSpace } from '../game/space.ts';
import type { Solution } from './goal.ts';
import { type GoalType, goalOf } from './index.ts';

export interface SolveTask {
  goal: GoalType;
  players: Player[];
  payoffs: Float64Array;
}

/** Runs a goal's solver from plain data, so that another thread can. It gives nothing once time has run out. */
export async function solveTask(
  { goal, players, payoffs }: SolveTask,
  secondsLeft: () => number = () => 1e9,
): Promise<Solution | undefined> {
  return goalOf(goal).solve?.(new ProfileSpace(players), payoffs, secondsLeft);
}
