import { describe, expect, it } from 'vitest';
import { allProfiles, ask, blur, forGames, randomDistribution, randomMix, randomWeights, withGaps } from './games.ts';

const EPSILON = 0.25;
const ROUNDING = 1e-9;

/** The bounds hold `truth` and the estimate, and lie within `reach` of the estimate. */
function expectBounds({ estimate, lower, upper }, truth, reach) {
  for (const value of Number.isNaN(estimate) ? [truth.estimate] : [truth.estimate, estimate]) {
    expect(lower).toBeLessThanOrEqual(value + ROUNDING);
    expect(upper).toBeGreaterThanOrEqual(value - ROUNDING);
  }
  if (reach < Infinity) expect(Math.max(upper - estimate, estimate - lower)).toBeLessThanOrEqual(reach + ROUNDING);
}

describe.each([
  ['within epsilon', undefined],
  ['with unsampled cells', [0, 5]],
  ['with unbounded cells', [-Infinity, Infinity]],
])('for a true game inside bounds %s', (_, gaps) => {
  /** How far a property with this Lipschitz constant may lie from its estimate. */
  const reach = (lipschitz) => (gaps ? Infinity : lipschitz * EPSILON);

  /** `check` gets a function that asks the estimated game and the true one. */
  const forPairs = (check) =>
    forGames((truth, random) => {
      const blurred = blur(truth, EPSILON, random);
      const game = gaps ? withGaps(blurred, gaps, random) : blurred;
      return check((...query) => Promise.all([ask(game, ...query), ask(truth, ...query)]), game, random);
    }, 30);

  it('regret, utilities and metrics are bounded', () =>
    forPairs(async (both, game, random) => {
      for (const input of [
        { profile: game.space.names(Math.floor(random() * game.space.profiles)) },
        { mix: randomMix(game, random) },
        { distribution: randomDistribution(game, random) },
        { distribution: randomDistribution(game, random), concept: 'coarse-correlated' },
      ]) {
        const [seen, real] = await both('regret', input);
        expectBounds(seen.regret, real.regret, reach(2));
        expectBounds(seen.metrics.m, real.metrics.m, reach(1));
        for (const [k, utility] of seen.utilities.entries()) expectBounds(utility, real.utilities[k], reach(1));
        for (const [k, { gain }] of seen.deviations.entries()) expectBounds(gain, real.deviations[k].gain, reach(2));
      }
    }));

  it('the possible equilibria hold the true ones, and are 4ε-equilibria', () =>
    forPairs(async (both, game) => {
      const [seen, real] = await both('equilibria');
      const listed = new Map(seen.items.map((item) => [String(item.profile), item]));
      for (const { profile } of real.items) expect(listed.has(String(profile))).toBe(true);
      for (const profile of allProfiles(game.space)) {
        const [{ regret }, { regret: truth }] = await both('regret', { profile });
        const item = listed.get(String(profile));
        expect(item?.regret).toEqual(regret.lower === 0 ? regret : undefined);
        if (item) expect(truth.estimate).toBeLessThanOrEqual(item.certain ? 0 : reach(4));
      }
    }));

  it('pages of equilibria and of witnesses join up', () =>
    forPairs(async (_both, game) => {
      for (const [name, pageIn] of [
        ['equilibria', (reply) => reply],
        ['welfare', ({ min }) => ({ items: min.witnesses, next: min.next })],
      ]) {
        const items = [];
        for (let cursor = '0'; cursor; ) {
          const page = pageIn(await ask(game, name, { limit: 3, cursor }));
          items.push(...page.items);
          cursor = page.next;
        }
        expect(items).toEqual(pageIn(await ask(game, name)).items);
      }
    }));

  it('welfare is bounded, and the witnesses hold the true ones', () =>
    forPairs(async (both, game, random) => {
      const weights = randomWeights(game.space.seats, random).sort((a, b) => b - a);
      const steepest = Math.min(...weights.filter(Boolean)) ** (1 / -2);
      for (const [params, lipschitz] of [
        [{ rho: 1 }, 1],
        [{ rho: 2.5 }, 1],
        [{ rho: 'inf' }, 1],
        [{ rho: '-inf' }, 1],
        [{ rho: -2 }, steepest],
        [{ rho: 0 }, Infinity],
        [{ rho: 0.001 }, Infinity],
        [{ kind: 'gini' }, 1],
      ]) {
        const [seen, real] = await both('welfare', { ...params, weights });
        for (const extreme of ['max', 'min']) {
          expectBounds(seen[extreme].value, real[extreme].value, reach(lipschitz));
          const profiles = (reply) => reply[extreme].witnesses.map(({ profile }) => String(profile));
          expect(profiles(seen)).toEqual(expect.arrayContaining(profiles(real)));
        }
      }
    }));

  it('maximin and adversarial values are bounded', () =>
    forPairs(async (both) => {
      const [seen, real] = await both('maximin');
      for (const [p, { value, adversarialValues }] of seen.items.entries()) {
        expectBounds(value, real.items[p].value, reach(1));
        for (const [name, secured] of Object.entries(adversarialValues)) {
          expectBounds(secured, real.items[p].adversarialValues[name], reach(1));
        }
      }
    }));

  it('the prices of anarchy and stability are bounded', () =>
    forPairs(async (both) => {
      const [seen, real] = await both('anarchy');
      expect(seen.certainEquilibria).toBeLessThanOrEqual(real.certainEquilibria);
      if (real.certainEquilibria === 0) return;
      for (const [key, value] of Object.entries(real))
        if (value?.estimate >= 0) expectBounds(seen[key], value, Infinity);
    }));

  it('what is dominated lies between the certain and the possible', () =>
    forPairs(async (both) => {
      for (const options of [
        {},
        { mixed: true },
        { iterated: false },
        { strength: 'weak', iterated: false },
        { strength: 'weak' },
      ]) {
        const [seen, real] = await both('dominance', options);
        const names = (items) => items.map(({ player, strategy }) => `${player} ${strategy}`);
        const certain = seen.items.filter((item) => item.certain);
        // What iterated weak dominance removes depends on the order, so only its first round is settled.
        const ordered = options.strength && options.iterated !== false;
        expect(names(real.items)).toEqual(
          expect.arrayContaining(names(certain.filter(({ round }) => !ordered || round === 1))),
        );
        expect(names(seen.items)).toEqual(
          expect.arrayContaining(names(real.items.filter(({ round }) => !ordered || round === 1))),
        );
      }
    }));

  it("teams' utilities are bounded", () =>
    forPairs(async (both, game) => {
      const teams = [game.space.players.slice(-2).map(({ name }) => name)];
      const [seen, real] = await both('utilities', { teams, teamRho: 2 });
      for (const [k, item] of seen.items.entries()) expectBounds(item, real.items[k], reach(1));
    }));
});

describe('for a true game within epsilon', () => {
  it('an equilibrium of the estimates is a 2ε-equilibrium, inside its bounds', () =>
    forGames(async (truth, random) => {
      const game = blur(truth, EPSILON, random);
      for (const concept of ['nash', 'correlated', 'coarse-correlated']) {
        const [{ mix, distribution, regret }] = (await ask(game, 'equilibria', { concept, limit: 1 })).items;
        expect(regret.estimate).toBeLessThan(1e-7);
        expectBounds(
          regret,
          (await ask(truth, 'regret', mix ? { mix } : { distribution, concept })).regret,
          2 * EPSILON,
        );
      }
    }));

  it("alpha-rank's masses are bounded, and informative when selection is weak", () =>
    forGames(async (truth, random) => {
      const game = blur(truth, 1e-4, random);
      const [seen, real] = await Promise.all(
        [game, truth].map((one) => ask(one, 'rankings', { alpha: 1, population: 5 })),
      );
      const masses = new Map(real.items.map(({ profile, strategy, mass }) => [String(profile ?? strategy), mass]));
      for (const { profile, strategy, mass } of seen.items)
        expectBounds(mass, masses.get(String(profile ?? strategy)), 0.05);
    }));
});
