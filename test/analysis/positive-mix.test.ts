import { expect, test } from 'vitest';
import { solveMatrixGame } from '../../src/analysis/nash/zero-sum.ts';
import { positiveMix } from '../../src/analysis/positive-mix.ts';
import { randomSource } from '../../src/game/hash.ts';

test('a positive mix is found just when the whole matrix has a positive value', () => {
  const [rows, columns] = [40, 50];
  for (let seed = 0; seed < 30; seed++) {
    const random = randomSource(seed);
    const values = Float64Array.from({ length: rows * columns }, random);
    const margin = (seed % 2 ? 1 : -1) * 10 ** -(1 + (seed % 5));
    const shift = margin - solveMatrixGame(values, rows, columns).value;
    const entry = (row, column) => values[row * columns + column] + shift;
    const mix = positiveMix({ rows, columns, entry }) ?? [];
    const earned = Array.from({ length: columns }, (_, c) => mix.reduce((sum, [row, p]) => sum + p * entry(row, c), 0));
    expect(Math.min(...earned) > 0).toBe(margin > 0);
  }
});
