import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { distributionTruth, spell } from '../learning/truth.ts';
import { certify, drive, gameOf, lotteryOf } from './support.ts';

/** A game that pays 0 or 1, independently at each profile and seat. */
function coins(players, expected) {
  function simulate(seats, seed) {
    const key = seats.reduce((sum, strategy) => 31 * sum + strategy, 7);
    const random = randomSource(seed, key);
    return expected(seats).map((mean) => Number(random() < mean));
  }
  return { ...gameOf(players), expected, simulate };
}

const strategies = ['a', 'b', 'c'];
const solo = coins([{ strategies }], ([s]) => [[0.4, 0.6, 0.55][s]]);
const pair = coins([{ strategies }, { strategies }], ([row, column]) => [row === (column + 1) % 3 ? 0.6 : 0.4, 0.5]);
const crowd = coins([{ count: 3, strategies }], (seats) =>
  Array.from(seats, (own) => 0.9 - 0.1 * own - 0.2 * seats.filter((s) => s === own).length),
);

function trueRegret(game, { mix, lottery }, swap) {
  const named = mix?.map((own) => Object.fromEntries(own.map((weight, s) => [strategies[s], weight])));
  const listed = lottery?.map(({ seats, probability }) => ({ profile: seats.map((s) => strategies[s]), probability }));
  return distributionTruth(game, listed ?? spell(game, named), swap ? 'swap' : 'external');
}

describe.each([
  ['a mix', solo, { mix: [[0.8, 0, 0.2]] }, false],
  ['a mix of several seats', crowd, { mix: [[0.8, 0, 0.2]] }, false],
  ['a lottery', pair, lotteryOf([0, 0], [0, 0], [0, 0], [1, 1]), false],
  ['swap regret', pair, lotteryOf([0, 0], [1, 1], [2, 2]), true],
  ['a lottery of several seats', crowd, lotteryOf([0, 0, 0], [0, 0, 2]), false],
  ['swap regret of several seats', crowd, lotteryOf([0, 0, 0], [0, 2, 2], [1, 1, 1]), true],
])('%s', (_, game, play, swap) => {
  const truth = trueRegret(game, play, swap);
  const run = (terms, seed, queries) =>
    drive(certify(game, { play }, { swap, ...terms }), game.simulate, seed, queries);

  test.each([false, true])('passes a little above its regret, and estimates it (normal: %s)', (normal) => {
    const certificate = run({ epsilon: truth + 0.03, delta: 0.01, normal }, 1);
    expect(certificate.passed).toBe(true);
    expect(certificate.regret().upper).toBeGreaterThanOrEqual(truth);
    expect(Math.abs(certificate.regret().estimate - truth)).toBeLessThan(4 * Math.sqrt(0.5 / certificate.draws));
  });

  test('is soon refuted when ε is far too small', () => {
    expect(run({ epsilon: truth / 4, delta: 0.05 }, 1, 5000).isRefuted).toBe(true);
  });

  test('on a budget, its likely interval holds the regret in about 1 − δ of the trials, and is the narrower', () => {
    const regrets = Array.from({ length: 100 }, (_, seed) => run({ delta: 0.1, aim: 0.3 }, seed, 1000).regret());
    const missed = regrets.filter(({ likely }) => truth < likely[0] || truth > likely[1]);
    expect(missed.length).toBeLessThanOrEqual(17);
    for (const { likely, upper } of regrets) expect(likely[1]).toBeLessThan(upper);
  });
});

test('the bounds on each gain hold the true gains', () => {
  const certificate = drive(certify(solo, { play: { mix: [[1, 0, 0]] } }, { delta: 0.05 }), solo.simulate, 1, 20_000);
  const [gains] = certificate.gains();
  expect(gains.map(({ strategy }) => strategy)).toEqual([1, 2]);
  for (const [k, truth] of [0.2, 0.15].entries()) {
    expect(gains[k].lower).toBeLessThan(truth);
    expect(gains[k].upper).toBeGreaterThan(truth);
    expect(gains[k].lower).toBeGreaterThan(0);
  }
});

test('a deviation that has passed is tried no more', () => {
  const many = Array.from({ length: 30 }, (_, s) => `s${s}`);
  const game = coins([{ strategies: many }], ([s]) => [s < 2 ? 0.7 : 0.1]);
  const certificate = drive(certify(game, { play: { mix: [[1]] } }, { epsilon: 0.02, delta: 0.05 }), game.simulate, 1);
  expect(certificate.passed).toBe(true);
  expect(certificate.state.queries / certificate.draws).toBeLessThan(3);
});

test('every seat of a run is a sample of what the play earns', () => {
  const queriesWith = (count) => {
    const game = coins([{ count, strategies }], (seats) => seats.map(() => 0.5));
    const run = (seed) =>
      drive(certify(game, { play: { mix: [[1]] } }, { epsilon: 0.05, delta: 0.05 }), game.simulate, seed);
    return Array.from({ length: 20 }, (_, seed) => run(seed).state.queries).reduce((a, b) => a + b);
  };
  // A gain's variance falls from 1/2 to a little over 1/4.
  expect(queriesWith(20) / queriesWith(1)).toBeLessThan(0.75);
});

test('under a normal bound, an interval from before a rare loss is not kept', () => {
  const game = gameOf([{ strategies: ['lend', 'hold'] }], undefined);
  let runs = 0;
  const simulate = ([own], seed) => [own === 1 ? 2 : ++runs % 500 === 0 ? -1500 : 1 + randomSource(seed)()];
  const terms = { delta: 0.05, normal: true, twoSided: true, epsilon: 1e-3 };
  const certificate = drive(
    certify({ ...game, range: undefined }, { play: { mix: [[1]] } }, terms),
    simulate,
    1,
    20_000,
  );
  const [{ estimate, lower, upper }] = certificate.outcome().utilities;
  expect(estimate).toBeCloseTo(-1.5, 0);
  expect([lower < -1.5, upper > -1.5]).toEqual([true, true]);
  expect([certificate.regret().lower < 3.5, certificate.regret().upper > 3.5]).toEqual([true, true]);
});
