import { Problem } from '../problem.ts';
import type { GameShape, Player } from './game.ts';
import type { ProfileSpace } from './space.ts';

/** A league is a game of one player with two seats: its strategies are agents, and a profile is a match. */
export function isLeague(players: readonly Player[]): boolean {
  return players.length === 1 && players[0].count === 2;
}

/** Whether a leaderboard is the first thing to show of a game. Without a constant sum, the top score may be bad play. */
export function opensAsLeague({ players, constantSum }: Pick<GameShape, 'players' | 'constantSum'>): boolean {
  const [{ count, distinct = false }] = players;
  return players.length === 1 && count > 1 && (constantSum !== undefined || distinct);
}

/** A total may miss the constant by this share of its terms' size: enough for single precision or six decimals. */
const ROUNDING = 1e-5;

/** Whether utilities that add up to `total`, and whose absolute values add up to `size`, keep the game's constant sum. */
export function keepsSum(constantSum: number, total: number, size: number): boolean {
  return Math.abs(total - constantSum) <= ROUNDING * size;
}

/**
 * What a seat earns on average in a mirror match, where all the seats of a game's only player use one strategy.
 * It is undefined unless the game has such matches, and a constant sum fixes it.
 */
export function mirrorUtility({ players, constantSum }: GameShape): number | undefined {
  if (players[0].distinct) return undefined;
  return constantSum !== undefined && players.length === 1 ? constantSum / players[0].count : undefined;
}

/** The profile of each strategy's mirror match, in a game of one player. */
export function mirrorProfiles(space: ProfileSpace): number[] {
  const seats = new Int32Array(space.seats);
  return space.players[0].strategies.map((_, strategy) => space.fromSeats(seats.fill(strategy)));
}

/** Refuses a constant sum that no utilities within the game's range add up to. */
export function checkConstantSum({ players, range, constantSum }: GameShape): void {
  if (constantSum === undefined || !range) return;
  const seats = players.reduce((sum, { count }) => sum + count, 0);
  if (constantSum >= seats * range[0] && constantSum <= seats * range[1]) return;
  throw new Problem(
    'invalid',
    `constantSum: ${seats} utilities in the range [${range.join(', ')}] cannot add up to ${constantSum}. It is the total of all seats in one run: 1 for win and loss, 0 for zero-sum.`,
  );
}

/** The first profile whose `payoffs` (one per index) do not add up to `constantSum`, with their total. */
export function findBrokenSum(
  space: ProfileSpace,
  payoffs: Float64Array,
  constantSum: number,
): { profile: number; total: number } | undefined {
  for (let profile = 0; profile < space.profiles; profile++) {
    let total = 0;
    let size = 0;
    for (const { index, seats } of space.slots(profile)) {
      total += seats * payoffs[index];
      size += seats * Math.abs(payoffs[index]);
    }
    if (!Number.isNaN(total) && !keepsSum(constantSum, total, size)) return { profile, total };
  }
  return undefined;
}

/** Refuses a known game whose payoffs break its constant sum. */
export function checkKnownSum(space: ProfileSpace, payoffs: Float64Array, constantSum: number): void {
  const broken = findBrokenSum(space, payoffs, constantSum);
  if (!broken) return;
  throw new Problem(
    'invalid',
    `constantSum: the payoffs of profile ${JSON.stringify(space.names(broken.profile))} add up to ${broken.total}, not ${constantSum}. Correct them, or declare no constant sum.`,
  );
}
