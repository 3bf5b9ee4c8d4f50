import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import {
  card,
  chicken,
  follow,
  knownGame,
  open,
  players,
  press,
  saved,
  service,
  shows,
  simulator,
  tour,
} from './session.ts';

const square = (size, payoffs) =>
  Array.from({ length: size }, (_, a) => Array.from({ length: size }, (_, b) => payoffs(a, b)));

/** Imports a game of two players from rows of [row's strategy, column's strategy, and their two payoffs]. */
function observedGame(rows, query = 'range=0,1') {
  const csv = ['row,column,row_utility,column_utility', ...rows].join('\n');
  return service.post(`/v1/games/import?format=csv&${query}`, csv);
}

test('only strategies with evidence against them are to be avoided', async () => {
  const pays = { good: 0.9, near: 0.85, bad: 0 };
  const rows = Object.entries(pays).flatMap(([name, pay]) => Array(40).fill([name, 'only', pay, 0]));
  const page = await open(`games/${(await observedGame(rows)).id}/strategies`);
  const list = card(page, 'Strategies to avoid');
  await shows(list, /bad\s+is strictly dominated by \w+ round 1.*near\s+seems strictly dominated by good round 2/s);
  expect(await list.getByRole('listitem').count()).toBe(2);
});

test('a cycle leads with its mix, and all certain equilibria are counted', async () => {
  const rows = square(2, (a, b) => [a, b, a === b ? 0.6 : 0.4, a === b ? 0.4 : 0.6]).flat();
  const page = await open(`games/${(await observedGame(rows)).id}`);
  await shows(card(page, 'Answer'), /^By the estimates, players mix.*50%/s);
  await page.goto(`${service.url}/#/games/${(await knownGame(square(12, () => [1, 1]))).id}`);
  await shows(card(page, 'Answer'), /^This game has 144 pure equilibria\n/);
});

test('a known game shows no rounding error, no estimates, and its ties', async () => {
  const beats = (a, b) => [0, 0.1, -0.7][(a - b + 3) % 3];
  const page = await open(`games/${(await knownGame(square(3, (a, b) => [beats(a, b), beats(b, a)]))).id}`);
  await tour(page, async (view) => {
    expect(await page.getByRole('main').innerText(), view).not.toMatch(/\dE−|estimate/);
    if (view === 'Alpha-rank') await shows(card(page, 'Alpha-rank'), /#1.*tied/s);
  });
  expect(await card(page, 'Answer').locator('.track b').getAttribute('style')).toMatch(/left: 0%/);
});

test('close payoffs read apart, and tables and charts are saved as they are shown', async () => {
  const both = players.map(({ name }) => ({ name, strategies: ['=cmd', '<b>'] }));
  const game = await knownGame(
    square(2, (a, b) => [10_000 + 3 * a + b / 2, b]),
    { players: both },
  );
  const page = await open(`games/${game.id}`);
  await expect
    .poll(() => page.locator('.tile').allInnerTexts(), { timeout: 30_000 })
    .toEqual(['10,000', '10,000.5', '10,003', '10,003.5']);
  expect(await saved(page, 'Download this map as a matrix')).toMatch(
    /^\uFEFFPayoff of row\. Game: .*,'=cmd,<b>\n'=cmd,10000,10000.5\n<b>,10003,10003.5\n$/,
  );
  expect(await saved(page, 'Download Equilibria as CSV')).toMatch(
    /^\uFEFFPlay,Regret,Regret lower,.*\n"row: <b>; column: <b>",0,0,0,certain,10003.5,/,
  );
  expect(await saved(page, 'Download Equilibria as SVG')).toContain('(certain)');
  for (const chart of ['Payoff of row', 'Equilibria']) {
    const svg = await saved(page, `Download ${chart} as SVG`);
    expect(svg).toMatch(/^<svg xmlns.*&lt;b&gt;/s);
    expect(svg).not.toContain('var(--');
  }
});

test('a job that left payoffs unsampled promises nothing, and the map explains its empty tiles', async () => {
  const simulator = { type: 'builtin', name: 'polymatrix', params: { players: 2, strategies: 8 } };
  const job = await service.run({
    gameId: (await service.post('/v1/games', { simulator })).id,
    epsilon: 0.01,
    maxQueries: 9,
  });
  const page = await open(`jobs/${job.id}`);
  await shows(card(page, 'Payoffs'), /Not sampled/);
  await shows(card(page, 'Answer'), /Too few samples to name an equilibrium/);
  expect(await card(page, 'Answer').innerText()).not.toMatch(/within|95%/);
});

test('a welfare job names its measure, and its tab opens on it', async () => {
  const page = await open(`games/${(await chicken()).id}/new-job?epsilon=0.5`);
  await page.getByLabel('Best welfare').check();
  await page.getByLabel('Measure welfare by').selectOption('The payoff of the worst-off');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /Best welfare \(worst-off seat\)/);
  await follow(page, 'Welfare');
  expect(await page.getByLabel('Measure welfare by').inputValue()).toBe('The payoff of the worst-off');
});

test('approximate bounds must be chosen, and call nothing certain', async () => {
  const game = await service.post('/v1/games', { players, simulator: { type: 'http', url: simulator.url } });
  const page = await open(`games/${game.id}/new-job?epsilon=0.1`);
  await press(page, 'Start the job');
  await shows(page.getByRole('alert'), /Correct what is marked/);
  await page.getByLabel('Accept approximate bounds').check();
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /appears to have 2 pure equilibria.*probable/s);
  await tour(page, async (view) =>
    expect(await page.getByRole('main').innerText(), view).not.toMatch(/\bcertain|proved/),
  );
});

