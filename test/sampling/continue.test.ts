import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import { modelOf, runModel, truthOf } from '../support/jobs.ts';
import { keepsPromise } from '../support/promises.ts';

const { model } = createModel({ name: 'zero-sum', params: { strategies: 5, noise: { width: 4 } } });

/** The model, noting each query in `seen`. */
function recorded(base, seen) {
  const draw = (seats, seeds, count, out) => {
    const names = base.players.map(({ strategies }, p) => strategies[seats[p]]);
    for (let j = 0; j < count; j++) seen.push(`${names} ${seeds[j]}`);
    base.draw(seats, seeds, count, out);
  };
  return { ...base, draw };
}

function holds(result, base) {
  const { lower, upper } = result.source().estimate;
  return truthOf(base).estimate.every((value, i) => lower[i] <= value && value <= upper[i]);
}

test('a chain of budgets, goals, bounds and tolerances never asks one query twice', async () => {
  const seen = [];
  let after;
  for (const options of [
    { epsilon: 0.1, maxQueries: 300, seed: 1 },
    { epsilon: 0.3, goal: { type: 'pure-equilibria' } },
    { epsilon: 0.3, bound: 'bennett' },
    { epsilon: 0.2, goal: { type: 'equilibrium' } },
    { epsilon: 0.1, goal: { type: 'equilibrium' } },
    { epsilon: 1, bound: 'hoeffding' },
    { epsilon: 0.1 },
  ]) {
    after = await runModel(recorded(model, seen), options, { after });
    expect(after.status).toBe(options.maxQueries ? 'exhausted' : 'succeeded');
    expect(holds(after, model)).toBe(true);
    if (options.goal) expect(keepsPromise(model, after.job.settings, await after.answer())).toBe(true);
  }
  expect(new Set(seen).size).toBe(seen.length);
});

test('a job that was cut short and continued costs about what one job does', async () => {
  for (const bound of ['betting', 'bennett']) {
    const whole = await runModel(model, { epsilon: 0.05, bound, seed: 2 });
    const first = await runModel(model, { epsilon: 0.05, bound, seed: 2, maxQueries: whole.queries >> 1 });
    const rest = await runModel(model, { epsilon: 0.05, bound }, { after: first });
    expect((first.queries + rest.queries) / whole.queries).toBeLessThan(1.1);
  }
});

test('an extended game keeps the samples of its old profiles, wherever the new strategy is listed', async () => {
  const pick = (order) => ({
    ...model,
    players: model.players.map((player) => ({ ...player, strategies: order.map((s) => player.strategies[s]) })),
    draw: (seats, ...rest) =>
      model.draw(
        seats.map((s) => order[s]),
        ...rest,
      ),
    expected: (seats) => model.expected(seats.map((s) => order[s])),
  });
  const seen = [];
  const first = await runModel(recorded(pick([0, 1, 2, 3]), seen), { epsilon: 0.1, seed: 3 });
  const larger = pick([3, 4, 0, 1, 2]);
  const second = await runModel(recorded(larger, seen), { epsilon: 0.1 }, { after: first });
  expect([second.status, holds(second, larger)]).toEqual(['succeeded', true]);
  expect(second.source().table.drawn.data.reduce((sum, n) => sum + n)).toBe(first.queries + second.queries);
  expect(new Set(seen).size).toBe(seen.length);
});

test.each([{}, { bound: 'bennett' }, { goal: { type: 'welfare' } }])(
  'a dry run forecasts a continued job closely: %j',
  async (options) => {
    const errors = [];
    for (let seed = 1; seed <= 11; seed++) {
      const first = await runModel(model, { epsilon: 0.1, seed });
      const second = await runModel(model, { ...options, epsilon: 0.03 }, { after: first });
      const { minQueries, maxQueries, expectedQueries } = await second.forecast();
      expect(minQueries <= second.queries && second.queries <= maxQueries).toBe(true);
      expect(await second.forecast(() => true)).toEqual({ profiles: 25, indices: 50, minQueries, maxQueries });
      errors.push(Math.abs(expectedQueries / second.queries - 1));
    }
    errors.sort((a, b) => a - b);
    // A goal's cost hangs on near ties that the first job cannot resolve, so only its typical forecast is close.
    if (options.goal) expect(errors[5]).toBeLessThan(0.25);
    else expect(errors[10]).toBeLessThan(0.2);
  },
);

test('a strategy that was designed from earlier samples is measured on other seeds', async () => {
  const coins = Array.from({ length: 100 }, (_, k) => `coin ${k}`);
  const toss = (coin, seed) => Number(randomSource(seed, coin)() < 0.5);
  const gameOf = (strategies, sample) => modelOf({ players: [{ name: 'p', strategies }], range: [0, 1] }, sample);
  for (let seed = 0; seed < 4; seed++) {
    const seen = new Set();
    const before = gameOf(coins, ([coin], run) => seen.add(run) && [toss(coin, run)]);
    const first = await runModel(before, { epsilon: 0.1, seed });
    const lucky = [...coins.keys()].filter((coin) => first.source().estimate.estimate[coin] > 0.5);
    const voters = lucky.slice(1 - (lucky.length % 2));
    const reused = [];
    const vote = (run) => {
      if (seen.has(run)) reused.push(run);
      return Number(2 * voters.filter((coin) => toss(coin, run)).length > voters.length);
    };
    const after = gameOf([...coins, 'vote'], ([s], run) => [s < coins.length ? toss(s, run) : vote(run)]);
    const { lower, upper } = (await runModel(after, { epsilon: 0.1 }, { after: first })).source().estimate;
    expect(reused).toEqual([]);
    expect(lower[100] <= 0.5 && 0.5 <= upper[100]).toBe(true);
  }
});

test.each(['utilities', 'welfare'])('%s keeps its precision when a little budget is added', async (type) => {
  const players = [{ name: 'agent', strategies: ['a', 'b', 'c', 'd'] }];
  const coin = modelOf({ players, range: [0, 1] }, ([agent], seed) => [Math.round(randomSource(seed, agent)())]);
  const first = await runModel(coin, { goal: { type }, maxQueries: 16_000, seed: 1 });
  const more = await runModel(coin, { goal: { type }, maxQueries: 20, seed: 1 }, { after: first });
  expect(more.job.tally.achievedEpsilon).toBeLessThan(1.15 * first.job.tally.achievedEpsilon);
});
