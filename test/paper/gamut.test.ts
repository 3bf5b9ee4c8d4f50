import { expect, test } from 'vitest';
import { generate } from '../../scripts/figures/games.ts';
import { possibleEquilibria } from '../../src/analysis/pure.ts';
import { gamut } from '../../src/simulators/builtin/gamut/index.ts';
import { runModel, truthOf } from '../support/jobs.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 10));

/** Checks cases of [actions from 1, payoffs], where the game's payoffs run from `low` to `high`. */
function expectPayoffs(model, [low, high], cases) {
  for (const [actions, payoffs] of cases) {
    const unscaled = model.expected(actions.map((a) => a - 1)).map((u) => low + ((u + 1) / 2) * (high - low));
    expect(unscaled, `at ${actions}`).toEqual(near(payoffs));
  }
}

function equilibria(model) {
  const game = truthOf(model);
  return possibleEquilibria(game, 1e-12).map((profile) => game.space.names(profile));
}

test('war of attrition: the later player wins, and both pay for the wait', () => {
  const model = generate('war-of-attrition', { strategies: 5, valuation: [10, 10], decrement: [2, 2] });
  const cases = [
    [
      [1, 1],
      [5, 5],
    ],
    [
      [1, 4],
      [0, 10],
    ],
    [
      [5, 3],
      [6, -4],
    ],
    [
      [4, 5],
      [-6, 4],
    ],
    [
      [5, 5],
      [-3, -3],
    ],
  ];
  expectPayoffs(model, [-6, 10], cases);
});

test('grab the dollar: in equilibrium just one player grabs at once', () => {
  const model = generate('grab-the-dollar', { strategies: 3 });
  const [earlier, later] = model.expected([0, 2]);
  expect([earlier, Math.abs(later) < 1]).toEqual([1, true]);
  expect(model.expected([2, 1])).toEqual([later, 1]);
  expect(model.expected([1, 1])).toEqual([-1, -1]);
  expect(equilibria(model).map(String)).toEqual(['t1,t2', 't1,t3', 't2,t1', 't3,t1']);
});

test("traveler's dilemma: a reward for the one lowest claim, and no penalty", () => {
  const cases = [
    [
      [4, 2, 5],
      [2, 5, 2],
    ],
    [
      [2, 2, 5],
      [2, 2, 2],
    ],
    [
      [5, 5, 5],
      [5, 5, 5],
    ],
  ];
  expectPayoffs(generate('travelers-dilemma', { strategies: 5, reward: 3 }), [1, 7], cases);
  const undercut = equilibria(generate('travelers-dilemma', { players: 2 }));
  expect(undercut.map(String)).toEqual(['claim1,claim1', 'claim1,claim2', 'claim2,claim1']);
});

test('Bertrand: the cheapest firms share the demand', () => {
  // The demands are 1, 3/4, 1/2 and 1/4, and a quantity q costs q².
  const cases = [
    [
      [1, 3],
      [0, 0],
    ],
    [
      [1, 1],
      [1 / 4, 1 / 4],
    ],
    [
      [4, 2],
      [0, 15 / 16],
    ],
    [
      [3, 4],
      [5 / 4, 0],
    ],
    [
      [4, 4],
      [31 / 64, 31 / 64],
    ],
  ];
  expectPayoffs(generate('bertrand', { players: 2, strategies: 4, costPower: 2 }), [0, 5 / 4], cases);
  // The demands are 1, 4/9 and 1/9, and q costs q.
  const steep = generate('bertrand', { players: 2, strategies: 3, demandPower: 2 });
  expectPayoffs(
    steep,
    [0, 4 / 9],
    [
      [
        [3, 3],
        [1 / 9, 1 / 9],
      ],
    ],
  );
});

