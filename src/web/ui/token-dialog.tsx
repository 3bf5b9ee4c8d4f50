import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { currentToken, giveToken, tokenEvents } from '../api/token.ts';
import { TextField } from '../forms/fields.tsx';
import { Dialog } from './dialog.tsx';

/** Opens when the service refuses a request. The page behind it keeps what the user has typed. */
export function TokenDialog(): VNode | null {
  const [wanted, setWanted] = useState(false);
  const [token, setToken] = useState('');
  useLayoutEffect(() => {
    const open = (): void => setWanted(true);
    tokenEvents.addEventListener('wanted', open);
    return () => tokenEvents.removeEventListener('wanted', open);
  }, []);
  if (!wanted) return null;
  const submit = (event: Event): void => {
    event.preventDefault();
    setWanted(false);
    setToken('');
    giveToken(token.trim());
  };
  return (
    <Dialog title="This service needs its token">
      <form class="stack" onSubmit={submit}>
        {currentToken() !== null && (
          <p class="notice bad" role="alert">
            The service refused that token.
          </p>
        )}
        <TextField
          label="Token"
          hint="The value of --token or EQUILIBRIST_TOKEN. It is kept until you close this tab."
          type="password"
          pattern="[ -~]+"
          required
          value={token}
          onChange={setToken}
        />
        <div class="actions">
          <button type="submit" class="primary">
            Unlock
          </button>
        </div>
      </form>
    </Dialog>
  );
}