test.each(['light', 'dark'])('the text of every tile has a contrast of 4.5 in the %s theme', async (colorScheme) => {
  const page = await open(
    `games/${(await observedGame(square(10, (a, b) => [a, b, (10 * a + b) / 99, 0]).flat())).id}`,
    { colorScheme },
  );
  await page.locator('.effort .tile').first().waitFor();
  const least = await page.locator('.tile').evaluateAll((tiles) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const luminance = (colour) => {
      Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) =>
        v <= 10 ? v / 3295 : ((v / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ratios = tiles
      .map((tile) => getComputedStyle(tile))
      .map((style) => luminance(style.color) / luminance(style.backgroundColor));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  });
  expect(least).toBeGreaterThanOrEqual(4.5);
});

test('a league opens on its leaderboard, with its cycle and its weakest deck', async () => {
  const wins = [
    ['aggro', 'control', 0.7],
    ['control', 'combo', 0.7],
    ['combo', 'aggro', 0.7],
    ['aggro', 'mill', 0.9],
    ['control', 'mill', 0.9],
    ['combo', 'mill', 0.9],
  ];
  const rows = wins
    .toReversed()
    .flatMap(([a, b, share]) => Array.from({ length: 400 }, (_, k) => [a, b, k % 10 < 10 * share ? a : b]));
  const game = await service.post('/v1/games/import?format=csv&seats=deck:a,b', ['a,b,winner', ...rows].join('\n'));
  const page = await open(`games/${game.id}`);
  const answer = card(page, 'Answer');
  await shows(answer, /^[^\n]*cycle[^\n]*mill is certainly the weakest/);
  const standings = await answer.getByRole('listitem').allInnerTexts();
  expect(standings[0]).toMatch(/^1–3\s.*Elo \d+.*0\.63\d?\s+\(0\.\d+ to 0\.\d+\)/s);
  expect(standings[3]).toMatch(/^4\s+mill\s+Elo −\d+.*rank 4.*0\.10/s);
  await shows(card(page, 'Matchups'), /0\.70/);
  expect((await page.locator('.payoffs .tile b').allInnerTexts()).slice(-4)).toEqual(['0.10', '0.10', '0.10', '0.5']);
  await page.locator('.payoffs .tile').last().click({ force: true });
  await page.reload();
  await shows(page.locator('.readout'), /2 × mill/);
  expect(await saved(page, 'Download Leaderboard as CSV')).toMatch(
    /^\uFEFFStrategy,Score,Score lower,Score upper,Score likely low \(no guarantee\),.*Elo upper,.*Rank,/,
  );
});

test('a tab that the samples of one equilibrium cannot support says so, and offers the job that would', async () => {
  const simulator = { type: 'builtin', name: 'polymatrix', params: { players: 2, strategies: 8 } };
  const gameId = (await service.post('/v1/games', { simulator })).id;
  const job = await service.run({ gameId, epsilon: 0.2, goal: { type: 'equilibrium' }, seed: 1 });
  const page = await open(`jobs/${job.id}`);
  await tour(page, async (view) =>
    expect(await page.getByRole('main').innerText(), view).not.toMatch(/possible|leads|seems/i),
  );
  await follow(page, 'Leaderboard');
  await press(page, 'Show the rough estimates');
  await shows(card(page, 'Leaderboard'), /cannot tell how the strategies rank.*Score/s);
  await follow(page, 'Continue the job to find out');
  await page.getByLabel('How many of the best').waitFor();
});

test('a log across a patch names its design, on the page and in its files, and the change can be swapped', async () => {
  const log = readFileSync(packageFile('examples/patch-log.csv'));
  const page = await open(`games/${(await service.post('/v1/games/import?format=csv&by=patch', log)).id}`);
  await shows(card(page, 'Answer'), /^In “after”: /);
  const changes = card(page, 'What changed');
  await shows(changes, /Change from before to after\s+(.*\n)*?aggro certainly down/);
  await press(page, 'Swap');
  await shows(changes, /Change from after to before\s+(.*\n)*?aggro certainly up/);
  expect(await saved(page, 'Download Leaderboard as CSV')).toMatch(
    /,Design,Answer\n.*95% probability.*,after,.*the weakest/,
  );
  await follow(page, 'Matchups');
  expect(await saved(page, 'Download as CSV')).toMatch(/^\uFEFFprofile,.*,design\n.*,after\n/);
  const matrix = await saved(page, 'Download this map as a matrix');
  expect(matrix).toContain('Design: after');
  const again = await service.post('/v1/games/import?format=csv&exact=true', matrix);
  expect(again.players[0].strategies.toSorted()).toEqual(['aggro', 'combo', 'control', 'mill']);
});

test('what the maps have not loaded is not called missing, and is in the matrix', async () => {
  const page = await open('');
  // The page takes the table for one that is too large, as it does with 300,000 utilities.
  await page.route('**/utilities?limit=18', async (route) => {
    const reply = await (await route.fetch()).json();
    await route.fulfill({ json: { ...reply, items: reply.items.slice(0, 6) } });
    await page.unrouteAll();
  });
  const { id } = await observedGame(square(3, (a, b) => [a, b, (a + b) / 4, 0]).flat());
  await page.goto(`${service.url}/#/games/${id}`);
  await shows(card(page, 'Payoffs'), /Not loaded/);
  expect(await card(page, 'Payoffs').innerText()).not.toContain('Not played');
  expect(await saved(page, 'Download this map as a matrix')).toMatch(/\n2,0.5,0.75,1\n$/);
});
