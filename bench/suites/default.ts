import { SUSPEND } from '../../src/core/runner.ts';
import { countCells } from '../../src/game/space.ts';
import type { Model } from '../../src/simulators/builtin/builtin.ts';
import { builtins, createModel } from '../../src/simulators/builtin/index.ts';
import { runModel } from '../../test/support/jobs.ts';
import { markets, oneBidder } from '../markets.ts';
import { figure, geometricMean, report, seeds } from '../report.ts';
import { congestion, winLoss } from '../workloads.ts';

/** The default against each named algorithm on every builtin game, and its guess at the queries left. */

const GAMES = Number(process.env.BENCH_GAMES ?? 9);

/** ε is this share of the range. */
const PRECISION = 0.02;

/** A named algorithm is stopped at this many times the default's queries, when it has plainly lost. */
const CUTOFF = 2;

/** `psp` is not tried on a larger table, where its first samples alone would lose. */
const MOST_CELLS = 100_000;

function goalsFor({ players }: Model): { type: string }[] {
  const mix = players.map(({ strategies: [first, second] }) => ({ [first]: 0.5, [second]: 0.5 }));
  return [
    { type: 'equilibrium' },
    { type: 'correlated' },
    { type: 'coarse-correlated' },
    { type: 'regret', mix } as { type: string },
  ];
}

/** The queries of a job that names its algorithm, or `most` if it would need more, or finds nothing. */
async function named(model: Model, options: object, algorithm: string, most: number): Promise<number> {
  if (algorithm === 'psp' && countCells(model) > MOST_CELLS) return most;
  const { status, queries } = await stoppedAfter(model, { ...options, algorithm }, most);
  return status === 'succeeded' ? Math.min(most, queries) : most;
}

/** Suspends a job, since a budget would change what it does. */
function stoppedAfter(model: Model, options: object, queries: number): ReturnType<typeof runModel> {
  const controller = new AbortController();
  let made = 0;
  const draw: Model['draw'] = (seats, samples, count, out) => {
    made += count;
    if (made > queries) controller.abort(SUSPEND);
    model.draw(seats, samples, count, out);
  };
  return runModel({ ...model, draw }, options, {
    signal: controller.signal,
    simulator: { maxBatch: Math.ceil(queries / 10) },
  } as never);
}

/** The guess at the queries left after a quarter of a job's `queries`, over the truth. */
async function guessOverTruth(model: Model, options: object, queries: number): Promise<number> {
  const early = await stoppedAfter(model, options, queries / 4);
  return early.job.tally.remainingQueries / (queries - early.queries);
}

function reportGuesses(jobs: string, ratios: number[]): void {
  const near = ratios.filter((ratio) => ratio >= 1 / 2 && ratio <= 2).length / ratios.length;
  const measured = `within 2x in ${figure(100 * near)}% of ${ratios.length} jobs`;
  report(`the queries left, guessed a quarter of the way through: ${jobs}`, measured, '80%', near >= 0.8);
}

const guesses: number[] = [];
for (const name of builtins.keys()) {
  const seeded = 'seed' in createModel({ name, params: {} }).params;
  const models = seeds(GAMES).map((seed) => createModel({ name, params: seeded ? { seed } : {} }).model);
  const ratios: string[] = [];
  let worst = 0;
  for (const k of goalsFor(models[0]).keys()) {
    const against: Record<string, number[]> = { psp: [], 'no-regret': [] };
    for (const [game, model] of models.entries()) {
      const [low, high] = model.range as [number, number];
      const options = { goal: goalsFor(model)[k], epsilon: PRECISION * (high - low), seed: seeds(GAMES)[game] };
      const { queries } = await runModel(model, options);
      for (const [algorithm, own] of Object.entries(against))
        own.push(queries / (await named(model, options, algorithm, CUTOFF * queries)));
      guesses.push(await guessOverTruth(model, options, queries));
    }
    const ratio = Math.max(...Object.values(against).map(geometricMean));
    worst = Math.max(worst, ratio);
    ratios.push(ratio <= 1.001 / CUTOFF ? `≤ ${1 / CUTOFF}x` : `${ratio.toFixed(2)}x`);
  }
  report(
    `${name}: \`equilibrium\`, \`correlated\`, \`coarse-correlated\`, \`regret\``,
    ratios.join(', '),
    '1.25x',
    worst <= 1.25,
  );
}
reportGuesses('the jobs above', guesses);

async function guessesFor(type: string, questions: typeof markets): Promise<number[]> {
  const ratios: number[] = [];
  for (const [, workload, epsilon] of questions) {
    for (const seed of seeds(GAMES)) {
      const [model, options] = [workload(seed), { goal: { type }, epsilon, seed }];
      ratios.push(await guessOverTruth(model, options, (await runModel(model, options)).queries));
    }
  }
  return ratios;
}

const independent: typeof markets = [
  ['congestion', congestion, 0.3],
  ['win/loss 12', winLoss(12), 0.05],
];
reportGuesses(
  '`equilibrium` in markets',
  await guessesFor('equilibrium', [...markets, ['one bidder', oneBidder, 0.005]]),
);
for (const type of ['pure-equilibria', 'welfare', 'utilities'])
  reportGuesses(`\`${type}\``, await guessesFor(type, [...markets.slice(1, 2), ...independent]));
