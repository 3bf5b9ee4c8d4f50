import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { whenBack } from './client.ts';
import { Outage } from './errors.ts';

interface Action {
  /** Does the work, unless it is under way already. As a form's handler, it keeps the browser from submitting. */
  run(event?: Event): Promise<void>;
  /** Forgets the last error. */
  clear(): void;
  busy: boolean;
  error?: Error;
}

/**
 * Something that the user sets off, and that may take a while or fail. If the user leaves meanwhile, the work goes on,
 * but `onDone` is not called, so a late reply moves nobody to another page.
 */
export function useAction<T>(work: () => Promise<T>, onDone?: (result: T) => void): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  const left = useRef(false);
  useLayoutEffect(
    () => () => {
      left.current = true;
    },
    [],
  );
  async function run(event?: Event): Promise<void> {
    event?.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      const result = await work();
      if (!left.current) onDone?.(result);
    } catch (thrown) {
      setError(thrown as Error);
      if (thrown instanceof Outage) whenBack().then(() => setError((shown) => (shown === thrown ? undefined : shown)));
    }
    setBusy(false);
  }
  return { run, clear: () => setError(undefined), busy, error };
}
