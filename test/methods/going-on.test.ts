import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';

const players = [{ name: 'bank', strategies: ['lend', 'hold'] }];
const regretOfLending = { type: 'regret', mix: [{ lend: 1 }] };
const ended = (running) => running.catch((error) => error.estimate);

/** Lending pays what holding does, except under the 100th seed that it meets. */
function lending(onDefault) {
  const seeds = [];
  function simulator([strategy], seed) {
    if (!seeds.includes(seed)) seeds.push(seed);
    return [strategy === 'lend' && seed === seeds[99] ? onDefault() : 0.9 + 0.001 * randomSource(seed)()];
  }
  return defineGame({ players, range: [0, 1], simulator });
}

test.each(['search', 'no-regret'])('going on by %s never steps over the seed that crashed', async (algorithm) => {
  const game = lending(() => JSON.parse('bankrupt'));
  const options = { algorithm, goal: regretOfLending, epsilon: 0.01, seed: 1 };
  const first = await ended(game.estimate(options));
  const second = await ended(game.estimate({ ...options, continueFrom: first }));
  expect([first.job.status, second.job.status]).toEqual(['failed', 'failed']);
});

test('a certificate that goes on in a wider range counts the value that broke the old one', async () => {
  const game = lending(() => -5);
  const continueFrom = await ended(game.estimate({ goal: regretOfLending, epsilon: 0.01, seed: 1 }));
  const repaired = await game
    .extend({ range: [-5, 1] })
    .estimate({ goal: regretOfLending, epsilon: 0.1, continueFrom });
  expect((await repaired.answer()).utilities[0].estimate).toBeLessThan(0.9);
});

test('a certificate that goes on notices an edit to a simulator that ignores seeds', async () => {
  const random = randomSource(1);
  let rise = 0;
  const simulator = ([strategy]) => [0.4 * random() + (strategy === 'hold' ? 0.1 + rise : 0)];
  const game = defineGame({ players, range: [0, 1], simulator });
  const continueFrom = await game.estimate({ goal: regretOfLending, epsilon: 0.03, seed: 1 });
  rise = 0.1;
  const { job } = await ended(game.estimate({ goal: regretOfLending, epsilon: 0.01, continueFrom }));
  expect(job.refuted).toMatch(/changed/);
});

test.each([
  ['a search', 'search', undefined],
  ['learners', 'no-regret', undefined],
  ['a search in designs', 'search', [{ name: 'only' }]],
])('a new strategy meets no seed of a job that went on from the same one: %s', async (_, algorithm, designs) => {
  const seeds = { before: new Set(), after: [] };
  let isExtended = false;
  function simulator([strategy], seed) {
    if (!isExtended) seeds.before.add(seed);
    else if (strategy === 'wait') seeds.after.push(seed);
    return [randomSource(seed, strategy.charCodeAt(0))()];
  }
  const game = defineGame({ players, range: [0, 1], designs, simulator });
  const options = { goal: { type: 'regret', mix: [{ lend: 0.5, hold: 0.5 }] }, algorithm, epsilon: 0.05 };
  const continueFrom = await game.estimate({ ...options, epsilon: 0.2, seed: 1 });
  await game.estimate({ ...options, continueFrom });
  isExtended = true;
  const wider = game.extend({ players: [{ name: 'bank', strategies: ['lend', 'hold', 'wait'] }] });
  await wider.estimate({ ...options, continueFrom });
  expect(seeds.after.length).toBeGreaterThan(100);
  expect(seeds.after.filter((seed) => seeds.before.has(seed))).toEqual([]);
});
