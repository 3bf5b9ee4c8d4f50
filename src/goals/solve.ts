import type { Solution, SolveTask } from '../contracts/solving.ts';
import { ProfileSpace } from '../game/space.ts';
import { goalOf } from './index.ts';

/** Runs a goal's solver from plain data, so that another thread can. It gives nothing once time has run out. */
export async function solveTask(
  { goal, players, payoffs }: SolveTask,
  secondsLeft: () => number = () => 1e9,
): Promise<Solution | undefined> {
  return goalOf(goal).solve?.(new ProfileSpace(players), payoffs, secondsLeft);
}
