import { describe, expect, it } from 'vitest';
import { pureEquilibria, pureRegret } from '../../src/analysis/pure.ts';
import { distributionRegret, mixRegret } from '../../src/analysis/regret.ts';
import { parseDistribution } from '../../src/game/distribution.ts';
import { knownEstimate } from '../../src/game/estimate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { parseMix } from '../../src/game/mix.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import {
  allProfiles,
  ask,
  bimatrix,
  blur,
  cellOf,
  forGames,
  playersOf,
  randomDistribution,
  randomGame,
  randomMix,
  randomWeights,
  seatBySeat,
} from './games.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const utilityIn = (game) => (names, seat) => game.estimate[cellOf(game.space, names, seat)];

/** Runs a check on games in which each seat is a player. */
const forPlainGames = (check) => forGames((game, random) => check(seatBySeat(game), random));

function regretsByDefinition(game, distribution) {
  const u = utilityIn(game);
  const gain = (cases, p, to) => sum(cases.map((c) => c.probability * (u(c.profile.with(p, to), p) - u(c.profile, p))));
  const best = (cases, p) => Math.max(0, ...game.space.players[p].strategies.map((to) => gain(cases, p, to)));
  const told = (p, from) => distribution.filter(({ profile }) => profile[p] === from);
  const { players } = game.space;
  return {
    external: Math.max(...players.map((_, p) => best(distribution, p))),
    swap: Math.max(...players.map(({ strategies }, p) => sum(strategies.map((from) => best(told(p, from), p))))),
  };
}

describe('regret', () => {
  it('of a profile, and the pure equilibria, follow the definition', () =>
    forPlainGames(async (game) => {
      const stable = [];
      for (const profile of allProfiles(game.space)) {
        const { external } = regretsByDefinition(game, [{ profile, probability: 1 }]);
        expect((await ask(game, 'regret', { profile })).regret.estimate).toBe(external);
        if (external <= 0.5) stable.push([external, profile]);
      }
      const { items } = await ask(game, 'equilibria', { tolerance: 0.5 });
      expect(items.map(({ regret, profile }) => [regret.upper, profile])).toEqual(stable.sort((a, b) => a[0] - b[0]));
    }));

  it.each([
    [
      [
        [1, 70],
        [1, 90],
      ],
    ],
    [
      [
        [1, 20],
        [2, 5],
        [1, 18],
      ],
    ],
    [
      [
        [1, 9],
        [1, 9],
        [1, 8],
        [1, 7],
      ],
    ],
  ])('is found alike by the scan and profile by profile in %j', (shape) => {
    const random = randomSource(2);
    const tied = randomGame(shape, random, 4);
    for (const game of [tied, blur(tied, 0.4, random)]) {
      const all = Array.from({ length: game.space.profiles }, (_, profile) => ({
        profile,
        regret: pureRegret(game, profile),
      }));
      expect(pureEquilibria(game)).toEqual(all.filter(({ regret }) => regret.lower === 0));
    }
  });

  it('of a distribution and of a mix follows the definition', () =>
    forPlainGames(async (game, random) => {
      const distribution = randomDistribution(game, random);
      const { swap, external } = regretsByDefinition(game, distribution);
      const reply = await ask(game, 'regret', { distribution, concept: 'coarse-correlated' });
      expect(reply.swapRegret.estimate).toBeCloseTo(swap, 12);
      expect(reply.regret.estimate).toBeCloseTo(external, 12);

      const mix = randomMix(game, random);
      const product = allProfiles(game.space).map((profile) => ({
        profile,
        probability: profile.reduce((chance, name, p) => chance * mix[p][name], 1),
      }));
      const mixed = await ask(game, 'regret', { mix });
      expect(mixed.regret.estimate).toBeCloseTo(regretsByDefinition(game, product).external, 12);
      const u = utilityIn(game);
      for (const { player, strategy, utility } of mixed.deviations) {
        const p = game.space.players.findIndex(({ name }) => name === player);
        const earned = sum(product.map(({ profile, probability }) => probability * u(profile.with(p, strategy), p)));
        expect(utility.estimate).toBeCloseTo(earned, 12);
      }
      const metric = sum(
        product.map(({ probability }, at) => probability * game.estimate[game.space.metricCell(at, 0)]),
      );
      expect(mixed.metrics.m.estimate).toBeCloseTo(metric, 12);
    }));

  it('has gains whose bounds are the extremes of their linear forms', () =>
    forGames((truth, random) => {
      const game = blur(truth, 0.3, random);
      const distribution = parseDistribution(game.space, randomDistribution(game, random));
      for (const { choices, form } of [
        mixRegret(game, parseMix(game.space.players, randomMix(game, random))),
        distributionRegret(game, distribution, 'swap'),
        distributionRegret(game, distribution, 'external'),
      ]) {
        for (const deviation of choices.flat()) {
          const { cells, coefficients } = form(deviation);
          expect(new Set(cells).size).toBe(cells.length);
          const at = (up, down) => sum(coefficients.map((c, k) => c * (c > 0 ? up : down)[cells[k]]));
          expect(deviation.gain.upper).toBeCloseTo(at(game.upper, game.lower), 12);
          expect(deviation.gain.lower).toBeCloseTo(at(game.lower, game.upper), 12);
        }
      }
    }));

  it('is accurate for 10,000 seats, where binomial weights underflow', async () => {
    const space = new ProfileSpace(playersOf([[10_000, 2]]));
    const crowding = new Float64Array(space.indices);
    for (let at = 0; at < space.profiles; at++)
      for (const { index, seats } of space.slots(at)) crowding[index] = -seats;
    const { deviations } = await ask(knownEstimate(space, crowding), 'regret', { mix: [{ s0: 0.3, s1: 0.7 }] });
    expect(deviations[0].utility.estimate).toBeCloseTo(-1 - 9999 * 0.3, 6);
    expect(deviations[1].utility.estimate).toBeCloseTo(-1 - 9999 * 0.7, 6);
  });
});

