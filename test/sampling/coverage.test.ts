import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { bounds } from '../../src/stats/bounds/index.ts';
import { modelOf, runModel, truthOf } from '../support/jobs.ts';

const DELTA = 0.2;
const JOBS = 60;

const pair = [{ name: 'p', strategies: ['a', 'b'] }];
const noisy = (draw, means) =>
  modelOf(
    { players: pair, range: [0, 1] },
    ([s], seed) => [draw(randomSource(seed, s)(), s)],
    ([s]) => [means[s]],
  );

const laws = {
  skewed: noisy((u, s) => (s ? u ** 6 : 1 - u ** 6), [6 / 7, 1 / 7]),
  'rare-event': noisy((u, s) => Number(u < (s ? 0.004 : 0.06)), [0.06, 0.004]),
  constant: noisy((_, s) => (s ? 0.3 : 1), [1, 0.3]),
  continuous: noisy((u, s) => (s ? u : 0.4 + 0.2 * u), [0.5, 0.5]),
  // Counting the six seats as six samples would shrink the bounds by far too much.
  'shared-shock': modelOf(
    { players: [{ name: 'p', count: 6, strategies: ['a'] }], range: [0, 1] },
    (_, seed) => new Array(6).fill(Number(randomSource(seed)() < 0.5)),
    () => new Array(6).fill(0.5),
  ),
};

const guaranteed = Object.keys(bounds).filter((name) => !bounds[name].asymptotic);

const settings = guaranteed.flatMap((bound) => [
  { bound, epsilon: 0.05 },
  { bound, algorithm: 'global', epsilon: 0.08 },
  { bound, algorithm: 'global', samples: 150 },
  { bound, maxQueries: 900 },
]);

async function missRate(model, options) {
  const truth = truthOf(model).estimate;
  let misses = 0;
  for (let seed = 0; seed < JOBS; seed++) {
    const result = await runModel(model, { ...options, delta: DELTA, seed });
    expect(result.status).toBe('succeeded');
    const { estimate, lower, upper } = result.source().estimate;
    const epsilon = options.epsilon ?? result.job.tally.achievedEpsilon;
    expect(estimate.every((value, i) => upper[i] - value <= epsilon && value - lower[i] <= epsilon)).toBe(true);
    if (truth.some((value, i) => value < lower[i] || value > upper[i])) misses++;
  }
  return misses / JOBS;
}

describe.each(Object.keys(laws))('on %s noise at most δ of the jobs miss', (name) => {
  test.each(settings)('%j', async (options) => {
    expect(await missRate(laws[name], options)).toBeLessThanOrEqual(DELTA);
  });

  test('with the normal bound and no range', async () => {
    // It is asymptotic: an event that its first 100 samples never show is beyond it.
    const options = name === 'rare-event' ? { algorithm: 'global', samples: 5000 } : { epsilon: 0.05 };
    expect(await missRate({ ...laws[name], range: undefined }, { ...options, bound: 'normal' })).toBeLessThanOrEqual(
      DELTA,
    );
  });
});
