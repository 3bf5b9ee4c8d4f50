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
