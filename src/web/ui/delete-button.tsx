import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { Curl } from './curl.tsx';
import { Dialog } from './dialog.tsx';
import { Failure } from './loaded.tsx';

interface Props {
  what: 'game' | 'job';
  id: string;
  /** What is lost with it. */
  loss: string;
  onDeleted(): void;
}

export function DeleteButton({ what, id, loss, onDeleted }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const call = { method: 'DELETE', path: `${what}s/${id}` } as const;
  const remove = useAction(() => send(call).then(onDeleted));
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Delete
      </button>
      {asking && (
        <Dialog title={`Delete this ${what}?`} onSubmit={remove.run} onClose={() => setAsking(false)}>
          <p>{loss} This cannot be undone.</p>
          <Failure error={remove.error} />
          <div class="actions">
            <button type="button" onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
              Keep it
            </button>
            <button type="submit" class="danger" aria-busy={remove.busy}>
              Delete the {what}
            </button>
          </div>
          <Curl call={call} />
        </Dialog>
      )}
    </>
  );
}
