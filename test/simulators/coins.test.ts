import { expect, test } from 'vitest';
import { seatCount } from '../../src/game/game.ts';
import { randomSource } from '../../src/game/hash.ts';
import { builtins, createModel } from '../../src/simulators/builtin/index.ts';
import { withNoise } from '../../src/simulators/builtin/noise.ts';
import { collect } from '../../src/simulators/collector.ts';
import { FIELDS, MAX, MIN } from '../../src/stats/summary.ts';

/** A batch of random profiles. Its entries share their seeds if they all begin at one sample number. */
function batchOf({ players }, counts, gap) {
  const random = randomSource(1);
  const seats = counts.flatMap(() => players.map(({ strategies }) => Math.floor(random() * strategies.length)));
  return {
    seed: 7,
    keys: Int32Array.from(counts.keys()),
    from: Int32Array.from(counts.keys(), (entry) => 3 + entry * gap),
    counts: Int32Array.from(counts),
    seats: Int32Array.from(seats),
    keepSamples: false,
  };
}

const COUNTS = [1, 1, 2, 2, 3, 5, 64, 511, 512, 513, 2000, 2001, 2002];

const counting = [...builtins.keys()].filter((name) => createModel({ name }).model.summarise);

test.each([
  ...counting.map((name) => [name, {}]),
  ['zero-sum', { noise: { width: 0 } }],
  ['congestion', { players: 4, noise: { beta: [1000, 0.01] } }],
])('counting heads gives the summaries of the drawn samples: %s %j', (name, params) => {
  const { model } = createModel({ name, params });
  expect(seatCount(model.players)).toBe(model.players.length);
  for (const gap of [0, 10_000]) {
    const batch = batchOf(model, COUNTS, gap);
    const drawn = collect(model, batch, model.draw).summaries;
    const counted = model.summarise(batch);
    expect(counted).toHaveLength(drawn.length);
    drawn.forEach((value, at) => {
      if ([MIN, MAX].includes(at % FIELDS)) expect(counted[at]).toBe(value);
      else expect(Math.abs(counted[at] - value)).toBeLessThan(1e-11 * Math.max(1, value));
    });
  }
});

test('a counted outcome is put on the edge of the range if it is outside by rounding, and is otherwise refused', () => {
  const players = [{ name: 'only', count: 1, strategies: ['s'] }];
  const summaryAt = (mean) => {
    const model = withNoise(players, 1, { width: 0, beta: [1, 1] }, () => [mean]);
    return model.summarise(batchOf(model, [10], 0));
  };
  expect(summaryAt(1 + 1e-12)[MAX]).toBe(1);
  expect(() => summaryAt(1.1)).toThrow('outside its range');
});
