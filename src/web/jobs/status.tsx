import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';
import { isDone, isFirstRun } from './state.ts';

const WORDS: Record<Job['status'], string> = {
  queued: 'Queued',
  running: 'Running',
  succeeded: 'Done',
  exhausted: 'Stopped short',
  cancelled: 'Cancelled',
  failed: 'Failed',
};

export function Status({ job }: { job: Job }): VNode {
  const { status, refuted } = job;
  if (refuted) return <span class="badge failed">Refuted</span>;
  const paused = isFirstRun(job) && !isDone(job) && (status === 'succeeded' || status === 'exhausted');
  return paused ? <span class="badge">First run</span> : <span class={`badge ${status}`}>{WORDS[status]}</span>;
}
