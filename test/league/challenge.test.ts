import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { modelOf, runInterrupted, runModel } from '../support/jobs.ts';
import { covers, engineModel } from './support.ts';

const goal = { type: 'challenge', challenger: 'patch', champion: 'trunk' };
const engines = [{ name: 'engine', count: 2, strategies: ['patch', 'trunk', 'old'] }];

describe('the goal challenge', () => {
  // An edge e is an advantage of 2e.
  test.each([
    [0, true],
    [0.05, false],
  ])('with the edge %f, at a threshold, says %s at most δ of the time', async (edge, wrong) => {
    let [errors, missed] = [0, 0];
    for (let seed = 0; seed < 300; seed++) {
      const result = await runModel(engineModel(edge), { goal, epsilon: 0.1, delta: 0.2, seed });
      const { better, advantage } = await result.answer();
      if (better === wrong) errors++;
      if (!covers(advantage, 2 * edge)) missed++;
    }
    // Wald's test errs nearly as often as it may. 300 runs have a standard error of 7.
    expect(errors).toBeLessThanOrEqual(0.2 * 300 + 10);
    expect(errors).toBeGreaterThan(0.1 * 300);
    expect(missed).toBeLessThanOrEqual(0.2 * 300);
  });

  test('on a budget, judges the matches that it takes over by its own bet', async () => {
    // The patch wins five pairs in six, which stakes for 100 matches prove sooner than those for a billion.
    const pairs = new Map();
    const simulator = ([first], seed) => {
      if (!pairs.has(seed)) pairs.set(seed, pairs.size % 6 > 0);
      return pairs.get(seed) === (first === 'patch') ? [1, 0] : [0, 1];
    };
    const game = defineGame({ players: engines, range: [0, 1], constantSum: 1, simulator });
    const first = await game.estimate({ goal, maxQueries: 100, seed: 1 });
    const [little, much] = [
      await game.estimate({ goal, maxQueries: 1, continueFrom: first }),
      await game.estimate({ goal, maxQueries: 1e9, continueFrom: first }),
    ];
    for (const result of [first, little, much]) expect((await result.answer()).better).toBe(true);
    expect([little.job.queries, much.job.queries > 0]).toEqual([0, true]);
  });

  test('plays both seatings on each seed, so that the first move and the opening cancel', async () => {
    const played = new Map<number, string[]>();
    const game = defineGame({
      players: engines,
      range: [0, 1],
      constantSum: 1,
      simulator(seats, seed) {
        played.set(seed, [...(played.get(seed) ?? []), seats.join()]);
        const first = 0.1 + 0.8 * randomSource(seed)() + (seats[0] === 'patch' ? 0.02 : -0.02);
        return [first, 1 - first];
      },
    });
    const result = await game.estimate({ goal, epsilon: 0.02, seed: 1 });
    const { summary, better, advantage, elo } = await result.answer();
    expect([summary, better, advantage.lower]).toEqual(['patch beats trunk.', true, 0]);
    expect(advantage.estimate).toBeCloseTo(0.04, 10);
    expect(elo.estimate).toBeCloseTo(400 * Math.log10(0.52 / 0.48), 6);
    const pairs = [...played.values()].filter((seatings) => new Set(seatings).size === 2);
    expect([2 * pairs.length, result.job.queries < 250]).toEqual([result.job.queries, true]);
  });

  test('takes thresholds in Elo, and settles a lopsided match at once', async () => {
    const result = await runModel(engineModel(-0.2), { goal: { ...goal, elo: [0, 2] }, seed: 1 });
    const { summary, better, elo } = await result.answer();
    expect([summary, better]).toEqual(['patch fails: its lead over trunk is below 2 Elo.', false]);
    expect(covers(elo, 400 * Math.log10(0.3 / 0.7))).toBe(true);
    expect(result.queries).toBeLessThan(150);
  });

  test('is undecided on a small budget, and goes on from there, in any batches', async () => {
    const [model, options] = [engineModel(0.02), { goal, epsilon: 0.02, seed: 2 }];
    const short = await runModel(model, { ...options, maxQueries: 101 });
    expect([short.status, short.queries, (await short.answer()).better]).toEqual(['exhausted', 100, null]);
    const [rest, whole] = [await runModel(model, options, { after: short }), await runModel(model, options)];
    expect((await rest.answer()).better).toBe(true);
    expect((await runModel(model, options, { after: rest })).queries).toBe(0);
    expect(await (await runInterrupted(model, options, 150)).answer()).toEqual(await whole.answer());
  });

  test.each([{ maxQueries: 5000 }, { epsilon: 0.02, bound: 'normal' }])(
    'decides by its interval with %j',
    async (more) => {
      const result = await runModel(engineModel(0.05), { goal, seed: 1, ...more });
      const { better, advantage } = await result.answer();
      expect([result.status, better, advantage.lower > 0, covers(advantage, 0.1)]).toEqual([
        'succeeded',
        true,
        true,
        true,
      ]);
    },
  );

  test.each([
    { type: 'challenge', challenger: 'patch', champion: 'trunk' },
    { type: 'ranking', top: 1 },
  ])('like $type, keeps its precision when a little budget is added', async (goal) => {
    const coin = modelOf({ players: engineModel(0).players, range: [0, 1] }, ([agent], seed) =>
      randomSource(seed, agent)() < 0.5 ? [1, 0] : [0, 1],
    );
    const first = await runModel(coin, { goal, maxQueries: 4000, seed: 1 });
    const more = await runModel(coin, { goal, maxQueries: 20, seed: 1 }, { after: first });
    expect(more.job.tally.achievedEpsilon).toBeLessThan(1.1 * first.job.tally.achievedEpsilon);
  });

  test('swaps the colours of two players that list the same strategies', async () => {
    const players = [
      { name: 'white', strategies: ['patch', 'trunk'] },
      { name: 'black', strategies: ['trunk', 'patch'] },
    ];
    const simulator = ([white, black]) => [white === 'patch' ? 0.9 : 0.8, black === 'patch' ? 0.4 : 0.1];
    const result = await defineGame({ players, range: [0, 1], simulator }).estimate({ goal, epsilon: 0.1, seed: 1 });
    const { better, advantage, elo } = await result.answer();
    expect([better, advantage.estimate, elo]).toEqual([true, expect.closeTo(0.2, 10), undefined]);
  });

  test.each([
    [{ goal: { ...goal, champion: 'patch' }, epsilon: 0.1 }, /is the challenger itself/],
    [{ goal: { ...goal, champion: 'main' }, epsilon: 0.1 }, /goal.champion: .* no strategy "main"/],
    [{ goal: { ...goal, elo: [0, 5] }, epsilon: 0.1 }, /Leave out one of the two/],
    [{ goal, epsilon: 0.1, algorithm: 'psp' }, /only "race"/],
    [{ goal }, /epsilon: is required/],
  ])('refuses %j', async (options, message) => {
    await expect(runModel(engineModel(0), options)).rejects.toThrow(message);
  });
});
