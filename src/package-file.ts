import { fileURLToPath } from 'node:url';

/** The absolute path of a file that ships in the package. `src` and `dist` lie equally deep, so both find it. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
