import type { Model } from '../../src/simulators/builtin/builtin.ts';
import { answerTruth } from '../../test/learning/truth.ts';
import { runModel } from '../../test/support/jobs.ts';
import { markets, oneBidder, pricingAmong } from '../markets.ts';
import { runRelease } from '../release.ts';
import { figure, geometricMean, median, report, seeds } from '../report.ts';
import { congestion, type Workload, winLoss, zeroSum } from '../workloads.ts';

const GAMES = Number(process.env.BENCH_GAMES ?? 9);

interface Question {
  goal: { type: string };
  epsilon: number;
  bound?: string;
}

async function isRight(model: Model, result: Awaited<ReturnType<typeof runModel>>): Promise<boolean> {
  const { goal, epsilon } = result.job.settings;
  return result.status === 'succeeded' && answerTruth(model, goal.type, await result.answer()) <= (epsilon as number);
}

/** The default's queries on fresh games, and a phrase that reports them. */
async function measure(
  workload: Workload,
  question: Question,
  games = GAMES,
): Promise<{ queries: number[]; text: string }> {
  const queries: number[] = [];
  let wrong = 0;
  for (const seed of seeds(games)) {
    const model = workload(seed);
    const result = await runModel(model, { ...question, seed });
    queries.push(result.queries);
    if (!(await isRight(model, result))) wrong++;
  }
  return {
    queries,
    text: `${figure(median(queries))} queries (worst ${figure(Math.max(...queries))}; ${wrong} of ${games} answers wrong)`,
  };
}

/** Reports the default beside version 0.1's, and returns the geometric mean of its savings: NaN without that version. */
async function againstRelease(name: string, workload: Workload, question: Question, target: number): Promise<number> {
  const { queries, text } = await measure(workload, question);
  const savings: number[] = [];
  for (const [k, seed] of seeds(GAMES).entries()) {
    savings.push(runRelease ? (await runRelease(workload(seed), { ...question, seed })).queries / queries[k] : NaN);
  }
  const saving = geometricMean(savings);
  const saved = runRelease ? `${figure(saving)}x fewer` : 'no BENCH_RELEASE';
  report(
    `\`${question.goal.type}\`, ε = ${question.epsilon}, ${name}`,
    `${text}; ${saved}`,
    `${figure(target)}x`,
    runRelease && saving >= target,
  );
  return saving;
}

const equilibrium = (epsilon: number): Question => ({ goal: { type: 'equilibrium' }, epsilon });

const savings: number[] = [];
for (const [name, market, epsilon] of markets)
  savings.push(await againstRelease(name, market, equilibrium(epsilon), 5));
if (runRelease)
  report('the geometric mean of the three', `${figure(geometricMean(savings))}x`, '10x', geometricMean(savings) >= 10);

for (const [name, workload, question, games, target] of [
  ['one bidder', oneBidder, equilibrium(0.005), 41, 7500],
  ['one bidder, `normal`', oneBidder, { ...equilibrium(0.005), bound: 'normal' }, 41, 4950],
  ['pricing with 201 prices a side', pricingAmong(201), equilibrium(0.5), GAMES, 100_000],
] as const) {
  const { queries, text } = await measure(workload, question, games);
  report(`\`equilibrium\`, ε = ${question.epsilon}, ${name}`, text, figure(target), median(queries) <= target);
}

// Where the noise is independent, the default must not have become dearer by more than a tenth.
await againstRelease('win/loss 12', winLoss(12), equilibrium(0.02), 1 / 1.1);
await againstRelease('congestion', congestion, { goal: { type: 'correlated' }, epsilon: 0.1 }, 1 / 1.1);
await againstRelease('zero-sum 18', zeroSum(18), equilibrium(0.1), 1 / 1.1);

const nash = await measure(zeroSum(18), equilibrium(0.1), 3);
const coarse = await measure(zeroSum(18), { goal: { type: 'coarse-correlated' }, epsilon: 0.1 }, 3);
const ratio = Math.max(...coarse.queries.map((queries, k) => queries / nash.queries[k]));
report(
  '`coarse-correlated` against `equilibrium`, zero-sum 18',
  `at most ${figure(ratio)}x the queries`,
  '1x',
  ratio <= 1,
);
