import { runModel } from '../../test/support/jobs.ts';
import { allPay, contest, cyclicLeague } from '../games/contests.ts';
import { feeMarket, shadedMarket } from '../games/double-auction.ts';
import { type KnownGame, namedRegret, toModel } from '../games/game.ts';
import { figure, median, report, seeds } from '../report.ts';

/** How often the `likely` interval of an equilibrium's regret holds the truth, and what it costs to check a `start`. */

const GAMES = Number(process.env.BENCH_GAMES ?? 21);
const BUDGETS = [2000, 10_000];

const games: ((seed: number) => KnownGame)[] = [
  () => feeMarket(),
  () => feeMarket(5, 8, [0, 4, 8, 12, 18, 26]),
  () => shadedMarket(),
  () => allPay(),
  cyclicLeague,
  contest,
];

for (const maxQueries of BUDGETS) {
  let [above, below] = [0, 0];
  const narrowing: number[] = [];
  const closing: number[] = [];
  for (const make of games) {
    for (const seed of seeds(GAMES)) {
      const game = make(seed);
      const job = await runModel(toModel(game), { goal: { type: 'equilibrium' }, maxQueries, seed });
      const { mix, regret, note } = await job.answer();
      const truth = namedRegret(game, mix);
      above += Number(truth > regret.likely[1] + 1e-12);
      below += Number(truth < regret.likely[0] - 1e-12);
      narrowing.push(regret.upper / regret.likely[1]);
      const advice = /About ([\d,]+) more queries would prove ([\d.]+)\./.exec(note ?? '');
      if (!advice) continue;
      const [queries, epsilon] = advice.slice(1).map((text) => Number(text.replaceAll(',', '')));
      const closed = await runModel(toModel(game), { goal: { type: 'equilibrium' }, epsilon }, { after: job });
      closing.push(closed.queries / queries);
    }
  }
  const jobs = narrowing.length;
  const held = `${jobs - above - below} of ${jobs} jobs (${above} lie above it)`;
  report(`\`likely\` holds the regret at ${figure(maxQueries)} queries`, held, '95%', above + below <= 0.1 * jobs);
  report('the guaranteed bound over the likely one, in the median', `${figure(median(narrowing))}x`);
  const near = `${closing.filter((ratio) => ratio > 1 / 2 && ratio < 2).length} of ${closing.length} within 2x`;
  report('the queries that close a bound, over those that its note named', `${figure(median(closing))}x; ${near}`);
}

const check = { goal: { type: 'equilibrium', start: [{ 0.5: 1 }, { 0.5: 1 }] }, epsilon: 0.005 };
const costs: number[] = [];
for (const seed of seeds(GAMES)) costs.push((await runModel(toModel(shadedMarket()), { ...check, seed })).queries);
report("queries that certify the shaded market's equilibrium as a `start`", figure(median(costs)), 'about 7,400');
