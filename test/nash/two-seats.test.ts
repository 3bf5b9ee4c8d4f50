import { describe, expect, test } from 'vitest';
import { findNash } from '../../src/analysis/nash/index.ts';
import { randomSource } from '../../src/game/hash.ts';
import { extremeEquilibria } from './brute-force.ts';
import { asSet, hasPureEquilibrium, regretOf, solve, spaceOf, tabulate } from './support.ts';

const matrix = (rows, columns, entry) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => entry(i, j)));
const mapped = (a, change) => a.map((row) => row.map((entry) => change(entry)));
const transposed = (a) => matrix(a[0].length, a.length, (i, j) => a[j][i]);

function bimatrix(a, b, limit?) {
  const payoffs = a.flatMap((row, i) => row.flatMap((entry, j) => [entry, b[i][j]]));
  return solve(spaceOf([a.length, a[0].length]), payoffs, limit);
}

function expectAll({ mixes, complete }, expected) {
  expect(asSet(mixes)).toEqual(asSet(expected));
  expect(complete).toBe(true);
}

/** Small games full of ties: general, constant-sum, of common interest, and with one huge loss. */
function* degenerateGames(count, seed) {
  const random = randomSource(seed);
  const below = (n) => Math.floor(n * random());
  for (let k = 0; k < count; k++) {
    const [rows, columns, levels] = [1 + below(5), 1 + below(5), [2, 3, 5][k % 3]];
    const a = matrix(rows, columns, () => below(levels));
    const b = mapped(a, (entry) => [below(levels), 4 - entry, entry, below(levels)][k % 4]);
    if (k % 4 === 3) a[below(rows)][below(columns)] = -1e9;
    yield [a, b];
  }
}

