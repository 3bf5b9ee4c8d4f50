import { describe, expect, test } from 'vitest';
import { shadedMarket } from '../../bench/games/double-auction.ts';
import { namedRegret, toModel } from '../../bench/games/game.ts';
import { SUSPEND } from '../../src/core/runner.ts';
import { defineGame } from '../../src/index.ts';
import { noisy } from '../learning/games.ts';
import { builtin } from '../learning/truth.ts';
import { runModel } from '../support/jobs.ts';

const PAYOFFS = [
  [3, 0],
  [5, 1],
];
const dilemma = noisy(
  ['row', 'column'].map((name) => ({ name, strategies: ['cooperate', 'defect'] })),
  [-1, 6],
  ([row, column]) => [PAYOFFS[row][column], PAYOFFS[column][row]],
  1,
);
const market = shadedMarket();
const goal = { type: 'equilibrium' };

/** Cancels a job after about so many queries or, with `SUSPEND`, leaves it as it is seen while it runs. */
function stoppedAfter(model, options, queries, reason) {
  const controller = new AbortController();
  let made = 0;
  function draw(seats, seeds, count, out) {
    made += count;
    if (made > queries) controller.abort(reason);
    model.draw(seats, seeds, count, out);
  }
  const simulator = { maxBatch: Math.ceil(queries / 25) };
  return runModel({ ...model, draw }, { seed: 1, ...options }, { signal: controller.signal, simulator });
}

describe('an answer at every moment', () => {
  test.each([1, 2, 3])('after 25 queries it is the best guess, and claims nothing (seed %d)', async (seed) => {
    const { mix, regret, note } = await (await stoppedAfter(dilemma, { goal, epsilon: 0.01, seed }, 25)).answer();
    for (const own of mix) expect(own.defect).toBeGreaterThan(0.9);
    expect(regret).toMatchObject({ lower: 0, upper: 7 });
    expect(note).toMatch(/Nothing is guaranteed/);
  });

  test('a job on a budget has a play to show early on', async () => {
    const running = await stoppedAfter(toModel(market), { goal, maxQueries: 10_000 }, 600, SUSPEND);
    expect(namedRegret(market, (await running.answer()).mix)).toBeLessThan(0.02);
  });

  test.each(['search', 'no-regret'])('under %s, a job that is cancelled late has a bound', async (algorithm) => {
    const result = await stoppedAfter(toModel(market), { goal, algorithm, epsilon: 1e-4 }, 50_000);
    const { mix, regret } = await result.answer();
    expect(result.status).toBe('cancelled');
    expect(namedRegret(market, mix)).toBeLessThanOrEqual(regret.upper);
    expect(regret.upper).toBeLessThan((market.range[1] - market.range[0]) / 4);
  });
});

describe('a start', () => {
  const from = (shade) => ({ goal: { ...goal, start: [{ [shade]: 1 }, { [shade]: 1 }] }, epsilon: 0.005, seed: 1 });

  test('that is an equilibrium is only certified', async () => {
    const result = await runModel(toModel(market), from(0.5));
    expect((await result.answer()).mix).toEqual(from(0.5).goal.start);
    // Each of the 20 deviations needs about ln(1/δ)/(ε + its loss) draws, and so does the play itself.
    expect(result.queries).toBeLessThan((21 * Math.log(20)) / 0.005);
  });

  test('that is none is left for one', async () => {
    const result = await runModel(toModel(market), from(0));
    expect(result.status).toBe('succeeded');
    expect(namedRegret(market, (await result.answer()).mix)).toBeLessThanOrEqual(0.005);
  });
});

test('a bound that the range sets says so, with about the queries that close it', async () => {
  const after = await runModel(toModel(market), { goal, maxQueries: 5000, seed: 1 });
  const { note, regret } = await after.answer();
  const [queries, epsilon] = note
    .match(/set by the range.*About ([\d,]+) more queries would prove ([\d.]+)\./)
    .slice(1)
    .map((text) => Number(text.replaceAll(',', '')));
  expect(epsilon).toBeLessThan(regret.upper / 2);
  const closed = await runModel(toModel(market), { goal, epsilon }, { after });
  expect(Math.abs(Math.log(closed.queries / queries))).toBeLessThan(Math.log(3));
});

test('it says so in a game with metrics too', async () => {
  const players = [{ name: 'solo', strategies: ['a', 'b'] }];
  const simulator = () => ({ utilities: [0.5], metrics: [1] });
  const game = defineGame({ players, range: [0, 1], metrics: [{ name: 'total', range: [0, 2] }], simulator });
  const { note } = await (await game.estimate({ goal, maxQueries: 500, seed: 1 })).answer();
  expect(note).toMatch(/set by the range.*The metrics are those of the play/);
});

describe.each([
  [goal, toModel(market), 0.0005, 0.02],
  [{ type: 'utilities' }, dilemma, 0.005, 0.2],
  [{ type: 'welfare' }, dilemma, 0.002, 0.2],
  [{ type: 'ranking', player: 'first' }, builtin('win-loss', { agents: 12 }), 0.002, 0.2],
])('a quarter of the way through a budget for %j', (goal, model, tight, loose) => {
  const warningsAt = async (epsilon) =>
    (await stoppedAfter(model, { goal, epsilon, maxQueries: 20_000 }, 5000, SUSPEND)).job.tally.warnings;

  test('the job warns of an ε that is out of reach, and of no other', async () => {
    expect(await warningsAt(tight)).toEqual([expect.stringMatching(/20,000 queries will probably not reach/)]);
    expect(await warningsAt(loose)).toEqual([]);
  });
});
