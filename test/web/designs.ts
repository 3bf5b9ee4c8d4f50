import { expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../support/service.ts';
import { card, follow, open, press, saved, service, shows, tour, withRows } from './session.ts';

const ALL_FEES = [1, 2, 6];

/** Two firms enter or stay out. Both enter at a fee of 1 or 2, and neither at 6. Every fee meets the same luck. */
async function entrySimulator({ luck = 0, intercept } = {}) {
  const at = await startSimulator(
    (profile, seed, { fee }) => ({
      utilities: profile.map((move) => (move === 'in' ? 4 - fee + (seed % 2) - 0.5 : 0)),
      metrics: [fee * profile.filter((move) => move === 'in').length + luck * ((seed >> 1) % 2)],
    }),
    intercept,
  );
  onTestFinished(at.stop);
  return at;
}

async function entryGame(fees, options) {
  const { url } = await entrySimulator(options);
  const { id } = await service.post('/v1/games', {
    players: [{ name: 'firm', count: 2, strategies: ['in', 'out'] }],
    range: [-3, 4],
    metrics: [{ name: 'revenue', range: [0, 24] }],
    designs: fees.map((fee) => ({ name: `fee ${fee}`, params: { fee } })),
    simulator: { type: 'http', url },
  });
  return id;
}

const goal = { type: 'best-design', metric: 'revenue' };

test('designs are entered and raced, and the tabs open on the winner', async () => {
  const players = [{ name: 'firm', count: 2, strategies: 'in, out' }];
  const page = await open(withRows('new?low=-3&high=4', { players, metrics: [{ name: 'revenue', low: 0, high: 12 }] }));
  await page.getByLabel('Simulator URL').fill((await entrySimulator()).url);
  await page.getByText('More settings').click();
  for (const fee of [0, ...ALL_FEES]) {
    await press(page, 'Add a design');
    await page.getByLabel('Design', { exact: true }).last().fill(`fee ${fee}`);
    await page.getByLabel('What it changes').last().fill(JSON.stringify({ fee }));
  }
  await press(page, 'Remove design 1');
  await press(page, 'Try the simulator');
  await shows(page.getByRole('status'), /The simulator works/);
  await press(page, 'Create the game');
  await press(page, 'Start the job');
  await shows(
    card(page, 'Answer'),
    /^“fee 2” has the highest revenue at the equilibrium found.*fee 1\s+ruled out.*fee 2\s+chosen.*firm in\s+Regret.*fee 6\s+ruled out.*firm out/s,
  );
  expect(await saved(page, 'Download revenue at the equilibrium found as CSV')).toMatch(
    /\nfee 1,2,.*ruled out,The equilibrium found,firm: in 1,.*\nfee 2,4,.*chosen,/,
  );

  const changes = card(page, 'What changed');
  await shows(changes, /Outcomes at the equilibrium found.*Change from fee 1 to fee 2.*revenue certainly up/s);
  await changes.getByLabel('Judge them at').selectOption('All equilibria');
  await shows(changes, /Outcomes at all equilibria/);
  await follow(page, 'Payoffs');
  expect(await page.getByLabel('Design', { exact: true }).inputValue()).toBe('fee 2');
  await follow(page, 'fee 6');
  await shows(page.locator('.readout'), /2 × out/);
  await tour(page, async (view) => {
    expect(await page.locator('.bad').count(), view).toBe(0);
    expect(await page.getByRole('main').innerText(), view).not.toMatch(/concept|goal\./);
  });

  await follow(page, 'Continue for all equilibria');
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /^“fee 2” has the highest revenue at all equilibria/);
});

test.each(['found', 'pure'])('a leader on a budget has no badge, under the concept %s', async (concept) => {
  const gameId = await entryGame([1, 1.01]);
  const job = await service.run({ gameId, goal: { ...goal, concept }, maxQueries: 200, seed: 1 });
  const answer = card(await open(`jobs/${job.id}`), 'Answer');
  await shows(answer, /^“fee 1(\.01)?” leads for the highest revenue at .*, but that is not proved/);
  expect([job.status, await answer.locator('.badge').count()]).toEqual(['succeeded', 0]);
});

