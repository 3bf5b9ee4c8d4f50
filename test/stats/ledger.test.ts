import { expect, test } from 'vitest';
import { jobOptions } from '../../src/core/job-schemas.ts';
import { deviationsFrom } from '../../src/game/deviations.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { tableShares } from '../../src/goals/shares.ts';
import { DIVISIONS, divide, evenShare, nthShare, weightedShare } from '../../src/stats/ledger.ts';
import { PairWeights } from '../../src/table/pair-weights.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const DELTA = 0.4;
const ROUNDING = 1e-12;

test.each(Object.keys(DIVISIONS))('the shares of %s sum to at most δ', (name) => {
  const shares = Object.values(divide(name, DELTA));
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
  expect(sum(shares)).toBeLessThanOrEqual(DELTA + ROUNDING);
});

test('any number of attempts stays within δ, and a last one uses it up', () => {
  for (const attempts of [1, 2, 7, 5000]) {
    const before = sum(Array.from({ length: attempts - 1 }, (_, k) => nthShare(DELTA, k + 1)));
    expect(before + nthShare(DELTA, attempts)).toBeLessThan(DELTA);
    expect(before + nthShare(DELTA, attempts, true)).toBeCloseTo(DELTA, 12);
  }
});

test('even and weighted shares sum to δ, and no weight of 0 starves its bound', () => {
  expect(7 * evenShare(DELTA, 7)).toBeCloseTo(DELTA, 12);
  for (const weights of [[0, 0, 0], [0, 1e9, 3], [5]]) {
    const shares = weights.map((weight) => weightedShare(DELTA, weights.length, weight, sum(weights)));
    expect(sum(shares)).toBeCloseTo(DELTA, 12);
    expect(Math.min(...shares)).toBeGreaterThan(DELTA / 100);
  }
});

const playersOf = (count, strategies) =>
  ['a', 'b'].map((name) => ({ name, count, strategies: Array.from({ length: strategies }, (_, s) => `s${s}`) }));

test('every kind of table job divides exactly its δ', () => {
  const types = ['utilities', 'pure-equilibria', 'equilibrium', 'welfare', 'correlated', 'coarse-correlated'];
  const goals = [
    ...types.map((type) => ({ type })),
    { type: 'maximin', player: 'a' },
    { type: 'regret', mix: [{ s0: 1 }, { s0: 1 }] },
  ];
  for (const goal of goals) {
    for (const bound of ['betting', 'bennett', 'hoeffding', 'normal']) {
      for (const [algorithm, strategies] of [
        ['psp', 3],
        ['psp', 300],
        ['global', 3],
      ]) {
        const settings = jobOptions.parse({ goal, bound, algorithm, epsilon: 0.1, delta: DELTA });
        const shares = tableShares({ players: playersOf(1, strategies), metrics: [] }, settings);
        expect(sum(Object.values(shares))).toBeCloseTo(DELTA, 12);
      }
    }
  }
});

test("the weights of a table's deviations average 1 among those with one start, whatever the pilots saw", () => {
  const space = new ProfileSpace(playersOf(2, 3));
  const random = randomSource(1);
  const startOf = (there, here) => (Math.max(there, here) < space.indices / 2 ? 0 : 500);
  const pilotOf = (there, here) => ({ start: startOf(there, here), mean: random() - 0.5, error: random() ** 4 });
  const weights = PairWeights.from(space, pilotOf, 0.001);
  const deviations = Array.from({ length: space.profiles }, (_, profile) => deviationsFrom(space, profile)).flat();
  for (const start of [0, 500]) {
    const own = deviations.filter(({ there, here }) => startOf(there, here) === start);
    expect(sum(own.map(({ there, here }) => weights.of(there, here, start))) / own.length).toBeCloseTo(1, 12);
  }
});
