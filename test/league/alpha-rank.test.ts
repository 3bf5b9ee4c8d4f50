import { describe, expect, test } from 'vitest';
import { alphaRank } from '../../src/analysis/alpha-rank/index.ts';
import { logFixation } from '../../src/analysis/alpha-rank/moves.ts';
import { solveByLevels, solveDirectly } from '../../src/analysis/multilevel.ts';
import { knownEstimate } from '../../src/game/estimate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';

const spaceOf = (sizes, count = 1) =>
  new ProfileSpace(
    sizes.map((size, p) => ({ name: `p${p}`, count, strategies: [...new Array(size).keys()].map(String) })),
  );

const blurred = (space, estimate, radius) => ({
  space,
  estimate,
  lower: estimate.map((value) => value - radius),
  upper: estimate.map((value) => value + radius),
});

function leagueOf(rates, radius) {
  const space = spaceOf([rates.length], 2);
  const payoffs = new Float64Array(space.indices);
  for (const [a, row] of rates.entries()) {
    for (const [b, rate] of row.entries()) payoffs[space.index(space.parse([`${a}`, `${b}`]), 0, a)] = rate;
  }
  return blurred(space, payoffs, radius);
}

describe('the multilevel solver', () => {
  test.each([1, 100, 30_000])('agrees with direct elimination on rates that span %i nats', (span) => {
    const random = randomSource(span);
    const states = 250;
    const sources = Array.from({ length: states }, (_, to) =>
      [1, 7, 50, 200, 243, 249].map((step) => (to + step) % states),
    );
    const chain = {
      states,
      start: Int32Array.from({ length: states + 1 }, (_, state) => 6 * state),
      source: Int32Array.from(sources.flat()),
      logRate: Float64Array.from(sources.flat(), () => -span * random() ** 3),
    };
    const exact = solveDirectly(chain);
    expect(solveByLevels(chain, 1e-9)).toEqual(exact.map((log) => expect.closeTo(log, 5)));
  });

  const sideOf = (agent) => agent % 2;
  test.each([
    ['random results', (_a, _b, noise) => noise],
    ['skills and upsets', (a, b, noise) => (a - b) / 120 + 0.05 * noise],
    ['a strict order', (a, b) => (a - b) / 120],
    ['a ladder on which only neighbours upset', (a, b) => (a === b + 1 ? -1 : 1)],
    ['two sides that always draw', (a, b, noise) => (sideOf(a) === sideOf(b) ? noise : 0)],
    ['a cycle of three above the rest', (a, b, noise) => (b >= 3 ? noise : a === 2 && b === 0 ? 1 : -1)],
  ])('agrees with direct elimination on a league with %s', (_, leadOf) => {
    const random = randomSource(3);
    const states = 120;
    const agents = [...new Array(states).keys()];
    const leads = agents.map((a) => agents.slice(0, a).map((b) => leadOf(a, b, 2 * random() - 1)));
    const moves = agents.flatMap((to) =>
      agents
        .filter((from) => from !== to)
        .map((from) => ({ from, gain: to > from ? leads[to][from] : -leads[from][to] })),
    );
    for (const alpha of [0.01, 10, 1000]) {
      for (const population of [2, 50, 10_000]) {
        const chain = {
          states,
          start: Int32Array.from({ length: states + 1 }, (_, state) => (states - 1) * state),
          source: Int32Array.from(moves, ({ from }) => from),
          logRate: Float64Array.from(moves, ({ gain }) => logFixation(alpha * gain, population)),
        };
        const exact = solveDirectly(chain);
        const tolerance = 1e-9 + 1e-15 * alpha * population;
        expect(solveByLevels(chain, tolerance)).toEqual(exact.map((log) => expect.closeTo(log, 5)));
      }
    }
  });

  test('gives the Gibbs distribution in a game of common interest with 3,125 profiles', () => {
    const space = spaceOf([5, 5, 5, 5, 5]);
    const random = randomSource(2);
    const potential = Array.from({ length: space.profiles }, random);
    const payoffs = new Float64Array(space.indices).map((_, index) => potential[space.profileOf(index)]);
    const { masses } = alphaRank(knownEstimate(space, payoffs), 50, 0, 40);
    const weights = potential.map((value) => Math.exp(40 * 49 * (value - 1)));
    const total = weights.reduce((a, b) => a + b);
    expect(Math.max(...masses.map(({ estimate }, at) => Math.abs(estimate - weights[at] / total)))).toBeLessThan(1e-7);
  });
});

describe('the bounds on masses', () => {
  test('close on a leader that surely beats all, while the rest are in doubt', () => {
    const rates = Array.from({ length: 24 }, (_, a) =>
      Array.from({ length: 24 }, (_, b) => 0.5 + 0.2 * (Number(a === 0) - Number(b === 0))),
    );
    const { masses, openComparisons } = alphaRank(leagueOf(rates, 0.1), 50, 0);
    expect([masses[0].lower > 0.999, masses[1].upper < 0.001, openComparisons]).toEqual([true, true, 253]);
  });

  test('close on a settled cycle', () => {
    // biome-ignore format: a matrix
    const rates = [[0.5, 0.8, 0.2, 0.7], [0.2, 0.5, 0.8, 0.7], [0.8, 0.2, 0.5, 0.7], [0.3, 0.3, 0.3, 0.5]];
    const { masses } = alphaRank(leagueOf(rates, 0.1), 50, 0);
    expect(masses.flatMap(({ lower, upper }) => [lower, upper])).toEqual(
      [1, 1, 1, 1, 1, 1, 0, 0].map((n) => expect.closeTo(n / 3, 3)),
    );
  });

  test('hold for games at the corners of the intervals', () => {
    const random = randomSource(5);
    let narrow = 0;
    for (let trial = 0; trial < 90; trial++) {
      const space = [spaceOf([5], 2), spaceOf([3, 3]), spaceOf([3], 3)][trial % 3];
      const game = blurred(space, new Float64Array(space.indices).map(random), 0.1 * random() ** 2);
      const alpha = 10 ** (3 * random() - 1);
      const { masses } = alphaRank(game, 10, 0, alpha);
      if (masses.every(({ lower, upper }) => upper - lower < 0.5)) narrow++;
      for (let corner = 0; corner < 20; corner++) {
        const payoffs = game.lower.map((lower, index) => (random() < 0.5 ? lower : game.upper[index]));
        const truth = alphaRank(knownEstimate(space, payoffs), 10, 0, alpha).masses;
        const outside = truth.filter(
          ({ estimate }, s) => estimate < masses[s].lower - 1e-9 || estimate > masses[s].upper + 1e-9,
        );
        expect(outside).toEqual([]);
      }
    }
    expect(narrow).toBeGreaterThan(60);
  });
});
