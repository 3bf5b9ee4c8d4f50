import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';

const coins = Array.from({ length: 60 }, (_, k) => `coin ${k}`);
const table = { algorithm: 'global', samples: 20 };

/** Fair coins, and the seeds that each strategy has been given. */
function recordedGame() {
  const seeds = new Map();
  function simulator([strategy], seed) {
    seeds.set(strategy, [...(seeds.get(strategy) ?? []), seed]);
    return [Number(randomSource(seed, coins.indexOf(strategy))() < 0.5)];
  }
  const game = defineGame({ players: [{ name: 'solo', strategies: coins }], range: [0, 1], simulator });
  const withVote = () => game.extend({ players: [{ name: 'solo', strategies: [...coins, 'vote'] }] });
  return { game, withVote, seeds };
}

test.each([
  ['continues the job that chose it', (_, fine) => ({ continueFrom: fine })],
  ['continues an earlier job than the one that chose it', (rough) => ({ continueFrom: rough })],
  ['starts afresh with the same seed', () => ({ seed: 1 })],
])('a new strategy gets unseen seeds in a job that %s', async (_, from) => {
  const { game, withVote, seeds } = recordedGame();
  const rough = await game.estimate({ ...table, samples: 4, seed: 1 });
  const fine = await game.estimate({ ...table, continueFrom: rough });
  const seen = new Set(seeds.get('coin 0'));
  const { job } = await withVote().estimate({ ...table, ...from(rough, fine) });
  expect(new Set(seeds.get('vote')).size).toBeGreaterThanOrEqual(20);
  expect(seeds.get('vote').filter((seed) => seen.has(seed))).toEqual([]);
  expect(job.conditions).toBeLessThanOrEqual(40);
  expect(fine.job.conditions).toBe(20);
});

test('a given profile is tested on other seeds than the table that chose it, and the same ones each time', async () => {
  const { game, seeds } = recordedGame();
  await game.estimate({ ...table, seed: 1 });
  const seen = new Set(seeds.get('coin 7'));
  seeds.clear();
  const settings = { goal: { type: 'regret', mix: [{ 'coin 7': 1 }] }, maxQueries: 1500, seed: 1 };
  const first = await (await game.estimate(settings)).answer();
  expect(seeds.get('coin 7').length).toBeGreaterThan(10);
  expect(seeds.get('coin 7').filter((seed) => seen.has(seed))).toEqual([]);
  expect((await (await game.estimate(settings)).answer()).regret).toEqual(first.regret);
});

test.each([
  [{ type: 'ranking', top: 1 }, undefined],
  [{ type: 'best-design', metric: 'welfare' }, ['a', 'b'].map((name) => ({ name, params: {} }))],
])('the goal %j, started afresh with the same seed, gives a new strategy unseen seeds', async (goal, designs) => {
  const seeds = { old: new Set(), vote: new Set() };
  let recording = seeds.old;
  function simulator([strategy], seed) {
    if (recording === seeds.old || strategy === 'vote') recording.add(seed);
    return [Number(randomSource(seed, coins.indexOf(strategy))() < 0.5)];
  }
  const players = (strategies) => [{ name: 'solo', strategies }];
  const game = defineGame({ players: players(coins.slice(0, 3)), range: [0, 1], designs, simulator });
  const settings = { goal, maxQueries: 600, seed: 1 };
  await game.estimate(settings);
  recording = seeds.vote;
  await game.extend({ players: players([...coins.slice(0, 3), 'vote']) }).estimate(settings);
  expect(seeds.vote.size).toBeGreaterThan(3);
  expect([...seeds.vote].filter((seed) => seeds.old.has(seed))).toEqual([]);
});

test('a given mix is tested on other seeds than any certificate of another mix', async () => {
  const { game, seeds } = recordedGame();
  const regretOf = (mix) => game.estimate({ goal: { type: 'regret', mix: [mix] }, maxQueries: 1500, seed: 1 });
  await regretOf({ 'coin 1': 0.5, 'coin 2': 0.5 });
  const seen = new Set(seeds.get('coin 1'));
  seeds.clear();
  await regretOf({ 'coin 1': 0.5, 'coin 3': 0.5 });
  expect(seeds.get('coin 1').length).toBeGreaterThan(10);
  expect(seeds.get('coin 1').filter((seed) => seen.has(seed))).toEqual([]);
});
