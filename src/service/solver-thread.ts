import { solveTask } from '../goals/solve.ts';
import { serveTasks } from '../threads/task.ts';

const tasks = { solveTask };

export type SolverTasks = typeof tasks;

export default serveTasks(tasks);
