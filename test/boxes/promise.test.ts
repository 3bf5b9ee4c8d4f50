import { expect, test } from 'vitest';
import { define, pointOf, trueGains, trueRegret } from '../../bench/boxes/game.ts';
import { allPay, edge, quota, twoPeaks } from '../../bench/boxes/tuned.ts';
import { median } from '../../bench/report.ts';
import { randomSource } from '../../src/game/hash.ts';
import { onePerSlice } from '../../src/search/boxes/points.ts';

const JOBS = 20;
const delta = 0.1;
const untested = 0.1;

/** Whether a tested point gains more than the bound or lies outside its own, or too much of an interval gains more. */
function isBroken(game, { play, regret, curves, untested }) {
  return trueGains(game, play).some((gainOf, p) => {
    const everywhere = Array.from({ length: 500 }, (_, k) => pointOf(game.players[p], () => (k + 0.5) / 500));
    const share = everywhere.filter((point) => gainOf(point) > regret.upper).length / everywhere.length;
    const isMissed = ({ value, gain }) =>
      gainOf(value) < gain.lower || gainOf(value) > Math.min(gain.upper, regret.upper);
    return share >= untested || curves[p].points.some(isMissed);
  });
}

async function answers(game, options) {
  const found = [];
  for (let seed = 1; seed <= JOBS; seed++) {
    const estimate = await define(game).estimate({ delta, seed, ...options });
    expect(estimate.job.status).toBe('succeeded');
    found.push(await estimate.answer());
  }
  expect(found.filter((answer) => isBroken(game, answer)).length).toBeLessThanOrEqual(delta * JOBS);
  return found;
}

test.each([
  ['a second peak far from the first', twoPeaks(), 0.1],
  ['the best point on an edge', edge(), 0.1],
  ['a jump in payoffs', quota(), 0.1],
  ['only a mixed equilibrium', allPay(), 0.15],
])('at most δ of the jobs break the promise in a game with %s', async (_, game, epsilon) => {
  const found = await answers(game, { goal: { type: 'equilibrium', untested }, epsilon });
  for (const answer of found) {
    expect(answer.regret.upper).toBeLessThanOrEqual(epsilon);
    expect(answer.untested).toBe(untested);
  }
  expect(median(found.map(({ play }) => trueRegret(game, play)))).toBeLessThan(epsilon);
});

test('the regret of a play on the lower peak is bounded on both sides', async () => {
  const game = twoPeaks(0.05);
  const mix = game.players.map(() => [{ strategy: 0.39, probability: 1 }]);
  const truth = trueRegret(game, mix);
  expect(truth).toBeGreaterThan(0.3);
  const found = await answers(game, { goal: { type: 'regret', mix, untested }, epsilon: 0.15 });
  const missed = found.filter(({ regret }) => truth < regret.lower || regret.upper < truth);
  expect(missed.length).toBeLessThanOrEqual(delta * JOBS);
});

test.each([
  ['a thin slab across the slices', ([, y]) => y < 0.1],
  ['a tenth of every slice', ([x]) => (30 * x) % 1 < 0.1],
])('random points miss %s no more often than the proof allows', (_, isInSet) => {
  const random = randomSource(1);
  const misses = Array.from({ length: 4000 }, () => !onePerSlice(2, 30, random).some(isInSet)).filter(Boolean).length;
  expect(misses / 4000).toBeLessThan(Math.exp(-0.1 * 30));
});
