import { areaY, line } from '@observablehq/plot';
import type { Round } from '../../src/schemas/job.ts';
import { runModel } from '../../test/support/jobs.ts';
import { factsOf, generate } from './games.ts';
import { COLOURS, DASHED, drawSheet } from './sheet.ts';
import { bennettSamples, PSP, pspSamples } from './theory.ts';

/** Figure 1: the share of profiles that PSP still samples, between the paper's bounds. */

const LAWS = [
  [0.5, 3],
  [1.5, 3],
  [3, 1.5],
  [5, 0.5],
];

export interface Pruning {
  law: number[];
  history: Round[];
  /** The bounds on each profile's samples, in rising order. */
  lower: number[];
  upper: number[];
}

export async function measurePruning({ strategies = 80, epsilon = 0.2 } = {}): Promise<Pruning[]> {
  const runs: Pruning[] = [];
  for (const [k, law] of LAWS.entries()) {
    const model = generate('zero-sum', { strategies, seed: k + 1, noise: { beta: law } });
    const { history } = await runModel(model, { ...PSP, epsilon, seed: k + 1 });
    const facts = factsOf(model);
    const variances = facts.variances.toSorted((a, b) => a - b);
    const lower = variances.map((v) => bennettSamples(facts, epsilon, v));
    const upper = variances.map((v) => pspSamples(facts, epsilon, v));
    runs.push({ law, history, lower, upper });
  }
  return runs;
}

/** The share of `counts` from each of them on, at about 100 points. */
function survival(counts: number[]): number[][] {
  const step = Math.ceil(counts.length / 100);
  const points = counts.map((count, k) => [count, 1 - k / counts.length]).filter((_, k) => k % step === 0);
  return [[0, 1], ...points, [counts[counts.length - 1], 0]];
}

export function drawPruning(runs: Pruning[]): string {
  const psp = { stroke: COLOURS.blue, strokeWidth: 2 };
  const below = { stroke: COLOURS.green, strokeDasharray: DASHED };
  const above = { stroke: COLOURS.orange, strokeDasharray: DASHED };
  const most = Math.max(...runs.map(({ upper }) => upper[upper.length - 1]));
  return drawSheet({
    title: 'The share of profiles that PSP still samples, for four laws of the noise',
    legend: { PSP: psp, 'lower bound (Theorem 3.2)': below, 'upper bound (Lemma 4.1)': above },
    columns: 2,
    panelHeight: 230,
    panels: runs.map(({ law, history, lower, upper }) => {
      const shares = history.map(({ conditions, activeProfiles }) => [conditions, activeProfiles / lower.length]);
      const steps = [[0, 1], ...shares, [shares[shares.length - 1][0], 0]];
      return {
        heading: `Beta(${law.join(', ')}): ${(history[history.length - 1].queries / 1e6).toFixed(0)} million queries`,
        options: {
          marginLeft: 46,
          x: { label: 'samples', domain: [0, most], ticks: 5 },
          y: { label: 'active profiles', tickFormat: '.0%', ticks: 5 },
          marks: [
            areaY(steps, { x: '0', y: '1', curve: 'step-before', fill: psp.stroke, fillOpacity: 0.12 }),
            line(survival(lower), below),
            line(survival(upper), above),
            line(steps, { ...psp, curve: 'step-before' }),
          ],
        },
      };
    }),
  });
}
