import { expect, test } from 'vitest';
import { parsePlay, playOf } from '../../src/game/play.ts';
import { defineGame } from '../../src/index.ts';

const define = (...players) => defineGame({ players, range: [0, 1], simulator: () => [0] });
const price = { name: 'seller', strategies: { from: 1, to: 8 } };
const curve = { name: 'bidder', parameters: { shade: [0.5, 1], curve: [0, 0.4] } };
const listed = { name: 'state', strategies: ['tax', 'none'] };

test('a game shows its intervals and boxes, and takes them back as shown', () => {
  const { players, profiles } = define(price, curve);
  expect(players).toEqual([
    { name: 'seller', count: 1, strategies: [], interval: [1, 8] },
    { name: 'bidder', count: 1, strategies: [], parameters: curve.parameters },
  ]);
  expect(profiles).toBe(Infinity);
  expect(define(...players).players).toEqual(players);
});

const eleven = Object.fromEntries([...'abcdefghijk'].map((name) => [name, [0, 1]]));

test.each([
  [{}, /strategies: list at least one strategy, or give an interval/],
  [{ strategies: { from: 2, to: 1 } }, /`from` must not be above `to`/],
  [{ strategies: { from: 1, to: 1 } }, /give a list of one/],
  [{ strategies: { from: 1 } }, /an interval such as/],
  [{ strategies: { from: 0, to: Infinity } }, /an interval such as/],
  [{ strategies: { from: 0, to: 1 }, distinct: true }, /need a list/],
  [{ strategies: { a: [0, 1] } }, /A box goes in `parameters`/],
  [{ parameters: {} }, /parameters: name at least one/],
  [{ parameters: [[0, 1]] }, /parameters: must be an object with a name and a range/],
  [{ parameters: JSON.parse('{"a": [0, 1], "__proto__": [0, 1]}') }, /parameters: "__proto__" is a reserved name/],
  [{ parameters: null }, /parameters: must be an object with a name and a range/],
  [{ parameters: eleven }, /at most 10/],
  [{ parameters: { a: [1, 0] } }, /parameters.a: must be \[low, high\]/],
  [{ parameters: { a: [1e12, 1e12 + 1e-3] } }, /low clearly below high/],
  [{ parameters: { a: [0, 0.5, 1] } }, /parameters.a: must be two numbers/],
  [{ parameters: { a: { from: 0, to: 1 } } }, /parameters.a: must be two numbers/],
  [{ parameters: { a: [0, '1'] } }, /parameters.a\[1\]: must be a number/],
  [{ parameters: { a: [0, 1] }, strategies: ['x'] }, /only one of/],
])('a bad box is refused with its cause: %j', (player, cause) => {
  expect(() => define({ name: 'p', ...player })).toThrow(cause);
});

test('known payoffs need lists', () => {
  expect(() => defineGame({ players: [price], payoffs: [] })).toThrow(/needs a list or a grid/);
});

test.each([
  [{ goal: { type: 'utilities' } }],
  [{ goal: { type: 'pure-equilibria' } }],
  [{ goal: { type: 'correlated' } }],
  [{ goal: { type: 'ranking' } }],
  [{ goal: { type: 'equilibrium' }, algorithm: 'psp' }],
  [{ goal: { type: 'equilibrium' }, algorithm: 'no-regret' }],
])('%j says that it needs a grid', async (options) => {
  await expect(define(price).estimate({ ...options, epsilon: 0.1 })).rejects.toThrow(/needs a grid.*"seller".*`step`/);
});

test('an extension may widen a box, and nothing else of it', () => {
  const game = define(price, curve);
  const extend = (...players) => game.extend({ players });
  expect(extend({ ...price, strategies: { from: 0, to: 9 } }, curve).players[0].interval).toEqual([0, 9]);
  expect(() => extend({ ...price, strategies: { from: 2, to: 9 } }, curve)).toThrow(/must contain the old \[1,8\]/);
  expect(() => extend({ ...price, strategies: [1, 8] }, curve)).toThrow(/must keep an interval/);
  expect(() => extend(price, { ...curve, parameters: { shade: [0, 1] } })).toThrow(/must keep the parameters/);
});

test('a play and a mix are read alike, in any order of parameters', () => {
  const { players } = define(price, curve, listed);
  const play = [
    [{ strategy: 2.5, probability: 1 }],
    [{ strategy: { curve: 0, shade: 0.7 }, probability: 1 }],
    [{ strategy: 'tax', probability: 1 }],
  ];
  const mix = [{ 2.5: 1 }, { '{"shade":0.7,"curve":0}': 1 }, { tax: 1 }];
  expect(parsePlay(players, play, 'start')).toEqual(mix);
  expect(parsePlay(players, mix, 'start')).toEqual(mix);
  expect(playOf(players, mix)).toEqual(play);

  const withBidder = (strategy) => () => parsePlay(players, play.with(1, [{ strategy, probability: 1 }]), 'start');
  expect(withBidder({ shade: 0.7 })).toThrow(
    'start[1][0].strategy.curve: must be a number from 0 to 0.4, but is missing',
  );
  expect(withBidder({ shade: 2, curve: 0 })).toThrow(/shade: must be a number from 0.5 to 1, but is 2/);
  expect(withBidder(0.7)).toThrow(/must be an object with a number for each of "shade", "curve"/);
});
