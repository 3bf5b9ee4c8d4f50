import { Problem } from '../../problem.ts';
import type { HttpSpec } from '../../schemas/simulator.ts';

const HIDDEN = '[hidden]';

/** Whether requests carry anything that replies and logs must not show. */
export function hasSecrets({ url, headers = {} }: HttpSpec): boolean {
  const { username, password, search } = new URL(url);
  return Boolean(username || password || search) || Object.keys(headers).length > 0;
}

/** A URL without its user name, password, fragment and query values. */
export function publicUrl(url: string): string {
  const { protocol, username, password, host, pathname, search, hash } = new URL(url);
  if (!(username || password || search || hash)) return url;
  const query = search
    .slice(1)
    .split('&')
    .map((pair) => `${/^[\w.-]{1,32}=(?=[^=])/.exec(pair)?.[0] ?? ''}${HIDDEN}`);
  return `${protocol}//${host}${pathname}${search && `?${query.join('&')}`}`;
}

export function hideSecrets(spec: HttpSpec): HttpSpec {
  const headers = spec.headers && Object.fromEntries(Object.keys(spec.headers).map((name) => [name, HIDDEN]));
  return { ...spec, url: publicUrl(spec.url), ...(headers && { headers }) };
}

/** A secret goes only to the address that it was given for, or whoever may create a game could have it sent to them. */
export function restoreSecrets(spec: HttpSpec, old: HttpSpec): HttpSpec {
  const url = spec.url === publicUrl(old.url) ? old.url : spec.url;
  const sameAddress = addressOf(url) === addressOf(old.url);
  const wanted = 'is hidden in replies. Give it again';
  if (url.includes(HIDDEN)) throw new Problem('invalid', `simulator.url: part of it ${wanted}.`);
  if (!spec.headers) return { ...spec, url };
  const headers = Object.entries(spec.headers).map(([name, value]) => {
    if (value !== HIDDEN) return [name, value];
    if (sameAddress && old.headers && Object.hasOwn(old.headers, name)) return [name, old.headers[name]];
    throw new Problem('invalid', `simulator.headers: the value of ${JSON.stringify(name)} ${wanted} for the new URL.`);
  });
  return { ...spec, url, headers: Object.fromEntries(headers) };
}

function addressOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}
