import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findCorrelated } from '../../src/analysis/correlated.ts';
import { solveExactly } from '../../src/analysis/correlated-exact.ts';
import { loadHighs } from '../../src/analysis/highs.ts';
import { distributionRegret } from '../../src/analysis/regret.ts';
import { readNfg } from '../../src/formats/nfg-read.ts';
import { knownEstimate } from '../../src/game/estimate.ts';
import { randomSource } from '../../src/game/hash.ts';
import { ProfileSpace } from '../../src/game/space.ts';
import { packageFile } from '../../src/package-file.ts';
import { ask, bimatrix, forGames, playersOf } from './games.ts';

const worth = ({ profiles, probabilities }, objective) =>
  probabilities.reduce((sum, probability, k) => sum + probability * objective[profiles[k]], 0);

/** The best objective of a correlated equilibrium of a k × k game, by the simplex method on the textbook's program. */
async function textbookOptimum(k, payoffs, objective) {
  const strategies = [...new Array(k).keys()];
  const sum = (terms) => terms.map(([factor, profile]) => `${factor < 0 ? '' : '+'}${factor} x${profile}`).join(' ');
  const incentives = [(own, other) => own * k + other, (own, other) => other * k + own].flatMap((at, player) =>
    strategies.flatMap((from) =>
      strategies.map((to) => {
        const gain = (other) => payoffs[2 * at(to, other) + player] - payoffs[2 * at(from, other) + player];
        return `${sum(strategies.map((other) => [gain(other), at(from, other)]))} <= 0`;
      }),
    ),
  );
  const [value, total] = [objective, objective.map(() => 1)].map((row) => sum(Array.from(row, (x, j) => [x, j])));
  const program = ['Maximize', value, 'Subject To', `${total} = 1`, ...incentives, 'End'];
  return (await loadHighs()).solve(program.join('\n')).ObjectiveValue;
}

describe('correlated equilibria', () => {
  it.each([1000, 3])('are the best where they use many profiles, among %i different payoffs', async (levels) => {
    const space = new ProfileSpace(playersOf(new Array(2).fill([1, 20])));
    const random = randomSource(levels);
    const payoffs = new Float64Array(space.indices).map(() => Math.floor(levels * random()));
    const objective = new Float64Array(space.profiles).map((_, k) => -payoffs[2 * k] - payoffs[2 * k + 1]);
    const found = await findCorrelated(space, payoffs, { kind: 'swap', objective });
    expect(found.profiles.length).toBeGreaterThan(100);
    expect(distributionRegret(knownEstimate(space, payoffs), found, 'swap').regret.upper).toBeLessThan(1e-8 * levels);
    expect(worth(found, objective)).toBeCloseTo(await textbookOptimum(20, payoffs, objective), 5);
  });

  it('are as good in floats as in exact arithmetic', () =>
    forGames(async ({ space, estimate }, random) => {
      const objective = Float64Array.from({ length: space.profiles }, random);
      for (const kind of ['swap', 'external']) {
        const exact = solveExactly(space, estimate, kind, objective, () => false);
        const found = await findCorrelated(space, estimate, { kind, objective });
        expect(worth(found, objective)).toBeCloseTo(worth(exact, objective), 8);
      }
    }, 25));

  it.each([
    ['huge penalties', (random) => (random() < 0.15 ? -1e9 : random())],
    ['little but penalties', (random) => (random() < 0.75 ? -1e9 : random())],
    ['near ties', (random) => Math.floor(3 * random()) + 1e-9 * random()],
    ['twelve orders of magnitude', (random) => 10 ** (12 * random() - 6)],
  ])('are found among %s', async (_, draw) => {
    const space = new ProfileSpace(
      playersOf([
        [1, 4],
        [1, 4],
      ]),
    );
    for (let seed = 0; seed < 15; seed++) {
      const random = randomSource(seed);
      const game = knownEstimate(
        space,
        Float64Array.from({ length: space.indices }, () => draw(random)),
      );
      for (const objective of ['max-welfare', 'min-welfare']) {
        const { items, complete } = await ask(game, 'equilibria', { concept: 'correlated', objective });
        expect(complete).toBe(true);
        expect(items[0].regret.upper).toBeLessThan(1e-5);
      }
    }
  });

  it.each(['swap', 'external'])('use up a slack in %s regret', async (kind) => {
    // In this prisoner's dilemma, cooperating with probability q has regret q.
    const game = bimatrix([
      [
        [2, 2],
        [0, 3],
      ],
      [
        [3, 0],
        [1, 1],
      ],
    ]);
    const objective = Float64Array.of(1, 0, 0, 0);
    const found = await findCorrelated(game.space, game.estimate, { kind, objective, slack: 0.25 });
    expect(worth(found, objective)).toBeCloseTo(0.25, 9);
    expect(distributionRegret(game, found, kind).regret.upper).toBeCloseTo(0.25, 9);
  });
});

it.each([1e6, 1e9])(
  'beside penalties of %d, no distribution with a real regret passes for an equilibrium',
  async (penalty) => {
    const random = randomSource(1);
    const strategies = Array.from({ length: 20 }, (_, k) => `s${k}`);
    const space = new ProfileSpace(['a', 'b'].map((name) => ({ name, count: 1, strategies })));
    const payoffs = Float64Array.from({ length: space.indices }, () => (random() < 0.03 ? -penalty : random()));
    const objective = Float64Array.from({ length: space.profiles }, (_, at) => -payoffs[2 * at] - payoffs[2 * at + 1]);
    const found = await findCorrelated(space, payoffs, { kind: 'swap', objective });
    if (penalty <= 1e6) expect(found).toBeDefined();
    const regret = found ? distributionRegret(knownEstimate(space, payoffs), found, 'swap').regret.upper : 0;
    expect(regret).toBeLessThan(1e-4);
  },
);

const folder = packageFile('../shared/data/nfg/');

it.skipIf(!existsSync(folder))("the welfare of correlated equilibria in Gambit's games is as published", async () => {
  const expected = Object.entries(JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8')));
  const solved = expected.filter(([, known]) => known.correlatedWelfare);
  expect(solved.length).toBeGreaterThan(0);
  for (const [file, known] of solved) {
    const { players, payoffs } = readNfg(readFileSync(`${folder}/${file}`, 'utf8'));
    const game = knownEstimate(new ProfileSpace(players), payoffs);
    expect((await ask(game, 'equilibria')).total, file).toBe(known.pure.length);
    for (const [concept, sums] of [
      ['correlated', known.correlatedWelfare],
      ['coarse-correlated', known.coarseCorrelatedWelfare],
    ]) {
      for (const [k, objective] of ['min-welfare', 'max-welfare'].entries()) {
        const [{ welfare }] = (await ask(game, 'equilibria', { concept, objective })).items;
        expect(welfare.estimate * players.length, `${file} ${concept} ${objective}`).toBeCloseTo(sums[k], 5);
      }
    }
  }
});
