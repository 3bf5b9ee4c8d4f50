import { runModel, truthOf } from '../../test/support/jobs.ts';
import { figure, median, report, seeds } from '../report.ts';
import { congestion, type Workload, winLoss, zeroSum } from '../workloads.ts';

const cases: [name: string, workload: Workload, epsilon: number, target?: number][] = [
  ['congestion', congestion, 0.2, 2],
  ['congestion', congestion, 0.5],
  ['zero-sum 30, Beta(0.5, 3)', zeroSum(30, [0.5, 3]), 0.2, 2.4],
  ['zero-sum 30, Beta(5, 0.5)', zeroSum(30, [5, 0.5]), 0.2, 1.55],
  ['win/loss 12', winLoss(12), 0.02, 1.6],
];

for (const [name, workload, epsilon, target] of cases) {
  const paper: number[] = [];
  const savings: number[] = [];
  let missed = 0;
  for (const seed of seeds(7)) {
    const model = workload(seed);
    const ours = await runModel(model, { epsilon, seed });
    paper.push((await runModel(model, { epsilon, seed, bound: 'bennett' })).queries);
    savings.push(paper[paper.length - 1] / ours.queries);
    const { lower, upper } = ours.source().estimate;
    if (ours.status !== 'succeeded' || truthOf(model).estimate.some((truth, i) => truth < lower[i] || truth > upper[i]))
      missed++;
  }
  report(
    `queries saved against \`bennett\`: ${name}, ε = ${epsilon}`,
    `${figure(median(savings))}x (worst ${figure(Math.min(...savings))}x; ${missed} of ${savings.length} jobs missed a bound)`,
    target ? `${target}x` : '',
    target ? median(savings) >= target : undefined,
  );
  if (workload === congestion && epsilon === 0.2)
    report('`bennett` on congestion, ε = 0.2', `${figure(median(paper))} queries`, 'about 9.6 million');
}
