import { STATUS_CODES } from 'node:http';
import { Problem } from '../../problem.ts';
import { type FailureKind, RetryableError } from '../retryable-error.ts';
import { duration } from '../time-limit.ts';

const KINDS: Record<number, FailureKind> = {
  408: 'slow',
  413: 'large',
  429: 'down',
  502: 'cut',
  503: 'down',
  504: 'slow',
};

const FIXES: Record<number, string> = {
  401: "Check the simulator's headers",
  403: "Check the simulator's headers",
  404: "Check the path of the simulator's URL",
  405: "Check the simulator's URL: it must take POST there",
  407: 'Check the user name and password in the proxy variables',
  501: "Check the simulator's URL: it must take POST there",
};

/** Retry-After is a number of seconds or a date in GMT, though the asctime form of a date does not say so. */
export function retryAfterMs(header: unknown, now: number): number {
  const text = String(header ?? '').trim();
  const ms = /^\d+(\.\d+)?$/.test(text)
    ? Number(text) * 1000
    : Date.parse(`${text.replace(/ (GMT|UTC)$/, '')} GMT`) - now;
  return Math.max(0, ms || 0);
}

/** What a status other than success means. `said` quotes the reply, as the end of a clause. */
export function statusError(label: string, status: number, retryAfter: unknown, said: string): Error {
  const answered = `answered ${status} ${STATUS_CODES[status] ?? ''}`.trim() + said;
  const kind = KINDS[status] ?? (status >= 500 && !FIXES[status] ? 'error' : undefined);
  const waitMs = retryAfterMs(retryAfter, Date.now());
  if (kind)
    return new RetryableError(
      kind,
      answered + (waitMs > 0 ? `, and asked for a wait of ${duration(waitMs)}` : ''),
      waitMs,
    );
  const fix = status < 400 ? 'Redirects are not followed: give the final address as the URL' : FIXES[status];
  return new Problem(
    'simulator-failed',
    `${label} ${answered}. ${fix ?? 'Check that it takes this game and its params'}.`,
    // A redirect, a wrong path or a refused token stops a request before it reaches the simulator.
    { neverRan: fix ? true : undefined },
  );
}
