import { describe, expect, test } from 'vitest';
import { maxEntropyMix } from '../../src/analysis/nash/max-entropy.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { defineGame } from '../../src/index.ts';
import { answerQuery } from '../../src/queries/index.ts';
import { covers, randomLeague } from './support.ts';

/** The ratings of a league whose win rates are known. */
function rateKnown(rates, names = rates.map((_, a) => `agent${a}`)) {
  const space = new ProfileSpace([{ name: 'agent', count: 2, strategies: names }]);
  const payoffs = new Float64Array(space.indices);
  for (const [a, row] of rates.entries()) {
    for (const [b, rate] of row.entries()) payoffs[space.index(space.parse([names[a], names[b]]), 0, a)] = rate;
  }
  const estimate = { space, estimate: payoffs, lower: payoffs, upper: payoffs };
  return answerQuery('ratings', { game: { id: 'known', players: space.players }, estimate }, { limit: 100 });
}

const mixOf = (rows) => [...maxEntropyMix(Float64Array.from(rows.flat()), rows.length, rows[0].length).mix];
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

describe('ratings of a known league', () => {
  test('Elo recovers the strengths of a league that follows its model', async () => {
    const { rates, skills, scores } = randomLeague(8, 1, 1, 0);
    const { items, note } = await rateKnown(rates);
    const mean = skills.reduce((a, b) => a + b) / 8;
    for (const [place, { strategy, elo, score, rank }] of items.entries()) {
      const agent = Number(strategy.slice(5));
      expect(elo.estimate).toBeCloseTo((400 / Math.LN10) * (skills[agent] - mean), 1);
      expect(score.lower).toBeCloseTo(scores[agent], 12);
      expect(rank).toMatchObject({ estimate: place + 1, lower: place + 1, upper: place + 1 });
    }
    expect(note).toBeUndefined();
  });

  test('names a cycle, the weakest, and the misfit of Elo', async () => {
    const rates = [
      [0.5, 0.8, 0.2, 0.7],
      [0.2, 0.5, 0.8, 0.7],
      [0.8, 0.2, 0.5, 0.7],
      [0.3, 0.3, 0.3, 0.5],
    ];
    const reply = await rateKnown(rates, ['aggro', 'ramp', 'control', 'mill']);
    expect(reply.cycles).toEqual([{ strategies: ['aggro', 'ramp', 'control'], certain: true }]);
    expect(reply.weakest).toEqual({ strategy: 'mill', certain: true });
    expect(reply.items.map(({ rank }) => rank.upper)).toEqual([1, 1, 1, 4]);
    expect(reply.items.map(({ nashAverage }) => nashAverage.estimate)).toEqual(near([0.5, 0.5, 0.5, 0.3]));
    expect(reply.summary).toMatch(/cycle.*mill is certainly the weakest/);
    expect(reply.note).toMatch(/Elo does not fit/);
  });
});

describe('the maximum-entropy mix', () => {
  test('is the closed form where a constraint binds, and uniform where none does', () => {
    // The last column needs x₀ ≥ 2 x₁. On that line, entropy is greatest at x₂ = 2^(2/3) x₁.
    const third = 2 ** (2 / 3);
    // biome-ignore format: a matrix
    expect(mixOf([[0, 1, 0], [0, -2, 1], [0, 0, 2]])).toEqual(near([2, 1, third].map((x) => x / (3 + third))));
    // biome-ignore format: a matrix
    expect(mixOf([[0, 1], [0, 2], [0, 3], [-1, 9]])).toEqual(near([1 / 3, 1 / 3, 1 / 3, 0]));
  });

  test('is found, and ignores a copy, in degenerate leagues', () => {
    const random = randomSource(3);
    for (let trial = 0; trial < 150; trial++) {
      const size = 3 + (trial % 8);
      const leads = Array.from({ length: size }, () => new Array(size).fill(0));
      for (let a = 0; a < size; a++) {
        for (let b = 0; b < a; b++) {
          leads[a][b] = Math.round(2 * random() - 1);
          leads[b][a] = -leads[a][b];
        }
      }
      const { mix, complete } = maxEntropyMix(Float64Array.from(leads.flat()), size, size);
      expect(complete).toBe(true);
      for (const row of leads) expect(row.reduce((sum, lead, b) => sum + lead * mix[b], 0)).toBeLessThan(1e-6);
      const copied = mixOf([...leads, leads[0]].map((row) => [...row, row[0]]));
      const others = [...leads.keys()].filter((a) => String(leads[a]) !== String(leads[0]));
      expect(others.map((a) => copied[a])).toEqual(
        near(
          others.map((a) => mix[a]),
          5,
        ),
      );
    }
  });

  test('is an objective of Nash equilibria in constant-sum games only', async () => {
    const players = [
      { name: 'row', strategies: ['weak', 'good', 'copy'] },
      { name: 'column', strategies: ['t1', 't2'] },
    ];
    const query = { concept: 'nash', objective: 'max-entropy' };
    // biome-ignore format: a matrix
    const wins = [[1, 4], [2, 9], [2, 9]];
    const game = (other) => defineGame({ players, payoffs: wins.map((row) => row.map((win) => [win, other(win)])) });
    expect((await game((win) => 3 - win).equilibria(query)).items[0].mix).toEqual([
      { good: 0.5, copy: 0.5 },
      { t1: 1 },
    ]);
    await expect(game((win) => win).equilibria(query)).rejects.toThrow(/same total/);
  });
});

describe('ratings of a job', () => {
  test('cover the true scores, ranks and Nash averages', async () => {
    const { rates, names, scores } = randomLeague(6, 4, 0.5, 1);
    const simulator = ([a, b], seed) => {
      const won = Number(randomSource(seed)() < rates[names.indexOf(a)][names.indexOf(b)]);
      return [won, 1 - won];
    };
    const players = [{ name: 'agent', count: 2, strategies: names }];
    const result = await defineGame({ players, range: [0, 1], constantSum: 1, simulator }).estimate({
      epsilon: 0.03,
      seed: 1,
    });
    const truth = (await rateKnown(rates)).items;
    for (const { strategy, score, rank, nashAverage } of (await result.ratings()).items) {
      const known = truth.find((item) => item.strategy === strategy);
      expect(covers(score, scores[names.indexOf(strategy)])).toBe(true);
      expect(covers(rank, known.rank.estimate)).toBe(true);
      expect(covers(nashAverage, known.nashAverage.estimate)).toBe(true);
      expect(nashAverage.upper - nashAverage.lower).toBeLessThan(0.25);
    }
  });

  test('score a player of any game against uniform opponents', async () => {
    const players = ['row', 'column'].map((name) => ({ name, strategies: ['yield', 'dare'] }));
    // biome-ignore format: a matrix
    const game = defineGame({ players, payoffs: [[[3, 3], [1, 6]], [[4, 1], [0, 0]]] });
    const { items } = await game.ratings({ player: 'column' });
    expect(items.map(({ strategy, score }) => [strategy, score.estimate])).toEqual([
      ['dare', 3],
      ['yield', 2],
    ]);
    await expect(game.ratings()).rejects.toThrow(/player: is required/);
  });
});
