import type { JobStore } from './job-store.ts';
import { refutedByAnother, spreadRefutation } from './refutation.ts';
import { Runner, type RunOptions } from './runner.ts';
import { loadJobInput } from './source.ts';

export interface RunHereOptions extends Pick<RunOptions, 'openSimulator' | 'signal'> {
  /** Called after each checkpoint, and when what the job waits for changes. It must not throw. */
  onChange(notice: string | undefined): void;
}

/** Runs a stored job in this thread, from its last checkpoint, as the library and the command do. */
export function runHere(
  store: JobStore,
  id: string,
  { openSimulator, signal, onChange }: RunHereOptions,
): Promise<void> {
  const job = store.job(id);
  const refuted = new AbortController();
  let waitingFor: string | undefined;
  return new Runner(job, loadJobInput(store, job), {
    openSimulator,
    signal: AbortSignal.any([signal, refuted.signal]),
    async save(checkpoint) {
      spreadRefutation(store, checkpoint.job);
      await store.saveCheckpoint(checkpoint);
      const { refutedBy } = store.job(id);
      if (refutedBy) refuted.abort(refutedByAnother(refutedBy));
      onChange(waitingFor);
    },
    notify(notice) {
      if (notice === waitingFor) return;
      waitingFor = notice;
      onChange(notice);
    },
  }).run();
}
