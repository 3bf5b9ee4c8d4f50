import { dot } from '../analysis/nash/vectors.ts';
import { allDeviations, drawCost } from '../certify/probes.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import { tableSize } from '../game/space.ts';
import { FIRST_STAGE } from '../learning/plan.ts';
import { mayContend } from './contenders.ts';
import type { CertificateCosts } from './costs.ts';
import type { MeasuredDeviation } from './deviations.ts';

/**
 * When the search gives way to learners. Learners average noise out over many strategies, and their cost does not grow
 * with the number of profiles. So they win in large games, and where noise drowns the differences between payoffs. The
 * constants are tuning.
 */

/** The search may spend this share of what learners would. */
const SHARE = 0.1;

/** In a small table it may always spend this many queries a profile, as `psp` would at the least. */
const FIRST_LOOKS = 8;

/** The most profiles, times their seats, of a restricted game once learners have failed. */
const MOST_RESTRICTED = 200_000;

/** Payoffs are opposed if their correlation, over at least so many profiles, is below this. */
const OPPOSED = -0.7;
const FEWEST_PROFILES = 25;

/** Saved state is JSON, which has no Infinity. */
export const NO_LIMIT = Number.MAX_SAFE_INTEGER;

/** The queries that learners take before they first propose anything. */
function firstStageCost(game: GameShape): number {
  return FIRST_STAGE * drawCost(game, allDeviations(game));
}

export function isSmallTable(game: GameShape): boolean {
  return tableSize(game.players).profiles <= firstStageCost(game);
}

/** The most profiles of a restricted game. */
export function mostRestricted(game: GameShape, learnersHaveFailed: boolean): number {
  return learnersHaveFailed ? MOST_RESTRICTED / seatCount(game.players) : firstStageCost(game);
}

/** The search's queries, where the learners' certificate would need about `certificateDraws`. */
export function allowanceFor(game: GameShape, certificateDraws: number): number {
  const byLearners = firstStageCost(game) + drawCost(game, allDeviations(game)) * certificateDraws;
  const firstLooks = isSmallTable(game) ? FIRST_LOOKS * tableSize(game.players).profiles : 0;
  return Math.ceil(Math.min(Math.max(firstLooks, SHARE * byLearners), NO_LIMIT));
}

/** About what learners would take in all, their own play included, going by a search's `allowance`. */
export function costOfLearners(allowance: number): number {
  return allowance < NO_LIMIT ? (2 * allowance) / SHARE : 0;
}

/** How far the mean square of the true gains, as their estimates show it, lies above the variance of one draw. */
export function clarityOf(measured: MeasuredDeviation[]): number {
  const signal = measured.reduce((sum, { mean, error }) => sum + mean ** 2 - error ** 2, 0) / measured.length;
  return signal - noiseOf(measured);
}

function noiseOf(measured: MeasuredDeviation[]): number {
  return measured.reduce((sum, { variance }) => sum + variance, 0) / measured.length;
}

/** The search's queries, now that some deviations from one profile have shown how noisy the game is. */
export function measuredAllowance(
  game: GameShape,
  measured: MeasuredDeviation[],
  costs: CertificateCosts,
  { aim, clarity, maxQueries = Infinity }: { aim: number; clarity: number; maxQueries?: number },
): number {
  const isSmall = isSmallTable(game);
  if (mayContend(game) || (isSmall && clarity >= 0)) return NO_LIMIT;
  return Math.min(allowanceFor(game, costs.draws(aim, 0, noiseOf(measured))), isSmall ? Infinity : SHARE * maxQueries);
}

/**
 * Whether the estimated payoffs of two players, listed profile by profile, are plainly opposed. Errors in such a game's
 * payoffs move its equilibrium's regret least, so solving it beats learners even in heavy noise.
 */
export function solvingWins(game: GameShape, payoffs: Float64Array): boolean {
  const profiles = payoffs.length / 2;
  if (game.players.length !== 2 || seatCount(game.players) !== 2 || profiles < FEWEST_PROFILES) return false;
  // In a large table each strategy that is added must meet all the rival's, which costs more than learning does.
  if (!isSmallTable(game)) return false;
  const [first, second] = [0, 1].map((seat) => {
    const own = payoffs.filter((_, k) => k % 2 === seat);
    const mean = own.reduce((sum, payoff) => sum + payoff, 0) / profiles;
    return own.map((payoff) => payoff - mean);
  });
  return dot(first, second) < OPPOSED * Math.sqrt(dot(first, first) * dot(second, second));
}
