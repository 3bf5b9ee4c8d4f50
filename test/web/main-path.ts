import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { startService, startSimulator } from '../support/service.ts';
import {
  card,
  chicken,
  follow,
  open,
  press,
  saved,
  service,
  setMood,
  settled,
  shows,
  simulator,
  tabTo,
  tour,
  withRows,
} from './session.ts';

const TOKEN = 'open-sesame';

test('an empty service runs an example at one click, and then lists it', async () => {
  const page = await open('');
  await press(page, 'Run an example');
  await shows(card(page, 'Answer'), /With at least 95% probability, all bounds hold, and every payoff is within/);
  const [job] = (await service.get('/v1/jobs')).items;
  const { items } = await service.get(`/v1/jobs/${job.id}/equilibria`);
  await shows(card(page, 'Answer'), items[0].profile[0]);
  await tour(page, async (view) => {
    expect(await page.getByRole('alert').count()).toBe(0);
    if (view === 'Dynamics')
      await page
        .getByRole('img', { name: /highway, bridge/ })
        .locator('circle')
        .first()
        .waitFor();
  });
  await shows(card(page, 'Sampling'), /The tolerance shrinks.*Profiles still being sampled/s);
  await follow(page, 'Games');
  await shows(page.getByRole('main'), /Example.*Every payoff.*Done/s);
});

test('a ranking that few samples leave open shows its shares with their bounds', async () => {
  const game = await chicken();
  const job = await service.post('/v1/jobs?wait=60', { gameId: game.id, algorithm: 'global', samples: 2 });
  const page = await open(`jobs/${job.id}/rankings`);
  await shows(card(page, 'Alpha-rank'), /#1.*\(0 to 1\.0\)/s);
});

test('the keyboard alone creates a game, sees the forecast, starts a job and reads the payoffs', async () => {
  const page = await open('');
  const { keyboard } = page;
  await tabTo(page, page.getByRole('link', { name: 'New game' }));
  await keyboard.press('Enter');
  await tabTo(page, page.getByLabel('Simulator URL'));
  for (const text of [simulator.url, 'row', '', 'yield, dare', '', 'column', '', 'yield,dare,', '', '', '-1']) {
    if (text) await keyboard.insertText(text);
    await keyboard.press('Tab');
  }
  await keyboard.type('5\n');
  await shows(page.locator('.forecast'), /\d to \d\S* simulator queries/);
  expect((await service.get('/v1/jobs?status=running')).items).toEqual([]);
  await tabTo(page, page.getByRole('button', { name: 'Start the job' }));
  await keyboard.press('Enter');
  await shows(card(page, 'Answer'), /This game has 2 pure equilibria/);
  await tabTo(page, page.getByRole('application', { name: 'Payoff of row' }));
  for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowLeft', 'ArrowDown']) await keyboard.press(key);
  const readout = page.locator('.readout');
  await shows(readout, /row dare\s+column yield\s+equilibrium/);
  const [, low, high] = /row gets \S+\s+\((\S+) to (\S+)\)/.exec(await readout.innerText()).map(Number);
  expect([low <= 4, high >= 4, high - low < 0.25]).toEqual([true, true, true]);
  const marks = await page
    .locator('.payoffs .tile')
    .evaluateAll((tiles) => tiles.map((tile) => tile.matches('.certain')));
  expect(marks).toEqual([false, true, true, false]);
});

test('a job is watched, cancelled, continued after a failure, tightened and deleted', async () => {
  setMood('hang');
  simulator.seen.queries = 0;
  const job = await service.post('/v1/jobs', { gameId: (await chicken()).id, epsilon: 0.04 });
  const page = await open(`jobs/${job.id}`);
  await shows(card(page, 'Progress'), /Time left\s+about.*aiming for 0.04/s);
  await press(page, 'Cancel');
  await shows(page.getByRole('main'), /was cancelled before it reached its goal/);
  expect(await card(page, 'Answer').innerText()).not.toContain('within 0.04 ');
  for (const [next, link, outcome] of [
    ['refuse', 'Continue', /Simulator failed.*403.*no sample is lost/s],
    ['answer', 'Continue', /every payoff is within 0.0(4|3\d) /],
    ['answer', 'Tighten ε', /every payoff is within 0.0(2|1\d) /],
  ]) {
    setMood(next);
    await follow(page, link);
    await press(page, 'Start the job');
    await shows(page.getByRole('main'), outcome);
  }
  const { items } = await service.get(`/v1/jobs?gameId=${job.gameId}`);
  expect(items.map(({ continueFrom }) => continueFrom)).toEqual([undefined, ...items.slice(0, 3).map(({ id }) => id)]);
  await press(page, 'Delete');
  await press(page, 'Keep it');
  await press(page, 'Delete');
  await press(page, 'Delete the job');
  await card(page, 'Jobs').waitFor();
  expect((await service.get(`/v1/jobs?gameId=${job.gameId}`)).items).toHaveLength(3);
  await press(page, 'Delete');
  await press(page, 'Delete the game');
  await page.getByRole('heading', { name: 'Games' }).waitFor();
  expect((await service.request('GET', `/v1/games/${job.gameId}`)).status).toBe(404);
});

test.each([
  ['matches.csv', undefined],
  ['patch-log.csv', 'Each value of "patch" is another game'],
])('%s opens as a league with no typing', async (name, choice) => {
  const page = await open('upload');
  await page.getByLabel('File', { exact: true }).setInputFiles(packageFile(`examples/${name}`));
  if (choice) await page.getByLabel(choice).check();
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /a league of 4 strategies.*mill is certainly the weakest.*95% probability/s);
});

