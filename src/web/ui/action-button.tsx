import type { ComponentChildren, VNode } from 'preact';
import { useAction } from '../api/use-action.ts';
import { Failure } from './loaded.tsx';

interface Props<T> {
  work(): Promise<T>;
  onDone?(result: T): void;
  class?: string;
  children: ComponentChildren;
}

/** A button that shows when its work is under way, and why it failed. */
export function ActionButton<T>({ work, onDone, class: kind, children }: Props<T>): VNode {
  const { run, busy, error } = useAction(work, onDone);
  return (
    <>
      <button type="button" class={kind} aria-busy={busy} onClick={run}>
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
