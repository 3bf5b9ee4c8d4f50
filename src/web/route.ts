import { useEffect, useState } from 'preact/hooks';

/** The link to a page. Pages live in the URL's fragment, so the service serves one file for all of them. */
export function href(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

export function go(...parts: string[]): void {
  location.hash = href(...parts);
}

/** The words of the current link. Each is safe in a path of the API. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return hash.match(/[\w-]+/g) ?? [];
}
