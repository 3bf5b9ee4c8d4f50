import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { go } from '../route.ts';
import { Curl } from './curl.tsx';
import { closeDialog, Dialog } from './dialog.tsx';
import { Failure } from './loaded.tsx';

interface Props {
  what: 'game' | 'job';
  id: string;
  name: string;
  /** What is lost with it. */
  loss: string;
  /** The link to follow once it is gone. */
  next: string;
}

/** A deletion that has been sent cannot be called back, so from then on the dialog does not offer to. */
export function DeleteButton({ what, id, name, loss, next }: Props): VNode {
  const [asking, setAsking] = useState(false);
  const call = { method: 'DELETE', path: `${what}s/${id}` } as const;
  const { run, clear, busy, error } = useAction(
    () => send(call),
    () => go(next),
  );
  const keep = (): void => {
    setAsking(false);
    clear();
  };
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Delete
      </button>
      {asking && (
        <Dialog title={`Delete the ${what} “${name}”?`} onClose={busy ? undefined : keep}>
          <p>{loss} This cannot be undone.</p>
          <Failure error={error} />
          <div class="actions">
            <button type="button" disabled={busy} onClick={closeDialog}>
              Keep it
            </button>
            <button type="button" class="danger" aria-busy={busy} onClick={run}>
              {busy ? 'Deleting…' : `Delete the ${what}`}
            </button>
          </div>
          <Curl call={call} />
        </Dialog>
      )}
    </>
  );
}
