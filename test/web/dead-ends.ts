import { expect, test } from 'vitest';
import { startSimulator } from '../support/service.ts';
import {
  card,
  chicken,
  follow,
  knownGame,
  open,
  players,
  press,
  service,
  setMood,
  shows,
  simulator,
  withRows,
} from './session.ts';

/** Holds back the requests of one method until the returned function is called. */
async function holdBack(page, method) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/v1/**', async (route) => {
    if (route.request().method() === method) await released;
    await route.continue();
  });
  return () => Promise.all([page.waitForResponse((response) => response.request().method() === method), release()]);
}

/** The label of each marked field, with the message under it. */
const marked = (page) =>
  page
    .locator('.field:has([aria-invalid=true])')
    .evaluateAll((all) => all.map((field) => `${field.firstChild.textContent}: ${field.lastChild.textContent}`));

test('a wrong field is marked with plain words, whether the page or the service finds it', async () => {
  const page = await open('new');
  await page.getByLabel('Lowest').fill('0');
  await press(page, 'Create the game');
  await expect
    .poll(() => marked(page))
    .toEqual([
      'Simulator URL: Enter the address at which your simulator answers.',
      'Name: Name this player.',
      'Strategies, with commas: List the strategies, such as: enter, stay out.',
      'Highest possible payoff: Enter the highest value too.',
    ]);
  await page.locator('[type=url]:focus').fill(simulator.url);
  const second = page.getByRole('group', { name: 'player 2' });
  await second.getByLabel('Name').fill('firm');
  await second.getByLabel('Strategies').fill('in, in');
  await page.getByLabel('Highest').fill('1,5');
  await expect.poll(() => marked(page)).toEqual(['Highest possible payoff: Enter a number, such as -2.5.']);
  await page.getByLabel('Highest').fill('1,500');
  await press(page, 'Create the game');
  await shows(second, /The name "in" appears twice/);
  expect(await page.getByRole('main').innerText()).not.toMatch(/players\[|range\[/);
});

test('Back and a reload keep a form, and its secrets stay out of the link', async () => {
  const page = await open('new');
  await page.getByLabel('Name of the game').fill('a & b?');
  await page.getByLabel('Simulator URL').fill('http://127.0.0.1/?key=hush');
  await page.getByLabel('Strategies').first().fill('up, down');
  await follow(page, 'Games');
  await page.getByRole('heading', { name: 'Games' }).waitFor();
  await page.goBack();
  await page.reload();
  const values = ['Name of the game', 'Simulator URL', 'Strategies'].map((label) =>
    page.getByLabel(label).first().inputValue(),
  );
  expect(await Promise.all(values)).toEqual(['a & b?', 'http://127.0.0.1/?key=hush', 'up, down']);
  expect(page.url()).not.toContain('hush');
});

test('the search finds strategies and is kept, and games of one name show their dates', async () => {
  const both = ['row', 'column'].map((name) => ({ name, strategies: ['Zugzwang'] }));
  for (const _ of both) await knownGame([[[1, 1]]], { name: 'twin', players: both });
  const page = await open('');
  await page.getByLabel('Find a game').fill('zugz');
  await page.reload();
  await shows(page.getByRole('main'), /(twin\s+[^\n]*\d:\d\d.*Zugzwang.*){2}/s);
  expect(await page.locator('.game').count()).toBe(2);
});

test('a click holds a tile, and a link keeps the slice and the tile', async () => {
  const three = ['a', 'b', 'c'].map((name) => ({ name, strategies: ['0', '1'] }));
  const payoffs = [0, 1].map((a) => [0, 1].map((b) => [0, 1].map((c) => [a, b, c])));
  const { id } = await service.post('/v1/games', { players: three, payoffs });
  const page = await open(`games/${id}`);
  const readout = page.locator('.readout');
  await shows(readout, /a 1\s+b 1\s+c 1\s+equilibrium/);
  await page.getByLabel('Columns').selectOption('c');
  await page.getByLabel('b plays').selectOption('0');
  await page.locator('.tile').nth(0).click({ force: true });
  await page.locator('.tile').nth(3).hover({ force: true });
  await shows(readout, /a 0\s+b 0\s+c 0\s+Held/);
  const shared = await page.context().newPage();
  await shared.goto(page.url());
  await shows(shared.locator('.readout'), /a 0\s+b 0\s+c 0\s+Held/);
  expect(await shared.getByLabel('Columns').inputValue()).toBe('c');
  await follow(shared, 'Show on the map');
  await shows(shared.locator('.readout'), /a 1\s+b 1\s+c 1\s+equilibrium\s+Held/);
  await shared.goto(`${service.url}/#/games/${id}?tile=9-x&axes=1-1&colour=none`);
  await shows(shared.locator('.readout'), /a 1\s+b 1\s+c 1\s+equilibrium\s+a gets/);
});

test('a late reply moves nobody, and a deletion under way does not offer to be stopped', async () => {
  const game = await chicken();
  const page = await open(`games/${game.id}/new-job?maxQueries=10`);
  await shows(page.locator('.forecast'), /simulator queries/);
  const answer = await holdBack(page, 'POST');
  await press(page, 'Start the job');
  await page.getByRole('link', { name: game.name }).click();
  await card(page, 'Jobs').waitFor();
  await answer();
  await shows(card(page, 'Jobs'), /Stopped short/);
  const remove = await holdBack(page, 'DELETE');
  await press(page, 'Delete');
  await shows(
    page.getByRole('dialog'),
    new RegExp(`${game.name}.*1 job, with the samples of \\d+ simulator queries`, 's'),
  );
  await press(page, 'Delete the game');
  await expect.poll(() => page.getByRole('button', { name: 'Keep it' }).isDisabled()).toBe(true);
  await remove();
  await page.getByRole('heading', { name: 'Games' }).waitFor();
});

test('a deleted game or job leads on, and the errors of an outage clear', async () => {
  const page = await open('jobs/job_gone');
  await shows(page.getByRole('main'), /There is no such job/);
  await page.goto(`${service.url}/#/games/game_gone/new-job`);
  await shows(page.getByRole('main'), /There is no such game.*See all games/s);
  await page.goto(`${service.url}/#/games/${(await knownGame([[[1, 1]]])).id}`);
  await page.locator('.tile').waitFor();
  await page.route('**/v1/**', (route) => route.abort());
  await follow(page, 'Welfare');
  await press(page, 'Export .nfg');
  await expect.poll(() => page.getByRole('alert').count(), { timeout: 30_000 }).toBe(3);
  await page.unrouteAll();
  await shows(page.getByRole('main'), /Highest welfare.*Best possible/s);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('the form tries a simulator, and finds a wrong header or range before any game exists', async () => {
  const games = async () => (await service.get('/v1/games?limit=1000')).items.length;
  const before = await games();
  const rows = ['row', 'column'].map((name) => ({ name, strategies: 'yield, dare' }));
  const page = await open(withRows('new?low=0&high=5', { players: rows }));
  await page.getByLabel('Simulator URL').fill(simulator.url);
  setMood('refuse');
  await press(page, 'Try the simulator');
  await shows(page.getByRole('alert'), /403/);
  setMood('answer');
  await press(page, 'Try the simulator');
  await shows(page.getByRole('status'), /A job would fail.*from −0.5 to 4.5, which is outside the range/s);
  await page.getByLabel('Lowest').fill('-1');
  await press(page, 'Try the simulator');
  await shows(page.getByRole('status'), /The simulator works.*within the range/s);
  expect(await games()).toBe(before);
});

test('a refuted job shows no guarantee, and goes on with its samples once its range is widened', async () => {
  const game = await chicken();
  setMood('overflow');
  const failed = await service.run({ gameId: game.id, epsilon: 0.005, seed: 1 });
  const page = await open(`jobs/${failed.id}`);
  await shows(page.getByRole('main'), /Refuted.*outside the range.*Nothing is guaranteed.*no bounds/s);
  await page.locator('.tile').first().waitFor();
  expect(await page.getByRole('main').innerText()).not.toMatch(/95%|\bcertain|This game has|±/);
  await follow(page, 'Edit the game');
  await page.getByLabel('Highest').fill('9');
  await press(page, 'Save the game');
  await page.getByLabel('Tolerance').fill('1');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /95% probability/);
  const last = (await service.get('/v1/jobs?limit=1000')).items.at(-1);
  expect(last.continueFrom).toBe(failed.id);
  expect(await service.get(`/v1/games/${last.gameId}`)).toMatchObject({ extends: game.id, range: [-1, 9] });
});

test('a wrong constant sum is cleared from the failed job, by an edit that starts afresh', async () => {
  const spec = { type: 'http', url: simulator.url };
  const game = await service.post('/v1/games', { players, range: [-1, 5], constantSum: 1, simulator: spec });
  const page = await open(`jobs/${(await service.run({ gameId: game.id, epsilon: 0.5 })).id}`);
  await shows(page.getByRole('alert'), /constant sum.*described wrongly, edit the game/s);
  await follow(page, 'Edit the game');
  await page.getByLabel('Constant sum').fill('');
  await press(page, 'Save the game');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /95% probability/);
});

test('a row is removed, and only the goals that a game can run are offered', async () => {
  const rows = ['a', 'b', 'c'].map((name) => ({ name, count: 30, strategies: '0 to 20 step 1' }));
  const page = await open(withRows('new?type=external&low=0&high=1', { players: rows }));
  await press(page, 'Remove player 2');
  await press(page, 'Create the game');
  const goals = page.getByRole('group', { name: 'What do you want to know?' });
  await shows(goals, /One equilibrium/);
  expect(await goals.innerText()).not.toMatch(/Every payoff|Pure|welfare|design/);
  expect((await service.get('/v1/games?limit=1000')).items.at(-1).players.map(({ name }) => name)).toEqual(['a', 'c']);
});

const twoDesigns = [{ name: 'old' }, { name: 'new' }];

test.each([
  ['a league', { players: [{ name: 'a', count: 2, strategies: ['x', 'y'] }], constantSum: 1, designs: twoDesigns }],
  [
    'distinct seats',
    { players: [{ name: 'a', count: 2, distinct: true, strategies: ['x', 'y'] }], designs: twoDesigns },
  ],
  ['a box beside a list', { players: [players[0], { name: 'b', parameters: { x: [0, 1] } }], designs: twoDesigns }],
  [
    'a game too large for a table',
    {
      players: ['a', 'b'].map((name) => ({ name, count: 30, strategies: { from: 0, to: 20, step: 1 } })),
      designs: twoDesigns,
    },
  ],
])('every goal that is offered for %s has a forecast, and one is chosen', async (_, shape) => {
  const game = await service.post('/v1/games', { ...shape, range: [0, 1], simulator: { type: 'external' } });
  const page = await open(`games/${game.id}/new-job`);
  const goals = page.getByRole('group', { name: 'What do you want to know?' });
  await goals.getByRole('radio', { checked: true }).waitFor();
  for (const goal of await goals.getByRole('radio', { checked: false }).elementHandles()) {
    await shows(page.locator('.forecast'), /simulator queries/);
    await Promise.all([page.waitForResponse(/dryRun/), goal.check()]);
  }
  await shows(page.locator('.forecast'), /simulator queries/);
});

test('Back returns to the same place in a long list', async () => {
  for (let k = 0; k < 30; k++) await knownGame([[[1, 1]]], { name: `long ${k}` });
  const page = await open('');
  await page
    .getByRole('main')
    .getByRole('button', { name: /Show more/ })
    .last()
    .click();
  const link = page.getByRole('link', { name: 'long 0', exact: true });
  await link.scrollIntoViewIfNeeded();
  const { y } = await link.boundingBox();
  await link.click();
  await card(page, 'Answer').waitFor();
  await page.goBack();
  await expect.poll(async () => (await link.boundingBox()).y, { timeout: 30_000 }).toBe(y);
});

test('a game is renamed', async () => {
  const page = await open(`games/${(await knownGame([[[1, 1]]])).id}`);
  await press(page, 'Rename');
  await page.getByLabel('Name of the game').fill('Better name');
  await press(page, 'Save the name');
  await shows(page.getByRole('heading', { level: 1 }), 'Better name');
});

test('a wrong address is edited from the failed job, which needs its secret header again', async () => {
  const at = await startSimulator(
    () => [1, 1],
    ({ url, headers }, response) =>
      (url !== '/simulate' || headers.authorization !== 'hush') && response.writeHead(404).end(),
  );
  const spec = { type: 'http', url: `${at.url}x`, headers: { authorization: 'hush' } };
  const game = await service.post('/v1/games', { players, range: [0, 2], simulator: spec });
  const page = await open(`jobs/${(await service.run({ gameId: game.id, epsilon: 0.5 })).id}`);
  await shows(page.getByRole('alert'), /404.*Check the path of the simulator's URL.*edit the game/s);
  await follow(page, 'Edit the game');
  await page.getByLabel('Simulator URL').fill(at.url);
  await press(page, 'Save the game');
  await shows(page.locator('.fault'), /Give it again for the new URL/);
  await page.getByLabel('Authorization header').fill('hush');
  await press(page, 'Save the game');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /95% probability/);
  at.stop();
});

test('a fault inside typed JSON says where it is', async () => {
  const page = await open('new?type=builtin&simulator=zero-sum');
  await page.getByLabel('Parameters').fill('{"strategies": "many"}');
  await press(page, 'Create the game');
  await shows(page.locator('.fault'), /^At strategies: /);
  await page.getByLabel('Known payoffs').check();
  await page.getByLabel('Game', { exact: true }).fill('{"players": [{"name": "a"}]}');
  await press(page, 'Create the game');
  await shows(page.locator('.fault'), /^At players\[0\]\.strategies: /);
});
