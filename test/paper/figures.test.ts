import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { drawComplexity, measureComplexity } from '../../scripts/figures/complexity.ts';
import { drawEquilibria, EPSILONS, measureEquilibria } from '../../scripts/figures/equilibria.ts';
import { drawPowerMean, EPSILON, measurePowerMean } from '../../scripts/figures/power-mean.ts';
import { drawPruning, measurePruning } from '../../scripts/figures/pruning.ts';

function expectPanels(svg, count) {
  const panels = [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('svg > svg')];
  const curves = panels.map((panel) => panel.querySelectorAll('[aria-label=line] path[d]').length);
  expect(curves.map((drawn) => drawn >= 3)).toEqual(new Array(count).fill(true));
  expect(svg).not.toMatch(/NaN|undefined/);
}

test("PSP's active profiles lie between the paper's bounds", async () => {
  const runs = await measurePruning({ strategies: 8, epsilon: 0.5 });
  for (const { history, lower, upper } of runs) {
    for (const { conditions, activeProfiles } of history) {
      const reaching = (counts) => counts.filter((count) => count >= conditions).length;
      expect(activeProfiles).toBeGreaterThanOrEqual(reaching(lower));
      expect(activeProfiles).toBeLessThanOrEqual(reaching(upper));
    }
  }
  const queries = runs.map(({ history }) => history.at(-1).queries);
  expect(queries).toEqual(queries.toSorted((a, b) => a - b));
  expectPanels(drawPruning(runs), 4);
});

test('each method stays under its upper bound, and the default under PSP', async () => {
  const costs = await measureComplexity({ facilities: 2, epsilons: [0.5, 1] });
  for (const trial of [...costs.single, ...costs.many]) {
    // 27 profiles of 3 players, and a range 22 wide.
    expect(trial['GS-H'][1].samples).toBe(Math.ceil(242 * Math.log(162 / 0.05)));
    trial.PSP.forEach(({ samples, queries }, k) => {
      expect(samples).toBeLessThan(trial['PSP upper bound'][k].samples);
      expect(queries).toBeLessThan(trial['PSP upper bound'][k].queries);
      expect(trial['our default'][k].queries).toBeLessThan(queries);
    });
  }
  expectPanels(drawComplexity(costs), 6);
});

test('the shares of ε-equilibria start at the known counts and end at all profiles', () => {
  const classes = measureEquilibria({ games: 5 });
  const exact = (wanted) => classes.find(({ name }) => name === wanted).games.map((shares) => shares[0]);
  expect(exact('dispersion')).toEqual(new Array(5).fill((7 * 6 * 5) / 343));
  expect(exact('grab-the-dollar')).toEqual(new Array(5).fill((2 * 17) / 324));
  expect(classes.flatMap(({ games }) => games.map((shares) => shares[EPSILONS.indexOf(2)]))).toEqual(
    new Array(40).fill(1),
  );
  expectPanels(drawEquilibria(classes), 8);
});

test("the power mean's error is within our bound, and that within the paper's", () => {
  const games = measurePowerMean({ estimates: 2 });
  for (const { points } of games) {
    for (const { rho, error, interval, lipschitz } of points) {
      expect(error).toBeLessThanOrEqual(interval);
      if (rho < 0 || rho >= 1) expect(interval).toBeLessThanOrEqual(lipschitz + 1e-12);
    }
  }
  // Raising a utility of 0 by ε beside two near 1 takes their geometric mean from 0 to about ∛ε.
  expect(games[1].points.find(({ rho }) => rho === 0).interval).toBeGreaterThan(Math.cbrt(EPSILON) / 2);
  expectPanels(drawPowerMean(games), 2);
});
