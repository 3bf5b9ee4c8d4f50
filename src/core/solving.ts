import type { SolveTask } from '../contracts/solving.ts';
import type { Solution } from '../goals/goal.ts';
import { solveTask } from '../goals/solve.ts';

/** The longest that one solve for a job's goal may take. The job then goes on with the candidate that it has. */
export const SOLVE_SECONDS = 60;

export function solvingNotice({ goal }: SolveTask): string {
  return `The job is solving its estimates for the goal "${goal}", for ${SOLVE_SECONDS} s at most.`;
}

/** Runs a goal's solver in this thread. */
export async function solveWithin(
  task: SolveTask,
  seconds: number,
): Promise<{ solution?: Solution; timedOut: boolean }> {
  const end = performance.now() + 1000 * seconds;
  const secondsLeft = (): number => (end - performance.now()) / 1000;
  const solution = await solveTask(task, secondsLeft);
  return { solution, timedOut: secondsLeft() <= 0 };
}

/** A table with at most this many payoffs is solved sooner than it is sent to another thread. */
const QUICK_PAYOFFS = 1000;

type Solve = (task: SolveTask) => Promise<Solution | undefined>;

/** Threads that run goals' solvers. Each job gets a function, which tells it through `notify` why it waits. */
export interface Solvers {
  forJob(
    notify: (notice: string | undefined) => void,
  ): (task: SolveTask, signal: AbortSignal) => Promise<Solution | undefined>;
}

/** The solver that a job's method is given. `elsewhere`, if there is one, takes the larger tables. */
export function solverFor(elsewhere: Solve | undefined, notify?: (notice: string | undefined) => void): Solve {
  return async (task) => {
    const isQuick = task.payoffs.length <= QUICK_PAYOFFS;
    if (elsewhere && !isQuick) return elsewhere(task);
    if (!isQuick) notify?.(solvingNotice(task));
    const { solution } = await solveWithin(task, SOLVE_SECONDS);
    if (!isQuick) notify?.(undefined);
    return solution;
  };
}
