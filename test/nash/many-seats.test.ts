import { expect, test } from 'vitest';
import { Budget } from '../../src/analysis/nash/budget.ts';
import { Expectation } from '../../src/analysis/nash/expectation.ts';
import { Simplicial } from '../../src/analysis/nash/simplicial.ts';
import { Tables } from '../../src/analysis/nash/tables.ts';
import { randomSource } from '../../src/game/hash.ts';
import { asSet, regretOf, solve, spaceOf, tabulate } from './support.ts';

const random = randomSource(1);
const KINDS = {
  uniform: random,
  'full of ties': () => Math.floor(3 * random()),
  'with huge losses': () => (random() < 0.05 ? -1e6 : random()),
};

/** The first player wins what the others lose, so that few equilibria are pure. */
function opposed(space, payoff) {
  const payoffs = new Float64Array(space.indices).map(payoff);
  for (let profile = 0; space.plain && profile < space.profiles; profile++) {
    const cell = payoffs.subarray(space.firstIndex[profile], space.firstIndex[profile + 1]);
    cell[0] -= cell.reduce((a, b) => a + b);
  }
  return payoffs;
}

const SPACES = [
  spaceOf([2, 2, 2]),
  spaceOf([3, 4, 3]),
  spaceOf([2, 3, 1, 2, 2]),
  spaceOf([4], [4]),
  spaceOf([3, 2], [2, 3]),
];

test.each(Object.entries(KINDS))('finds an equilibrium in 500 games: %s', (kind, payoff) => {
  for (let k = 0; k < 500; k++) {
    const space = SPACES[k % SPACES.length];
    const payoffs = opposed(space, payoff);
    expect(regretOf(space, payoffs, solve(space, payoffs, 1).mixes[0])).toBeLessThan(
      kind === 'with huge losses' ? 1e-4 : 1e-8,
    );
  }
});

test('the simplicial method converges by itself', () => {
  for (let k = 0; k < 40; k++) {
    const space = SPACES[k % SPACES.length];
    const payoffs = opposed(space, k % 2 ? KINDS.uniform : KINDS['full of ties']);
    const expectation = new Expectation(Tables.of(space, payoffs), new Budget());
    const simplicial = new Simplicial(expectation);
    let mix = simplicial.refine();
    while (!expectation.isNearEquilibrium(mix)) mix = simplicial.refine();
    expect(regretOf(space, payoffs, mix)).toBeLessThan(2e-8);
  }
});

test('three players who must all agree have an equilibrium on each set of strategies, in any units', () => {
  const space = spaceOf([3, 3, 3]);
  const agreed = [1, 2, 3, 4, 5, 6, 7].map((bits) => {
    const weights = [0, 1, 2].map((s) => ((bits >> s) & 1) / Math.sqrt(s + 1));
    return new Array(3).fill(weights.map((w) => w / (weights[0] + weights[1] + weights[2])));
  });
  const [small, large] = [1e-6, 1e6].map((unit) =>
    solve(
      space,
      tabulate(space, (_, s, seats) => (seats.every((used) => used[s]) ? unit * (s + 1) : 0)),
    ),
  );
  expect(asSet(small.mixes)).toEqual(expect.arrayContaining(asSet(agreed)));
  expect(asSet(large.mixes)).toEqual(expect.arrayContaining(asSet(agreed)));
  expect(small.complete).toBe(false);
});

test('a search of small games without ties finds an odd number of distinct equilibria', () => {
  for (let k = 0; k < 20; k++) {
    const space = SPACES[k % SPACES.length];
    const payoffs = new Float64Array(space.indices).map(random);
    const { mixes } = solve(space, payoffs);
    expect([new Set(asSet(mixes)).size, mixes.length % 2]).toEqual([mixes.length, 1]);
    for (const mix of mixes) expect(regretOf(space, payoffs, mix)).toBeLessThan(1e-9);
  }
});

test('a dominated strategy of a third player leaves a game of two, which is enumerated', () => {
  const space = spaceOf([2, 2, 2]);
  const { mixes, complete } = solve(
    space,
    tabulate(space, (p, s, seats) => (p === 1 ? s : seats[2 - p][s] * seats[1][1])),
  );
  const expected = [
    [1, 0],
    [0, 1],
    [0.5, 0.5],
  ].map((weights) => [weights, [0, 1], weights]);
  expect([asSet(mixes), complete]).toEqual([asSet(expected), true]);
});

test.each([3, 100, 2000])("the volunteer's dilemma with %d seats has one symmetric equilibrium", (count) => {
  const space = spaceOf([2], [count]);
  const { mixes, complete } = solve(
    space,
    tabulate(space, (_, s, [seats]) => (s === 0 ? 0.8 : Number(seats[0] > 0))),
  );
  const shirk = 0.2 ** (1 / (count - 1));
  expect([asSet(mixes), complete]).toEqual([asSet([[[1 - shirk, shirk]]]), true]);
});

test('two strategies: simple roots are proved to be all, and a double root is found', () => {
  const space = spaceOf([2], [3]);
  const withAdvantages = (advantages) =>
    solve(
      space,
      tabulate(space, (_, s, [seats]) => s && advantages[seats[1] - 1]),
    );
  // 16 (x − 1/4)(x − 3/4) and 4 (x − 1/2)² in Bernstein's form.
  const simple = withAdvantages([3, -5, 3]);
  expect([asSet(simple.mixes), simple.complete]).toEqual([asSet([[[0, 1]], [[0.25, 0.75]], [[0.75, 0.25]]]), true]);
  const double = withAdvantages([1, -1, 1]);
  expect([double.mixes.map(([weights]) => weights[1]), double.complete]).toEqual([[1, expect.closeTo(0.5, 4)], false]);
});

test('100 seats on three roads even out their delays', () => {
  const space = spaceOf([3], [100]);
  const [[weights]] = solve(
    space,
    tabulate(space, (_, s, [seats]) => -(s + 1) * (seats[s] - 1)),
    1,
  ).mixes;
  expect(asSet([[weights]])).toEqual(asSet([[[6 / 11, 3 / 11, 2 / 11]]]));
});

test('a player with thousands of strategies', () => {
  const space = spaceOf([3, 3000, 2]);
  const payoffs = opposed(space, random);
  const { mixes } = solve(space, payoffs, 3);
  expect(mixes.length).toBeGreaterThan(0);
  for (const mix of mixes) expect(regretOf(space, payoffs, mix)).toBeLessThan(1e-9);
});
