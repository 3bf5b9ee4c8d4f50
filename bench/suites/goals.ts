import type { Model } from '../../src/simulators/builtin/builtin.ts';
import { runModel } from '../../test/support/jobs.ts';
import { keepsPromise } from '../../test/support/promises.ts';
import { figure, median, report, seeds } from '../report.ts';
import { congestion, constant, type Workload, winLoss, zeroSum } from '../workloads.ts';

const GAMES = 9;

interface Goal {
  type: string;
  player?: string;
  mix?: object[];
}

/** The paper's queries for the same promise. It costs most of the suite's time, so each count is kept. */
const paper = new Map<string, number>();
async function paperQueries(name: string, model: Model, seed: number, epsilon: number): Promise<number> {
  const key = `${name} ${seed} ${epsilon}`;
  if (!paper.has(key)) paper.set(key, (await runModel(model, { bound: 'bennett', epsilon, seed })).queries);
  return paper.get(key) as number;
}

async function savings(
  goal: Goal,
  epsilon: number,
  name: string,
  workload: Workload,
): Promise<{ ratios: number[]; broken: number }> {
  const ratios: number[] = [];
  let broken = 0;
  for (const seed of seeds(GAMES)) {
    const model = workload(seed);
    const result = await runModel(model, { goal, epsilon, seed });
    if (result.status !== 'succeeded' || !keepsPromise(model, result.job.settings, await result.answer())) broken++;
    ratios.push(
      (await paperQueries(name, model, seed, epsilon / (goal.type === 'pure-equilibria' ? 4 : 2))) / result.queries,
    );
  }
  return { ratios, broken };
}

const cases: [goal: Goal, epsilon: number, name: string, workload: Workload, target?: number][] = [
  [{ type: 'pure-equilibria' }, 0.2, 'congestion', congestion, 30],
  [{ type: 'pure-equilibria' }, 0.2, 'zero-sum 18', zeroSum(18), 300],
  [{ type: 'welfare' }, 0.1, 'congestion', congestion, 80],
  [{ type: 'maximin', player: 'p1' }, 0.1, 'congestion', congestion, 15],
  [{ type: 'equilibrium' }, 0.02, 'win/loss 12', winLoss(12), 30],
  [{ type: 'equilibrium' }, 0.1, 'zero-sum 18', zeroSum(18), 10],
  [{ type: 'correlated' }, 0.1, 'congestion', congestion],
  [{ type: 'coarse-correlated' }, 0.1, 'zero-sum 18', zeroSum(18)],
];

for (const [goal, epsilon, name, workload, target] of cases) {
  const { ratios, broken } = await savings(goal, epsilon, name, workload);
  report(
    `\`${goal.type}\`, ε = ${epsilon}, ${name}`,
    `${figure(median(ratios))}x (worst ${figure(Math.min(...ratios))}x; ${broken} of ${GAMES} answers wrong)`,
    target ? `${target}x` : '',
    target ? median(ratios) >= target : undefined,
  );
}

const tied: Goal[] = [
  ...['pure-equilibria', 'welfare', 'equilibrium', 'correlated', 'coarse-correlated'].map((type) => ({ type })),
  { type: 'maximin', player: 'row' },
  { type: 'regret', mix: [0, 1].map(() => ({ a: 0.25, b: 0.25, c: 0.25, d: 0.25 })) },
];
for (const [name, spread] of [
  ['no noise', 0],
  ['mild noise', 0.1],
  ['0/1 noise', 0.5],
] as const) {
  let worst = { ratio: Infinity, type: '' };
  for (const goal of tied) {
    const ratio = Math.min(...(await savings(goal, 0.05, name, constant(spread))).ratios);
    if (ratio < worst.ratio) worst = { ratio, type: goal.type };
  }
  report(
    `the worst goal and game on a constant 4 × 4 game, ${name}`,
    `${figure(worst.ratio)}x (\`${worst.type}\`)`,
    '1x',
    worst.ratio >= 1,
  );
}

for (const [type, epsilon] of [
  ['utilities', 0.2],
  ['pure-equilibria', 0.2],
] as const) {
  const ratios: number[] = [];
  for (const seed of seeds(GAMES)) {
    const model = congestion(seed);
    const goal = { type };
    let after: Awaited<ReturnType<typeof runModel>> | undefined;
    let total = 0;
    for (const factor of [4, 2, 1]) {
      after = await runModel(model, { goal, epsilon: factor * epsilon, seed }, { after });
      total += after.queries;
    }
    ratios.push(total / (await runModel(model, { goal, epsilon, seed })).queries);
  }
  const measured = `${figure(median(ratios))}x the queries (worst ${figure(Math.max(...ratios))}x)`;
  report(
    `three steps with \`continueFrom\` against one job, \`${type}\`, congestion`,
    measured,
    'at most 1.15x',
    median(ratios) <= 1.15,
  );
}

const shares: number[] = [];
for (const seed of seeds(GAMES)) {
  const league = winLoss(13)(seed);
  const twelve = {
    ...league,
    players: league.players.map((side) => ({ ...side, strategies: side.strategies.slice(0, 12) })),
  };
  const first = await runModel(twelve, { epsilon: 0.02, seed });
  shares.push((100 * (await runModel(league, { epsilon: 0.02 }, { after: first })).queries) / first.queries);
}
report(
  'a 13th agent added to 12, win/loss',
  `${figure(median(shares))}% of the first job (worst ${figure(Math.max(...shares))}%)`,
  'at most 30%',
  median(shares) <= 30,
);