describe('welfare', () => {
  const power = (rho) => (u, w) => sum(u.map((x, k) => w[k] * x ** rho)) ** (1 / rho);
  const geometric = (u, w) => Math.exp(sum(u.map((x, k) => w[k] * Math.log(x))));
  const least = (u, w) => Math.min(...u.filter((_, k) => w[k] > 0));
  const most = (u, w) => Math.max(...u.filter((_, k) => w[k] > 0));

  it.each([
    [{ rho: 1 }, power(1)],
    [{ rho: 3 }, power(3)],
    [{ rho: 0.005 }, power(0.005)],
    [{ rho: -2 }, power(-2)],
    [{ rho: 0 }, geometric],
    [{ rho: 1e-14 }, geometric],
    [{ rho: '-inf' }, least],
    [{ rho: -1e12 }, least],
    [{ rho: Infinity }, most],
    [{ rho: 1e12 }, most],
    [{ kind: 'gini' }, (u, w) => sum(u.toSorted((a, b) => a - b).map((x, k) => w[k] * x))],
  ])('%j has the extrema of its formula, with counts too', (params, formula) =>
    forGames(async (game, random) => {
      const weights = randomWeights(game.space.seats, random);
      if (params.kind) weights.sort((a, b) => b - a);
      const u = utilityIn(game);
      const values = allProfiles(seatBySeat(game).space).map((names) =>
        formula(
          names.map((_, seat) => u(names, seat)),
          weights,
        ),
      );
      const { max, min } = await ask(game, 'welfare', { ...params, weights });
      expect(max.value.estimate).toBeCloseTo(Math.max(...values), 9);
      expect(min.value.estimate).toBeCloseTo(Math.min(...values), 9);
      for (const { value } of max.witnesses) expect(value.estimate).toBeCloseTo(max.value.estimate, 9);
    }, 15),
  );

  it('keeps witnesses that tie but for rounding, around 0 too', async () => {
    const space = new ProfileSpace(
      playersOf([
        [1, 2],
        [1, 1],
        [1, 1],
      ]),
    );
    for (const utilities of [
      [0.1, 0.2, 0.3],
      [0.1, 0.7, -0.8],
      [1e6 + 0.1, 0.2, -1e6],
    ]) {
      const game = knownEstimate(space, Float64Array.from([...utilities, ...utilities.toReversed()]));
      const { max, min } = await ask(game, 'welfare');
      expect([max.total, min.total]).toEqual([2, 2]);
    }
  });

  it('is 0 for a power of at most 0 when one seat gets nothing', async () => {
    for (const rho of [0, -1, -0.001]) {
      expect((await ask(bimatrix([[[0, 4]]]), 'welfare', { rho })).max.value.estimate).toBe(0);
    }
  });
});

