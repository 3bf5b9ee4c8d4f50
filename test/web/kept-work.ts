import { expect, test } from 'vitest';
import { startSimulator } from '../support/service.ts';
import { card, chicken, follow, open, players, press, service, setMood, shows, simulator } from './session.ts';

const lastOf = async (list) => (await service.get(`/v1/${list}?limit=1000`)).items.at(-1);

async function start(page) {
  await press(page, 'Start the job');
  await page.getByRole('button', { name: 'Delete', exact: true }).waitFor();
  return lastOf('jobs');
}

test('an edit while a job runs, and a second edit, take over its samples', async () => {
  setMood('hang');
  simulator.seen.queries = 0;
  const game = await chicken();
  const running = await service.post('/v1/jobs', { gameId: game.id, epsilon: 0.04 });
  const page = await open(`games/${game.id}/edit?high=6`);
  await press(page, 'Save the game');
  await card(page, 'Progress').waitFor();
  await page.goto(`${service.url}/#/games/${(await lastOf('games')).id}/edit?high=7`);
  await press(page, 'Save the game');
  await press(page, 'Cancel');
  const next = await start(page);
  await service.post(`/v1/jobs/${next.id}/cancel`);
  expect(next).toMatchObject({ continueFrom: running.id, epsilon: 0.04, gameId: (await lastOf('games')).id });
});

test('what an edit clears is cleared, or needs a fresh start', async () => {
  const game = await service.post('/v1/games', {
    players,
    range: [0, 1],
    constantSum: 1,
    metrics: ['length', 'noise'].map((name) => ({ name, range: [0, 9] })),
    simulator: { type: 'external', params: { rounds: 3 } },
  });
  const page = await open(`games/${game.id}/edit`);
  await page.getByLabel('Parameters').fill('');
  await press(page, 'Save the game');
  await page.getByRole('heading', { name: 'New job' }).waitFor();
  expect((await lastOf('games')).simulator.params).toEqual({});

  await page.goto(`${service.url}/#/games/${game.id}/edit`);
  await press(page, 'Remove metric 2');
  await press(page, 'Save the game');
  await shows(page.getByRole('group', { name: 'Metrics' }), /choose “Start afresh” above/);
  await page.getByLabel('Constant sum').fill('');
  await shows(page.locator('.field:has([aria-invalid=true])'), /^Constant sum.*choose “Start afresh” above/s);
  await page.getByLabel('Start afresh').check();
  await press(page, 'Save the game');
  await page.getByRole('heading', { name: 'New job' }).waitFor();
  const saved = await lastOf('games');
  expect([saved.constantSum, saved.metrics.length]).toEqual([undefined, 1]);
});

test('a job is tightened from the tolerance that it reached, with a budget that meets it, and is linked', async () => {
  const job = await service.run({ gameId: (await chicken()).id, maxQueries: 2000, name: 'first look' });
  const page = await open(`jobs/${job.id}`);
  await follow(page, 'Tighten ε');
  const proposed = Number(await page.getByLabel('Tolerance').inputValue());
  expect(proposed / job.achievedEpsilon).toBeCloseTo(0.5, 1);
  await page.getByLabel('Tolerance').fill(String(proposed / 2));
  await page.getByLabel('Budget').fill('2000');
  await shows(page.locator('.forecast'), /budget of 2,000 will probably stop the job short/);
  await page.getByRole('button', { name: /Raise the budget/ }).click();
  const raised = await page.getByLabel('Budget').inputValue();
  await page.goto(`${service.url}/#/jobs/${job.id}/continue?epsilon=${proposed / 2}`);
  await expect.poll(() => page.getByLabel('Budget').inputValue(), { timeout: 30_000 }).toBe(raised);
  const next = await service.finish((await start(page)).id);
  expect(next).toMatchObject({ name: 'first look', status: 'succeeded', maxQueries: Number(raised) });
  const related = page.getByRole('navigation', { name: 'Related jobs' });
  await related.getByRole('link').click();
  await shows(related, /Continued by first look/);
});

test.each([
  ['epsilon=0.05', { epsilon: 0.05, maxQueries: undefined }],
  ['goal=equilibrium&epsilon=&maxQueries=3000', { epsilon: undefined, maxQueries: 3000 }],
])('a short first run goes on as the job that was asked for: %s', async (query, asked) => {
  const game = await chicken();
  const page = await open(`games/${game.id}/new-job?${query}`);
  await press(page, 'Make a short first run');
  await shows(page.getByRole('main'), /The first run reached ε = .*simulator queries/s);
  const first = await lastOf('jobs');
  await page.goto(`${service.url}/#/jobs/${first.id}`);
  await follow(page, 'Continue');
  const { epsilon, maxQueries, continueFrom } = await start(page);
  expect([first.maxQueries, continueFrom, { epsilon, maxQueries }]).toEqual([500, first.id, asked]);
});

test('a first run is cancelled, and an edit after it leads to the job that was asked for', async () => {
  setMood('hang');
  simulator.seen.queries = Infinity;
  const game = await chicken();
  const page = await open(`games/${game.id}/new-job?epsilon=0.3&maxQueries=9000`);
  await press(page, 'Make a short first run');
  await press(page, 'Cancel');
  await page.getByLabel('Budget').waitFor();
  const first = await lastOf('jobs');
  setMood('answer');
  simulator.seen.queries = 0;
  await page.goto(`${service.url}/#/games/${game.id}/edit?high=6`);
  await press(page, 'Save the game');
  expect(await start(page)).toMatchObject({ continueFrom: first.id, epsilon: 0.3, maxQueries: 9000 });
  expect(first).toMatchObject({ status: 'cancelled', maxQueries: 500 });
});

test('the tolerance follows the unit of the goal', async () => {
  const game = await service.post('/v1/games', {
    players,
    range: [0, 5],
    metrics: [{ name: 'revenue', range: [0, 5000] }],
    designs: [{ name: 'low' }, { name: 'high' }],
    simulator: { type: 'external' },
  });
  const page = await open(`games/${game.id}/new-job`);
  const tolerance = page.getByLabel('Tolerance');
  expect(await tolerance.inputValue()).toBe('100');
  await tolerance.fill('250');
  await page.getByLabel('Every payoff').first().check();
  await expect.poll(() => tolerance.inputValue()).toBe('0.1');
});

test('a job whose simulator has changed goes on once the user vouches for it', async () => {
  let shift = 0;
  const at = await startSimulator((_, seed) => [(seed + shift) % 2, ((seed >> 1) + shift) % 2]);
  const game = await service.post('/v1/games', { players, range: [0, 1], simulator: { type: 'http', url: at.url } });
  const first = await service.run({ gameId: game.id, epsilon: 0.2 });
  shift = 1;
  const refused = await service.run({ gameId: game.id, epsilon: 0.1, continueFrom: first.id });
  const page = await open(`jobs/${refused.id}`);
  await shows(page.getByRole('alert'), /has changed.*Press “Continue”/s);
  await follow(page, 'Continue');
  await page.getByLabel('on my word').check();
  expect(await service.finish((await start(page)).id)).toMatchObject({ status: 'succeeded', continueFrom: refused.id });
  at.stop();
});
