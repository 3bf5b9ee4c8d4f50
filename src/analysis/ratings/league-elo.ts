import type { Interval } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';
import type { Summary } from '../../stats/summary.ts';
import { exactly } from '../linear.ts';
import { eloIntervals, expectedShare, fitStrengths, type Meeting } from './elo.ts';
import type { Pairings } from './pairings.ts';

/** A known win rate counts as this many matches, which leaves the prior only the unbeaten to hold back. */
const MATCHES_IN_A_KNOWN_RATE = 1000;

/** Tuning: in a guess, the ratings' prediction weighs as much as this many of the pair's own matches. */
const MATCHES_IN_A_PREDICTION = 50;

export interface LeagueElo {
  /** NaN for an agent that never played. */
  ratings: Interval[];
  /** The pair that the fit misses most, if some pair's bounds exclude what it predicts. */
  misfit?: { a: number; b: number; predicted: number };
  /** A utility per index: what the ratings predict, moved towards the pair's own results as far as it has any. */
  guess(): Float64Array;
}

export interface EloInput {
  constantSum: number;
  range?: Range;
  groups: number[][];
  /** 0 where the payoffs are exact. */
  delta: number;
  /** False where nothing says how noisy the samples are, and no utility has bounds either. */
  bounded: boolean;
  /** The samples behind an index. A known game has none. */
  summaryAt?(index: number): Summary;
}

/**
 * How far a win lies above half the constant sum, and a loss below. Without a range, a win is the whole sum, unless
 * some utility lies further out.
 */
function winMargin(constantSum: number, range: Range | undefined, summaries: Summary[]): number {
  const even = constantSum / 2;
  if (range) return Math.min(range[1] - even, even - range[0]) || 1;
  return summaries.reduce((most, { min, max }) => Math.max(most, max - even, even - min), Math.abs(even)) || 1;
}

/** A known rate may miss the fit by this share of a match before it is worth a note. */
const NOTABLE_MISS = 0.05;

/** Elo in a constant-sum league: each utility counts as the share of a win that it is. */
export function leagueElo(
  pairings: Pairings,
  { constantSum, range, groups, delta, bounded, summaryAt }: EloInput,
): LeagueElo {
  const known = delta === 0;
  const played: [number, number][] = [];
  for (const [a, b] of pairings.pairs()) if (pairings.isPlayed(a, b)) played.push([a, b]);
  const summaries = played.map(([a, b]) => {
    const mean = pairings.utility(a, b).estimate;
    if (summaryAt && !known) return summaryAt(pairings.index(a, b));
    return { n: MATCHES_IN_A_KNOWN_RATE, mean, m2: 0, min: mean, max: mean };
  });
  const win = 2 * winMargin(constantSum, range, summaries);
  const meetings = summaries.map(({ n, mean, m2 }, k): Meeting => {
    const [a, b] = played[k];
    return { a, b, matches: n, share: 0.5 + (mean - constantSum / 2) / win, m2: m2 / win ** 2 };
  });
  const strengths = fitStrengths(meetings, groups);
  const ratings = eloIntervals(meetings, strengths, known || !bounded ? [] : groups[0], delta);
  if (known) for (const agent of groups[0]) ratings[agent] = exactly(ratings[agent].estimate);
  for (const group of groups) {
    if (group.length === 1) ratings[group[0]] = { estimate: NaN, lower: -Infinity, upper: Infinity };
  }

  const predict = (a: number, b: number): number =>
    constantSum / 2 + win * (expectedShare(strengths[a] - strengths[b]) - 0.5);

  function guess(): Float64Array {
    const values = new Float64Array(pairings.game.space.indices).fill(constantSum / 2);
    const set = (a: number, b: number, value: number): void => {
      values[pairings.index(a, b)] = value;
      values[pairings.index(b, a)] = constantSum - value;
    };
    for (const [a, b] of pairings.pairs()) set(a, b, predict(a, b));
    for (const [k, [a, b]] of played.entries()) {
      const { n, mean } = summaries[k];
      set(a, b, known ? mean : (n * mean + MATCHES_IN_A_PREDICTION * predict(a, b)) / (n + MATCHES_IN_A_PREDICTION));
    }
    return values;
  }

  let misfit: LeagueElo['misfit'];
  let worst = known ? NOTABLE_MISS * win : 0;
  for (const [a, b] of played) {
    const predicted = predict(a, b);
    const { lower, upper } = pairings.utility(a, b);
    const miss = Math.max(lower - predicted, predicted - upper);
    if (miss <= worst) continue;
    worst = miss;
    misfit = { a, b, predicted };
  }
  return { ratings, misfit, guess };
}
