import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Problem } from '../problem.ts';
import { isLoopback } from '../simulators/http/loopback.ts';

/**
 * Refuses a request that a web page in the operator's browser may have made. A foreign page shows in Origin or
 * Sec-Fetch-Site, and one whose name was rebound to this machine shows in Host. A page cannot know the token, so
 * with one any Host will do.
 */
export function checkOrigin(headers: IncomingHttpHeaders, hasToken: boolean): void {
  const { host = '', origin } = headers;
  if (!hasToken && !isLoopback(host.replace(/:\d+$/, ''))) {
    throw new Problem(
      'forbidden',
      `Host: ${JSON.stringify(host)} is not this machine. Use localhost or 127.0.0.1, or start the service with --token.`,
    );
  }
  const site = headers['sec-fetch-site'];
  const foreign =
    origin === undefined
      ? (site === 'cross-site' || site === 'same-site') && headers['sec-fetch-dest'] !== 'document'
      : site !== 'same-origin' && URL.parse(origin)?.host !== host.toLowerCase();
  if (foreign)
    throw new Problem(
      'forbidden',
      'Origin: pages of other sites may not use this service. Use its own dashboard, or a program.',
    );
}

export function carriesToken({ authorization = '' }: IncomingHttpHeaders, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(/^Bearer +(.*)$/i.exec(authorization)?.[1] ?? ''), digest(token));
}

export function checkToken(headers: IncomingHttpHeaders, token: string): void {
  if (carriesToken(headers, token)) return;
  throw new Problem(
    'unauthorized',
    "Authorization: the token is missing or wrong. Send the header 'Authorization: Bearer TOKEN'.",
  );
}
