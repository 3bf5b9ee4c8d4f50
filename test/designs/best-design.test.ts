import { describe, expect, test } from 'vitest';
import { SIX_RATES, taxMarket } from '../../bench/tax.ts';
import { defineGame } from '../../src/index.ts';
import { coordination, dominant, nearEquilibrium, pennies, tableGame, traps } from './support.ts';

const goal = { type: 'best-design', metric: 'gain', concept: 'pure' };

describe.each(['shared', 'independent'])('with %s noise, at most δ of the jobs miss', (noise) => {
  test.each(Object.entries(traps))('%s', async (_, [designs, truth]) => {
    const game = tableGame(designs, noise);
    const [jobs, delta, epsilon] = [10, 0.3, 0.1];
    let misses = 0;
    for (let seed = 1; seed <= jobs; seed++) {
      const result = await game.estimate({ goal, epsilon, delta, seed });
      const { design, items } = await result.answer();
      expect(result.job.status).toBe('succeeded');
      const others = Object.entries(truth).flatMap(([name, gains]) => (name === design ? [] : gains));
      const beaten = Math.max(...others) - Math.min(...truth[design]) > epsilon;
      const outside = items.some(({ design, value }) => truth[design].some((x) => x < value.lower || x > value.upper));
      if (beaten || outside) misses++;
    }
    expect(misses).toBeLessThanOrEqual(delta * jobs);
  });
});

test('where the winner depends on the equilibrium, the job ends and shows which', async () => {
  const result = await tableGame({ a: coordination(0.25, 0.75), b: dominant(0.5) }).estimate({
    goal,
    epsilon: 0.05,
    seed: 1,
  });
  const { items, note } = await result.answer();
  expect(result.job.status).toBe('exhausted');
  expect(note).toContain('depends on which equilibrium');
  expect(items[0].equilibria.map(({ profile }) => profile.join())).toEqual(['1,1', '0,0']);
  expect(items.map(({ ruledOut }) => ruledOut)).toEqual([false, false]);
  expect(result.job.queries).toBeLessThan(50_000);
});

test('the lowest design, welfare, the correlated concept and the normal bound', async () => {
  const game = tableGame({ a: dominant(0.7), b: dominant(0.3), c: pennies([0.5, 0.5, 0.5, 0.5]) });
  const best = async (fields, more) =>
    (await (await game.estimate({ goal: { ...goal, ...fields }, epsilon: 0.05, seed: 1, ...more })).answer()).design;
  expect(await best({ extreme: 'min' })).toBe('b');
  expect(await best({ metric: 'welfare', extreme: 'min' })).toBe('c');
  expect(await best({ concept: 'correlated' })).toBe('a');
  expect(await best({}, { bound: 'normal' })).toBe('a');
});

test('designs that cannot win get few samples, and a budget is kept', async () => {
  const { definition, simulate, truth } = taxMarket(4, SIX_RATES);
  const game = defineGame({ ...definition, simulator: simulate });
  const options = { goal: { type: 'best-design', metric: 'tax', concept: 'pure' }, epsilon: 40, seed: 1 };
  const short = await game.estimate({ ...options, maxQueries: 5000 });
  expect([short.job.status, short.job.queries]).toEqual(['exhausted', 5000]);

  const result = await game.estimate({ ...options, continueFrom: short });
  const { design, items } = await result.answer();
  expect(design).toBe([...truth].sort((a, b) => b[1][0] - a[1][0])[0][0]);
  expect(items[0].ruledOut).toBe(true);
  expect(items[0].queries).toBeLessThan(result.job.queries / 20);
  expect(items.reduce((sum, { queries }) => sum + queries, 0)).toBe(result.job.queries);
});

test('mistakes are named', async () => {
  const game = tableGame({ a: dominant(0.7), b: dominant(0.3) });
  await expect(game.estimate({ goal: { ...goal, metric: 'tax' }, epsilon: 1 })).rejects.toThrow('"welfare", "gain"');
  await expect(game.estimate({ goal, epsilon: 1, algorithm: 'no-regret' })).rejects.toThrow('method of its own');
  const plain = defineGame({ simulator: { type: 'builtin', name: 'win-loss' } });
  await expect(plain.estimate({ goal, epsilon: 1 })).rejects.toThrow('needs a game with designs');
});

test('a design whose only equilibrium is mixed is not judged by a profile that is within the tolerance of one', async () => {
  // At (1, 0) the row player would gain 0.02. At the equilibrium the row is even, and the column plays 0 with chance 30/31.
  const nearlyPure = [
    [
      [0.22, 0.2, 0.2],
      [0.2, 0.8, 0.2],
    ],
    [
      [0.2, 0.8, 0.8],
      [0.8, 0.2, 0.2],
    ],
  ];
  const game = tableGame({ a: nearlyPure, b: dominant(0.7) });
  const result = await game.estimate({ goal: { ...goal, tolerance: 0.1 }, epsilon: 0.05, seed: 1 });
  const { design, items } = await result.answer();
  expect(design).toBe('b');
  expect(items[0].value.lower).toBeLessThanOrEqual(0.2 + (0.6 * 15) / 31);
});

test('a player who is indifferent does not hold the race up', async () => {
  const indifferent = (gain) => [0, 1].map(() => [0.3, 0.7].map((column, j) => [0.5, column, j === 1 ? gain : 0.2]));
  const game = tableGame({ a: indifferent(0.5), b: indifferent(0.7) }, 'independent');
  const result = await game.estimate({ goal, epsilon: 0.05, seed: 1, maxQueries: 20_000 });
  expect([result.job.status, (await result.answer()).design]).toEqual(['succeeded', 'b']);
});

test('a race that is held up by a near equilibrium names the tolerance, and a lower one decides it', async () => {
  const game = tableGame({ a: nearEquilibrium, b: dominant(0.5) });
  const loose = await game.estimate({ goal: { ...goal, tolerance: 0.2 }, epsilon: 0.05, seed: 1 });
  expect([loose.job.status, loose.job.warnings.join()]).toEqual([
    'exhausted',
    expect.stringMatching(/lower goal.tolerance/),
  ]);
  const strict = await game.estimate({ goal: { ...goal, tolerance: 0.01 }, epsilon: 0.05, continueFrom: loose });
  expect([strict.job.status, (await strict.answer()).design]).toEqual(['succeeded', 'b']);
});
