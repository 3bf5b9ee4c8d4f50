import { expect, test } from 'vitest';
import { DIVISIONS, divide, evenShare, nthShare, weightedShare } from '../../src/stats/ledger.ts';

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
