import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { packageFile } from '../../src/package-file.ts';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));

/** Where Chromium is, if it is installed. */
export const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path));

export const NO_BROWSER = 'Chromium was not found. Install it, or set CHROMIUM to its path.';

/** Builds the page as it is now, and starts a browser that makes no requests of its own. */
export async function launchBrowser() {
  if (!executablePath) throw new Error(NO_BROWSER);
  await build({ root: packageFile('src/web') });
  const off = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'];
  return chromium.launch({ executablePath, args: off.map((feature) => `--disable-${feature}`) });
}
