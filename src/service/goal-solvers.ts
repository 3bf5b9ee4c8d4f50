import { once } from 'node:events';
import type { SolveTask } from '../contracts/solving.ts';
import { SOLVE_SECONDS, type Solvers, solvingNotice } from '../core/solving.ts';
import type { Solution } from '../goals/goal.ts';
import { ThreadPool } from '../threads/pool.ts';
import { Semaphore } from '../threads/semaphore.ts';
import type { SolverTasks } from './solver-thread.ts';

/** Each of the two lanes runs this many solves at once, in the order they came. */
const LANE_THREADS = 4;

/** The time limit in the quick lane. */
const QUICK_SECONDS = 3;

/** A solver that has not stopped by itself this long after its limit loses its thread. That allows for its start. */
const OVERRUN_SECONDS = 5;

const NOTICE_MS = 1000;

const WAITING = 'The job waits for its turn: other jobs are solving for their goals, each for a minute at most.';

/**
 * Runs the solvers of jobs' goals. A job starts in the quick lane, and moves to the slow one once a solve of its own
 * has run out of time there. So long solves wait only for each other, and hold up no job whose solves are short.
 */
export class GoalSolvers implements Solvers {
  private readonly quickLane = new Semaphore(LANE_THREADS);
  private readonly slowLane = new Semaphore(LANE_THREADS);
  private pool?: ThreadPool<SolverTasks>;

  forJob(notify: (notice: string | undefined) => void): ReturnType<Solvers['forJob']> {
    let isSlow = false;
    const inLane = async (
      task: SolveTask,
      signal: AbortSignal,
    ): Promise<{ solution?: Solution; timedOut: boolean }> => {
      let timer = setTimeout(notify, NOTICE_MS, WAITING);
      try {
        return await (isSlow ? this.slowLane : this.quickLane).pass(signal, () => {
          clearTimeout(timer);
          timer = setTimeout(notify, NOTICE_MS, solvingNotice(task));
          return this.run(task, isSlow ? SOLVE_SECONDS : QUICK_SECONDS, signal);
        });
      } finally {
        clearTimeout(timer);
      }
    };
    return async (task, signal) => {
      try {
        const { solution, timedOut } = await inLane(task, signal);
        if (isSlow || !timedOut) return solution;
        isSlow = true;
        return (await inLane(task, signal)).solution;
      } finally {
        notify(undefined);
      }
    };
  }

  /** It settles as soon as `signal` aborts, while the pool still sees to the thread. */
  private async run(
    task: SolveTask,
    seconds: number,
    signal: AbortSignal,
  ): Promise<{ solution?: Solution; timedOut: boolean }> {
    this.pool ??= new ThreadPool('service/solver-thread.js', {
      minThreads: 0,
      maxThreads: 2 * LANE_THREADS,
      idleTimeout: 10_000,
    });
    const overrun = new AbortController();
    const timer = setTimeout(() => overrun.abort(), (seconds + OVERRUN_SECONDS) * 1000);
    const ending = AbortSignal.any([signal, overrun.signal]);
    try {
      const ended = once(ending, 'abort').then(() => ({ timedOut: true }));
      return await Promise.race([this.pool.run('solve', { task, seconds }, ending), ended]);
    } finally {
      clearTimeout(timer);
      signal.throwIfAborted();
    }
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
