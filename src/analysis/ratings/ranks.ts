import type { Interval } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';
import { type LikelyInterval, withLikely } from '../../stats/likely.ts';

/** Scores that differ by less than this share of their size are a tie: their sums were only rounded differently. */
const TIE = 1e-12;

/** Counts the values that exceed a bar, among many bars. */
function counterAbove(values: number[]): (bar: number) => number {
  const sorted = Float64Array.from(values).sort();
  return (bar) => {
    let low = 0;
    for (let high = sorted.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (sorted[middle] > bar) high = middle;
      else low = middle + 1;
    }
    return sorted.length - low;
  };
}

/** The strategies by falling `merits`. Those with no merit (NaN) come last. */
export function orderBy(merits: number[]): number[] {
  const keys = merits.map((merit) => (Number.isNaN(merit) ? -Infinity : merit));
  return [...keys.keys()].sort((a, b) => keys[b] - keys[a] || a - b);
}

/**
 * Each strategy's rank: 1 and the number of strategies that score more. Its bounds are the best and the worst rank that
 * the bounds on `scores` allow, and its estimate goes by `merits`.
 */
export function ranksOf(scores: Interval[], merits: number[]): Interval[] {
  const sizeOf = (values: number[]): number =>
    values.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
  const [lowers, uppers] = [scores.map(({ lower }) => lower), scores.map(({ upper }) => upper)];
  const tie = TIE * sizeOf(lowers);
  const meritTie = TIE * sizeOf(merits);
  const surelyAbove = counterAbove(lowers);
  const possiblyAbove = counterAbove(uppers);
  const likelyAbove = counterAbove(merits.filter((merit) => !Number.isNaN(merit)));
  return scores.map(({ lower, upper }, strategy) => {
    const best = 1 + surelyAbove(upper + tie);
    const itself = upper > lower + tie ? 1 : 0;
    const worst = 1 + possiblyAbove(lower + tie) - itself;
    const likely = Number.isNaN(merits[strategy]) ? NaN : 1 + likelyAbove(merits[strategy] + meritTie);
    return { estimate: Math.min(worst, Math.max(best, likely)), lower: best, upper: worst };
  });
}

/**
 * The best and the worst rank of each strategy, where `leads` says whether one is surely ahead of another. It is asked
 * only about pairs in the order of their `estimates`.
 */
export function rankRanges(estimates: number[], leads: (ahead: number, behind: number) => boolean): Range[] {
  const [surelyAhead, surelyBehind] = [new Int32Array(estimates.length), new Int32Array(estimates.length)];
  const order = orderBy(estimates).filter((strategy) => !Number.isNaN(estimates[strategy]));
  for (let place = 0; place < order.length; place++) {
    for (let later = place + 1; later < order.length; later++) {
      if (!leads(order[place], order[later])) continue;
      surelyAhead[order[later]]++;
      surelyBehind[order[place]]++;
    }
  }
  return estimates.map((_, strategy) => [1 + surelyAhead[strategy], estimates.length - surelyBehind[strategy]]);
}

/** The ranks with their `likely` intervals, which take the errors of different scores to be independent. */
export function likelyRanks(scores: LikelyInterval[], merits: number[]): LikelyInterval[] {
  const below = Float64Array.from(scores, ({ estimate, likely }) => (estimate - likely[0]) ** 2);
  const above = Float64Array.from(scores, ({ estimate, likely }) => (likely[1] - estimate) ** 2);
  const estimates = scores.map(({ estimate }) => estimate);
  const likely = rankRanges(estimates, (a, b) => estimates[a] - estimates[b] > Math.sqrt(below[a] + above[b]));
  return ranksOf(scores, merits).map((rank, strategy) => withLikely(rank, likely[strategy]));
}

/** The pairs that a ranking speaks of: each of the `top` with those outside it, or else each with all those behind it. */
export function* promisedPairs(scores: Interval[], top?: number): Generator<[ahead: number, rivals: number[]]> {
  const order = orderBy(scores.map(({ estimate }) => estimate));
  for (const [place, ahead] of order.slice(0, top).entries()) yield [ahead, order.slice(top ?? place + 1)];
}
