import { expect, test } from 'vitest';
import { SIX_RATES, taxMarket } from '../../bench/tax.ts';
import { randomSource } from '../../src/game/hash.ts';
import { defineGame } from '../../src/index.ts';
import { dominant, inspection, tableGame } from './support.ts';

/**
 * Chicken for two identical drivers, whose only symmetric equilibrium crashes with chance 1/4 although no pure one ever
 * does. With a light, yielding is dominant, and a tenth of all meetings crash.
 */
const crossing = defineGame({
  players: [{ name: 'driver', count: 2, strategies: ['yield', 'dare'] }],
  range: [0, 1],
  metrics: [{ name: 'crashes', range: [0, 1] }],
  designs: ['chicken', 'light'].map((name) => ({ name, params: { hasLight: name === 'light' } })),
  simulator(moves, seed, { hasLight }) {
    const dares = moves.map((move) => Number(move === 'dare'));
    const earned = (own, other) => (hasLight ? 0.8 - 0.6 * own : [0.6, 0.3, 0.9, 0][2 * own + other]);
    const crashes = hasLight ? Number(randomSource(seed)() < 0.1) : dares[0] * dares[1];
    return { utilities: [earned(...dares), earned(...dares.toReversed())], metrics: [crashes] };
  },
});

const safest = { type: 'best-design', metric: 'crashes', extreme: 'min' };

test('by default identical drivers play alike, and each promise says which equilibria it covers', async () => {
  const ask = async (concept) => {
    const result = await crossing.estimate({
      goal: { ...safest, concept },
      epsilon: 0.03,
      maxQueries: 20_000,
      seed: 1,
    });
    return { guarantee: result.job.guarantee, ...(await result.answer()) };
  };
  const [found, pure, correlated] = [await ask(), await ask('pure'), await ask('correlated')];
  expect(found).toMatchObject({ concept: 'found', design: 'light', proved: true });
  expect(found.guarantee).toContain('the one play that was found');
  expect(pure).toMatchObject({ concept: 'pure', design: 'chicken', proved: true });
  expect(pure.guarantee).toContain('no pure equilibrium of another design');
  expect(correlated.proved).toBe(false);
  expect(correlated.items[0].equilibria).toBeUndefined();
  for (const { items } of [found, correlated]) {
    expect(items[0].value.lower).toBeLessThan(0.25);
    expect(items[0].value.upper).toBeGreaterThan(0.25);
  }
});

test('`compare` calls a change certain only for the equilibria that it names', async () => {
  const result = await crossing.estimate({
    goal: { type: 'utilities', metrics: { crashes: 0.02 } },
    epsilon: 0.02,
    seed: 1,
  });
  const crashes = async (concept) => {
    const reply = await result.compare({ concept });
    const { change, certain } = reply.outcomes.find(({ name }) => name === 'crashes');
    return [reply.concept, certain && Math.sign(change.estimate)];
  };
  expect(await crashes()).toEqual(['correlated', false]);
  expect(await crashes('found')).toEqual(['found', -1]);
  expect(await crashes('pure')).toEqual(['pure', 1]);
});

test.each(['found', 'pure'])(
  'under %s, a loose range makes no pure equilibrium in an inspection game',
  async (concept) => {
    const game = tableGame({ inspection, other: dominant(0.65) }, 'independent', 100);
    for (const seed of [1, 2]) {
      const goal = { type: 'best-design', metric: 'gain', concept };
      const result = await game.estimate({ goal, epsilon: 0.05, maxQueries: 150_000, seed });
      const { design, items } = await result.answer();
      expect([design, items[0].concept]).toEqual(['other', concept === 'pure' ? 'correlated' : 'found']);
      expect(items[0].value.lower).toBeLessThan(0.5);
    }
  },
);

test.each(['found', 'pure', 'correlated'])(
  'under %s, a short budget names the best estimate, unproved',
  async (concept) => {
    for (const seed of [1, 2]) {
      const { definition, simulate } = taxMarket(seed, SIX_RATES);
      const goal = { type: 'best-design', metric: 'tax', concept };
      const result = await defineGame({ ...definition, simulator: simulate }).estimate({ goal, maxQueries: 700, seed });
      const { design, proved, items } = await result.answer();
      const [best] = items.toSorted((a, b) => b.value.estimate - a.value.estimate);
      expect([design, proved]).toEqual([best.design, false]);
    }
  },
);
