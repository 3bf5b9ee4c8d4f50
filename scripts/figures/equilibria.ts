import { areaY, line } from '@observablehq/plot';
import { pureEquilibria } from '../../src/analysis/pure.ts';
import { randomSource } from '../../src/game/hash.ts';
import { truthOf } from '../../test/support/jobs.ts';
import { generate } from './games.ts';
import { grid, mean } from './numbers.ts';
import { COLOURS, drawSheet } from './sheet.ts';

/** Figure 3: the share of profiles that are ε-equilibria, in eight classes of games. */

type Uniform = (low: number, high: number) => number;

/** Each class's parameters. The sizes left at their defaults give 324 or 343 profiles. */
const CLASSES: Record<string, (uniform: Uniform) => object> = {
  'zero-sum': () => ({ strategies: 18 }),
  congestion: () => ({}),
  covariant: (uniform) => ({ r: uniform(-0.5, 1) }),
  bertrand: (uniform) => ({ demandPower: 2 ** uniform(-1, 1), costPower: 2 ** uniform(-1, 1) }),
  'war-of-attrition': () => ({}),
  'travelers-dilemma': (uniform) => ({ reward: uniform(1, 7) }),
  'grab-the-dollar': () => ({}),
  dispersion: () => ({}),
};

export const EPSILONS = grid(0, 2, 100);

/** Keeps a regret that equals ε from falling on either side of it by rounding. */
const SLACK = 1e-12;

export interface Shares {
  name: string;
  /** For each game, its share at each of EPSILONS. */
  games: number[][];
}

export function measureEquilibria({ games = 100 } = {}): Shares[] {
  return Object.entries(CLASSES).map(([name, choose]) => ({
    name,
    games: Array.from({ length: games }, (_, k) => {
      const random = randomSource(k + 1, 2);
      const game = truthOf(generate(name, { ...choose((low, high) => low + (high - low) * random()), seed: k + 1 }));
      const all = pureEquilibria(game, Infinity);
      return EPSILONS.map((epsilon) => all.filter(({ regret }) => regret.upper <= epsilon + SLACK).length / all.length);
    }),
  }));
}

/** A curve over EPSILONS, without the points inside its level stretches. */
function corners(shares: number[]): number[][] {
  return shares.flatMap((share, k) =>
    share === shares[k - 1] && share === shares[k + 1] ? [] : [[EPSILONS[k], share]],
  );
}

export function drawEquilibria(classes: Shares[]): string {
  const average = { stroke: COLOURS.blue, strokeWidth: 2.5 };
  const one = { stroke: COLOURS.orange, strokeWidth: 1 };
  const band = { stroke: COLOURS.blue, strokeWidth: 12, strokeOpacity: 0.2 };
  return drawSheet({
    title: 'The share of pure profiles that are ε-equilibria, in eight classes of games',
    legend: { [`mean of ${classes[0].games.length} games`]: average, 'least to greatest': band, 'five of them': one },
    columns: 4,
    panelHeight: 220,
    panels: classes.map(({ name, games }) => {
      const at = EPSILONS.map((_, k) => games.map((shares) => shares[k]));
      const ends = at.map((shares) => [Math.min(...shares), Math.max(...shares)]);
      return {
        heading: name,
        options: {
          marginLeft: 44,
          marginRight: 10,
          x: { label: 'ε', ticks: 4, tickFormat: String },
          y: { label: 'ε-equilibria', domain: [0, 1], tickFormat: '.0%', ticks: 5 },
          marks: [
            areaY(ends, { x: EPSILONS, y1: '0', y2: '1', fill: band.stroke, fillOpacity: band.strokeOpacity }),
            games.slice(0, 5).map((shares) => line(corners(shares), one)),
            line(corners(at.map(mean)), average),
          ],
        },
      };
    }),
  });
}
