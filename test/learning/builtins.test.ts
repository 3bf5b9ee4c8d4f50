import { expect, test } from 'vitest';
import { builtin } from './truth.ts';

test.each([
  ['polymatrix', { players: 3, neighbours: 1 }],
  ['polymatrix', { players: 3, noise: 'binary' }],
  ['crowding', { seats: 3 }],
  ['crowding', { seats: 3, noise: 'binary' }],
  ['commute', { drivers: 3 }],
])('%s %j draws within its range, around its expected utilities', (name, params) => {
  const model = builtin(name, params);
  const [low, high] = model.range;
  const count = 10_000;
  const out = new Float64Array((3 + model.metrics.length) * count);
  for (const seats of [
    [0, 0, 0],
    [0, 1, 2],
    [1, 2, 2],
  ]) {
    model.draw(
      Int32Array.from(seats),
      Int32Array.from({ length: count }, (_, seed) => seed),
      count,
      out,
    );
    model.expected(seats).forEach((mean, seat) => {
      const samples = out.subarray(seat * count, (seat + 1) * count);
      expect(samples.every((value) => value >= low && value <= high)).toBe(true);
      expect(Math.abs(samples.reduce((sum, value) => sum + value) / count - mean)).toBeLessThan(0.02 * (high - low));
    });
  }
});

test('in a polymatrix game only neighbours matter', () => {
  const { expected } = builtin('polymatrix', { players: 4, neighbours: 1 });
  const [before, after] = [expected([0, 0, 0, 0]), expected([5, 0, 0, 0])];
  expect(before.map((mean, p) => mean === after[p])).toEqual([false, true, true, false]);
});

test('a polymatrix game too large to hold is refused', () => {
  expect(() => builtin('polymatrix', { players: 1000, strategies: 100 })).toThrow(/must be at most/);
});
