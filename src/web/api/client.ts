import { codeOfStatus, Problem } from '../../problem.ts';
import { type Call, methodOf, urlOf } from './call.ts';
import { askToken, currentToken } from './token.ts';

/** Sends a request, and again with a new token for as long as it is refused for want of one. Throws a Problem. */
export async function send(call: Call, signal?: AbortSignal): Promise<Response> {
  const token = currentToken();
  const response = await fetch(urlOf(call, document.baseURI), {
    method: methodOf(call),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(call.json && { 'content-type': 'application/json' }),
    },
    body: call.file ?? JSON.stringify(call.json),
    signal,
  }).catch(() => {
    throw new Problem('unavailable', 'The service does not answer. Check that it is still running.');
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (token === currentToken()) await askToken();
    return send(call, signal);
  }
  const problem = await response.json().catch(() => undefined);
  throw new Problem(
    codeOfStatus(response.status),
    problem?.detail ?? `The service answered with status ${response.status}.`,
  );
}

export async function ask<T>(call: Call, signal?: AbortSignal): Promise<T> {
  return (await send(call, signal)).json();
}

/** Saves a reply as a file. A plain link could not carry the token. */
export async function download(call: Call, name: string): Promise<void> {
  const url = URL.createObjectURL(await (await send(call)).blob());
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
