import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { scratch } from '../support/service.ts';
import { card, open, press, service, shows, tour } from './session.ts';

const choose = (page, file) => page.getByLabel('File', { exact: true }).setInputFiles(file);
const csv = (name, ...lines) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) });

test('a corrected file is asked for again, and a typed name stays', async () => {
  const file = join(scratch(), 'week.csv');
  const header = 'a,b,a_utility,b_utility\n';
  writeFileSync(file, `${header}x,y,1,7\n`);
  const page = await open('upload?low=0&high=1');
  await page.getByLabel('Name of the game').fill('Season 1');
  await choose(page, file);
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /7 is outside/);
  await page.locator('[type=submit][aria-busy=false]').waitFor();
  writeFileSync(file, `${header}x,y,1,0\ny,x,0,1\n`);
  utimesSync(file, 1, 1);
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /changed or moved.*Choose it again/);
  await choose(page, file);
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /Season 1.*2 observations/s);
});

test('a log is previewed in sentences, its questions are choices, and its columns can be changed', async () => {
  const rows = ['aggro,mill,aggro,2027-01-01,1', 'mill,aggro,,2027-01-02,2', 'mill,aggro,mill,2027-01-02,3'];
  const page = await open('upload');
  await choose(page, csv('ladder.csv', 'deck_a,deck_b,winner,date,weight', ...rows));
  const role = (name) => page.getByRole('group', { name: `Column ${name}` }).getByLabel('Holds');
  await page.getByLabel('unfinished').check();
  await shows(page.locator('.finding'), /2 observations of “deck” on 2 sides.*line 2: aggro beat mill/s);
  await page.getByLabel('That is a draw').check();
  await shows(page.locator('.finding'), /3 observations/);
  expect(await page.getByRole('main').innerText()).not.toMatch(/\w=\w/);
  expect(await Promise.all(['deck_a', 'deck_b', 'winner', 'date'].map((name) => role(name).inputValue()))).toEqual([
    'First side',
    'Second side',
    'Winner or result',
    'Nothing: ignore it',
  ]);
  await role('weight').selectOption('Matches that the row stands for');
  await shows(page.locator('.finding'), /6 observations/);
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /ladder.*a league of 2 strategies · 6 observations/s);
});

test('a log of utilities becomes a league by two clicks', async () => {
  const page = await open('upload');
  await choose(page, csv('duels.csv', 'a,b,a_utility,b_utility', 'x,y,1,0', 'y,x,0,1'));
  await page.getByLabel('0 for a loss and 1 for a win').check();
  await press(page, 'Make the sides interchangeable');
  await press(page, 'Upload');
  await shows(page.getByRole('main'), /a league of 2 strategies/);
});

test('more matches are shown before they are added, and a retry after a lost reply counts once', async () => {
  const { id } = await service.post('/v1/games/import?format=csv', 'a,b,winner\nash,bay,ash\nbay,ash,ash');
  const page = await open(`games/${id}/append`);
  const more = csv('more.csv', 'a,b,winner', 'ash,cedar,cedar', 'bay,ash,bay');
  await choose(page, more);
  await page.getByLabel('Only new matches').check();
  await shows(page.locator('.finding'), /add 2 observations, which makes 4.*1 new name: “cedar”.*cedar beat ash/s);
  await page.route(/observations(?!.*dryRun)/, async (route) => {
    await route.fetch({ postData: more.buffer });
    await route.abort();
  });
  await press(page, 'Add the matches');
  await shows(page.getByRole('alert'), /Try again/);
  await page.unrouteAll();
  await page.reload();
  await choose(page, more);
  await press(page, 'Add the matches');
  await shows(page.getByRole('main'), /3 strategies · 4 observations/);
});

test('a log of placements opens as a leaderboard', async () => {
  const agents = ['ash', 'bay', 'cedar', 'dale', 'elm'];
  const rows = Array.from({ length: 60 }, (_, match) => {
    const seated = agents.toSpliced(match % 5, 1);
    return (match % 3 ? seated : seated.toReversed()).map((name, k) => [match, name, k + 1]);
  });
  const page = await open('upload');
  await choose(page, csv('tables.csv', 'match,player,place', ...rows.flat()));
  await shows(page.locator('.finding'), /60 observations/);
  await press(page, 'Upload');
  await shows(card(page, 'Answer'), /Elo/);
  await tour(page, async (view) => expect(await page.getByRole('alert').count(), view).toBe(0));
});

test('a log that is sorted newest first is kept apart by version, and says in which order it compares them', async () => {
  const [header, ...rows] = readFileSync(packageFile('examples/patch-log.csv'), 'utf8').trim().split('\n');
  const page = await open('upload');
  await choose(page, csv('newest.csv', header, ...rows.reverse()));
  await shows(page.getByRole('main'), /“patch” is ignored, so the matches of all its versions are pooled/);
  await press(page, 'Keep the versions apart');
  await press(page, 'Upload');
  await shows(card(page, 'Answer'), /^In “before”: /);
  await shows(card(page, 'What changed'), /value in “before” less that in “after”.*check the order/s);
  await press(page, 'Swap');
  await shows(card(page, 'What changed'), /Change from before to after\s+(.*\n)*?aggro certainly down/);
});

test('a log with unplayed pairs is headed and ranked by Elo, which is called a model', async () => {
  const agents = ['ash', 'bay', 'cedar', 'dale', 'elm', 'fir'];
  // Each agent meets only the next, and wins four matches in five.
  const rows = agents
    .slice(1)
    .flatMap((next, k) => Array.from({ length: 300 }, (_, n) => [agents[k], next, n % 5 ? agents[k] : next]));
  const { id } = await service.post('/v1/games/import?format=csv', ['a,b,winner', ...rows].join('\n'));
  const page = await open(`games/${id}`);
  await shows(
    card(page, 'Answer'),
    /^ash is the best by Elo, which is a model.*Elo \(no guarantee\)\s+1\s+ash.*6\s+fir/s,
  );
  await tour(page, async (view) => expect(await page.locator('.bad').count(), view).toBe(0));
});

test('a further file that does not fit points to what settles it', async () => {
  const matches = (winner, times) => Array(times).fill(`ash,bay,${winner}`);
  const { id } = await service.post('/v1/games/import?format=csv', ['a,b,winner', ...matches('ash', 90)].join('\n'));
  const page = await open(`games/${id}/append?rows=whole`);
  await choose(page, csv('later.csv', 'a,b,winner', ...matches('bay', 80)));
  await shows(page.locator('.fault'), /not the whole log.*choose “All that should count”/);
  await page.getByLabel('Only new matches').check();
  await shows(page.getByRole('main'), /contradict the old ones.*as a game of their own/s);
  await page.getByLabel('average over the whole period').check();
  await shows(page.locator('.finding'), /add 80 observations, which makes 170/);
});
