import { describe, expect, test } from 'vitest';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { coordination, dominant, foundTraps, judgeFound, nearEquilibrium, tableGame } from './support.ts';

const goal = { type: 'best-design', metric: 'gain' };

const holds = ([low, high], truth) => low <= truth && truth <= high;

async function ask(game, options) {
  const result = await game.estimate({ goal, seed: 1, ...options });
  return { result, job: result.job, ...(await result.answer()) };
}

describe.each([
  ['shared noise', 'shared', 1, { epsilon: 0.1 }],
  ['independent noise', 'independent', 1, { epsilon: 0.1 }],
  ['a range 100 times too wide', 'independent', 100, { maxQueries: 2000 }],
])('with %s, at most δ of the jobs break their promise or prove the wrong design', (_, noise, loose, stop) => {
  test.each(Object.entries(foundTraps))('%s', async (_, trap) => {
    const game = tableGame(trap[0], noise, loose);
    const [jobs, delta] = [10, 0.1];
    let failures = 0;
    for (let seed = 1; seed <= jobs; seed++) {
      const first = await ask(game, { ...stop, delta, seed });
      // A search with little at stake may reach its limit, and the job then says that it can be continued.
      const isCutOff = first.job.status === 'exhausted' && first.note.includes('Continuing the job searches further');
      const answer = isCutOff ? await ask(game, { ...stop, continueFrom: first.result, seed: undefined }) : first;
      expect([answer.job.status, answer.proved]).toEqual(['succeeded', loose === 1]);
      const { misses, isWrong } = judgeFound(trap, answer, answer.job.achievedEpsilon, 0.11);
      if (misses || (isWrong && answer.proved)) failures++;
    }
    expect(failures).toBeLessThanOrEqual(delta * jobs);
  });
});

test.each([{ epsilon: 0.05 }, { maxQueries: 5000 }])(
  'searches that reach equilibria with different winners prove nothing, and say so: %j',
  async (stop) => {
    const { job, proved, items, note } = await ask(tableGame({ a: coordination(0.25, 0.75), b: dominant(0.5) }), stop);
    expect([job.status, proved, items[0].ruledOut, items[1].ruledOut]).toEqual(['exhausted', false, false, false]);
    expect(note).toContain('depends on which equilibrium');
    const [{ play, otherPlay, value }] = items;
    expect([play, otherPlay.play].map(([[row]]) => row.strategy).sort()).toEqual([0, 1]);
    expect([0.3, 0.7].every((gain) => holds(value.likely, gain))).toBe(true);
  },
);

test('a tolerance is proved of every play, in a job that goes on from one without', async () => {
  const game = tableGame({ a: nearEquilibrium, b: dominant(0.5) }, 'independent');
  const first = await ask(game, { maxQueries: 400 });
  const more = { goal: { ...goal, tolerance: 0.01 }, epsilon: 0.05, continueFrom: first.result, seed: undefined };
  const { design, proved, items } = await ask(game, more);
  expect([design, proved]).toEqual(['b', true]);
  for (const { regret } of items) expect(regret.upper).toBeLessThanOrEqual(0.01);
});

test('a job that goes on certifies anew if it is asked to leave less of a box untested', async () => {
  const game = defineGame({
    players: [{ name: 'firm', strategies: { from: 0, to: 1 } }],
    range: [0, 1],
    metrics: [{ name: 'gain', range: [0, 1] }],
    designs: [0.2, 0.8].map((peak) => ({ name: `peak ${peak}`, params: { peak } })),
    simulator: ([x], _, { peak }) => ({ utilities: [1 - (x - peak) ** 2], metrics: [x] }),
  });
  const asking = (untested) => ({ goal: { ...goal, tolerance: 0.2, untested }, epsilon: 0.2 });
  const first = await ask(game, asking(0.4));
  const same = await ask(game, { ...asking(0.5), continueFrom: first.result });
  const finer = await ask(game, { ...asking(0.1), continueFrom: first.result });
  expect([same.proved, same.job.queries]).toEqual([true, 0]);
  expect([finer.proved, finer.items.map(({ untested }) => untested)]).toEqual([true, [0.1, 0.1]]);
});

test('no winner is proved before every play has a certificate, and no budget is overrun', async () => {
  const game = tableGame({ a: dominant(0.2), b: dominant(0.8) });
  for (const maxQueries of [1, 3, 10, 30, 100, 300]) {
    const { job, proved, items } = await ask(game, { maxQueries, epsilon: 0.9 });
    expect(job.queries).toBeLessThanOrEqual(maxQueries);
    if (proved) expect(items.map(({ regret }) => regret.estimate)).not.toContain(NaN);
    if (maxQueries === 300) expect(proved).toBe(true);
  }
});

