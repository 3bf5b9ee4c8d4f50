import { existsSync } from 'node:fs';
import { defineGame } from '../../src/index.ts';
import { packageFile } from '../../src/package-file.ts';
import { foundTraps, judgeFound, tableGame } from '../../test/designs/support.ts';
import { feeMarket } from '../games/double-auction.ts';
import { sum } from '../games/game.ts';
import { figure, median, report, seeds } from '../report.ts';
import { RATES_24, SIX_RATES, taxMarket } from '../tax.ts';

/** How often `best-design` names the design that is best at the true equilibria, and what that costs. */

const FEES = [8, 14, 20, 26];
const SHADES = [0, 8, 16, 28];
const markets = FEES.map((fee) => feeMarket(fee));

/** The revenue of a market at each pure play whose true regret is as good as none. */
function revenuesAtEquilibrium({ regret, revenue }: (typeof markets)[number]): number[] {
  const shades = [...SHADES.keys()];
  const plays = shades.flatMap((buyers) => shades.map((sellers) => [buyers, sellers]));
  const stable = plays.filter((play) => regret(play.map((own) => shades.map((k) => Number(k === own)))) < 0.02);
  return stable.map((play) => {
    const seats = play.flatMap((shade) => new Array(4).fill(shade));
    return sum(seeds(10_000).map((seed) => revenue(seats, seed))) / 10_000;
  });
}

async function fourFees(): Promise<void> {
  const truth = markets.map(revenuesAtEquilibrium);
  const best = truth.findIndex((own, k) => truth.every((other, j) => j === k || Math.max(...other) < Math.min(...own)));
  report(
    'revenue at equilibrium, by fee',
    truth.map((own, k) => `${FEES[k]}: ${own.map(figure).join(' or ')}`).join('; '),
  );
  const game = defineGame({
    players: ['buyer', 'seller'].map((name) => ({ name, count: 4, strategies: SHADES })),
    range: [0, 100],
    metrics: [{ name: 'revenue', range: [0, 8 * Math.max(...FEES)] }],
    designs: FEES.map((fee, market) => ({ name: `${fee}`, params: { market } })),
    simulator(shades: number[], seed: number, params: Record<string, unknown>) {
      const { play, revenue } = markets[params.market as number];
      const seats = shades.map((shade) => SHADES.indexOf(shade));
      return { utilities: play(seats, seed), metrics: [revenue(seats, seed)] };
    },
  });
  // The practitioner's script searches each design with an even share of the budget.
  const peerFile = packageFile('../shared/bench/practice.mjs');
  const peer = existsSync(peerFile) ? await import(peerFile) : undefined;
  const scriptIsRight = (budget: number): number => {
    const games = FEES.map((fee) => peer.feeMarket({ fee }));
    return seeds(100).filter((seed) => peer.scriptDesign(games, budget, seed, { rate: 0.6 }) === best).length;
  };
  for (const [maxQueries, target] of [
    [20_000, 80],
    [50_000, 96],
  ]) {
    const counts = { right: 0, proved: 0, provedWrong: 0 };
    for (const seed of seeds(100)) {
      const result = await game.estimate({ goal: { type: 'best-design', metric: 'revenue' }, maxQueries, seed });
      const { design, proved } = await result.answer();
      if (design === `${FEES[best]}`) counts.right++;
      else if (proved) counts.provedWrong++;
      if (proved) counts.proved++;
    }
    const beside = peer ? `the script in ${scriptIsRight(maxQueries)}` : 'the script is absent';
    const measured = `right in ${counts.right} of 100, ${beside}; ${counts.proved} proved, ${counts.provedWrong} of them wrong`;
    report(`best of four fees, ${figure(maxQueries)} queries`, measured, `${target}`, counts.right >= target);
  }
}

const EPSILON = 40;

/** The median queries of one job on each market, and how those jobs ended. */
async function bestTax(rates: number[]): Promise<{ queries: number; text: string }> {
  const counts = { unproved: 0, wrong: 0, misses: 0 };
  const all: number[] = [];
  for (const seed of seeds(15)) {
    const { definition, simulate, truth, taxAt } = taxMarket(seed, rates);
    const game = defineGame({ ...definition, simulator: simulate });
    const result = await game.estimate({ goal: { type: 'best-design', metric: 'tax' }, epsilon: EPSILON, seed });
    const { design, proved, items } = await result.answer();
    const taxes = items.map((item) => taxAt(item.design, item.play ?? []));
    const behind = Math.max(...taxes) - taxes[items.findIndex((item) => item.design === design)];
    const isOutside = items.some(({ value }, k) => taxes[k] < value.lower - 1e-9 || taxes[k] > value.upper + 1e-9);
    const winners = Math.max(...(truth.get(design) ?? []));
    all.push(result.job.queries);
    if (!proved) counts.unproved++;
    if ([...truth.values()].some((own) => Math.min(...own) - winners > EPSILON)) counts.wrong++;
    if (isOutside || behind > (result.job.achievedEpsilon ?? Infinity)) counts.misses++;
  }
  const ends = `of 15, ${counts.unproved} unproved, ${counts.wrong} wrong, ${counts.misses} broke their promise`;
  return { queries: median(all), text: `${figure(median(all))} queries, at most ${figure(Math.max(...all))}; ${ends}` };
}

async function taxRates(): Promise<void> {
  const six = await bestTax(SIX_RATES);
  report('best of 6 tax rates, ε = 40', six.text, '54,000', six.queries <= 54_000);
  const low = Array.from({ length: 18 }, (_, k) => 0.01 + 0.02 * k + 0.02 * Number(k >= 12));
  const padded = await bestTax([...SIX_RATES, ...low]);
  const ratio = padded.queries / six.queries;
  report('the same with 18 more rates below 40%', `${figure(ratio)}x: ${padded.text}`, '2x', ratio <= 2);
  const even = await bestTax(RATES_24);
  report('24 rates from 10% to 80%', `${figure(even.queries / six.queries)}x: ${even.text}`);
}

/** Small games that mislead: how often the design named is over ε behind, whichever equilibria are played. */
async function trapGames(): Promise<void> {
  const settings = [
    ['ε = 0.05', 1, { epsilon: 0.05 }],
    ['a range 100 times too wide, 2,000 queries', 100, { maxQueries: 2000 }],
  ] as const;
  for (const [name, trap] of Object.entries(foundTraps)) {
    for (const [setting, loose, stop] of settings) {
      const game = tableGame(trap[0], 'independent', loose);
      const counts = { wrong: 0, misses: 0 };
      for (const seed of seeds(100)) {
        const result = await game.estimate({ goal: { type: 'best-design', metric: 'gain' }, ...stop, seed });
        const { isWrong, misses } = judgeFound(trap, await result.answer(), result.job.achievedEpsilon, 0.05);
        counts.wrong += Number(isWrong);
        counts.misses += Number(misses);
      }
      report(`${name}; ${setting}`, `of 100, ${counts.wrong} wrong, ${counts.misses} broke their promise`);
    }
  }
}

await fourFees();
await taxRates();
await trapGames();
