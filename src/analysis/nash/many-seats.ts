import { randomSource } from '../../game/hash.ts';
import type { Mix } from '../../game/mix.ts';
import type { Collection } from './collection.ts';
import { Expectation } from './expectation.ts';
import { Homotopy } from './homotopy.ts';
import { Newton } from './newton.ts';
import { visitPureMixes } from './pure.ts';
import { Simplicial } from './simplicial.ts';
import { visitIndifferences } from './two-strategies.ts';
import { extent, scatter, toProbabilities } from './vectors.ts';

/** A game with more strategies than this in all, and few payoffs for so many, is solved through its subgames. */
const MOST_STRATEGIES = 100;
/** The search for further equilibria ends after this much work, or this many rounds without news. */
const SEARCH_WORK = 1e9;
const PATIENCE = 40;
const STARTS_PER_ROUND = 16;
/** More equilibria than this on one support are taken for points of a curve. */
const MOST_PER_SUPPORT = 12;

/** The methods for three or more seats, from random starts. Whatever they return is checked. */
class Search {
  private readonly expectation: Expectation;
  private readonly random: () => number;
  private readonly newton: Newton;
  private readonly homotopy: Homotopy;
  private paths = 0;

  constructor(expectation: Expectation, random: () => number) {
    this.expectation = expectation;
    this.random = random;
    this.newton = new Newton(expectation);
    this.homotopy = new Homotopy(expectation, this.newton);
  }

  /** An equilibrium, always: paths, which are fast, take turns with the simplicial method, which cannot fail. */
  solve(): Mix {
    const { expectation, newton } = this;
    const simplicial = new Simplicial(expectation);
    const subdivide = (): Mix => {
      for (;;) {
        const mix = simplicial.refine();
        const polished = newton.solve(mix, 3);
        if (polished || expectation.isNearEquilibrium(mix)) return polished ?? mix;
      }
    };
    for (let work = 1e7; ; work *= 2) {
      const mix =
        this.follow() ?? this.follow() ?? this.follow() ?? this.follow() ?? expectation.budget.within(work, subdivide);
      if (mix) return mix;
    }
  }

  /** Follows the path from a new prior. The first is central, and later ones lie further out. */
  follow(): Mix | undefined {
    const { expectation, random } = this;
    const attempt = this.paths++;
    const prior = new Float64Array(expectation.strategies).map(() =>
      attempt === 0 ? 1 + random() : 0.01 + random() ** 4,
    );
    for (const part of expectation.split(prior)) toProbabilities(part);
    return this.homotopy.follow(prior);
  }

  /** Tries Newton's method on a random support. Unlike a path, it can also end in an equilibrium of index −1. */
  guess(): Mix | undefined {
    const { expectation, random } = this;
    const share = random();
    const start = expectation.game.sizes.map((size) => {
      const weights = new Float64Array(size).map(() => (random() < share ? -Math.log(1 - random()) : 0));
      weights[Math.floor(random() * size)] += random() + 0.01;
      return toProbabilities(weights);
    });
    return this.newton.solve(start, 5, random() < 0.5);
  }
}

/** Solves a subgame of random strategies, and adds best replies to it until its equilibrium is the game's. */
function solveBySubgames(expectation: Expectation, random: () => number): Mix {
  const { game, budget } = expectation;
  const kept = game.sizes.map((size) => [Math.floor(random() * size)]);
  for (;;) {
    const part = new Search(new Expectation(game.restrict(kept), budget), random).solve();
    const mix = part.map((weights, p) => scatter(weights, kept[p], game.sizes[p]));
    if (expectation.isEquilibrium(mix)) return mix;
    const replies = expectation.split(expectation.losses).map((losses) => losses.indexOf(extent(losses)[0]));
    if (replies.every((s, p) => kept[p].includes(s))) return mix;
    for (const [p, s] of replies.entries()) kept[p] = [...new Set(kept[p]).add(s)].sort((a, b) => a - b);
  }
}

/** Collects equilibria of a game of three or more seats, and returns true if they are proved to be all. */
export function solveManySeats(expectation: Expectation, found: Collection): boolean {
  const { game, budget, strategies } = expectation;
  visitPureMixes(game, budget, (mix) => found.add(mix));
  if (strategies === 2) {
    const complete = found.enumerate(SEARCH_WORK, (visit) => {
      visitPureMixes(game, budget, visit);
      return visitIndifferences(expectation, visit);
    });
    if (complete) return true;
  }
  const random = randomSource(0);
  const lopsided = strategies > MOST_STRATEGIES && strategies ** 3 > 300 * game.entries;
  const search = lopsided ? undefined : new Search(expectation, random);
  if (found.mixes.length === 0) found.add(search?.solve() ?? solveBySubgames(expectation, random));

  // One point stands for a whole segment of equilibria.
  const joined = (a: Mix, b: Mix) =>
    expectation.isEquilibrium(a.map((part, p) => part.map((w, s) => 0.43 * w + 0.57 * b[p][s])));
  const isNews = (mix: Mix | undefined): boolean => {
    if (!mix) return false;
    const alike = found.alike(mix);
    return alike.length < MOST_PER_SUPPORT && !alike.some((known) => joined(known, mix)) && found.add(mix);
  };
  budget.within(SEARCH_WORK, () => {
    // Almost every game has an odd number of equilibria, so an even count suggests that one is missing.
    for (let quiet = 0; quiet < PATIENCE * (found.mixes.length % 2 === 0 ? 10 : 1); quiet++) {
      if (isNews(search ? search.follow() : solveBySubgames(expectation, random))) quiet = 0;
      for (let start = 0; search && start < STARTS_PER_ROUND; start++) if (isNews(search.guess())) quiet = 0;
    }
  });
  return false;
}
