import { line, ruleX } from '@observablehq/plot';
import { welfareFunction, welfareOf } from '../../src/analysis/welfare.ts';
import { randomSource } from '../../src/game/hash.ts';
import { truthOf } from '../../test/support/jobs.ts';
import { generate } from './games.ts';
import { grid, mean } from './numbers.ts';
import { COLOURS, DASHED, drawSheet } from './sheet.ts';

/** Figure 4: how far the power mean moves when no utility moves by more than ε. */

export const EPSILON = 0.02;

const RHOS = [...grid(-10, -2.5, 15), ...grid(-2, 2, 80), ...grid(2.5, 10, 15)];

const TICKS = [0.02, 0.05, 0.1, 0.2];

export interface Errors {
  name: string;
  points: {
    rho: number;
    /** The largest error over the profiles, averaged over the estimates. */
    error: number;
    /** The furthest that the welfare of the utilities ± ε lies from the true one. */
    interval: number;
    /** The paper's bound λε. NaN where it has none. */
    lipschitz: number;
  }[];
}

export function measurePowerMean({ estimates = 100 } = {}): Errors[] {
  return ['congestion', 'covariant'].map((name) => {
    const { space, estimate } = truthOf(generate(name, { seed: 1 }));
    // A power mean needs non-negative utilities, so the least becomes 0.
    const least = Math.min(...estimate);
    const truth = estimate.map((utility) => utility - least);
    const random = randomSource(1, 2);
    const drawn = Array.from({ length: estimates }, () => truth.map((u) => u + EPSILON * (2 * random() - 1)));
    const ends = [-EPSILON, EPSILON].map((shift) => truth.map((u) => u + shift));
    const points = RHOS.map((rho) => {
      const welfare = welfareFunction(space, welfareOf(space.players, { rho }));
      const exact = Array.from({ length: space.profiles }, (_, profile) => welfare(truth, profile));
      const worst = (utilities: Float64Array): number =>
        Math.max(...exact.map((value, profile) => Math.abs(welfare(utilities, profile) - value)));
      const lambda = rho < 0 ? space.seats ** (-1 / rho) : rho >= 1 ? 1 : NaN;
      return {
        rho,
        error: mean(drawn.map(worst)),
        interval: Math.max(...ends.map(worst)),
        lipschitz: lambda * EPSILON,
      };
    });
    return { name, points };
  });
}

export function drawPowerMean(games: Errors[]): string {
  const measured = { stroke: COLOURS.blue, strokeWidth: 2.5 };
  const paper = { stroke: COLOURS.orange, strokeDasharray: DASHED };
  const ours = { stroke: COLOURS.red, strokeWidth: 1.5 };
  const top = 1.1 * Math.max(...games.flatMap(({ points }) => points.map(({ interval }) => interval)));
  return drawSheet({
    title: 'The error of power-mean welfare against ρ',
    legend: {
      'mean of the largest error': measured,
      "the paper's bound, λε": paper,
      'our bound, from intervals': ours,
    },
    columns: 2,
    panelHeight: 320,
    panels: games.map(({ name, points }) => ({
      heading: `${name}, ε = ${EPSILON}`,
      options: {
        marginLeft: 46,
        x: { label: 'ρ' },
        y: { type: 'log', label: 'error', domain: [0.7 * EPSILON, top], ticks: TICKS, tickFormat: String },
        marks: [
          ruleX([-1, 0, 1], { strokeOpacity: 0.4 }),
          line(points, { x: 'rho', y: ({ lipschitz }) => (lipschitz <= top ? lipschitz : NaN), ...paper }),
          line(points, { x: 'rho', y: 'interval', ...ours }),
          line(points, { x: 'rho', y: 'error', ...measured }),
        ],
      },
    })),
  });
}