test('dispersion: more entropy pays more, and equal entropies pay the same', () => {
  const model = generate('dispersion', { players: 8, strategies: 5 });
  const pays = (choices) => model.expected([...choices].map(Number));
  expect(pays('00000000')).toEqual(new Array(8).fill(-1));
  expect(pays('00112234')).toEqual(new Array(8).fill(1));
  expect(pays('00001111')[0]).toBeGreaterThan(pays('00000111')[0]);
  // Both splits have the entropy ln 4.
  expect(pays('00112233')).toEqual(pays('40123444'));
  const apart = equilibria(generate('dispersion', {}));
  expect(apart.length).toBe(7 * 6 * 5);
  expect(apart.every((names) => new Set(names).size === 3)).toBe(true);
});

test.each([-0.5, 0, 0.6, 1])('covariant: utilities have the correlation %d', (r) => {
  const { estimate, space } = truthOf(generate('covariant', { strategies: 20, r }));
  const moment = (p, q) => {
    let sum = 0;
    for (let index = 0; index < space.indices; index += 3) sum += estimate[index + p] * estimate[index + q];
    return (sum / space.profiles) * 2 * Math.log(space.indices);
  };
  for (const p of [0, 1, 2]) {
    expect(moment(p, p)).toBeCloseTo(1, 1);
    expect(moment(p, (p + 1) % 3)).toBeCloseTo(r, 1);
  }
  expect(estimate.filter((u) => Math.abs(u) === 1).length).toBeLessThan(5);
});

test('zero-sum sums to zero, and congestion has a pure equilibrium', () => {
  for (let seed = 1; seed <= 5; seed++) {
    const [row, column] = generate('zero-sum', { seed }).expected([seed, 3]);
    expect(row).toBe(-column);
    expect(equilibria(generate('congestion', { seed })).length).toBeGreaterThan(0);
  }
});

test.each([
  ['war-of-attrition', { valuation: [1, 3], decrement: [0.5, 1] }],
  ['war-of-attrition', {}],
  ['grab-the-dollar', {}],
  ['travelers-dilemma', { reward: 0.5 }],
  ['travelers-dilemma', { players: 4, reward: 30 }],
  ['bertrand', { demandPower: 0.1 }],
  ['bertrand', { players: 4, demandPower: 4, costPower: 0.3 }],
  ['dispersion', { players: 5 }],
])('%s %j fills [-1, 1] exactly', (name, params) => {
  for (const strategies of [2, 3, 4]) {
    const { estimate } = truthOf(generate(name, { ...params, strategies, seed: strategies }));
    expect([Math.min(...estimate), Math.max(...estimate)]).toEqual([-1, 1]);
  }
});

test.each([
  ['war-of-attrition', { strategies: 10_000 }],
  ['grab-the-dollar', { strategies: 10_000 }],
  ['travelers-dilemma', { players: 100, strategies: 1000 }],
  ['bertrand', { players: 100, strategies: 1000 }],
  ['covariant', { players: 100, strategies: 1000, r: -1 / 99 }],
  ['dispersion', { players: 40, strategies: 1000 }],
])('%s answers at its largest size, and refuses more', (name, params) => {
  const { players, expected } = generate(name, params);
  expect(expected(players.map((_, p) => (p * p) % 11)).every((u) => Math.abs(u) <= 1)).toBe(true);
  expect(() => generate(name, { ...params, strategies: params.strategies + 1 })).toThrow(/strategies/);
});

test.each([
  ['covariant', { r: -0.6 }, /at least -1\/\(players - 1\)/],
  ['war-of-attrition', { valuation: [50, 20] }, /low end first/],
  ['war-of-attrition', { decrement: [1, 11] }, /no decrement may exceed a valuation/],
])('%s refuses %j', (name, params, message) => {
  expect(() => generate(name, params)).toThrow(message);
});

test.each(gamut.map(([name]) => name))("a job's bounds on %s hold its expected utilities", async (name) => {
  const model = generate(name, { noise: { width: 2 } });
  const { lower, upper } = (await runModel(model, { epsilon: 0.2, seed: 1 })).source().estimate;
  expect(truthOf(model).estimate.every((u, index) => lower[index] <= u && u <= upper[index])).toBe(true);
});