describe('a loss so rare that the first search never meets it', () => {
  // Being bold earns 0.05 more, but under `risky` it loses 0.5 on average, so nobody is bold there and the gain is 0.2.
  const game = defineGame({
    players: [{ name: 'trader', count: 2, strategies: ['careful', 'bold'] }],
    range: [-100, 1],
    metrics: [{ name: 'gain', range: [0, 1] }],
    designs: ['risky', 'plain'].map((name) => ({ name, params: { isRisky: name === 'risky' } })),
    simulator(moves, seed, { isRisky }) {
      const random = randomSource(seed);
      const crashes = random() < 0.005 && isRisky;
      const bold = moves.map((move) => Number(move === 'bold'));
      return {
        utilities: bold.map((isBold) => (isBold && crashes ? -100 : 0.3 + 0.4 * random() + 0.05 * isBold)),
        metrics: [0.2 * random() + (isRisky ? 0.1 + 0.3 * (bold[0] + bold[1]) : 0.4)],
      };
    },
  });

  test.each([1, 2])('is found by the certificate, and changes the winner (seed %i)', async (seed) => {
    expect(await ask(game, { epsilon: 0.05, seed })).toMatchObject({ design: 'plain', proved: true });
  });

  test('lets no budget prove the wrong design', async () => {
    for (const maxQueries of [300, 1000, 3000, 10_000]) {
      const { design, proved } = await ask(game, { maxQueries });
      expect(proved && design).not.toBe('risky');
    }
  });
});

test('forty seats: the toll that makes travel quickest is that of theory', async () => {
  // Pigou's roads. The share 1 − toll takes the one that congests, so the mean time is 1 − toll + toll².
  const tolls = [0, 0.25, 0.5, 0.9];
  const game = defineGame({
    players: [{ name: 'driver', count: 40, strategies: ['narrow', 'wide', 'scenic'] }],
    range: [-2, 0.1],
    metrics: [{ name: 'time', range: [0, 1.2] }],
    designs: tolls.map((toll) => ({ name: `${toll}`, params: { toll } })),
    simulator(roads, seed, { toll }) {
      const random = randomSource(seed);
      const time = { narrow: roads.filter((road) => road === 'narrow').length / 40, wide: 1, scenic: 1.2 };
      return {
        utilities: roads.map((road) => 0.1 * random() - time[road] - (road === 'narrow' ? toll : 0)),
        metrics: [Math.min(1.2, roads.reduce((sum, road) => sum + time[road], 0) / 40)],
      };
    },
  });
  const { design, proved, items } = await ask(game, {
    goal: { ...goal, metric: 'time', extreme: 'min' },
    epsilon: 0.02,
  });
  expect([design, proved]).toEqual(['0.5', true]);
  expect(items[2].value.estimate).toBeCloseTo(0.75, 1);
  expect(items[0].ruledOut).toBe(true);
});

test.each([
  ['an interval', { strategies: { from: 0, to: 0.5 } }, (amount) => amount],
  ['a box', { parameters: { home: [0, 0.25], abroad: [0, 0.25] } }, ({ home, abroad }) => home + abroad],
])('%s: the tax that raises most from three firms is that of theory', async (_, choices, amountOf) => {
  // Each firm makes (1 − tax) / 4, so the revenue is 3 tax (1 − tax) / 4.
  const game = defineGame({
    players: [{ name: 'firm', count: 3, ...choices }],
    range: [-1, 1],
    metrics: [{ name: 'gain', range: [0, 1.5] }],
    designs: [0.15, 0.5, 0.8].map((tax) => ({ name: `${tax}`, params: { tax } })),
    simulator(chosen, seed, { tax }) {
      const amounts = chosen.map(amountOf);
      const total = amounts[0] + amounts[1] + amounts[2];
      const price = 0.8 + 0.4 * randomSource(seed)() - total;
      return { utilities: amounts.map((amount) => amount * (price - tax)), metrics: [tax * total] };
    },
  });
  const { job, design, items } = await ask(game, { maxQueries: 10_000 });
  expect(design).toBe('0.5');
  expect(holds(items[1].value.likely, 3 / 16)).toBe(true);
  expect(amountOf(items[1].play[0][0].strategy)).toBeCloseTo(1 / 8, 1);
  expect(job.guarantee).toContain(`all but ${Math.round(100 * items[1].untested)}%`);
});

test('`outcomes` and `compare` speak of the plays that the job found', async () => {
  const { result, items } = await ask(tableGame({ a: dominant(0.3), b: dominant(0.7) }), { epsilon: 0.05 });
  const outcomes = await result.outcomes({ design: 'b' });
  expect(outcomes).toMatchObject({ concept: 'found', play: items[1].play });
  expect(outcomes.items[1].value.estimate).toBe(items[1].value.estimate);
  const compared = await result.compare();
  const { lower, upper } = compared.outcomes[1].change;
  expect([compared.concept, holds([lower, upper], 0.4)]).toEqual(['found', true]);
});

test('an unproved leader has the best estimate, which the searches move only within its likely bounds', async () => {
  const game = tableGame(foundTraps['an inspector with little at stake'][0], 'independent', 100);
  let moved = 0;
  for (let seed = 1; seed <= 5; seed++) {
    const { result, design, proved, items } = await ask(game, { maxQueries: 1000, seed });
    const [best] = items.toSorted((a, b) => b.value.estimate - a.value.estimate);
    expect([proved, design, best.ruledOut]).toEqual([false, best.design, false]);
    for (const { design, value } of items) {
      const atPlay = (await result.outcomes({ design })).items[1].value.estimate;
      expect(holds(value.likely, value.estimate)).toBe(true);
      if (value.estimate !== atPlay) moved++;
    }
  }
  expect(moved).toBeGreaterThan(0);
});
