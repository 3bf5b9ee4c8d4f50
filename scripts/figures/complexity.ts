import { dot, line, link, type PlotOptions } from '@observablehq/plot';
import { median } from '../../bench/report.ts';
import type { NoisyModel } from '../../src/simulators/builtin/noise.ts';
import { hoeffdingSamples } from '../../src/stats/bounds/hoeffding.ts';
import { runModel } from '../../test/support/jobs.ts';
import { factsOf, generate } from './games.ts';
import { grid, mean } from './numbers.ts';
import { COLOURS, DASHED, drawSheet, type Pen, type Sheet } from './sheet.ts';
import { bennettSamples, empiricalBennettSamples, PSP, pspSamples } from './theory.ts';

/** Figure 2: what each way of sampling costs to reach ε. */

const PENS = {
  'GS-H': { stroke: COLOURS.grey, strokeWidth: 1.5 },
  'GS-B': { stroke: COLOURS.green, strokeWidth: 1.5 },
  'GS-EB': { stroke: COLOURS.orange, strokeWidth: 1.5 },
  'GS-EB upper bound': { stroke: COLOURS.orange, strokeWidth: 1, strokeDasharray: DASHED },
  PSP: { stroke: COLOURS.blue, strokeWidth: 1.5 },
  'PSP upper bound': { stroke: COLOURS.blue, strokeWidth: 1, strokeDasharray: DASHED },
  'our default': { stroke: COLOURS.red, strokeWidth: 2.5 },
  'goal: pure-equilibria, 4ε': { stroke: COLOURS.purple, strokeWidth: 1.5 },
  'goal: welfare, 2ε': { stroke: COLOURS.teal, strokeWidth: 1.5 },
  'goal: equilibrium, 2ε': { stroke: COLOURS.pink, strokeWidth: 1.5 },
} satisfies Record<string, Pen>;

type Method = keyof typeof PENS;

export interface Cost {
  epsilon: number;
  /** Data complexity: the samples of the most sampled profile. */
  samples: number;
  queries: number;
}

/** For one game and one seed, each method's cost at each ε. */
export type Trial = Partial<Record<Method, Cost[]>>;

export interface Complexity {
  single: Trial[];
  many: Trial[];
}

/** Each goal is asked for what a table within ε would promise of it: so many times ε. */
const GOALS: [method: Method, type: string, factor: number][] = [
  ['goal: pure-equilibria, 4ε', 'pure-equilibria', 4],
  ['goal: welfare, 2ε', 'welfare', 2],
  ['goal: equilibrium, 2ε', 'equilibrium', 2],
];

async function runTrial(model: NoisyModel, seed: number, epsilons: number[], goals: typeof GOALS): Promise<Trial> {
  const facts = factsOf(model);
  const profiles = facts.variances.length;
  const largest = Math.max(...facts.variances);
  const trial: Trial = {};
  const add = (method: Method, epsilon: number, samples: number, queries = samples * profiles): void => {
    trial[method] = [...(trial[method] ?? []), { epsilon, samples, queries }];
  };
  const run = async (method: Method, epsilon: number | undefined, options: object): Promise<void> => {
    const { status, job } = await runModel(model, { delta: PSP.delta, seed, ...options });
    if (status !== 'succeeded') throw new Error(`${method} ended as ${status} with seed ${seed}.`);
    add(method, epsilon ?? job.tally.achievedEpsilon, job.tally.conditions, job.tally.queries);
  };
  for (const epsilon of epsilons) {
    const worstCase = hoeffdingSamples(facts.c, epsilon, PSP.delta / facts.indices);
    add('GS-H', epsilon, worstCase);
    add('GS-B', epsilon, bennettSamples(facts, epsilon, largest));
    add('GS-EB upper bound', epsilon, empiricalBennettSamples(facts, epsilon, largest));
    // Theorem 4.2 is Lemma 4.1 at the mean variance, for each profile.
    const queries = profiles * (1 + pspSamples(facts, epsilon, mean(facts.variances)));
    add('PSP upper bound', epsilon, pspSamples(facts, epsilon, largest), queries);
    // Global sampling is given its samples, and ε is its result.
    await run('GS-EB', undefined, { algorithm: 'global', bound: 'bennett', samples: Math.round(0.85 * worstCase) });
    await run('PSP', epsilon, { ...PSP, epsilon });
    await run('our default', epsilon, { epsilon });
    for (const [method, type, factor] of goals)
      await run(method, epsilon, { goal: { type }, epsilon: factor * epsilon });
  }
  return trial;
}

