import { Problem } from '../../problem.ts';

/** The server's address as logs and notices show it. Throws a Problem, which does not quote it, if the URL is wrong. */
export function redisAddress(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // A password with a bare # or / would otherwise be read, and shown, as a host or a port.
  if (parsed?.host && /^rediss?:$/.test(parsed.protocol) && /^(\/\d*)?$/.test(parsed.pathname) && !parsed.hash)
    return parsed.host;
  throw new Problem(
    'invalid',
    '--redis: must be a URL such as redis://:PASSWORD@HOST:6379/0, or rediss://… for TLS. Percent-encode any # / ? % in the password.',
  );
}
