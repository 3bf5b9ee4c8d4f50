import { expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { describeChange, differsFromStart } from '../../src/stats/change.ts';
import { combine } from '../../src/stats/summary.ts';

/** The test, given a summary of the samples `before` a split and one of those `after` it. */
function meansDiffer(before, after, risk) {
  return differsFromStart(combine(before, after), before.n, before.mean, risk);
}

function summaryOf(values) {
  const mean = values.reduce((sum, x) => sum + x, 0) / values.length;
  const m2 = values.reduce((sum, x) => sum + (x - mean) ** 2, 0);
  return { n: values.length, mean, m2, min: Math.min(...values), max: Math.max(...values) };
}

const coins = (n, heads) => summaryOf(Array.from({ length: n }, (_, k) => Number(k < heads)));

function logChoose(n, k) {
  let sum = 0;
  for (let j = 1; j <= k; j++) sum += Math.log((n - k + j) / j);
  return sum;
}

test('on coins, it refutes only splits that the exact hypergeometric law makes rarer than their share of the risk', () => {
  let refuted = 0;
  for (const [n, m, heads] of [
    [200, 100, 100],
    [400, 30, 60],
    [400, 370, 25],
    [600, 200, 500],
  ]) {
    let chance = 0;
    for (let early = Math.max(0, heads - (n - m)); early <= Math.min(m, heads); early++) {
      if (!differsFromStart(coins(n, heads), m, early / m, 0.5)) continue;
      chance += Math.exp(logChoose(heads, early) + logChoose(n - heads, m - early) - logChoose(n, m));
      refuted++;
    }
    expect(chance).toBeLessThan((0.5 * (Math.log(2) / Math.log(n) - Math.log(2) / Math.log(n + 1))) / (n - 1));
  }
  expect(refuted).toBeGreaterThan(50);
});

test('heavy tails with no range raise no alarm, at any split', () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = randomSource(seed);
    const values = Array.from({ length: 300 }, () => 1 / (1 - random()) ** 2);
    for (let m = 1; m < values.length; m += 7) {
      expect(meansDiffer(summaryOf(values.slice(0, m)), summaryOf(values.slice(m)), 0.1)).toBe(false);
    }
  }
});

test('it finds a jump, however small, if the noise is smaller', () => {
  expect(meansDiffer(coins(6000, 3600), coins(6000, 2700), 1e-6)).toBe(true);
  expect(meansDiffer(coins(6000, 3060), coins(6000, 2940), 1e-3)).toBe(false);
  const constant = (value) => ({ n: 100, mean: value, m2: 0, min: value, max: value });
  expect(meansDiffer(constant(5), constant(5.001), 1e-6)).toBe(true);
  expect(meansDiffer(constant(0.3), constant(0.1 + 0.2), 1e-3)).toBe(false);
});

test('the sentence gives both means', () => {
  expect(describeChange('the coin', coins(300, 120), 100, 0.8)).toMatch(
    /0\.8 in its first 100 samples and 0\.2 in the next 200/,
  );
});
