import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../problem.ts';

/** The link-local networks, and the cloud metadata services outside them: Alibaba, Azure, Oracle, AWS and Google. */
const FORBIDDEN = [
  '169.254.0.0/16',
  'fe80::/10',
  '100.100.100.200/32',
  '168.63.129.16/32',
  '192.0.0.192/32',
  'fd00:ec2::/32',
  'fd20:ce::254/128',
].map((network) => ipaddr.parseCIDR(network));

/** IPv6 networks that carry an IPv4 address, and the byte where it starts: mapped, translated, NAT64 and 6to4. */
const CARRIERS = (
  [
    ['::ffff:0:0/96', 12],
    ['::ffff:0:0:0/96', 12],
    ['::/96', 12],
    ['64:ff9b::/32', 12],
    ['2002::/16', 2],
  ] as const
).map(([network, at]) => ({ network: ipaddr.parseCIDR(network), at }));

const METADATA_NAMES = ['metadata.google.internal', 'metadata.goog'];

/** Whether no simulator may be at this address or host name. */
function isForbidden(host: string): boolean {
  const bare = host.replace(/^\[|\]$|\.$/g, '');
  if (!ipaddr.isValid(bare)) return METADATA_NAMES.includes(bare);
  const address = ipaddr.parse(bare);
  const within = (network: (typeof FORBIDDEN)[number]): boolean =>
    network[0].kind() === address.kind() && address.match(network);
  const at = CARRIERS.find(({ network }) => within(network))?.at;
  if (at !== undefined)
    return isForbidden(
      address
        .toByteArray()
        .slice(at, at + 4)
        .join('.'),
    );
  return FORBIDDEN.some(within);
}

function refusal(host: string): Problem {
  return new Problem(
    'invalid',
    `simulator.url: ${host} is a link-local or cloud metadata address, which the service never calls. Serve the simulator at another address.`,
  );
}

/** Refuses a forbidden address in any spelling, which the URL parser reduces to one. */
export function checkUrl(url: string): void {
  const { hostname } = new URL(url);
  if (isForbidden(hostname)) throw refusal(hostname);
}

/** A socket's `lookup` that refuses a name with a forbidden address. What it checks is what the socket connects to. */
export function guardedLookup(resolve: LookupFunction = lookup): LookupFunction {
  return (hostname, options, callback) =>
    resolve(hostname, options, (error, found, family) => {
      if (error) return callback(error, found, family);
      const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
      const forbidden = addresses.find(isForbidden);
      callback(forbidden ? refusal(`${hostname} (${forbidden})`) : null, found, family);
    });
}

/** Refuses a name that has a forbidden address here. One that is unknown here may still be known to a proxy. */
export function checkName(hostname: string, resolve?: LookupFunction): Promise<void> {
  return new Promise((pass, refuse) => {
    guardedLookup(resolve)(hostname.replace(/^\[|\]$/g, ''), { all: true }, (error) =>
      error instanceof Problem ? refuse(error) : pass(),
    );
  });
}
