/**
 * Where the user is. The page and the state of its controls live in the URL's fragment, as in
 * `#/jobs/ID/payoffs?tile=2,0`, so that Back, a reload and a shared link all restore them.
 */
import { useLayoutEffect, useState } from 'preact/hooks';

type Values = Record<string, string | undefined>;

interface Place {
  path: string;
  params: Values;
  /** Values that Back and a reload restore, but that are too secret or too long for a link. */
  unshared: Values;
}

function readPlace(): Place {
  const [path, query] = location.hash.split(/\?(.*)/s);
  return { path, params: Object.fromEntries(new URLSearchParams(query)), unshared: history.state ?? {} };
}

let place = readPlace();
const listeners = new Set<(place: Place) => void>();

function moveTo(next: Place): void {
  place = next;
  for (const listener of listeners) listener(next);
}

addEventListener('popstate', () => moveTo(readPlace()));

function usePlace(): Place {
  const [, listener] = useState(place);
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return place;
}

/** The link to a page. */
export function href(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

export function withParams(link: string, params: Values): string {
  const query = String(
    new URLSearchParams(Object.entries(params).filter(([, value]) => value !== undefined) as string[][]),
  );
  return query ? `${link}?${query}` : link;
}

export function go(link: string): void {
  location.hash = link;
}

/** The words of the current page's link. Each is safe in a path of the API. */
export function useRoute(): string[] {
  return usePlace().path.match(/[\w-]+/g) ?? [];
}

export function useParams(): Values {
  return usePlace().params;
}

export function useUnshared(): Values {
  return usePlace().unshared;
}

function writePlace(): void {
  try {
    history.replaceState(place.unshared, '', withParams(place.path || href(), place.params));
  } catch {
    // Safari and Firefox refuse very frequent changes. The next one writes the whole state.
  }
}

/** Changes the state of the current page, without a new step in the history. `undefined` removes a value. */
export function setParams(params: Values, unshared: Values = {}): void {
  moveTo({ ...place, params: { ...place.params, ...params }, unshared: { ...place.unshared, ...unshared } });
  writePlace();
}

/** A value of this step in the history, which Back and a reload restore. No view follows it. */
export function recall(name: string): string | undefined {
  return place.unshared[name];
}

export function remember(name: string, value: string): void {
  place.unshared = { ...place.unshared, [name]: value };
  writePlace();
}

/** A choice that is kept in the link. It is the first option until the link names another. */
export function useChoice<T>(
  name: string,
  options: readonly T[],
  keyOf: (option: T) => string = String,
): { value: T; onChange(value: T): void } {
  const chosen = useParams()[name];
  return {
    value: options.find((option) => keyOf(option) === chosen) ?? options[0],
    onChange: (option) => setParams({ [name]: keyOf(option) }),
  };
}