test('the token is asked for, and stays out of URLs and commands', async () => {
  const at = await startService({ args: ['--token', TOKEN] });
  try {
    const page = await open('', { at });
    const urls = [];
    page.on('request', (request) => urls.push(request.url()));
    await page.getByLabel('Token', { exact: true }).fill('wrong');
    await press(page, 'Unlock');
    await shows(page.getByRole('alert'), /refused that token/);
    await page.keyboard.type(`${TOKEN}\n`);
    await press(page, 'Run an example');
    await card(page, 'Answer').waitFor();
    await page.reload();
    expect(await saved(page, 'Download as CSV')).toContain('estimate');
    expect([...urls, page.url(), await page.content()].join()).not.toContain(TOKEN);
    const command = await card(page, 'Answer').locator('pre').textContent();
    const env = { PATH: process.env.PATH, EQUILIBRIST_TOKEN: TOKEN };
    const reply = JSON.parse(execFileSync('sh', ['-c', command], { env, stdio: 'pipe' }));
    expect(reply.items[0]).toHaveProperty('regret');
    await page.close();
  } finally {
    await at.stop();
  }
});

test('hostile and long names stay text, and nothing scrolls sideways on a narrow dark screen', async () => {
  const markup = '<img src=/x onerror=alert(1)><s>';
  const strategies = [markup, '__proto__', 'w'.repeat(300)];
  const beats = (a, b) => [0, 1, -1][(a - b + 3) % 3];
  const game = await service.post('/v1/games', {
    name: markup + 'n'.repeat(200),
    players: [markup, 'p'.repeat(200)].map((name) => ({ name, strategies })),
    payoffs: [0, 1, 2].map((a) => [0, 1, 2].map((b) => [beats(a, b), beats(b, a)])),
  });
  const job = await service.run({ gameId: (await chicken()).id, epsilon: 0.5, name: markup });
  const page = await open(`games/${game.id}`, { viewport: { width: 320, height: 640 }, colorScheme: 'dark' });
  const check = async (view) => {
    await page.locator('details').evaluateAll((all) => all.map((details) => details.toggleAttribute('open', true)));
    const found = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.querySelector('main img, s'),
    ]);
    expect(found, view).toEqual([320, null]);
  };
  await tour(page, check);
  expect(await card(page, 'Answer').innerText()).toContain(`${markup} 33.3%`);
  await shows(card(page, 'Answer'), '__proto__ 33.3%');
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(17, 21, 24)');
  for (const route of [
    '',
    'new',
    'upload',
    `games/${job.gameId}`,
    `jobs/${job.id}/continue`,
    `jobs/${job.id}/sampling`,
  ]) {
    await page.goto(`${service.url}/#/${route}`);
    await page.reload();
    await settled(page);
    await check(route);
  }
  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(markup);
});

