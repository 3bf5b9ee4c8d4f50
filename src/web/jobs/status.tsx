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

export function Status({ job: { status } }: { job: Job }): VNode {
  return <span class={`badge ${status}`}>{WORDS[status]}</span>;
}
