import { builtin } from '../../test/learning/truth.ts';
import { runModel } from '../../test/support/jobs.ts';
import { allPay, contest, cyclicLeague } from '../games/contests.ts';
import { feeMarket, shadedMarket } from '../games/double-auction.ts';
import { toModel } from '../games/game.ts';
import { attrition, blotto, firstPrice, fishery, street } from '../games/held-out.ts';
import { cournot, oneBidder, pricing } from '../markets.ts';
import { report, seeds } from '../report.ts';
import { congestion, type Workload, winLoss, zeroSum } from '../workloads.ts';

/** How often a dry run's `expectedRange` holds the cost of a job, after a short first run. */

const FIRST_RUNS = [500, 1500, 5000];
const GAMES = Number(process.env.BENCH_GAMES ?? 3);

/** A game, and the goal and ε that the second job asks for. ε is a share of the range. */
type Case = [workload: Workload, share: number, goal?: object];

const evenMix = [{ m1: 0.25, m2: 0.25, m3: 0.25, m4: 0.25 }];

const GROUPS: Record<string, Case[]> = {
  'searches, in the games that the range was fitted to': [
    [() => toModel(shadedMarket()), 0.005],
    [() => toModel(feeMarket()), 0.001],
    [() => toModel(allPay()), 0.012],
    [(seed) => toModel(cyclicLeague(seed, 12)), 0.04],
    [() => toModel(contest()), 0.013],
    [cournot, 0.005],
    [pricing, 0.005],
    [oneBidder, 0.01],
    [winLoss(12), 0.02],
    [(seed) => builtin('crowding', { seed }), 0.02],
    [(seed) => builtin('polymatrix', { seed }), 0.05, { type: 'coarse-correlated' }],
  ],
  'searches, in other games': [
    [(seed) => toModel(blotto(seed)), 0.04],
    [(seed) => toModel(fishery(seed)), 0.01],
    [() => toModel(firstPrice()), 0.01],
    [(seed) => toModel(street(seed)), 0.02],
    [() => toModel(attrition()), 0.02],
    [(seed) => builtin('polymatrix', { seed, players: 4, noise: 'binary' }), 0.05, { type: 'correlated' }],
    [(seed) => builtin('crowding', { seed, strategies: 4 }), 0.01, { type: 'regret', mix: evenMix }],
  ],
  'goals that fill a table': [
    [congestion, 0.02, { type: 'utilities' }],
    [winLoss(6), 0.04, { type: 'utilities' }],
    [pricing, 0.005, { type: 'pure-equilibria' }],
    [zeroSum(6), 0.01, { type: 'pure-equilibria' }],
    [congestion, 0.01, { type: 'welfare' }],
    [zeroSum(6), 0.01, { type: 'maximin', player: zeroSum(6)(0).players[0].name }],
  ],
  rankings: [
    [winLoss(12), 0.02, { type: 'ranking', player: 'first', top: 1 }],
    [winLoss(6), 0.03, { type: 'ranking', player: 'first' }],
    [(seed) => toModel(cyclicLeague(seed)), 0.02, { type: 'ranking', top: 3 }],
  ],
};

for (const [name, cases] of Object.entries(GROUPS)) {
  let [jobs, within, below, narrow] = [0, 0, 0, 0];
  for (const [workload, share, goal = { type: 'equilibrium' }] of cases) {
    for (const [k, seed] of seeds(GAMES * FIRST_RUNS.length).entries()) {
      const model = workload(seed);
      const epsilon = share * (model.range[1] - model.range[0]);
      const after = await runModel(model, { goal, maxQueries: FIRST_RUNS[k % FIRST_RUNS.length], seed });
      const job = await runModel(model, { goal, epsilon }, { after });
      const [low, high] = (await job.forecast()).expectedRange as [number, number];
      jobs++;
      within += Number(low <= job.queries && job.queries <= high);
      below += Number(job.queries < low);
      narrow += Number(high < 10 * low || high === 0);
    }
  }
  const held = `${within} of ${jobs} jobs (${below} cost less)`;
  report(`the cost lies in \`expectedRange\`: ${name}`, held, '4 of 5', within >= 0.8 * jobs);
  report('the range is under 10x wide', `${narrow} of ${jobs}`, 'half', narrow >= jobs / 2);
}