test('a slice of a game of three players shows the payoffs that were posted', async () => {
  const three = ['a', 'b', 'c'].map((name) => ({ name, strategies: ['0', '1'] }));
  const payoffs = [0, 1].map((a) =>
    [0, 1].map((b) => [0, 1].map((c) => [1, 2, 3].map((p) => 100 * p + 4 * a + 2 * b + c))),
  );
  const page = await open(`games/${(await service.post('/v1/games', { players: three, payoffs })).id}`);
  await page.getByLabel('Colour by').selectOption('Payoff of b');
  await page.getByLabel('Columns').selectOption('c');
  await page.getByLabel('b plays').selectOption('0');
  await expect.poll(() => page.locator('.tile').allInnerTexts()).toEqual(['200', '201', '204', '205']);
});

test('the answer to each goal is drawn', async () => {
  const gameId = (await chicken()).id;
  const page = await open('');
  for (const [goal, answer] of [
    [{ type: 'pure-equilibria' }, /2 pure equilibria.*no pure equilibrium is missing/s],
    [{ type: 'equilibrium' }, /no player can gain more than.*Regret/s],
    [{ type: 'welfare' }, /row yield\s+column yield/],
    [{ type: 'maximin', player: 'column' }, /column\s+yield\s/],
    [{ type: 'correlated' }, /lottery.*%/s],
  ]) {
    const job = await service.run({ gameId, epsilon: 0.2, goal, name: goal.type });
    await page.goto(`${service.url}/#/jobs/${job.id}`);
    await page.getByRole('heading', { level: 1, name: goal.type, exact: true }).waitFor();
    await shows(card(page, 'Answer'), answer);
  }
});

test('a game too large for a table is offered learners, whose regret is drawn', async () => {
  const simulator = { type: 'builtin', name: 'polymatrix', params: { players: 10, strategies: 10 } };
  const page = await open(`games/${(await service.post('/v1/games', { simulator })).id}/new-job`);
  expect(await page.getByLabel('One equilibrium').isChecked()).toBe(true);
  await page.getByLabel('Coarse correlated').check();
  await page.getByLabel('Tolerance').fill('0.1');
  await page.getByText('More settings').click();
  await page.getByLabel('Method').selectOption({ index: 1 });
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /Coarse correlated equilibrium.*95% probability/s);
  await shows(card(page, 'Learning'), /Rounds of play/);
});

test('the page forbids framing and foreign code, and serves only its own files', async () => {
  const { headers } = await service.request('GET', '/');
  expect(headers.get('content-security-policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(headers.get('content-security-policy')).not.toContain('unsafe');
  for (const name of ['..%2F..%2Fproblem.js', 'missing.js'])
    expect((await service.request('GET', `/assets/${name}`)).status).toBe(404);
});

test('a league is ranked and a challenge decided from the form, and only a proved leader has a badge', async () => {
  const at = await startSimulator(([a, b], seed) => {
    const won = (seed % 100) / 100 < 0.5 + 0.15 * (a.length - b.length);
    return won ? [1, 0] : [0, 1];
  });
  const league = [{ name: 'bot', count: 2, strategies: ['bb', 'ccc', 'a'] }];
  const game = await service.post('/v1/games', {
    players: league,
    range: [0, 1],
    constantSum: 1,
    simulator: { type: 'http', url: at.url },
  });
  const page = await open(`games/${game.id}/new-job`);
  await page.getByLabel('How many of the best').fill('1');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /^ccc is the best.*95% probability.*ccc top.*bb/s);
  await tour(page, async (view) => expect(await page.locator('.bad').count(), view).toBe(0));

  const rough = await service.run({ gameId: game.id, goal: { type: 'ranking', top: 1 }, maxQueries: 30 });
  await page.goto(`${service.url}/#/jobs/${rough.id}`);
  await shows(card(page, 'Answer'), /^\w+ leads, but that is not proved/);
  expect(await card(page, 'Answer').locator('.badge').count()).toBe(0);

  await page.goto(`${service.url}/#/games/${game.id}/new-job?goal=challenge&eloLow=0&eloHigh=50`);
  await page.getByLabel('Challenger', { exact: true }).selectOption('ccc');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /^ccc passes: its lead over bb is above 0 Elo.*better.*likely .*Lead in Elo/s);
  await tour(page, async (view) => expect(await page.locator('.bad').count(), view).toBe(0));
  at.stop();
});