describe('dominance', () => {
  const names = ({ items }) => items.map(({ player, strategy, round }) => `${round} ${player} ${strategy}`);

  it('iterates', async () => {
    const game = bimatrix([
      [
        [1, 0],
        [1, 2],
        [0, 1],
      ],
      [
        [0, 3],
        [0, 1],
        [2, 0],
      ],
    ]);
    expect(names(await ask(game, 'dominance'))).toEqual(['1 p1 s2', '2 p0 s1', '3 p1 s0']);
    expect(names(await ask(game, 'dominance', { iterated: false }))).toEqual(['1 p1 s2']);
  });

  it('tells weak from strict, and a copy from either', async () => {
    const game = bimatrix(
      [
        [1, 1],
        [1, 0],
        [1, 1],
      ].map((row) => row.map((u) => [u, 0])),
    );
    expect(names(await ask(game, 'dominance'))).toEqual([]);
    expect(names(await ask(game, 'dominance', { strength: 'weak' }))).toEqual(['1 p0 s1']);
  });

  it('finds a dominating mix, and none for a strategy that equals a mix', async () => {
    const rows = (third) => bimatrix([[3, 0], [0, 3], third].map((row) => row.map((u) => [u, 0])));
    const [{ by, margin }] = (await ask(rows([1, 1]), 'dominance', { mixed: true })).items;
    expect([by.s0, margin.lower]).toEqual([expect.closeTo(0.5, 12), expect.closeTo(0.5, 12)]);
    expect(names(await ask(rows([1, 1]), 'dominance'))).toEqual([]);
    expect(names(await ask(rows([0.9, 2.1]), 'dominance', { mixed: true }))).toEqual([]);
  });
});

