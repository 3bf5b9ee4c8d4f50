import { existsSync } from 'node:fs';
import { randomSource } from '../../src/game/hash.ts';
import { packageFile } from '../../src/package-file.ts';
import { runModel } from '../../test/support/jobs.ts';
import { allPay, contest, cyclicLeague } from '../games/contests.ts';
import { feeMarket, shadedMarket } from '../games/double-auction.ts';
import { type KnownGame, namedRegret, sum, toModel } from '../games/game.ts';
import { attrition, blotto, cardTable, firstPrice, fishery, oligopoly, sales, street } from '../games/held-out.ts';
import { figure, geometricMean, report, seeds } from '../report.ts';

/** The true regret that a budget buys, beside a practitioner's script: exponential weights on shared seeds. */

const GAMES = Number(process.env.BENCH_GAMES ?? 21);
const BUDGET = Number(process.env.BENCH_BUDGET ?? 10_000);

/** The script searches with this share of the budget, and keeps the rest to check its answer. */
const SCRIPT_SHARE = 0.6;

/** A game in which we always find an exact equilibrium counts as this many times better. */
const MOST_RATIO = 20;

type Games = Record<string, (seed: number) => KnownGame>;

interface Tuning {
  rate: number;
  average?: boolean;
}

const peerFile = packageFile('../shared/bench/practice.mjs');
const peer = existsSync(peerFile) ? await import(peerFile) : undefined;

const always = (game: KnownGame) => () => game;

const tuned: Games = {
  'fee market': always(feeMarket()),
  'large fee market': always(feeMarket(5, 8, [0, 4, 8, 12, 18, 26])),
  'shaded market': always(shadedMarket()),
  'all-pay': always(allPay()),
  'cyclic league': cyclicLeague,
  contest,
};

const heldOut: Games = {
  Blotto: blotto,
  fishery,
  'first price': firstPrice,
  street,
  attrition,
  sales,
  'card table': cardTable,
  oligopoly,
};

async function ourRegret(game: KnownGame, seed: number): Promise<number> {
  const job = await runModel(toModel(game), { goal: { type: 'equilibrium' }, maxQueries: BUDGET, seed });
  return namedRegret(game, (await job.answer()).mix);
}

function scriptRegret(make: Games[string], tuning: Tuning, among = seeds(GAMES)): number {
  const regrets = among.map((seed) => {
    const game = make(seed);
    return game.regret(peer.script(game, SCRIPT_SHARE * BUDGET, randomSource(seed), tuning));
  });
  return sum(regrets) / among.length;
}

/** The script's own tuning for a game that it knows, and else the best of several on other seeds. */
function tuningFor(name: string, make: Games[string]): Tuning {
  if (name in peer.WORKLOADS) return peer.WORKLOADS[name][1];
  const [low, high] = make(0).range;
  const tunings = [3, 10, 30, 100].flatMap((rate) =>
    [false, true].map((average) => ({ rate: rate / (high - low), average })),
  );
  const regrets = tunings.map((tuning) => scriptRegret(make, tuning, [1, 2, 3, 4, 5]));
  return tunings[regrets.indexOf(Math.min(...regrets))];
}

async function compare(title: string, games: Games): Promise<void> {
  const ratios: number[] = [];
  for (const [name, make] of Object.entries(games)) {
    let ours = 0;
    for (const seed of seeds(GAMES)) ours += (await ourRegret(make(seed), seed)) / GAMES;
    const theirs = peer ? scriptRegret(make, tuningFor(name, make)) : NaN;
    const ratio = Math.min(MOST_RATIO, theirs / ours);
    const beside = peer ? `the script has ${figure(theirs)}, ${figure(ratio)}x that` : 'the script is absent';
    report(
      `mean true regret at ${figure(BUDGET)} queries: ${name}`,
      `${figure(ours)}; ${beside}`,
      '0.7x',
      !(ratio < 0.7),
    );
    ratios.push(ratio);
  }
  const mean = geometricMean(ratios);
  if (peer) report(`the geometric mean of ${title}`, `${figure(mean)}x`, '2x', mean >= 2);
}

await compare('the games that the search was tuned on', tuned);
await compare('the games that were held out', heldOut);
