import { runModel } from '../../test/support/jobs.ts';
import { keepsPromise } from '../../test/support/promises.ts';
import { markets, symmetricAuction } from '../markets.ts';
import { figure, median, report, seeds } from '../report.ts';
import type { Workload } from '../workloads.ts';

const GAMES = 9;

async function measure(name: string, market: Workload, epsilon: number): Promise<void> {
  const queries: number[] = [];
  let wrong = 0;
  for (const seed of seeds(GAMES)) {
    const model = market(seed);
    const result = await runModel(model, { goal: { type: 'pure-equilibria' }, epsilon, seed });
    if (result.status !== 'succeeded' || !keepsPromise(model, result.job.settings, await result.answer())) wrong++;
    queries.push(result.queries);
  }
  report(
    `\`pure-equilibria\`, ε = ${epsilon}, ${name}`,
    `${figure(median(queries))} queries; ${wrong} of ${GAMES} answers wrong`,
  );
}

for (const [name, market, epsilon] of markets) await measure(name, market, epsilon);
await measure('auction with two interchangeable bidders', symmetricAuction, 0.001);
