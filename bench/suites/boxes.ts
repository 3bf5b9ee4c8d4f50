import { type BoxGame, define, type Play, trueRegret } from '../boxes/game.ts';
import { commonGood, fleet, patentRace, platform, shelves, towns, well } from '../boxes/held-out.ts';
import { allPay, bidCurves, contest, cournot, districts, pricing, saddle } from '../boxes/tuned.ts';
import { figure, median, report, seeds } from '../report.ts';

/** Intervals and boxes: the true regret against every point, beside that of the same job on a grid. */

const GAMES = Number(process.env.BENCH_GAMES ?? 21);
const GRID_STEPS = 50;

type Limit = { maxQueries: number } | { epsilon: number };

/** The medians of the true regret and of the queries. The job is given `asked`, and judged on `game`. */
async function solve(game: BoxGame, limit: Limit, asked = game): Promise<{ regret: number; queries: number }> {
  const [regrets, queries]: number[][] = [[], []];
  for (const seed of seeds(GAMES)) {
    const estimate = await define(asked).estimate({ goal: { type: 'equilibrium' }, ...limit, seed });
    const { play } = (await estimate.answer()) as { play: Play };
    regrets.push(trueRegret(game, play));
    queries.push(estimate.job.queries);
  }
  return { regret: median(regrets), queries: median(queries) };
}

function onGrid(game: BoxGame): BoxGame {
  const players = game.players.map((player) => {
    const { from, to } = player.strategies as { from: number; to: number };
    return { ...player, strategies: { from, to, step: (to - from) / GRID_STEPS } };
  });
  return { ...game, players };
}

async function onBudget(name: string, game: BoxGame, maxQueries: number, target?: number): Promise<void> {
  const { regret } = await solve(game, { maxQueries });
  const hasBox = game.players.some(({ parameters }) => parameters);
  const grid = hasBox ? undefined : await solve(game, { maxQueries }, onGrid(game));
  const beside = grid ? `; on a grid of ${GRID_STEPS + 1}, ${figure(grid.regret)}` : '';
  const measure = `true regret at ${figure(maxQueries)} queries: ${name}`;
  report(measure, figure(regret) + beside, String(target ?? ''), regret <= (target ?? Infinity));
}

await onBudget('bid curves', bidCurves(), 5000, 0.001);
await onBudget('the contest', contest(), 10_000, 0.0005);
await onBudget('pricing', pricing(), 2000, 0.05);
await onBudget('pricing on [1, 200]', pricing(200), 2000);
await onBudget('all-pay', allPay(), 5000);
await onBudget('districts', districts(), 10_000);

const { queries } = await solve(saddle(), { epsilon: 0.01 });
report('queries that certify the saddle at ε = 0.01', figure(queries), '50,000', queries <= 50_000);

const [one, ten] = [await solve(cournot(1), { maxQueries: 1000 }), await solve(cournot(10), { maxQueries: 30_000 })];
report(
  'Cournot: true regret for each of 10 goods at 30,000 queries',
  figure(ten.regret / 10),
  `that of one good at 1,000, ${figure(one.regret)}`,
  ten.regret / 10 <= one.regret,
);

for (const [name, game] of Object.entries({ well, platform, commonGood, shelves, fleet, towns, patentRace }))
  await onBudget(`${name.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)}, held out`, game(), 10_000);
