import { expect, test } from 'vitest';
import { Pacer } from '../../src/core/pacing.ts';

/** The sizes of 20 batches, one after another, on a simulator with these costs in seconds. */
function sizes(perBatch, perQuery, maxBatch = 1e9) {
  const pacer = new Pacer({ concurrency: 1, maxBatch });
  return Array.from({ length: 20 }, () => {
    const queries = pacer.next(1e12);
    pacer.record(queries, perBatch + perQuery * queries);
    return queries;
  });
}

test('batches start at one query and grow to a quarter of a second, or to maxBatch', () => {
  expect(sizes(0.001, 1e-6)[0]).toBe(1);
  expect(sizes(0.001, 1e-6).at(-1) / 250_000).toBeCloseTo(1, 1);
  expect(new Set(sizes(0.001, 0.02).slice(2))).toEqual(new Set([12, 13]));
  expect(Math.max(...sizes(0.001, 1e-6, 500))).toBe(500);
});

test('a slow simulator gets one query at a time', () => {
  expect(new Set(sizes(0.001, 60))).toEqual(new Set([1]));
  expect(new Set(sizes(0.001, 1).slice(2))).toEqual(new Set([1]));
});

test('a fixed cost per batch is spread over many queries', () => {
  const seconds = 0.001 * sizes(2, 0.001).at(-1);
  expect(seconds).toBeGreaterThan(4);
  expect(seconds).toBeLessThan(8);
});

test('waiting behind other jobs does not shrink batches to nothing', () => {
  const pacer = new Pacer({ concurrency: 1, maxBatch: 1e9 });
  for (let batch = 0; batch < 20; batch++) {
    const queries = pacer.next(1e12);
    pacer.record(queries, 2, 0.0002 + 1e-5 * queries);
  }
  expect(pacer.next(1e12) / 1000).toBeCloseTo(1, 1);
});

test('a fixed cost that arises after a quick start is spread too', () => {
  const pacer = new Pacer({ concurrency: 1, maxBatch: 1e9 });
  for (let batch = 0; batch < 60; batch++) {
    const queries = pacer.next(1e12);
    pacer.record(queries, (batch === 0 ? 0.02 : 0.4) + 0.001 * queries);
  }
  expect(pacer.next(1e12)).toBeGreaterThan(400);
});
