import { runModel } from '../../test/support/jobs.ts';
import { keepsPromise } from '../../test/support/promises.ts';
import { markets, symmetricAuction } from '../markets.ts';
import { runRelease } from '../release.ts';
import { figure, geometricMean, median, report, seeds } from '../report.ts';
import type { Workload } from '../workloads.ts';

const GAMES = 9;

/** Reports one market, and returns the geometric mean of its savings: NaN without a release to compare with. */
async function measure(name: string, market: Workload, epsilon: number, target?: number): Promise<number> {
  const queries: number[] = [];
  const savings: number[] = [];
  let wrong = 0;
  for (const seed of seeds(GAMES)) {
    const model = market(seed);
    const options = { goal: { type: 'pure-equilibria' }, epsilon, seed };
    const result = await runModel(model, options);
    if (result.status !== 'succeeded' || !keepsPromise(model, result.job.settings, await result.answer())) wrong++;
    queries.push(result.queries);
    savings.push(runRelease ? (await runRelease(model, options)).queries / result.queries : NaN);
  }
  const saving = geometricMean(savings);
  const saved = runRelease ? `${figure(saving)}x fewer (worst ${figure(Math.min(...savings))}x)` : 'no BENCH_RELEASE';
  report(
    `\`pure-equilibria\`, ε = ${epsilon}, ${name}`,
    `${figure(median(queries))} queries; ${saved}; ${wrong} of ${GAMES} answers wrong`,
    target ? `${target}x` : '',
    target && runRelease ? saving >= target : undefined,
  );
  return saving;
}

const savings: number[] = [];
for (const [name, market, epsilon] of markets) savings.push(await measure(name, market, epsilon, 5));
const overall = geometricMean(savings);
if (runRelease) report('the geometric mean of the three', `${figure(overall)}x`, '10x', overall >= 10);
await measure('auction with two interchangeable bidders', symmetricAuction, 0.001);