test('the Python lines answer a game with a metric and parameters, and follow it through an edit', async () => {
  const rows = { metrics: [{ name: 'fee', low: 0, high: 1 }], players: [{ name: 'a', strategies: '0 to 1 step 1' }] };
  const page = await open(withRows('new?type=external&low=0&high=1', rows));
  await page.getByText('More settings').click();
  await page.getByLabel('Parameters').fill('{"gain": 0.5}');
  await press(page, 'Create the game');
  await page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').last().click();
  const lines = await card(page, 'Run the queries from Python').locator('pre').first().textContent();
  expect(lines).toContain('pip install');

  await follow(page, 'Edit');
  await page.getByLabel('Highest').fill('2');
  await press(page, 'Save the game');
  await press(page, 'Start the job');
  await card(page, 'Progress').waitFor();
  const script = lines
    .replace(/# (return .*)\s+raise NotImplementedError/, 'payoff_1, metric_1 = profile[0] * params["gain"], 1; $1')
    .replace(/idle=\d+/, 'idle=0');
  await promisify(execFile)('python3', ['-B', '-c', script], {
    env: { ...process.env, PYTHONPATH: packageFile('python') },
  });
  await shows(card(page, 'Answer'), /1 pure equilibrium.*a 1\s.*a gets 0\.5/s);
});

test('on a small budget, an interval’s curve fills its picture, and the page says that the range sets the bound', async () => {
  // In this contest both firms spend a quarter of the prize, which is 1 on average.
  const at = await startSimulator(([a, b], seed) =>
    [a, b].map((own) => ((0.9 + (seed % 3) / 10) * own) / (a + b) - own),
  );
  const game = await service.post('/v1/games', {
    players: [{ name: 'firm', count: 2, strategies: { from: 0.01, to: 1 } }],
    range: [-20, 20],
    simulator: { type: 'http', url: at.url },
  });
  const job = await service.run({ gameId: game.id, goal: { type: 'equilibrium' }, maxQueries: 3000, seed: 1 });
  const answer = card(await open(`jobs/${job.id}`), 'Answer');
  await shows(answer, /is set by the range.*more queries.*firm 0\.2[45]\d\s+firm gets 0\.2\d+ \(.*?\)\s+likely 0\.2/s);
  await shows(answer, /The band spans the bounds at the dots, and goes on up to/);
  const heights = await answer.locator('.chart circle').evaluateAll((dots) => dots.map((dot) => dot.cy.baseVal.value));
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(100);
  at.stop();
});

test('agents at tables of distinct seats are entered and ranked, with no word of equilibria', async () => {
  const at = await startSimulator((table) => table.map((own) => table.filter((other) => other < own).length / 2));
  const players = [{ name: 'agent', count: 3, strategies: 'a, b, c, d' }];
  const page = await open(withRows('new?low=0&high=1', { players }));
  await page.getByLabel('Simulator URL').fill(at.url);
  await page.getByLabel('never hold the same strategy').check();
  await press(page, 'Create the game');
  await page.getByLabel('How many of the best').fill('1');
  await page.getByLabel('Tolerance').fill('');
  await page.getByLabel('Budget').fill('2000');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /^d is the best\.\n.*none of them twice/s);
  await tour(page, async (view) => expect(await page.getByRole('main').innerText(), view).not.toMatch(/equilibri/i));
  expect(await page.getByRole('link', { name: 'Tighten ε' }).count()).toBe(0);
  at.stop();
});

test('a box is typed, solved, drawn with what a deviation earns, and edited', async () => {
  const at = await startSimulator(([{ x, y }]) => [1 - (x - 0.3) ** 2 - y / 2]);
  const players = [{ name: 'solo', strategies: 'x: 0 to 1, y: 0 to 0.5' }];
  const page = await open(withRows('new?low=0&high=1', { players }));
  await page.getByLabel('Simulator URL').fill(at.url);
  await press(page, 'Create the game');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /x 0\.[23]\d+, y 0\.0\d+\s.*were tested.*by another x.*by another y/s);
  const curve = (await saved(page, 'Download What solo gains by another y as CSV')).trim().split('\n');
  const [y, gain] = curve.at(-1).split(',').map(Number);
  expect(gain).toBeCloseTo(-y / 2, 1);
  await page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').last().click();
  await follow(page, 'Edit');
  expect(await page.getByLabel('Strategies, with commas').inputValue()).toBe('x: 0 to 1, y: 0 to 0.5');
  at.stop();
});
