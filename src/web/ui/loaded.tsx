import type { ComponentChildren, VNode } from 'preact';
import { Problem } from '../../problem.ts';
import type { Reply } from '../api/use-reply.ts';

export function Failure({ error }: { error?: Error }): VNode | null {
  if (!error) return null;
  // 409 and 422 say that the question does not fit the data, not that something broke.
  const mild = error instanceof Problem && [409, 422].includes(error.status);
  return (
    <p class={mild ? 'notice' : 'notice bad'} role="alert">
      {error.message}
    </p>
  );
}

/** Shows a reply once it has come, or why it has not. */
export function Loaded<T>({ reply, children }: { reply: Reply<T>; children(data: T): ComponentChildren }): VNode {
  if (reply.data) return <>{children(reply.data)}</>;
  if (reply.error) return <Failure error={reply.error} />;
  return (
    <p class="loading" role="status">
      Working…
    </p>
  );
}
