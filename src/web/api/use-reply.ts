import { useEffect, useState } from 'preact/hooks';
import type { Call } from './call.ts';
import { ask, whenBack } from './client.ts';
import { Outage } from './errors.ts';

/** Neither is set while the first reply is awaited. Both are set when an outage follows a reply. */
export interface Reply<T> {
  data?: T;
  error?: Error;
}

interface Options<T> {
  /** Wait this long before asking, so that a call which changes with each keystroke is sent once. */
  delayMs?: number;
  /** Ask again this long after each reply. */
  everyMs?: number;
  /** In place of simply asking. */
  load?(call: Call, signal: AbortSignal): Promise<T>;
  /** Ask again when this changes, and keep the old reply meanwhile. */
  version?: unknown;
}

/** The reply to a call. It is asked for again after an outage. Leaving the view ends the service's work on it. */
export function useReply<T>(call: Call | undefined, options: Options<T> = {}): Reply<T> {
  const { delayMs = 0, everyMs, version, load: fetchReply = ask<T> } = options;
  const key = JSON.stringify([call, call?.file?.name, call?.file?.lastModified]);
  const [state, setState] = useState<Reply<T> & { key?: string }>({});
  useEffect(() => {
    if (!call) return;
    const leaving = new AbortController();
    const load = async (): Promise<void> => {
      const reply: Reply<T> = await fetchReply(call, leaving.signal).then(
        (data) => ({ data }),
        (error: Error) => ({ error }),
      );
      if (leaving.signal.aborted) return;
      if (reply.error instanceof Outage) {
        setState((old) => ({ ...(old.key === key && old), ...reply, key }));
        return whenBack().then(load);
      }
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
