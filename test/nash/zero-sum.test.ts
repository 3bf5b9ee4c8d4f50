import { expect, test } from 'vitest';
import { solveMatrixGame } from '../../src/analysis/nash/zero-sum.ts';
import { randomSource } from '../../src/game/hash.ts';
import { regretOf, spaceOf } from './support.ts';

const random = randomSource(1);

test('a 2 × 2 game has its closed form, however large one entry is', () => {
  for (const [a, b, c, d] of [
    [3, -1, -2, 1],
    [1e15, 0, 0, 1],
    [2e-9, 0, 1e-9, 5e-9],
    [-1e12, 2, 3, 1],
  ]) {
    const { value, row, column } = solveMatrixGame(Float64Array.of(a, b, c, d), 2, 2);
    const sum = a - b - c + d;
    expect(value / ((a * d - b * c) / sum)).toBeCloseTo(1, 8);
    expect(row[0] / ((d - c) / sum)).toBeCloseTo(1, 8);
    expect(column[0] / ((d - b) / sum)).toBeCloseTo(1, 8);
  }
});

test.each([
  ['uniform', random],
  ['ties', () => Math.floor(2 * random())],
  ['near ties', () => Math.floor(3 * random()) + 1e-10 * random()],
  ['constant', () => 7],
  ['a few huge losses', () => (random() < 0.02 ? -1e12 : random())],
])('neither player gains by deviating: %s', (_, entry) => {
  for (const [rows, columns, games] of [
    [1, 1, 1],
    [1, 5, 3],
    [4, 4, 100],
    [7, 49, 20],
    [49, 7, 20],
    [60, 60, 2],
    [10, 5000, 1],
  ]) {
    const space = spaceOf([rows, columns]);
    for (let k = 0; k < games; k++) {
      const matrix = new Float64Array(rows * columns).map(entry);
      const { value, row, column } = solveMatrixGame(matrix, rows, columns);
      const payoffs = Float64Array.from([...matrix].flatMap((win) => [win, -win]));
      const earned = matrix.reduce((sum, win, e) => sum + win * row[Math.floor(e / columns)] * column[e % columns], 0);
      const tolerance = 1e-8 * Math.max(1, Math.abs(value));
      expect(regretOf(space, payoffs, [row, column])).toBeLessThan(tolerance);
      expect(Math.abs(earned - value)).toBeLessThan(tolerance);
    }
  }
});

test.each([1.6e308, 2 ** -1060])('entries of size %d neither overflow nor vanish', (unit) => {
  const { value, row } = solveMatrixGame(Float64Array.of(unit, -unit, -unit, unit / 2), 2, 2);
  expect([value / unit, row[0]]).toEqual([expect.closeTo(-1 / 7, 3), expect.closeTo(3 / 7, 12)]);
});
