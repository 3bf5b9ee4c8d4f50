import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { zeroSum } from '../../bench/workloads.ts';
import { Certificate } from '../../src/certify/certificate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { modelOf, runModel } from '../support/jobs.ts';
import { certify, drive, gameOf, loopOf, lotteryOf } from './support.ts';

/**
 * A bet is nearly tight against a rare event as large as the range: the strategy `bet` pays nothing, but for a jackpot
 * in a share of the runs that is just above ε. So each test also shows that it would fail if δ were spent twice.
 */

const strategies = ['heads', 'tails', 'bet'];
const BET = 2;

/** Stakes so small that the play earns next to nothing. The first seat likes to match the last, and the others to differ. */
function pennies(seats) {
  const matches = Number(seats[0] === seats.at(-1));
  return Array.from(seats, (own, seat) => (own === BET ? 0 : 1e-7 * (1 + (seat === 0 ? matches : 1 - matches))));
}

/** The same among interchangeable seats, each of which likes to be alone. */
function crowding(seats) {
  return Array.from(seats, (own) => (own === BET ? 0 : 1e-7 * (5 - seats.filter((other) => other === own).length)));
}

const pair = [{ strategies }, { strategies }];
const crowd = [{ strategies, count: 3 }];
const even = [0.5, 0.5, 0];

describe('a certificate of a play whose regret is above ε', () => {
  const [DELTA, EPSILON, TRIALS] = [0.2, 0.05, 400];
  const most = DELTA * TRIALS + 2 * Math.sqrt(DELTA * (1 - DELTA) * TRIALS);

  test.each([
    ['a pure profile', [{ strategies }], crowding, { mix: [[1, 0, 0]] }, false],
    ['mixed play', pair, pennies, { mix: [even, even] }, false],
    ['mixed play of several seats', crowd, crowding, { mix: [even] }, false],
    ['a lottery', pair, pennies, lotteryOf([0, 0], [1, 1], [0, 1]), false],
    ['a lottery of several seats, by swap regret', crowd, crowding, lotteryOf([0, 0, 1], [0, 1, 1]), true],
  ])('passes in at most δ of the trials: %s', (_, players, expected, play, swap) => {
    const game = gameOf(players);
    const gains = players.map(() => strategies.map(() => ({ mean: 0, error: 0, variance: 0 })));
    function simulate(seats, seed) {
      const jackpot = randomSource(seed)() < EPSILON + 1e-4;
      return expected(seats).map((usual, seat) => (jackpot && seats[seat] === BET ? 1 : usual));
    }
    function passes(delta) {
      const terms = { delta, epsilon: EPSILON, swap };
      const trial = (seed) => drive(certify(game, { play, gains }, terms), simulate, seed, 400).passed;
      return Array.from({ length: TRIALS }, (_, seed) => trial(seed)).filter(Boolean).length;
    }
    expect(passes(DELTA)).toBeLessThan(most);
    expect(passes(2 * DELTA)).toBeGreaterThan(most);
  });
});

describe("a job's certificate would miss such a jackpot with a chance of at most δ", () => {
  const [DELTA, EPSILON] = [0.05, 0.002];
  const named = (players) => gameOf(players).players;

  /** The job meets no jackpot. If there were one, it would go the same way unless one of its certificate's draws hit it. */
  async function chanceOfMissing(model, options, delta) {
    const after = options.continues && (await runModel(model, { ...options.job, epsilon: 2 * EPSILON, delta }));
    const result = await runModel(model, { ...options.job, epsilon: EPSILON, delta }, { after: after || undefined });
    expect(result.status).toBe('succeeded');
    const { records } = loopOf(result).attempt.certificate;
    const draws = records.flatMap(({ strategy, gains, byAdvice }) => {
      if (byAdvice) return Object.values(byAdvice).reduce((sum, row) => sum + row[BET].n, 0);
      return strategy === BET ? gains.n : [];
    });
    return (1 - EPSILON) ** Math.min(...draws);
  }

  const goal = (type, fields) => ({ goal: { type }, seed: 1, ...fields });
  const learners = { algorithm: 'no-regret' };

  test.each([
    ['the search, in mixed play', pair, pennies, { job: goal('equilibrium') }],
    ['the search, with several seats', crowd, crowding, { job: goal('equilibrium') }],
    ['a search that goes on with its certificate', pair, pennies, { job: goal('equilibrium'), continues: true }],
    ['learners, for a mix', crowd, crowding, { job: goal('equilibrium', learners) }],
    ['learners, for a lottery', pair, pennies, { job: goal('coarse-correlated', learners) }],
    ['learners, for swap regret', pair, pennies, { job: goal('correlated', learners) }],
  ])('%s', async (_, players, expected, options) => {
    const model = modelOf({ players: named(players), range: [0, 1] }, expected);
    expect(await chanceOfMissing(model, options, DELTA)).toBeLessThan(DELTA);
    expect(await chanceOfMissing(model, options, 2 * DELTA)).toBeGreaterThan(DELTA);
  });
});

describe('the attempts of a job have at most their part of δ, and more than half of it', () => {
  const DELTA = 0.1;
  const equilibrium = { type: 'equilibrium' };
  const firstStrategies = (model) => model.players.map(({ strategies }) => ({ [strategies[0]]: 1 }));

  /** The δ of each certificate that `run` opens. */
  async function deltasOf(run) {
    const spy = vi.spyOn(Certificate, 'begin');
    onTestFinished(() => spy.mockRestore());
    await run();
    return spy.mock.results.map(({ value }) => value.terms.delta);
  }

  function expectWithin(deltas, part) {
    const share = deltas.reduce((sum, delta) => sum + delta) / (part * DELTA);
    expect(share).toBeLessThanOrEqual(1 + 1e-9);
    expect(share).toBeGreaterThan(0.5);
  }

  const model = zeroSum(4)(1);
  const solve = (options) => runModel(model, { goal: equilibrium, delta: DELTA, seed: 1, ...options });
  const start = firstStrategies(model);

  // Beside the attempts, the table of a search has 2% of δ.
  test.each([
    ['short ones, and a last one on a budget', { maxQueries: 20_000 }, 0.98],
    ['a start that fails, and those after it', { goal: { ...equilibrium, start }, epsilon: 0.3 }, 0.98],
    ['learners', { algorithm: 'no-regret', maxQueries: 20_000 }, 1],
  ])('%s', async (_, options, part) => {
    const deltas = await deltasOf(() => solve(options));
    expect(deltas.length).toBeGreaterThan(1);
    expectWithin(deltas, part);
  });

  test('the one of the goal "regret"', async () => {
    expectWithin(await deltasOf(() => solve({ goal: { type: 'regret', mix: start }, epsilon: 0.5 })), 0.98);
  });

  test('those beside a table, which keeps 70% of δ', async () => {
    const options = { algorithm: 'psp', goal: equilibrium, epsilon: 0.2, delta: DELTA, seed: 1 };
    const deltas = await deltasOf(() => runModel(zeroSum(10)(1), options));
    expect(deltas).toEqual(deltas.map((_, k) => expect.closeTo((0.3 * DELTA) / ((k + 1) * (k + 2)), 9)));
    expect(deltas.length).toBeGreaterThan(0);
  });
});