test('a race that is cancelled before its first result names no design', async () => {
  const gameId = await entryGame(ALL_FEES, { intercept: () => true });
  const page = await open(`jobs/${(await service.post('/v1/jobs', { gameId, goal, epsilon: 0.1 })).id}`);
  await press(page, 'Cancel');
  await shows(page.getByRole('main'), /was cancelled/);
  expect(await page.getByRole('main').innerText()).not.toMatch(/chosen|leads|has the highest/);
});

test('a design that is ruled out although its bar overlaps the winner’s is explained', async () => {
  const job = await service.run({ gameId: await entryGame([1, 1.25], { luck: 20 }), goal, epsilon: 0.1, seed: 1 });
  const [loser, winner] = (await service.get(`/v1/jobs/${job.id}/answer`)).items;
  expect([loser.ruledOut, loser.value.upper > winner.value.lower]).toEqual([true, true]);
  await shows(card(await open(`jobs/${job.id}`), 'Answer'), /ruled out.*chosen.*may overlap.*same seeds/s);
});

test('designs of a game with an interval are raced from the form, and show their plays', async () => {
  // A monopolist does best with the quantity (1 - tax) / 2.
  const at = await startSimulator(([q], _, { tax }) => ({ utilities: [q * (1 - q - tax)], metrics: [tax * q] }));
  onTestFinished(at.stop);
  const game = await service.post('/v1/games', {
    players: [{ name: 'firm', strategies: { from: 0, to: 0.5 } }],
    range: [-0.1, 0.3],
    metrics: [{ name: 'revenue', range: [0, 0.25] }],
    designs: [0.1, 0.5].map((tax) => ({ name: `tax ${tax}`, params: { tax } })),
    simulator: { type: 'http', url: at.url },
  });
  const page = await open(`games/${game.id}/new-job?epsilon=&maxQueries=3000`);
  const concepts = page.getByLabel('Judge them at').locator('option');
  await concepts.first().waitFor({ state: 'attached' });
  expect(await concepts.allTextContents()).toEqual(['The equilibrium found']);
  await press(page, 'Start the job');
  await shows(card(page, 'Answer'), /^“tax 0.5”.*firm 0\.4[45]\d.*firm 0\.2[45]\d/s);
  expect(await card(page, 'Answer').getByRole('link').count()).toBe(0);
});

test.each([
  ['found', /A second search ended here, where share seems to be [01] /],
  ['pure', /2 × a\s+seems an equilibrium, with share 1.*2 × b\s+seems an equilibrium, with share 0/s],
])('where the winner depends on the equilibrium, the plays under %s are shown', async (concept, plays) => {
  // The seats gain by agreeing. Only under the design "split" does it matter on what.
  const at = await startSimulator(([a, b], _, { split }) => ({
    utilities: a === b ? [1, 1] : [0, 0],
    metrics: [split ? Number(a === 'a') : 0.5],
  }));
  onTestFinished(at.stop);
  const game = await service.post('/v1/games', {
    players: [{ name: 'seat', count: 2, strategies: ['a', 'b'] }],
    range: [0, 1],
    metrics: [{ name: 'share', range: [0, 1] }],
    designs: [{ name: 'even' }, { name: 'split', params: { split: true } }],
    simulator: { type: 'http', url: at.url },
  });
  const asked = { goal: { type: 'best-design', metric: 'share', concept }, epsilon: 0.1, maxQueries: 5000, seed: 1 };
  const page = await open(`jobs/${(await service.run({ gameId: game.id, ...asked })).id}`);
  await shows(card(page, 'Answer'), plays);
  await shows(page.getByRole('main'), /depends on which equilibrium.*not proved/s);
  expect(await page.getByRole('main').innerText()).not.toMatch(/you can continue|chosen|otherPlay/);
});
