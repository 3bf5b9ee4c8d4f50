/** One request to the public API. A view sends it, and shows it as a curl command. */
export interface Call {
  /** By default POST with a body, else GET. */
  method?: 'POST' | 'PATCH' | 'DELETE';
  /** What follows `/v1/`. */
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  json?: object;
  file?: File;
  /** Requests with one key count once. */
  idempotencyKey?: string;
}

export function methodOf({ method, json, file }: Call): string {
  return method ?? (json || file ? 'POST' : 'GET');
}

/** `base` is the page's own address, so the dashboard also works under a proxy's prefix. */
export function urlOf({ path, query = {} }: Call, base: string): string {
  const url = new URL(`v1/${path}`, base);
  for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));
  return url.href;
}
