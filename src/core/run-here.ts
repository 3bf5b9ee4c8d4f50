import type { JobStore } from './job-store.ts';
import { refutedByAnother, spreadRefutation } from './refutation.ts';
import { Runner, type RunOptions } from './runner.ts';
import type { Solvers } from './solving.ts';
import { loadJobInput } from './source.ts';

export interface RunHereOptions extends Pick<RunOptions, 'openSimulator' | 'signal'> {
  /** Called after each checkpoint, and when what the job waits for changes. It must not throw. */
  onChange(notice: string | undefined): void;
  /** Without it, a goal's solver holds this thread. */
  solvers?: Solvers;
}

/** Runs a stored job in this thread, from its last checkpoint, as the library and the command do. */
export function runHere(store: JobStore, id: string, options: RunHereOptions): Promise<void> {
  const { openSimulator, onChange } = options;
  const job = store.job(id);
  const refuted = new AbortController();
  const signal = AbortSignal.any([options.signal, refuted.signal]);
  let waitingFor: string | undefined;
  function notify(notice: string | undefined): void {
    if (notice === waitingFor) return;
    waitingFor = notice;
    onChange(notice);
  }
  const solve = options.solvers?.forJob(notify);
  return new Runner(job, loadJobInput(store, job), {
    openSimulator,
    signal,
    notify,
    solve: solve && ((task) => solve(task, signal)),
    async save(checkpoint) {
      spreadRefutation(store, checkpoint.job);
      await store.saveCheckpoint(checkpoint);
      const { refutedBy } = store.job(id);
      if (refutedBy) refuted.abort(refutedByAnother(refutedBy));
      onChange(waitingFor);
    },
  }).run();
}
