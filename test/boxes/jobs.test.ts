import { expect, test } from 'vitest';
import { define, trueGains, trueRegret } from '../../bench/boxes/game.ts';
import { allPay, bidCurves, cournot, districts, edge, inspection, pricing, twoPeaks } from '../../bench/boxes/tuned.ts';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';

const goal = { type: 'equilibrium' };
const solve = async (game, options) => (await define(game).estimate({ goal, seed: 1, ...options })).answer();
const pure = (...strategies) => strategies.map((strategy) => [{ strategy, probability: 1 }]);

function expectToHold({ lower, upper }, truth) {
  expect(lower).toBeLessThanOrEqual(truth);
  expect(upper).toBeGreaterThanOrEqual(truth);
}

/** Three firms sell at the price 12 − tax − output, give or take 1. Each makes (12 − tax) / 4 at the equilibrium. */
const market = {
  players: [{ name: 'firm', count: 3, strategies: { from: 0, to: 5 } }],
  range: [-45, 45],
  metrics: [{ name: 'output', range: [0, 15] }],
  simulator(made, seed, { tax = 0 }) {
    const output = made[0] + made[1] + made[2];
    const price = 11 - tax - output + 2 * randomSource(seed)();
    return { utilities: made.map((own) => own * price), metrics: [output] };
  },
};

test('each parameter has a curve through the answer, whose bounds hold the true gains', async () => {
  const game = bidCurves();
  const { play, curves, deviations, regret } = await solve(game, { epsilon: 0.03 });
  const [[{ strategy }]] = play;
  const [gainOf] = trueGains(game, play);
  expect(trueRegret(game, play)).toBeLessThan(regret.upper);
  expect(deviations[0]).toBeGreaterThan(Math.log(2 / 0.05) / 0.05);
  expect(curves.map(({ parameter }) => parameter)).toEqual(['shade', 'curve']);
  for (const { parameter, points } of curves) {
    const values = points.map(({ value }) => value);
    expect([values[0], values.at(-1)]).toEqual(game.players[0].parameters[parameter]);
    expect(values).toContain(strategy[parameter]);
    for (const { value, gain } of points) expectToHold(gain, gainOf({ ...strategy, [parameter]: value }));
  }
});

test('an interval that is far too wide, and flat nearly all over, is searched as well', async () => {
  const game = pricing(200);
  const regrets = [];
  for (const seed of [1, 2, 3, 4, 5])
    regrets.push(trueRegret(game, (await solve(game, { maxQueries: 2000, seed })).play));
  expect(regrets.filter((regret) => regret < 0.05).length).toBeGreaterThanOrEqual(4);
});

test('seats play alike, and a metric is measured at their play', async () => {
  const estimate = await defineGame(market).estimate({
    goal: { ...goal, metrics: { output: 0.2 } },
    epsilon: 2,
    seed: 1,
  });
  const { play, metrics } = await estimate.answer();
  const [[{ strategy }]] = play;
  expect(strategy).toBeCloseTo(3, 0);
  expectToHold(metrics.output, 3 * strategy);
  expect(metrics.output.upper - metrics.output.lower).toBeLessThanOrEqual(0.4);
  expect(estimate.job.guarantee).toMatch(/the points that were tested, and all but 5% of each/);
  await expect(estimate.utilities()).rejects.toThrow(/needs a grid.*"firm"/);
});

test('each design has its own equilibrium', async () => {
  const designs = [0, 4].map((tax) => ({ name: `tax ${tax}`, params: { tax } }));
  const estimate = await defineGame({ ...market, designs }).estimate({ goal, maxQueries: 4000, seed: 1 });
  const answer = await estimate.answer();
  expect(answer.designs.map(({ play }) => play[0][0].strategy)).toEqual([expect.closeTo(3, 1), expect.closeTo(2, 1)]);
  expect(estimate.job.queries).toBeLessThanOrEqual(4000);

  const best = await defineGame({ ...market, designs }).estimate({
    goal: { type: 'best-design', metric: 'output' },
    maxQueries: 8000,
    seed: 1,
  });
  const [winner] = (await best.answer()).items;
  expect(winner).toMatchObject({ design: 'tax 0', play: pure(expect.closeTo(3, 0)) });
});

test('a player with a list mixes against one with an interval', async () => {
  const game = inspection();
  const { play, curves, deviations } = await solve(game, { maxQueries: 8000 });
  expect(trueRegret(game, play)).toBeLessThan(0.02);
  expect(play[1].map(({ strategy }) => strategy).slice(0, 2)).toEqual(['look', 'rest']);
  expect(curves.map(({ player }) => player)).toEqual(['firm']);
  expect(deviations[1]).toBe(3);
});

test('ten parameters climb at once', async () => {
  const game = cournot(10);
  expect(trueRegret(game, (await solve(game, { maxQueries: 8000 })).play)).toBeLessThan(0.2);
});

test('a best point on an edge is mostly given exactly', async () => {
  const found = [];
  for (const seed of [1, 2, 3, 4, 5]) found.push((await solve(edge(), { maxQueries: 3000, seed })).play[0][0].strategy);
  expect(Math.min(...found)).toBeGreaterThan(0.97);
  expect(found.filter((strategy) => strategy === 1).length).toBeGreaterThanOrEqual(3);
});

test('a parameter leaves an end, although its probes there only rarely win', async () => {
  const game = districts();
  for (const seed of [1, 2, 3])
    expect(trueRegret(game, (await solve(game, { maxQueries: 10_000, seed })).play)).toBeLessThan(0.5);
});

