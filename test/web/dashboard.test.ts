import { describe } from 'vitest';
import { executablePath, NO_BROWSER } from './browser.ts';
import { shareSession } from './session.ts';

if (!executablePath) console.warn(`The dashboard's tests are skipped. ${NO_BROWSER}`);

// The suites are in one test file so that the page is built once, and one browser runs at a time.
describe.skipIf(!executablePath)('the dashboard in Chromium', () => {
  shareSession();
  describe('the main path', async () => void (await import('./main-path.ts')));
  describe('ways out of dead ends', async () => void (await import('./dead-ends.ts')));
  describe('work that is kept', async () => void (await import('./kept-work.ts')));
  describe('designs', async () => void (await import('./designs.ts')));
  describe('uploads', async () => void (await import('./uploads.ts')));
  describe('views that say no more than is known', async () => void (await import('./honest-views.ts')));
});
