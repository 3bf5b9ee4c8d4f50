import { expect, test } from 'vitest';
import { mirrors, streamlines, toEstimate, velocity } from '../../src/web/results/simplex/dynamics.ts';

const strategies = ['rock', 'paper', 'scissors'];
const beats = (a, b) => [0, 1, -1][(a - b + 3) % 3];
const exact = (value) => ({ estimate: value, lower: value, upper: value });

function twoPlayers(second) {
  const players = ['row', 'column'].map((name) => ({ name, count: 1, strategies }));
  const utilities = [0, 1, 2].flatMap((a) => [0, 1, 2].flatMap((b) => [beats(a, b), second(a, b)]));
  return toEstimate({ players }, utilities.map(exact));
}

test('the velocity is that of the replicator equation', () => {
  const game = twoPlayers((a, b) => beats(b, a));
  const [r, p, s] = [0.5, 0.3, 0.2];
  const expected = [r * (s - p), p * (r - s), s * (p - r)];
  expect(velocity(game, [r, p, s])).toEqual(expected.map((value) => expect.closeTo(value, 12)));
});

test('paths of rock, paper, scissors keep the product of the shares', () => {
  const lines = streamlines(twoPlayers((a, b) => beats(b, a)));
  expect(lines.length).toBeGreaterThan(50);
  for (const { path } of lines) {
    const products = path.map(([r, p, s]) => r * p * s);
    expect(Math.max(...products) - Math.min(...products)).toBeLessThan(0.001);
  }
});

test('two players make one population only if their payoffs mirror', () => {
  expect(mirrors(twoPlayers((a, b) => beats(b, a)))).toBe(true);
  expect(mirrors(twoPlayers(beats))).toBe(false);
});
