import { describe, expect, test } from 'vitest';
import { solveMatrixGame } from '../../src/analysis/nash/zero-sum.ts';
import { sparseSampleBound } from '../../src/learning/trial-rules.ts';
import { runModel, truthOf } from '../support/jobs.ts';
import { bimatrix, chicken, learnOnTable, shapley } from './games.ts';
import { answerTruth, builtin } from './truth.ts';

const zeroSum = (seed) => builtin('zero-sum', { strategies: 10, seed });

/** The least-squares slope of log regret against log plays, from 100 plays on. */
function slope(history) {
  const points = history
    .filter(({ curves }) => curves.plays >= 100)
    .map(({ curves }) => [Math.log(curves.plays), Math.log(curves.regret)]);
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x, y] = [mean(([u]) => u), mean(([, v]) => v)];
  return mean(([u, v]) => (u - x) * (v - y)) / mean(([u]) => (u - x) ** 2);
}

describe('in zero-sum games', () => {
  test.each([
    ['regret-matching', -0.7, -0.4],
    ['hedge', -0.7, -0.4],
    ['optimistic-hedge', -1.15, -0.85],
  ])('the regret of %s falls as a power of T between %d and %d', async (learner, steepest, flattest) => {
    let sum = 0;
    for (const seed of [1, 2, 3]) {
      const { history } = await learnOnTable(zeroSum(seed), 'equilibrium', { learner, maxQueries: 10_000 });
      expect(history.length).toBeLessThan(200);
      expect(history.at(-1).curves.plays).toBe(10_000);
      sum += slope(history);
    }
    expect(sum / 3).toBeGreaterThan(steepest);
    expect(sum / 3).toBeLessThan(flattest);
  });

  test.each(['regret-matching', 'regret-matching-plus', 'hedge', 'optimistic-hedge', 'internal-regret-matching-plus'])(
    "the averages of %s reach the linear program's value",
    async (learner) => {
      const model = zeroSum(4);
      const matrix = Float64Array.from({ length: 100 }, (_, k) => model.expected([Math.floor(k / 10), k % 10])[0]);
      const job = await learnOnTable(model, 'equilibrium', { learner, epsilon: 0.005 });
      const answer = await job.answer();
      expect([job.status, job.queries]).toEqual(['succeeded', 0]);
      expect(Math.abs(answer.utilities[0].estimate - solveMatrixGame(matrix, 10, 10).value)).toBeLessThanOrEqual(0.005);
      expect(answer.regret.upper).toBeCloseTo(answerTruth(model, 'equilibrium', answer), 12);
    },
  );
});

test.each(['internal-regret-matching', 'internal-regret-matching-plus'])(
  'in chicken, %s ends in the correlated polytope',
  async (learner) => {
    // Uniform play is an equilibrium of chicken itself, so one variant has a tempting prize that moves it.
    for (const prize of [4, 4.7]) {
      const model = bimatrix(
        ['yield', 'dare'],
        [
          [
            [3, 3],
            [1, 4],
          ],
          [
            [prize, 1],
            [0, 0],
          ],
        ],
        [0, 5],
      );
      const { distribution } = await (await learnOnTable(model, 'correlated', { learner, epsilon: 1e-3 })).answer();
      const q = (...names) => distribution.find(({ profile }) => `${profile}` === `${names}`)?.probability ?? 0;
      const [yy, yd, dy, dd] = [q('yield', 'yield'), q('yield', 'dare'), q('dare', 'yield'), q('dare', 'dare')];
      expect(yy + yd + dy + dd).toBeCloseTo(1, 12);
      for (const gain of [(prize - 3) * yy - yd, dd - (prize - 3) * dy, yy - dy, dd - yd])
        expect(gain).toBeLessThanOrEqual(1e-3);
    }
  },
);

test.each(['coarse-correlated', 'correlated'])('%s is exact for cycling play and for seats', async (goal) => {
  for (const model of [shapley(), builtin('commute', { drivers: 4 })]) {
    const job = await learnOnTable(model, goal, { epsilon: 0.01 });
    expect(job.status).toBe('succeeded');
    expect((await job.answer()).regret.upper).toBeCloseTo(answerTruth(model, goal, await job.answer()), 10);
  }
});

describe('the searches', () => {
  const pennies = bimatrix(
    ['heads', 'tails'],
    [
      [
        [2, 0],
        [0, 1],
      ],
      [
        [0, 2],
        [1, 0],
      ],
    ],
    [0, 2],
  );

  test('k-uniform finds the equilibrium of least denominator', async () => {
    const { mix } = await (
      await learnOnTable(pennies, 'equilibrium', { learner: 'k-uniform', epsilon: 1e-6 })
    ).answer();
    expect(mix).toEqual([
      { heads: 2 / 3, tails: 1 / 3 },
      { heads: 1 / 3, tails: 2 / 3 },
    ]);
  });

  test('regret testing comes to rest at an approximate equilibrium', async () => {
    const job = await learnOnTable(pennies, 'equilibrium', { learner: 'regret-testing', epsilon: 0.05 });
    expect(job.status).toBe('succeeded');
    expect(answerTruth(pennies, 'equilibrium', await job.answer())).toBeLessThanOrEqual(0.05);
  });

  test('one that is out of reach is exhausted, with its best mix', async () => {
    const job = await learnOnTable(zeroSum(1), 'equilibrium', { learner: 'k-uniform', epsilon: 1e-3 });
    expect(job.status).toBe('exhausted');
    expect(job.job.tally.achievedEpsilon).toBeCloseTo(answerTruth(zeroSum(1), 'equilibrium', await job.answer()), 12);
  });

  test('the sample bound is the published one', () => {
    const logs = Math.log(2) + Math.log(2) + Math.log(10) + Math.log(20) + Math.log(8);
    expect(sparseSampleBound(pennies.players, 0.1, 0.05)).toBe(Math.ceil((32 * logs) / 0.01));
  });
});

describe('on an estimated table', async () => {
  const model = chicken(1);
  const table = (await runModel(model, { epsilon: 0.05, seed: 1 })).source().estimate;

  test.each(['equilibrium', 'correlated'])("the bounds of %s include the table's error", async (goal) => {
    const job = await learnOnTable(model, goal, { epsilon: 0.15 }, table);
    const { regret } = await job.answer();
    expect(job.status).toBe('succeeded');
    expect(regret.upper).toBeGreaterThan(regret.estimate);
    expect(regret.upper).toBeGreaterThanOrEqual(answerTruth(model, goal, await job.answer()));
  });

  test('an ε below that error is exhausted, and says why', async () => {
    const { job } = await learnOnTable(
      model,
      'coarse-correlated',
      { epsilon: 1e-12 },
      { ...table, pairs: undefined, upper: table.upper.map((u) => u + 2) },
    );
    expect(job.status).toBe('exhausted');
    expect(job.tally.warnings[0]).toMatch(/too wide/);
  });

  test('a gap in the table fails the job, naming the profile', async () => {
    const holed = truthOf(model);
    const { job } = await learnOnTable(
      model,
      'equilibrium',
      { epsilon: 0.1 },
      { ...holed, estimate: holed.estimate.slice().fill(NaN, 0, 2) },
    );
    expect(job.error.detail).toMatch(/no samples.*yield/);
  });
});
