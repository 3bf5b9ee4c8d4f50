import { useEffect, useState } from 'preact/hooks';
import type { Call } from './call.ts';
import { ask } from './client.ts';

/** Neither is set while the first reply is awaited. */
export interface Reply<T> {
  data?: T;
  error?: Error;
}

interface Options {
  /** Wait this long before asking, so that a call which changes with each keystroke is sent once. */
  delayMs?: number;
  /** Ask again this long after each reply. */
  everyMs?: number;
  /** Ask again when this changes, and keep the old reply meanwhile. */
  version?: unknown;
}

/** The reply to a call. Leaving the view ends the request, and with it the service's work. */
export function useReply<T>(call: Call | undefined, { delayMs = 0, everyMs, version }: Options = {}): Reply<T> {
  const key = JSON.stringify(call);
  const [state, setState] = useState<Reply<T> & { key?: string }>({});
  useEffect(() => {
    if (!call) return;
    const leaving = new AbortController();
    const load = async (): Promise<void> => {
      const reply = await ask<T>(call, leaving.signal).then(
        (data) => ({ data }),
        (error: Error) => ({ error }),
      );
      if (leaving.signal.aborted) return;
      setState({ ...reply, key });
      if (everyMs) timer = setTimeout(load, everyMs);
    };
    let timer = setTimeout(load, delayMs);
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [key, delayMs, everyMs, version]);
  return call && state.key === key ? state : {};
}
