import { type Call, methodOf, urlOf } from './call.ts';
import { Outage, Refusal } from './errors.ts';
import { askToken, currentToken } from './token.ts';
import type { Page } from './types.ts';

const RETRY_MS = 1500;

/** What a proxy answers when the service behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];

function outage(): never {
  throw new Outage();
}

/** Sends a request, and again with a new token for as long as it is refused for want of one. */
export async function send(call: Call, signal?: AbortSignal): Promise<Response> {
  const token = currentToken();
  const response = await fetch(urlOf(call, document.baseURI), {
    method: methodOf(call),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(call.json && { 'content-type': 'application/json' }),
      ...(call.idempotencyKey && { 'idempotency-key': call.idempotencyKey }),
    },
    body: call.file ?? JSON.stringify(call.json),
    signal,
  }).catch(outage);
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) {
    if (token === currentToken()) await askToken();
    return send(call, signal);
  }
  const problem = await response.json().catch(() => undefined);
  if (problem?.code === 'unavailable') throw new Outage(problem.detail);
  if (!problem?.code && GATEWAY_STATUSES.includes(status)) outage();
  throw new Refusal(
    problem?.code ? problem : { code: 'internal', detail: `The request failed with status ${status}.` },
  );
}

export async function ask<T>(call: Call, signal?: AbortSignal): Promise<T> {
  return (await send(call, signal)).json().catch(outage);
}

/** The pages of a list, from the first to the last. */
export async function* pagesOf<T>(call: Call, signal?: AbortSignal): AsyncGenerator<Page<T>> {
  let cursor: string | undefined;
  do {
    const page: Page<T> = await ask({ ...call, query: { ...call.query, cursor } }, signal);
    yield page;
    cursor = page.next ?? undefined;
  } while (cursor);
}

async function pollUntilBack(): Promise<void> {
  for (let down = true; down; ) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    down = await send({ path: 'games', query: { limit: 1 } }).then(
      () => false,
      (error) => error instanceof Outage,
    );
  }
}

let recovery: Promise<void> | undefined;

/** Resolves once the service answers again. All who wait share one poll. */
export function whenBack(): Promise<void> {
  recovery ??= pollUntilBack().finally(() => {
    recovery = undefined;
  });
  return recovery;
}
