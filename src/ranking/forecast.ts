import type { Range } from '../game/game.ts';
import type { Summary } from '../stats/summary.ts';

/** Guesses what a race will still cost, from the comparisons that are open. No bound rests on it. */

/** What the prior on stakes costs a bet, in nats. */
const PRIOR_COST = 1.5;

/** The range moves all open means together by these standard errors, and reaches at least this factor each way. */
const LUCKY = 0.6;
const UNLUCKY = -0.9;
const LEAST_SPREAD = 2.5;

export interface RaceTerms {
  /** The margin that comparisons must reach, the width of the range, and the log wealth that settles one. */
  aim: number;
  width: number;
  threshold: number;
  /** The queries of one round in which so many agents play. */
  roundCost(active: number): number;
}

/** The rounds that settle a comparison whose differences have this variance, and lie `gap` above what is bet against. */
export function roundsToSettle(variance: number, gap: number, { width, threshold }: RaceTerms): number {
  const byRange = Number.isFinite(width) ? width / gap : 0;
  return (threshold + PRIOR_COST) * Math.max((2 * variance) / gap ** 2, byRange);
}

/** The further rounds that a comparison takes, if its mean is `errors` standard errors higher than it looks. */
function roundsLeft({ n, mean, m2 }: Summary, errors: number, terms: RaceTerms): number {
  // One more sample at the variance of two coin flips keeps a lucky start from promising too much.
  const variance = (m2 + (Number.isFinite(terms.width) ? terms.width ** 2 / 2 : 0)) / (n + 1);
  // If the pair is in the wrong order, the race will swap it.
  const gap = terms.aim + Math.max(0, mean + errors * Math.sqrt(variance / (n + 1)));
  const rounds = roundsToSettle(variance, gap, terms);
  return Number.isNaN(rounds) ? Infinity : Math.max(0, rounds - n);
}

function queriesLeft(open: Summary[], errors: number, terms: RaceTerms): number {
  const rounds = open.map((differences) => roundsLeft(differences, errors, terms)).sort((a, b) => b - a);
  // A pair plays on together, so the longest comparison keeps two agents.
  rounds[1] = rounds[0];
  return rounds.reduce((sum, left, k) => sum + left * (terms.roundCost(k + 1) - terms.roundCost(k)), 0);
}

export function guessQueries(open: Summary[], terms: RaceTerms): { expected: number; range: Range } {
  const [lucky, expected, unlucky] = [LUCKY, 0, UNLUCKY].map((errors) => queriesLeft(open, errors, terms));
  return { expected, range: [Math.min(lucky, expected / LEAST_SPREAD), Math.max(unlucky, expected * LEAST_SPREAD)] };
}
