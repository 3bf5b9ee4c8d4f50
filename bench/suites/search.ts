import { answerTruth } from '../../test/learning/truth.ts';
import { runModel } from '../../test/support/jobs.ts';
import { allPayDuel } from '../games/contests.ts';
import { shadedMarket } from '../games/double-auction.ts';
import { namedRegret, toModel } from '../games/game.ts';
import { markets, oneBidder, pricingAmong } from '../markets.ts';
import { runRelease } from '../release.ts';
import { figure, geometricMean, median, report, seeds } from '../report.ts';
import { congestion, type Workload, winLoss, zeroSum } from '../workloads.ts';

/** The queries that the default takes to certify an equilibrium at a given ε. */

const GAMES = Number(process.env.BENCH_GAMES ?? 21);

interface Question {
  goal: { type: string };
  epsilon: number;
  bound?: string;
}

type Truth = (answer: { mix: Record<string, number>[] }) => number;

/** The queries on fresh games, and a phrase that reports them. */
async function measure(
  workload: Workload,
  question: Question,
  truth?: Truth,
): Promise<{ queries: number[]; text: string }> {
  const queries: number[] = [];
  let wrong = 0;
  for (const seed of seeds(GAMES)) {
    const model = workload(seed);
    const job = await runModel(model, { ...question, seed });
    const answer = await job.answer();
    const regret = truth ? truth(answer) : answerTruth(model, question.goal.type, answer);
    queries.push(job.queries);
    if (job.status !== 'succeeded' || regret > question.epsilon) wrong++;
  }
  const worst = figure(Math.max(...queries));
  return { queries, text: `${figure(median(queries))} queries (worst ${worst}; ${wrong} of ${GAMES} answers wrong)` };
}

const equilibrium = (epsilon: number): Question => ({ goal: { type: 'equilibrium' }, epsilon });

for (const [name, game, epsilon, target] of [
  ['the shaded market', shadedMarket(), 0.005, 25_000],
  ['the shaded market, 16 a side', shadedMarket(16), 0.005, 25_000],
  ['all-pay, 100 bids a side', allPayDuel(100), 0.02, 2_000_000],
] as const) {
  const truth: Truth = ({ mix }) => namedRegret(game, mix);
  const { queries, text } = await measure(() => toModel(game), equilibrium(epsilon), truth);
  report(`\`equilibrium\`, ε = ${epsilon}, ${name}`, text, figure(target), median(queries) <= target);
}

const earlier: [name: string, workload: Workload, question: Question][] = [
  ...markets.map(([name, market, epsilon]): [string, Workload, Question] => [name, market, equilibrium(epsilon)]),
  ['one bidder', oneBidder, equilibrium(0.005)],
  ['one bidder, `normal`', oneBidder, { ...equilibrium(0.005), bound: 'normal' }],
  ['pricing with 201 prices a side', pricingAmong(201), equilibrium(0.5)],
  ['win/loss 12', winLoss(12), equilibrium(0.02)],
  ['zero-sum 18', zeroSum(18), equilibrium(0.1)],
  ['congestion', congestion, { goal: { type: 'correlated' }, epsilon: 0.1 }],
];

const ratios: number[] = [];
for (const [name, workload, question] of earlier) {
  const { queries, text } = await measure(workload, question);
  const released: number[] = [];
  for (const seed of seeds(GAMES)) {
    released.push(runRelease ? (await runRelease(workload(seed), { ...question, seed })).queries : NaN);
  }
  const ratio = geometricMean(queries) / geometricMean(released);
  const beside = runRelease ? `${figure(ratio)}x the release's` : 'no BENCH_RELEASE';
  report(`\`${question.goal.type}\`, ε = ${question.epsilon}, ${name}`, `${text}; ${beside}`);
  ratios.push(ratio);
}
if (runRelease) {
  const mean = geometricMean(ratios);
  report(`the geometric mean of those ${ratios.length}`, `${figure(mean)}x the release's`, '1.25x', mean <= 1.25);
}
