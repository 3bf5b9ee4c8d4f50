import { randomSource } from '../../src/game/hash.ts';
import type { Model } from '../../src/simulators/builtin/builtin.ts';
import { modelOf, runModel } from '../../test/support/jobs.ts';
import { runOnSlots } from '../../test/support/slots.ts';
import { auction, oneBidder, pricing } from '../markets.ts';
import { figure, median, report, seeds } from '../report.ts';

// How busy jobs keep a slow simulator's slots, on a simulated clock. Each job must give the answer of a run on one slot.

const GAMES = 21;

const names = (length: number): string[] => Array.from({ length }, (_, k) => `s${k}`);

/** A game in [0, 1] whose utilities are drawn once from [0.2, 0.8], with independent noise of ±0.2. */
function randomGame(seed: number): Model {
  const players = ['row', 'column'].map((name) => ({ name, strategies: names(3) }));
  const means = Array.from({ length: 18 }, randomSource(seed)).map((u) => 0.2 + 0.6 * u);
  const sample = ([row, column]: Int32Array, run: number): number[] =>
    [0, 1].map((seat) => 9 * seat + 3 * row + column).map((k) => means[k] + 0.4 * randomSource(run, k)() - 0.2);
  return modelOf({ players, range: [0, 1] }, sample);
}

/** Wins and losses of 8 agents. */
function league(seed: number): Model {
  const skills = Array.from({ length: 8 }, randomSource(seed)).map((u) => 4 * u);
  const sample = ([a, b]: Int32Array, run: number): number[] =>
    randomSource(run, 8 * a + b)() < 1 / (1 + Math.exp(skills[b] - skills[a])) ? [1, 0] : [0, 1];
  const model = modelOf({ players: [{ name: 'agent', count: 2, strategies: names(8) }], range: [0, 1] }, sample);
  return { ...model, constantSum: 1 };
}

const JOBS: [name: string, game: (seed: number) => Model, options: object][] = [
  ...['utilities', 'pure-equilibria', 'equilibrium', 'correlated', 'coarse-correlated', 'welfare'].map(
    (type): (typeof JOBS)[number] => [type, randomGame, { goal: { type } }],
  ),
  ['maximin', randomGame, { goal: { type: 'maximin', player: 'row' } }],
  [
    'regret',
    randomGame,
    {
      goal: {
        type: 'regret',
        mix: [
          { s0: 0.5, s1: 0.5 },
          { s0: 0.5, s2: 0.5 },
        ],
      },
    },
  ],
  ['ranking', league, { goal: { type: 'ranking', top: 2 } }],
  ['equilibrium in pricing', pricing, { goal: { type: 'equilibrium' } }],
  ['equilibrium in the auction', auction, { goal: { type: 'equilibrium' } }],
  ['equilibrium of one bidder', oneBidder, { goal: { type: 'equilibrium' } }],
  ['equilibrium of a league', league, { goal: { type: 'equilibrium' } }],
  ['equilibrium by psp', randomGame, { goal: { type: 'equilibrium' }, algorithm: 'psp' }],
  ['coarse-correlated by no-regret', randomGame, { goal: { type: 'coarse-correlated' }, algorithm: 'no-regret' }],
];

/** The job whose ε makes it need the nearest to `queries`. Undefined if none comes within a factor of 1.3. */
async function sized(model: Model, options: object, queries: number) {
  const [least, most] = model.range as [number, number];
  let [low, high] = [0.002, 0.6].map((share) => share * (most - least));
  for (let step = 0; step < 10; step++) {
    const epsilon = Math.sqrt(low * high);
    const calm = await runModel(model, { ...options, epsilon });
    if (Math.abs(Math.log(calm.queries / queries)) < Math.log(1.3)) return { options: { ...options, epsilon }, calm };
    if (calm.queries > queries) low = epsilon;
    else high = epsilon;
  }
  return undefined;
}

/** A job's queries and answer, but for rounding. */
async function resultOf({ queries, answer }: Awaited<ReturnType<typeof runModel>>): Promise<string> {
  return JSON.stringify([queries, await answer()], (_key, value) =>
    typeof value === 'number' ? value.toFixed(6) : value,
  );
}

async function measure([name, game, options]: (typeof JOBS)[number], slots: number, spread: number): Promise<void> {
  if (!new RegExp(process.env.BENCH_ONLY ?? '').test(name)) return;
  const runs = [];
  for (const seed of seeds(100)) {
    const model = game(seed);
    const job = runs.length < GAMES && (await sized(model, { ...options, seed }, 20 * slots));
    if (!job) continue;
    const run = await runOnSlots(model, job.options, { slots, spread, seed });
    if ((await resultOf(run)) !== (await resultOf(job.calm))) throw new Error(`${name}, seed ${seed}: another result`);
    runs.push(run);
  }
  const busy = median(runs.map((run) => run.busy));
  const extra = runs.map(({ drawn, queries }) => drawn / queries - 1);
  const measured = `${figure(100 * busy)}% busy; ${figure(100 * median(extra))}% more drawn, at most ${figure(100 * Math.max(...extra))}%`;
  const row = `${slots} slots, 20 queries a slot, durations 1 to ${spread}: \`${name}\``;
  if (spread === 6) report(row, measured, '75%; 15%', busy >= 0.75 && Math.max(...extra) <= 0.15);
  else report(row, measured);
}

for (const job of JOBS) await measure(job, 64, 6);
for (const job of JOBS.slice(0, 2)) await measure(job, 64, 100);
