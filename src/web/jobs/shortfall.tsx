import type { VNode } from 'preact';
import type { Job } from '../api/types.ts';

/** Why an ended job has not reached its goal, and what to do next. */
export function Shortfall({ job: { status, error } }: { job: Job }): VNode | null {
  if (status === 'succeeded') return null;
  if (status !== 'failed') {
    const how = status === 'cancelled' ? 'was cancelled' : 'ran out of queries or attempts';
    return (
      <p class="notice">This job {how} before it reached its goal. Its samples are kept, so you can continue it.</p>
    );
  }
  return (
    <div class="notice bad stack tight" role="alert">
      <b>{error?.title}</b>
      <p>{error?.detail}</p>
      <p>Once that is fixed, continue the job: no sample is lost.</p>
    </div>
  );
}
