import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';

const WORDS: Record<Job['status'], string> = {
  queued: 'Queued',
  running: 'Running',
  succeeded: 'Done',
  exhausted: 'Stopped short',
  cancelled: 'Cancelled',
  failed: 'Failed',
};

export function Status({ job: { status, refuted } }: { job: Job }): VNode {
  if (refuted) return <span class="badge failed">Refuted</span>;
  return <span class={`badge ${status}`}>{WORDS[status]}</span>;
}
