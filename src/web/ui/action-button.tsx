import type { ComponentChildren, VNode } from 'preact';
import { useAction } from '../api/use-action.ts';
import { Failure } from './loaded.tsx';

interface Props {
  work(): Promise<unknown>;
  class?: string;
  children: ComponentChildren;
}

/** A button that shows when its work is under way, and why it failed. */
export function ActionButton({ work, class: kind, children }: Props): VNode {
  const { run, busy, error } = useAction(work);
  return (
    <>
      <button type="button" class={kind} aria-busy={busy} onClick={run}>
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
