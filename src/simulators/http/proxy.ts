import { getProxyForUrl } from 'proxy-from-env';
import { Problem } from '../../problem.ts';
import { isLoopback } from './loopback.ts';

/** The proxy that HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY give for a URL. This machine is never behind one. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = isLoopback(url.hostname) ? '' : getProxyForUrl(url.href);
  if (!proxy) return undefined;
  if (URL.canParse(proxy) && /^https?:/i.test(proxy)) return new URL(proxy);
  // The variable is not quoted, since it may hold a password.
  throw new Problem(
    'simulator-failed',
    `The proxy variables give ${url.host} a proxy that is not an http:// or https:// URL. Mend them, or add the host to NO_PROXY.`,
    { neverRan: true },
  );
}
