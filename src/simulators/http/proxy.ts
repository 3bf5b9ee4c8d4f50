import ipaddr from 'ipaddr.js';
import { Problem } from '../../problem.ts';
import { isLoopback } from './loopback.ts';

/** A host without the brackets of an IPv6 address, or the dot that may end a name. */
function bare(host: string): string {
  return host.replace(/^\[|\]$|\.$/g, '');
}

/** Whether an entry of NO_PROXY is this address, or a network that holds it. */
function coversAddress(entry: string, address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  const network = entry.includes('/') ? entry : `${entry}/${address.kind() === 'ipv4' ? 32 : 128}`;
  if (!ipaddr.isValidCIDR(network)) return false;
  const [first, bits] = ipaddr.parseCIDR(network);
  return first.kind() === address.kind() && address.match(first, bits);
}

/** As for curl, a name covers its subdomains, with or without a leading dot. An entry may also name a port. */
function covers(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const [, listed = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const host = bare(url.hostname);
  if (ipaddr.isValid(host)) return coversAddress(bare(listed), ipaddr.parse(host));
  return `.${host}`.endsWith(`.${bare(listed).replace(/^\*?\./, '')}`);
}

/** The proxy that HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY give for a URL. This machine is never behind one. */
export function proxyFor(url: URL, env = process.env): URL | undefined {
  const variable = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const named = variable(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy') || variable('all_proxy');
  const exempt = variable('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  if (!named || isLoopback(url.hostname) || exempt.some((entry) => covers(entry, url))) return undefined;
  const proxy = named.includes('://') ? named : `http://${named}`;
  if (URL.canParse(proxy) && /^https?:/i.test(proxy)) return new URL(proxy);
  // The variable is not quoted, since it may hold a password.
  throw new Problem(
    'simulator-failed',
    `The proxy variables give ${url.host} a proxy that is not an http:// or https:// URL. Mend them, or add the host to NO_PROXY.`,
    { neverRan: true },
  );
}