describe('all extreme equilibria', () => {
  test('chicken, pure ones first', () => {
    const a = [
      [3, 1],
      [4, 0],
    ];
    const { mixes, complete } = bimatrix(a, transposed(a));
    expectAll({ mixes, complete }, [
      [
        [1, 0],
        [0, 1],
      ],
      [
        [0, 1],
        [1, 0],
      ],
      [
        [0.5, 0.5],
        [0.5, 0.5],
      ],
    ]);
    expect([...mixes[2][0]]).toEqual([0.5, 0.5]);
  });

  test('agree with brute force on degenerate games', () => {
    for (const [a, b] of degenerateGames(300, 1)) expectAll(bimatrix(a, b), extremeEquilibria(a, b));
  });

  test('agree with brute force where floats cannot tell near ties from ties', () => {
    const random = randomSource(2);
    for (let k = 0; k < 60; k++) {
      const [a, b] = [0, 1].map(() => matrix(4, 4, () => 1e12 * Math.floor(3 * random()) + Math.floor(3 * random())));
      expectAll(bimatrix(a, b), extremeEquilibria(a, b));
    }
  });

  test('do not depend on units, origins or the order of strategies', () => {
    const random = randomSource(3);
    for (const [a, b] of degenerateGames(200, 4)) {
      const expected = extremeEquilibria(a, b);
      const [unit, other] = [0, 1].map(() => 10 ** (12 * random() - 6));
      expectAll(
        bimatrix(
          mapped(a, (x) => x * unit),
          mapped(b, (x) => (x + 30) * other),
        ),
        expected,
      );
      expectAll(
        bimatrix(
          mapped(a, (x) => 0.1 * x - 0.3),
          mapped(b, (x) => (x / 7) * 1e-6),
        ),
        expected,
      );
      expectAll(
        bimatrix(transposed(b.toReversed()), transposed(a.toReversed())),
        expected.map(([x, y]) => [y, x.toReversed()]),
      );
    }
  });

  test.each([
    [0.1 + 0.2, 0.3],
    [0.1 + 0.2 - 0.3, 0],
    [0.1 * 3 * 1e6, 3e5],
  ])('%d ties with %d', (sum, typed) => {
    const b = [
      [1, 0],
      [0, 1],
    ];
    expectAll(
      bimatrix(
        [
          [sum, 1],
          [typed, 2],
        ],
        b,
      ),
      extremeEquilibria(
        [
          [0, 1],
          [0, 2],
        ],
        b,
      ),
    );
  });

  test('a forbidding penalty does not make small payoffs tie', () => {
    const b = [
      [0, 1],
      [1, 0],
      [0, 0],
    ];
    expectAll(
      bimatrix(
        [
          [1 / 3, 0],
          [0, 2 / 3],
          [-1e30, 1],
        ],
        b,
      ),
      [
        [
          [0.5, 0.5, 0],
          [2 / 3, 1 / 3],
        ],
        ...[0, 1e-30].map((w) => [
          [0, 0, 1],
          [w, 1],
        ]),
      ],
    );
  });

  test('a coordination game has one for each set of strategies', () => {
    const a = matrix(9, 9, (i, j) => Number(i === j));
    const uniform = (bits) => a.map((_, s) => (bits >> s) & 1).map((bit, _, all) => bit / all.filter(Boolean).length);
    expectAll(
      bimatrix(a, a),
      Array.from({ length: 511 }, (_, k) => [uniform(k + 1), uniform(k + 1)]),
    );
  });

  test('a game without ties has an odd number', () => {
    const random = randomSource(5);
    for (const sizes of [
      [12, 12],
      [14, 13],
      [4, 200],
      [200, 3],
    ]) {
      const space = spaceOf(sizes);
      const payoffs = new Float64Array(space.indices).map(random);
      const { mixes, complete } = solve(space, payoffs);
      expect([complete, mixes.length % 2]).toEqual([true, 1]);
      for (const mix of mixes) expect(regretOf(space, payoffs, mix)).toBeLessThan(1e-12);
    }
  });

  test('rock, paper, scissors with 41 weapons has one', () => {
    const a = matrix(41, 41, (i, j) => (i === j ? 0.5 : ((i - j + 41) % 41) % 2));
    const uniform = a.map(() => 1 / 41);
    expectAll(
      bimatrix(
        a,
        mapped(a, (x) => 1 - x),
      ),
      [[uniform, uniform]],
    );
  });

  test('of one player with two seats are the symmetric ones of the game written out', () => {
    const random = randomSource(6);
    for (let k = 0; k < 200; k++) {
      const drawn = matrix(2 + (k % 4), 2 + (k % 4), () => Math.floor(3 * random()));
      const a = k % 3 ? drawn : drawn.map((row, i) => row.map((entry, j) => entry - drawn[j][i]));
      const space = spaceOf([a.length], [2]);
      const payoffs = tabulate(space, (_, s, [seats]) => a[s][seats.findIndex((n, t) => n > Number(t === s))]);
      const symmetric = extremeEquilibria(a, transposed(a)).filter(([x, y]) => x.join() === y.join());
      expectAll(
        solve(space, payoffs),
        symmetric.map(([x]) => [x]),
      );
    }
  });

  test('of one player are its best strategies, and metrics are ignored', () => {
    expectAll(solve(spaceOf([3]), [2, 1, 2, 9, 9, 9]), [[[1, 0, 0]], [[0, 0, 1]]]);
    expectAll(solve(spaceOf([1, 1], [5, 1]), [0, 0], 1), [[[1], [1]]]);
  });

  test('are complete only if they fit in the limit', () => {
    const a = matrix(3, 3, (i, j) => Number(i === j));
    const answers = [1, 6, 7].map((limit) => bimatrix(a, a, limit));
    expect(answers.map(({ mixes, complete }) => [mixes.length, complete])).toEqual([
      [1, false],
      [6, false],
      [7, true],
    ]);
  });
});

describe('large games', () => {
  const random = randomSource(7);

  test.each([
    ['uniform', () => [random(), random()]],
    ['opposed, with ties', (win = Math.floor(3 * random())) => [win, Math.floor(2 * random()) - 2 * win]],
    ['with huge losses', () => [0, 1].map(() => (random() < 0.03 ? -1e12 : random()))],
    ['constant-sum', (win = random()) => [win, 1 - win]],
  ])('one equilibrium where none is pure: %s', (_, cell) => {
    const space = spaceOf([50, 60]);
    for (let solved = 0; solved < 4; ) {
      const payoffs = Float64Array.from(Array.from({ length: space.profiles }, () => cell()).flat());
      if (hasPureEquilibrium(space, payoffs)) continue;
      const answer = solve(space, payoffs, 1);
      expect(regretOf(space, payoffs, answer.mixes[0])).toBeLessThan(1e-9);
      expect(solve(space, payoffs, 1)).toEqual(answer);
      solved++;
    }
  });

  test('when time runs out, it stops and returns what it has', () => {
    const space = spaceOf([30, 30]);
    const payoffs = new Float64Array(space.indices).map(random);
    let looks = 0;
    const { mixes, complete } = findNash(space, payoffs, { limit: 10_000, expired: () => ++looks >= 200 });
    expect([complete, looks]).toEqual([false, 200]);
    expect(mixes.length).toBeGreaterThan(1);
    expect(new Set(asSet(mixes)).size).toBe(mixes.length);
    for (const mix of mixes) expect(regretOf(space, payoffs, mix)).toBeLessThan(1e-9);
  });
});
