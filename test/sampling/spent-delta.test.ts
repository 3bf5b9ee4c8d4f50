/**
 * Adds up the δ that table jobs really spend. Counting misses cannot show a share that is spent twice, since a union
 * bound misses far less often than it may. Here the simulator has no noise and all its values and their differences are
 * distinct, so the mean that a bound is asked about tells which quantity it is.
 */
import { expect, onTestFinished, test, vi } from 'vitest';
import { pureEquilibria } from '../../src/analysis/pure.ts';
import { randomSource } from '../../src/game/hash.ts';
import { bounds } from '../../src/stats/bounds/index.ts';
import { modelOf, runModel } from '../support/jobs.ts';

const DELTA = 0.1;

/** Each bound that was worked out, with the chance that it may fail. Looking at one again costs nothing more. */
const spent = vi.hoisted(() => new Map());

vi.mock('../../src/stats/bounds/wealth.ts', async (original) => {
  const wealth = await original();
  function lowerBound(law, floor, threshold, ...rest) {
    const key = [law.mean, floor, threshold].map((value) => value.toFixed(9)).join();
    if (law.n > 0) spent.set(key, { mean: law.mean, delta: Math.exp(-threshold) });
    return wealth.lowerBound(law, floor, threshold, ...rest);
  }
  return { ...wealth, lowerBound };
});

const players = ['row', 'column'].map((name) => ({ name, strategies: ['a', 'b', 'c'] }));
const utilities = ([row, column]) => [0, 1].map((seat) => 0.5 + 0.01 * randomSource(seat, 3 * row + column)());
const model = modelOf({ players, range: [0, 1] }, utilities, utilities);

const profiles = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => utilities([row, column])));
const [best] = profiles.toSorted((a, b) => b[0] + b[1] - a[0] - a[1]);

/** For welfare, every profile gets an upper bound with far more than an even share. Only the truly best one's must hold. */
function mustHoldForWelfare({ mean, delta }) {
  return delta < DELTA / (2 * profiles.length) || best.some((utility) => Math.abs(utility + mean) < 1e-9);
}

async function shareSpent(options) {
  spent.clear();
  const result = await runModel(model, { algorithm: 'psp', epsilon: 0.05, delta: DELTA, seed: 1, ...options });
  expect(result.status).toBe('succeeded');
  await result.answer();
  // Later queries spend the job's δ too.
  pureEquilibria(result.source().estimate, 0.01);
  const needed = [...spent.values()].filter((bound) => options.goal.type !== 'welfare' || mustHoldForWelfare(bound));
  return needed.reduce((sum, { delta }) => sum + delta, 0) / DELTA;
}

/** More than half of δ must be seen, or else doubling it would pass. */
function expectWithinDelta(share) {
  expect(share).toBeLessThanOrEqual(1 + 1e-9);
  expect(share).toBeGreaterThan(0.5);
}

const GOALS = [
  ...['utilities', 'pure-equilibria', 'welfare', 'equilibrium', 'correlated', 'coarse-correlated'].map((type) => ({
    type,
  })),
  { type: 'maximin', player: 'row' },
  { type: 'regret', mix: players.map(() => ({ a: 0.3, b: 0.3, c: 0.4 })) },
];

test.for(GOALS.flatMap((goal) => ['psp', 'global'].map((algorithm) => ({ goal, algorithm }))))(
  'betting spends at most δ under $algorithm on $goal.type',
  async (options) => expectWithinDelta(await shareSpent(options)),
);

// Without noise, Bennett's bound meets the goal `utilities` too early in its schedule to show half of δ.
const SCHEDULED = [
  ...GOALS.map((goal) => ({ goal, bound: 'hoeffding' })),
  ...GOALS.slice(1).map((goal) => ({ goal, bound: 'bennett' })),
];

test.for(SCHEDULED)('$bound spends at most δ over its schedule on $goal.type', async (options) => {
  const bound = bounds[options.bound];
  const { fixed } = bound;
  const spy = vi.spyOn(bound, 'fixed').mockImplementation((summary, range, delta, planned) => {
    spent.set(`${summary.mean.toFixed(9)} ${planned}`, { delta });
    return fixed(summary, range, delta, planned);
  });
  onTestFinished(() => spy.mockRestore());
  expectWithinDelta(await shareSpent(options));
});
