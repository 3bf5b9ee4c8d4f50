/**
 * The queries that every goal and algorithm needs on small games with fixed seeds, beside those of the last release.
 * It uses only the public library, so that it runs on any version.
 *
 *   BENCH_ONLY=PATTERN    runs the cases whose names match
 *   BENCH_RECORD=FOLDER   runs the built checkout in FOLDER, and writes its counts to counts.json
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { EstimateOptions } from '../../src/index.ts';
import { GAMES, type GameName } from '../count-games.ts';
import { figure, geometricMean, report } from '../report.ts';

const SEEDS = Array.from({ length: 16 }, (_, k) => 1 + k);
const RECORD = join(import.meta.dirname, '../counts.json');

const { BENCH_ONLY = '', BENCH_RECORD } = process.env;
const library = BENCH_RECORD ? join(resolve(BENCH_RECORD), 'dist/index.js') : '../../src/index.ts';
const { defineGame }: typeof import('../../src/index.ts') = await import(library);

/** A job, and the game that it extends the earlier job's game to, if it does. */
type Step = EstimateOptions & { extendTo?: GameName };

function goal(type: string, epsilon: number, fields: object = {}, goalFields: object = {}): Step {
  return { goal: { type, ...goalFields }, epsilon, ...fields } as Step;
}

const uniform = { mix: [0, 1].map(() => ({ s0: 0.25, s1: 0.25, s2: 0.25, s3: 0.25 })) };
const psp = { algorithm: 'psp' };
const learned = { algorithm: 'no-regret' };
const EQUILIBRIA = ['equilibrium', 'correlated', 'coarse-correlated'];

/** Each step of a case continues the one before, and the case counts the queries of all. */
const CASES: [name: string, game: GameName, ...steps: Step[]][] = [
  ...['betting', 'bennett', 'hoeffding', 'normal'].flatMap((bound): typeof CASES => [
    [`utilities, psp, ${bound}`, 'matrix', goal('utilities', 0.06, { ...psp, bound })],
    [`utilities, global, ${bound}`, 'matrix', goal('utilities', 0.08, { algorithm: 'global', bound })],
  ]),
  ['utilities', 'crowd', goal('utilities', 0.04)],
  ['utilities', 'league', goal('utilities', 0.1)],
  ...(['matrix', 'shared luck', 'crowd'] as const).flatMap((game): typeof CASES => [
    ['pure-equilibria', game, goal('pure-equilibria', 0.03)],
    ['welfare', game, goal('welfare', 0.03)],
    ...EQUILIBRIA.flatMap((type): typeof CASES => [
      [`${type}, search`, game, goal(type, 0.05)],
      [`${type}, psp`, game, goal(type, 0.05, psp)],
    ]),
  ]),
  ['pure-equilibria, bennett', 'matrix', goal('pure-equilibria', 0.05, { bound: 'bennett' })],
  ['pure-equilibria, normal', 'matrix', goal('pure-equilibria', 0.03, { bound: 'normal' })],
  ['pure-equilibria, with a metric', 'crowd', goal('pure-equilibria', 0.05, {}, { metrics: { load: 0.02 } })],
  ['maximin', 'matrix', goal('maximin', 0.03, {}, { player: 'row' })],
  ['maximin', 'shared luck', goal('maximin', 0.03, {}, { player: 'row' })],
  ['regret, search', 'matrix', goal('regret', 0.03, {}, uniform)],
  ['regret of a profile', 'shared luck', goal('regret', 0.03, {}, { mix: [{ s0: 1 }, { s1: 1 }] })],
  ['regret, psp', 'matrix', goal('regret', 0.03, psp, uniform)],
  ['regret, no-regret', 'matrix', goal('regret', 0.03, learned, uniform)],
  ...EQUILIBRIA.map((type): (typeof CASES)[0] => [`${type}, no-regret`, 'matrix', goal(type, 0.1, learned)]),
  ['equilibrium, search', 'league', goal('equilibrium', 0.1)],
  ['equilibrium, psp', 'league', goal('equilibrium', 0.1, psp)],
  ['equilibrium, search', 'large matrix', goal('equilibrium', 0.1)],
  ['equilibrium, psp', 'large matrix', goal('equilibrium', 0.1, psp)],
  ['ranking, all', 'league', goal('ranking', 0.05)],
  ['ranking, top 1', 'league', goal('ranking', 0.03, {}, { top: 1 })],
  ['best-design, pure', 'tolls', goal('best-design', 0.03, {}, { metric: 'load', concept: 'pure' })],
  ['best-design, correlated', 'tolls', goal('best-design', 0.1, {}, { metric: 'load', concept: 'correlated' })],
  ['pure-equilibria', 'tolls', goal('pure-equilibria', 0.05)],
  ['equilibrium', 'tolls', goal('equilibrium', 0.05)],
  ...['utilities', 'pure-equilibria', 'equilibrium'].map((type): (typeof CASES)[0] => [
    `${type}, continued twice`,
    'matrix',
    ...[0.2, 0.1, 0.05].map((epsilon) => goal(type, epsilon)),
  ]),
  ['equilibrium after utilities', 'matrix', goal('utilities', 0.05), goal('equilibrium', 0.05)],
  ['pure-equilibria after equilibrium', 'matrix', goal('equilibrium', 0.05), goal('pure-equilibria', 0.05)],
  ...['utilities', 'ranking', 'equilibrium'].map((type): (typeof CASES)[0] => [
    `${type}, with an agent added`,
    'league',
    goal(type, 0.1),
    goal(type, 0.1, { extendTo: 'larger league' }),
  ]),
];

async function countQueries(name: GameName, steps: Step[], seed: number): Promise<number> {
  let game = defineGame(GAMES[name](seed));
  let continueFrom: EstimateOptions['continueFrom'];
  let queries = 0;
  for (const { extendTo, ...options } of steps) {
    if (extendTo) game = game.extend({ players: GAMES[extendTo](seed).players });
    continueFrom = await game.estimate({ ...options, seed, continueFrom });
    queries += continueFrom.job.queries;
  }
  return queries;
}

const released: Record<string, number[]> = JSON.parse(readFileSync(RECORD, 'utf8'));
const ratios: number[] = [];
for (const [job, game, ...steps] of CASES) {
  const name = `${job}: ${game}`;
  if (!new RegExp(BENCH_ONLY).test(name)) continue;
  const counts: number[] = [];
  try {
    for (const seed of SEEDS) counts.push(await countQueries(game, steps, seed));
  } catch (error) {
    report(name, String(error), '', false);
    process.exitCode = 1;
    continue;
  }
  if (BENCH_RECORD) released[name] = counts;
  const ratio = geometricMean(counts) / geometricMean(released[name]);
  ratios.push(ratio);
  report(name, `${figure(geometricMean(counts))} queries, ${ratio.toFixed(2)}x the release`, '1.15x', ratio <= 1.15);
}
report('all cases', `${geometricMean(ratios).toFixed(2)}x the release`);
if (BENCH_RECORD) writeFileSync(RECORD, JSON.stringify(released));
