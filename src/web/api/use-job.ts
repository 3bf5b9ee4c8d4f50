import { useEffect, useState } from 'preact/hooks';
import { send, whenBack } from './client.ts';
import { Outage, Refusal } from './errors.ts';
import type { Job } from './types.ts';
import type { Reply } from './use-reply.ts';

/** Each state of a job until it ends. It is read with `fetch`, as an EventSource cannot send the token. */
async function* states(id: string, signal: AbortSignal): AsyncGenerator<Job> {
  const { body } = await send({ path: `jobs/${id}/events` }, signal);
  const reader = (body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const events = (rest + read.value).split('\n\n');
    rest = events.pop() as string;
    for (const event of events) if (event.startsWith('data: ')) yield JSON.parse(event.slice('data: '.length));
  }
}

/** A job, live. If the stream breaks, as when the service restarts, the last state stays while it reconnects. */
export function useJob(id: string): Reply<Job> {
  const [state, setState] = useState<Reply<Job>>({});
  useEffect(() => {
    const leaving = new AbortController();
    const follow = async (): Promise<void> => {
      try {
        for await (const data of states(id, leaving.signal)) {
          setState({ data });
          if (data.endedAt) return;
        }
      } catch (error) {
        if (leaving.signal.aborted) return;
        if (error instanceof Refusal) return setState({ error });
        setState(({ data }) => ({ data, error: new Outage() }));
      }
      whenBack().then(follow);
    };
    follow();
    return () => leaving.abort();
  }, [id]);
  return state;
}
