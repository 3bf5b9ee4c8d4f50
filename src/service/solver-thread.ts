import type { SolveTask } from '../contracts/solving.ts';
import { solveWithin } from '../core/solving.ts';
import { serveTasks } from '../threads/task.ts';

const tasks = { solve: ({ task, seconds }: { task: SolveTask; seconds: number }) => solveWithin(task, seconds) };

export type SolverTasks = typeof tasks;

export default serveTasks(tasks);
