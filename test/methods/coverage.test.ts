import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { answerTruth } from '../learning/truth.ts';
import { modelOf, runModel } from '../support/jobs.ts';

/** Whole jobs, however their runs share their luck. certify/coverage.test.ts has the cases in which a bet is tight. */

const DELTA = 0.4;
const EPSILON = 0.1;
const JOBS = 60;

/** The first strategy beats the others by just over ε, so an answer that settles for one of them is wrong. */
const MEANS = [0.5 + EPSILON + 1e-6, 0.5, 0.5, 0.5];

/** From a strategy, the run's shared uniform number and one of its own, to a utility in [0, 1] with the right mean. */
const NOISES = {
  shared: (s, shared) => Number(shared < MEANS[s]),
  independent: (s, _, own) => Number(own < MEANS[s]),
  opposed: (s, shared) => Number((s === 0 ? shared : 1 - shared) < MEANS[s]),
  // The best strategy is a little worse, but for a rare event that the search will often miss.
  'shared but for a rare event': (s, shared) => {
    const usual = 0.02 + 0.02 * shared;
    return s > 0 ? usual : shared < 0.12 ? 1 : usual - (0.12 * (1 - 0.0212) - EPSILON - 1e-6) / 0.88;
  },
};

function gameWith(noise) {
  const players = [{ name: 'crowd', count: 3, strategies: ['a', 'b', 'c', 'd'] }];
  const sample = (seats, seed) =>
    Array.from(seats, (s, seat) => noise(s, randomSource(seed)(), randomSource(seed, 4 * seat + s + 1)()));
  return modelOf({ players, range: [0, 1] }, sample, (seats) => Array.from(seats, (s) => MEANS[s]));
}

async function misses(model, run) {
  let missed = 0;
  for (let seed = 0; seed < JOBS; seed++) {
    const result = await run({ delta: DELTA, seed });
    const answer = await result.answer();
    const truth = answerTruth(model, result.job.settings.goal.type, answer);
    expect(result.job.error).toBeUndefined();
    if (truth > answer.regret.upper + 1e-12 || truth < answer.regret.lower - 1e-12) missed++;
  }
  return missed;
}

describe.each(Object.entries(NOISES))('at most δ of jobs miss, where the noise is %s', (_, noise) => {
  const model = gameWith(noise);
  const goal = { type: 'equilibrium' };

  test.each([
    ['the search', { goal, epsilon: EPSILON }],
    ['the search on a small budget', { goal, epsilon: EPSILON, maxQueries: 150 }],
    ['learners', { goal, epsilon: EPSILON, algorithm: 'no-regret' }],
    ['the regret of a near tie', { goal: { type: 'regret', mix: [{ b: 1 }] }, epsilon: EPSILON }],
  ])('%s', async (_, options) => {
    expect(await misses(model, (job) => runModel(model, { ...options, ...job }))).toBeLessThanOrEqual(DELTA * JOBS);
  });

  test('a search that goes on with an earlier certificate', async () => {
    const run = async (job) =>
      runModel(
        model,
        { goal, epsilon: EPSILON, ...job },
        { after: await runModel(model, { goal, epsilon: 3 * EPSILON, ...job }) },
      );
    expect(await misses(model, run)).toBeLessThanOrEqual(DELTA * JOBS);
  });
});