describe('alpha-rank', () => {
  it.each([0.01, 1, 1000, 1e6])(
    'gives an identical-interest game its Gibbs distribution at alpha = %d',
    async (alpha) => {
      const random = randomSource(3);
      const potential = Array.from({ length: 7 }, () => Array.from({ length: 6 }, random));
      potential[1][1] = 1;
      potential[4][3] = 1 - 1e-8;
      const { items } = await ask(bimatrix(potential.map((row) => row.map((u) => [u, u]))), 'rankings', { alpha });
      const weight = (u) => Math.exp(49 * alpha * (u - 1));
      const total = sum(potential.flat().map(weight));
      const values = items.map(({ profile }) => potential[profile[0].slice(1)][profile[1].slice(1)]);
      expect(values).toEqual(potential.flat().sort((a, b) => b - a));
      for (const [k, { mass }] of items.entries()) expect(mass.estimate).toBeCloseTo(weight(values[k]) / total, 6);
    },
  );

  it('is stationary under the chain of its definition', () =>
    forPlainGames(async (game) => {
      const { items } = await ask(game, 'rankings', { alpha: 0.7, population: 5 });
      const mass = new Map(items.map((item) => [String(item.profile), item.mass.estimate]));
      const u = utilityIn(game);
      const rate = (x) => (x === 0 ? 1 / 5 : (1 - Math.exp(-0.7 * x)) / (1 - Math.exp(-0.7 * 5 * x)));
      for (const here of allProfiles(game.space)) {
        const flows = game.space.players.flatMap(({ strategies }, p) =>
          strategies.map((name) => {
            const there = here.with(p, name);
            const gain = u(there, p) - u(here, p);
            return mass.get(String(here)) * rate(gain) - mass.get(String(there)) * rate(-gain);
          }),
        );
        expect(sum(flows)).toBeCloseTo(0, 12);
      }
    }));

  it('ranks the strategies of one player with two seats', async () => {
    const space = new ProfileSpace(playersOf([[2, 4]]));
    const wins = new Float64Array(space.indices).fill(NaN);
    // Rock, paper and scissors all beat the fourth, and nobody has played against itself.
    for (const [winner, loser] of [
      [1, 0],
      [2, 1],
      [0, 2],
      [0, 3],
      [1, 3],
      [2, 3],
    ]) {
      wins[cellOf(space, [`s${winner}`, `s${loser}`], 0)] = 1;
      wins[cellOf(space, [`s${winner}`, `s${loser}`], 1)] = 0;
    }
    const { items } = await ask(knownEstimate(space, wins), 'rankings', { alpha: 1e300 });
    expect(items.map(({ rank, mass }) => [rank, mass.estimate])).toEqual([
      ...new Array(3).fill([1, expect.closeTo(1 / 3, 9)]),
      [4, 0],
    ]);
    expect(items[3].strategy).toBe('s3');
  });
});

describe('teams', () => {
  it("earn a welfare of their members' utilities, and leave other players as they are", async () => {
    const game = randomGame(
      [
        [1, 2],
        [2, 2],
        [2, 3],
      ],
      randomSource(5),
    );
    const u = utilityIn(game);
    const names = ['s1', 's0', 's1', 's0', 's2'];
    const own = [3, 4, 0].map((seat) => u(names, seat));
    for (const [params, expected] of [
      [{}, sum(own) / 3],
      [{ teamRho: '-inf' }, Math.min(...own)],
      [{ teamWeights: '0,0,1' }, own[2]],
    ]) {
      const reply = await ask(game, 'regret', { teams: 'p2, p0', ...params, profile: ['s0+s2+s1', 's1', 's0'] });
      expect(reply.utilities.map(({ estimate }) => estimate)).toEqual([
        expect.closeTo(expected, 12),
        u(names, 1),
        u(names, 2),
      ]);
      expect(reply.metrics).toEqual((await ask(game, 'regret', { profile: names })).metrics);
    }
  });

  it('of all players have the welfare optima as equilibria', () =>
    forGames(async (game) => {
      const { items } = await ask(game, 'equilibria', { teams: [game.space.players.map(({ name }) => name)] });
      const { max } = await ask(game, 'welfare');
      expect(items.map(({ profile }) => profile[0]).sort()).toEqual(
        max.witnesses.map(({ profile }) => profile.join('+')).sort(),
      );
    }));

  it.each([
    [1, [0.1, 0.2], [0.3, 0]],
    [0, [2, 18], [4, 9]],
    [2, [1, 7], [5, 5]],
  ])('keep a tie that rounding would break, at rho = %d', async (teamRho, first, second) => {
    expect((await ask(bimatrix([[first, second]]), 'equilibria', { teams: 'p0,p1', teamRho })).total).toBe(2);
  });

  it('keep strategies apart whose names hold a plus', async () => {
    const players = [
      ['a', 'a+b'],
      ['b+c', 'c'],
    ].map((strategies, p) => ({ name: `p${p}`, count: 1, strategies }));
    const { items } = await ask(knownEstimate(new ProfileSpace(players), new Float64Array(8)), 'utilities', {
      teams: 'p0,p1',
    });
    expect(new Set(items.map(({ strategy }) => strategy)).size).toBe(4);
  });
});
