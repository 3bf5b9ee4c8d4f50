import { describe, expect, test } from 'vitest';
import { answerReply } from '../../src/core/answer-reply.ts';
import { randomSource } from '../../src/game/hash.ts';
import { goalSpec as goalSchema } from '../../src/goals/index.ts';
import { createModel } from '../../src/simulators/builtin/index.ts';
import { bounds } from '../../src/stats/bounds/index.ts';
import { comparable } from '../support/games.ts';
import { modelOf, runInterrupted, runModel } from '../support/jobs.ts';
import { keepsPromise } from '../support/promises.ts';

const DELTA = 0.2;
const EPSILON = 0.1;
const JOBS = 20;

/** A game whose utilities are 0/1 coins, with the metric `share`: how often the first seat's coin falls 1. */
function coins(players, expected) {
  const sample = (seats, seed) => {
    const random = randomSource(
      seed,
      seats.reduce((key, s) => 3 * key + s, 1),
    );
    const utilities = expected([...seats]).map((mean) => Number(random() < mean));
    return [...utilities, utilities[0]];
  };
  return modelOf({ players, range: [0, 1], metrics: [{ name: 'share', range: [0, 1] }] }, sample, expected);
}

const pair = ['row', 'column'].map((name) => ({ name, strategies: ['a', 'b'] }));
const matrix = (cells) => coins(pair, ([i, j]) => cells[2 * i + j]);

const games = {
  ties: matrix(new Array(4).fill([0.5, 0.5])),
  // Each wrong answer misses by just over ε.
  'near-ties': matrix([
    [0.5, 0.5],
    [0.5, 0.605],
    [0.605, 0.5],
    [0.605, 0.605],
  ]),
  'no pure equilibrium': matrix([
    [0.7, 0.3],
    [0.4, 0.6],
    [0.3, 0.7],
    [0.6, 0.4],
  ]),
  'a count': coins([{ name: 'row', count: 3, strategies: ['a', 'b'] }], (seats) =>
    seats.map((s) => 0.9 - 0.2 * seats.filter((t) => t === s).length + 0.05 * s),
  ),
};

const goalsFor = ({ players }) => [
  ...['pure-equilibria', 'equilibrium', 'welfare', 'correlated', 'coarse-correlated'].map((type) => ({ type })),
  { type: 'welfare', extreme: 'min' },
  { type: 'maximin', player: 'row' },
  { type: 'regret', mix: players.map(() => ({ a: 0.9, b: 0.1 })) },
];

test('every goal is under this contract, but for those that have one of their own', () => {
  const types = goalSchema.options.map((option) => option.shape.type.value);
  expect(
    new Set(['utilities', 'ranking', 'challenge', 'best-design', ...goalsFor(games.ties).map(({ type }) => type)]),
  ).toEqual(new Set(types));
});

test.each(['equilibrium', { type: 'nash' }])('the goal %j is refused with an example and the types', (typed) => {
  expect(goalSchema.safeParse(typed).error.issues[0].message).toMatch(
    /such as \{"type".*one of utilities, pure-equilibria/,
  );
});

describe.each(Object.entries(games))('on a game with %s', (_, model) => {
  test.each(goalsFor(model))('at most δ of the table jobs break the promise of %j', async (goal) => {
    let broken = 0;
    for (let seed = 0; seed < JOBS; seed++) {
      const result = await runModel(model, { algorithm: 'psp', goal, epsilon: EPSILON, delta: DELTA, seed });
      expect(result.status).toBe('succeeded');
      expect(result.job.tally.achievedEpsilon).toBeLessThanOrEqual(EPSILON);
      if (!keepsPromise(model, result.job.settings, await result.answer())) broken++;
    }
    expect(broken / JOBS).toBeLessThanOrEqual(DELTA);
  });
});

const model = games['no pure equilibrium'];

describe.each(goalsFor(model))('the goal %j', (goal) => {
  test('resumes with the same answer wherever it is stopped', async () => {
    const options = { goal, epsilon: 0.05, seed: 1 };
    const calm = await runModel(model, options);
    const resumed = await runInterrupted(model, options, calm.queries / 12);
    expect(resumed.queries).toBe(calm.queries);
    expect(comparable(await resumed.answer())).toEqual(comparable(await calm.answer()));
  });

  test.each([
    ...Object.keys(bounds).map((bound) => ({ bound })),
    { algorithm: 'global' },
    { algorithm: 'global', samples: 20_000 },
  ])('is met with %j', async (options) => {
    const result = await runModel(model, { ...options, goal, epsilon: EPSILON, seed: 2 });
    expect(result.status).toBe('succeeded');
    expect(keepsPromise(model, result.job.settings, await result.answer())).toBe(true);
  });

  test.each([1, 6, 3000])('keeps the promise that a budget of %d reached', async (maxQueries) => {
    const result = await runModel(model, { algorithm: 'psp', goal, maxQueries, seed: 3 });
    const epsilon = result.job.tally.achievedEpsilon;
    const answer = JSON.parse(JSON.stringify(await result.answer()));
    expect(result.queries === maxQueries || epsilon === 0).toBe(true);
    const reply = answerReply.options.find(({ shape }) => shape.goal.value === goal.type);
    expect(reply.partial().safeParse(answer).error).toBeUndefined();
    expect(keepsPromise(model, { ...result.job.settings, epsilon }, answer)).toBe(true);
  });

  test('bounds its metric at the answer', async () => {
    const result = await runModel(games['near-ties'], {
      goal: { ...goal, metrics: { share: 0.01 } },
      epsilon: 0.2,
      seed: 4,
    });
    const answer = await result.answer();
    for (const { metrics } of answer.items ?? [answer]) {
      const { estimate, lower, upper } = metrics.share;
      expect(Math.max(upper - estimate, estimate - lower)).toBeLessThanOrEqual(0.01);
    }
    expect(answer.items?.length).not.toBe(0);
  });

  test('stays within its forecast', async () => {
    const result = await runModel(games.ties, { goal, epsilon: EPSILON, seed: 5 });
    const { minQueries, maxQueries } = await result.forecast();
    expect(minQueries <= result.queries && result.queries <= maxQueries).toBe(true);
  });
});

test('an equilibrium with a large support is certified by direct play, which survives restarts', async () => {
  const { model: wide } = createModel({ name: 'zero-sum', params: { strategies: 10, noise: { width: 4 } } });
  const options = { algorithm: 'psp', goal: { type: 'equilibrium' }, epsilon: 0.1, seed: 1 };
  const calm = await runModel(wide, options);
  expect(calm.source().table.drawn.data.reduce((sum, n) => sum + n)).toBeLessThan(calm.queries);
  expect(keepsPromise(wide, calm.job.settings, await calm.answer())).toBe(true);
  const resumed = await runInterrupted(wide, options, calm.queries / 15);
  expect(resumed.queries).toBe(calm.queries);
  expect(comparable(await resumed.answer())).toEqual(comparable(await calm.answer()));
});

test.each(['equilibrium', 'correlated'])(
  'while the bounds are open, the %s answer is still solved for',
  async (type) => {
    // The second strategy is dominant, and 50 queries are too few for the normal bound.
    const dominant = modelOf({ players: pair }, (seats) => [...seats].map((s) => 20 * s));
    for (const epsilon of [1, undefined]) {
      const result = await runModel(dominant, {
        algorithm: 'psp',
        goal: { type },
        bound: 'normal',
        epsilon,
        maxQueries: 50,
        seed: 1,
      });
      expect((await result.answer()).regret).toMatchObject({ estimate: 0, upper: Infinity });
    }
  },
);