test.each([
  [2, 5000],
  [3, 1400],
])('%d bidders who all pay end on a mix, with a budget of %d', async (bidders, maxQueries) => {
  const game = allPay(bidders);
  // Every single bid has a regret of at least 0.375.
  for (const seed of [1, 2, 3, 4, 5])
    expect(trueRegret(game, (await solve(game, { maxQueries, seed })).play)).toBeLessThan(0.3);
});

test('a good start is only certified, and one on the lower peak is left', async () => {
  const game = twoPeaks(0.05);
  const good = pure(0.8857, 0.8857);
  expect((await solve(game, { goal: { ...goal, start: good }, epsilon: 0.1 })).play).toEqual(good);
  const { play } = await solve(game, { goal: { ...goal, start: pure(0.39, 0.39) }, epsilon: 0.1 });
  expect(trueRegret(game, play)).toBeLessThan(0.1);
});

test.each([1, 5, 30, 200, 1000])('a budget of %d is kept, and buys a play in the box', async (maxQueries) => {
  const game = pricing();
  const estimate = await define(game).estimate({ goal, maxQueries, seed: 1 });
  const { play, regret, untested = 1 } = await estimate.answer();
  expect(estimate.job.queries).toBeLessThanOrEqual(maxQueries);
  for (const { strategy } of play.flat()) expectToHold({ lower: 1, upper: 8 }, strategy);
  expect(regret.upper).toBeGreaterThanOrEqual(trueRegret(game, play));
  expect(untested).toBeGreaterThan(0.05);
});

test('a share that is given with ε is not raised to fit the budget', async () => {
  const options = { goal: { ...goal, untested: 0.01 }, epsilon: 0.3, maxQueries: 2000, seed: 1 };
  const estimate = await define(twoPeaks()).estimate(options);
  expect(estimate.job.status).toBe('exhausted');
  expect(estimate.job.promise).toMatch(/all but 1% of each/);
});

test('a share that the budget cannot pay for is raised with a warning', async () => {
  const estimate = await define(twoPeaks()).estimate({ goal: { ...goal, untested: 0.01 }, maxQueries: 2000, seed: 1 });
  const { untested } = await estimate.answer();
  expect(untested).toBeGreaterThan(0.01);
  expect(estimate.job.warnings).toEqual([expect.stringMatching(`untested = 0.01.* share of ${untested}\\.`)]);
  expect((await define(twoPeaks()).estimate({ goal, maxQueries: 200, seed: 1 })).job.warnings).toEqual([]);
});

test('the advice on more queries names the share that it assumes', async () => {
  const { untested, note } = await solve(pricing(), { maxQueries: 3000 });
  expect(untested).toBeGreaterThan(0.05);
  expect(note).toContain(`keeps untested = ${untested}.`);
});

test('a race of designs raises a share too, and so measures its regrets', async () => {
  const designs = [0, 4].map((tax) => ({ name: `tax ${tax}`, params: { tax } }));
  const estimate = await defineGame({ ...market, designs }).estimate({
    goal: { type: 'best-design', metric: 'output', untested: 0.01 },
    maxQueries: 8000,
    seed: 1,
  });
  expect(estimate.job.warnings[0]).toMatch(/too small for untested = 0.01/);
  expect((await estimate.answer()).items[0].regret.upper).toBeLessThan(90);
});

test('a normal bound gets the samples that it needs from a budget', async () => {
  const game = defineGame({ ...market, range: undefined });
  const estimate = await game.estimate({ goal, bound: 'normal', maxQueries: 5000, seed: 1 });
  expect(estimate.job.status).toBe('succeeded');
  expect((await estimate.answer()).regret.upper).toBeLessThan(0.5);
});

test.each([[{ maxQueries: 8000 }], [{ epsilon: 6 }]])(
  'more budget after %j keeps the share, and does not worsen the bound',
  async (limit) => {
    const game = defineGame(market);
    let last = await game.estimate({ goal, ...limit, seed: 1 });
    for (const maxQueries of [400, 1000, 3000, 4500]) {
      const before = await last.answer();
      last = await game.estimate({ goal, maxQueries, continueFrom: last });
      const after = await last.answer();
      expect(after.regret.upper).toBeLessThan(1.05 * before.regret.upper);
      expect(after.untested).toBe(0.05);
      expect(last.job.guarantee).toMatch(/all but 5% of each/);
    }
  },
);

test.each([[{ delta: 0.01 }], [{ goal: { ...goal, untested: 0.04 }, epsilon: 1 }]])(
  'a certificate has too few random points for a job that goes on with %j',
  async (more) => {
    const game = defineGame(market);
    const first = await game.estimate({ goal, maxQueries: 8000, seed: 1 });
    const second = await game.estimate({ goal, maxQueries: 3000, continueFrom: first, ...more });
    const [before, after] = [await first.answer(), await second.answer()];
    expect(after.deviations[0]).toBeGreaterThan(before.deviations[0]);
  },
);

test('a continued job goes on from its play, also in a wider interval', async () => {
  const narrow = defineGame({ ...market, players: [{ name: 'firm', count: 3, strategies: { from: 0, to: 2 } }] });
  const first = await narrow.estimate({ goal, maxQueries: 1000, seed: 1 });
  expect((await first.answer()).play).toEqual(pure(2));

  const wide = narrow.extend({ players: market.players });
  const second = await wide.estimate({ goal, maxQueries: 3000, continueFrom: first });
  expect((await second.answer()).play).toEqual(pure(expect.closeTo(3, 1)));

  const third = await wide.estimate({ goal, epsilon: 2, continueFrom: second });
  const { play, regret } = await third.answer();
  expect(play).toEqual(pure(expect.closeTo(3, 1)));
  expect(regret.upper).toBeLessThanOrEqual(2);
});
