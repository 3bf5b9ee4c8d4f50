import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { startService, startSimulator } from '../support/service.ts';
import { launchBrowser } from './browser.ts';

const CHICKEN = { 'yield,yield': [3, 3], 'yield,dare': [1, 4], 'dare,yield': [4, 1], 'dare,dare': [0, 0] };
export const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));

let browser;
let context;
export let service;
export let simulator;
/** Errors in the page, breaches of its policy, and requests to other origins. No test may leave any. */
const faults = [];
/** What the simulator does: 'answer', 'hang', 'refuse' or 'overflow'. */
let mood = 'answer';

export function setMood(next) {
  mood = next;
}

/** Gives the tests of the current suite one browser, one service and one simulator of the game of chicken. */
export function shareSession() {
  beforeAll(async () => {
    const noisy = (profile, seed) =>
      CHICKEN[profile].map((payoff) => (mood === 'overflow' && seed % 499 === 0 ? 9 : payoff + (seed % 2) - 0.5));
    [browser, service, simulator] = await Promise.all([
      launchBrowser(),
      startService(),
      startSimulator(noisy, (_, response) =>
        mood === 'refuse' ? response.writeHead(403).end() : mood === 'hang' && simulator.seen.queries > 300,
      ),
    ]);
  });
  afterAll(async () => {
    simulator?.stop();
    await Promise.all([browser?.close(), service?.stop()]);
  });
  afterEach(async () => {
    await context?.close();
    mood = 'answer';
    expect(faults.splice(0)).toEqual([]);
  });
}

export async function open(route, { at = service, ...options } = {}) {
  context = await browser.newContext(options);
  context.on('request', (request) => new URL(request.url()).origin === at.url || faults.push(request.url()));
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on(
    'console',
    (message) => /^Failed to load.*( 4\d\d| 502|ERR_FAILED)/.test(message.text()) || faults.push(message.text()),
  );
  await page.goto(`${at.url}/#/${route}`);
  return page;
}

/** The link to a form with some of its lists filled in. */
export function withRows(route, lists) {
  const params = Object.entries(lists).map(([name, rows]) => `&${name}=${encodeURIComponent(JSON.stringify(rows))}`);
  return route + params.join('');
}

/** The text of the file that a button saves. */
export async function saved(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await file.path(), 'utf8');
}

/** Posts a known game of two players whose payoffs are `payoffs[row][column]`. */
export function knownGame(payoffs, more = {}) {
  const names = (list) => list.map((_, k) => `s${k}`);
  const both = [
    { name: 'row', strategies: names(payoffs) },
    { name: 'column', strategies: names(payoffs[0]) },
  ];
  return service.post('/v1/games', { players: both, payoffs, ...more });
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();
export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const shows = (locator, text) => expect.poll(() => locator.innerText(), { timeout: 30_000 }).toMatch(text);
export const settled = (page) =>
  page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.loading'));
export const chicken = () =>
  service.post('/v1/games', { players, range: [-1, 5], simulator: { type: 'http', url: simulator.url } });

/** Opens each view of a result, and calls `check` once it is drawn. */
export async function tour(page, check) {
  await settled(page);
  for (const tab of await page.getByRole('navigation', { name: 'Views' }).getByRole('link').all()) {
    await tab.click();
    await tab.and(page.locator('[aria-current]')).waitFor();
    await settled(page);
    await check(await tab.innerText());
  }
}

export async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(40);
    await page.keyboard.press('Tab');
  }
}
