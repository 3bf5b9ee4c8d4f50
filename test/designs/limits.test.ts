import { expect, test } from 'vitest';
import { defineGame } from '../../src/index.ts';

test('designs whose tables would be too large together are searched without them', async () => {
  const game = defineGame({
    players: ['row', 'column'].map((name) => ({ name, strategies: { from: 1, to: 500, step: 1 } })),
    range: [0, 1],
    designs: Array.from({ length: 25 }, (_, k) => ({ name: `design ${k}` })),
    simulator: (bids, seed) => bids.map((bid) => bid / 1000 + (seed % 100) / 200),
  });
  const { job } = await game.estimate({ goal: { type: 'equilibrium' }, maxQueries: 3000, seed: 1 });
  expect(job).toMatchObject({ hasTable: false, error: undefined });
  await expect(game.estimate({ maxQueries: 3000 })).rejects.toThrow(/a table holds at most/);
});
