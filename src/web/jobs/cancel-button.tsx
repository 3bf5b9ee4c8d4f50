import type { VNode } from 'preact';
import { send } from '../api/client.ts';
import type { Job } from '../api/types.ts';
import { ActionButton } from '../ui/action-button.tsx';

export function CancelButton({ job }: { job: Job }): VNode {
  return <ActionButton work={() => send({ method: 'POST', path: `jobs/${job.id}/cancel` })}>Cancel</ActionButton>;
}