export async function measureComplexity({ facilities = 3, epsilons = [0.15, 0.25, 0.5] } = {}): Promise<Complexity> {
  const single: Trial[] = [];
  const many: Trial[] = [];
  const game = generate('congestion', { facilities, seed: 1 });
  for (let seed = 1; seed <= 10; seed++) single.push(await runTrial(game, seed, epsilons, []));
  const shifts = [-0.1, 0, 0.1];
  for (const [k, beta] of shifts.flatMap((i) => shifts.map((j) => [1.5 + i, 3 + j])).entries()) {
    const seed = 11 + k;
    many.push(await runTrial(generate('congestion', { facilities, seed, noise: { beta } }), seed, epsilons, GOALS));
  }
  return { single, many };
}

/** A line through the medians of the trials. Measured methods also get a dot for each run, or a bar across them. */
function curves(trials: Trial[], methods: Method[], cost: keyof Cost, spread: 'dots' | 'bars'): PlotOptions['marks'] {
  return methods.map((method) => {
    const pen: Pen = PENS[method];
    const runs = trials.map((trial) => trial[method] as Cost[]);
    const across = (pick: (values: number[]) => number): number[][] =>
      runs[0].map((_, k) => (['epsilon', cost] as const).map((field) => pick(runs.map((run) => run[k][field]))));
    const middle = line(across(median), pen);
    if (pen.strokeDasharray || method === 'GS-H' || method === 'GS-B') return middle;
    if (spread === 'dots') return [middle, dot(runs.flat(), { x: 'epsilon', y: cost, r: 2.5, fill: pen.stroke })];
    const [least, most] = [Math.min, Math.max].map((pick) => across((values) => pick(...values)));
    const bars = least.map((start, k) => [...start, ...most[k]]);
    return [middle, link(bars, { x1: '0', y1: '1', x2: '2', y2: '3', stroke: pen.stroke, marker: 'tick' })];
  });
}

/** The numbers 1, 2, 5, 10, 20… within the costs of these methods. */
function roundNumbers(trials: Trial[], methods: Method[], cost: keyof Cost): number[] {
  const values = trials.flatMap((trial) =>
    methods.flatMap((method) => (trial[method] as Cost[]).map((at) => at[cost])),
  );
  const round = grid(0, 10, 10).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
  return round.filter((value) => value >= Math.min(...values) && value <= Math.max(...values));
}

export function drawComplexity({ single, many }: Complexity): string {
  const goals = GOALS.map(([method]) => method);
  const tables = Object.keys(single[0]) as Method[];
  const ticks = (single[0].PSP as Cost[]).map(({ epsilon }) => epsilon);
  const row = (heading: string, trials: Trial[], methods: Method[], spread: 'dots' | 'bars'): Sheet['panels'] =>
    (['samples', 'queries'] as const).map((cost) => ({
      heading: `${heading}: ${cost === 'samples' ? 'data' : 'query'} complexity`,
      options: {
        marginLeft: 46,
        inset: 8,
        x: { type: 'log', label: 'ε', ticks, tickFormat: String },
        y: { type: 'log', label: cost, ticks: roundNumbers(trials, methods, cost), tickFormat: '~s' },
        marks: curves(trials, methods, cost, spread),
      },
    }));
  return drawSheet({
    title: 'The samples and queries that each method needs to reach ε',
    legend: PENS,
    columns: 2,
    panelHeight: 300,
    panels: [
      ...row('One game, 10 runs', single, tables, 'dots'),
      ...row('Nine games', many, tables, 'bars'),
      ...row('Goals on the nine games', many, ['PSP', 'our default', ...goals], 'bars'),
    ],
  });
}
