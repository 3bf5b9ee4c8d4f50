import { mirrorUtility } from './constant-sum.ts';
import type { GameShape } from './game.ts';

/**
 * Whether the utilities of these seats follow from the game's constant sum, so that no query is spent on them.
 * A game with metrics still has its mirror matches played, since nothing fixes their metrics.
 */
export function needsNoQuery(game: GameShape, seats: Int32Array): boolean {
  return mirrorUtility(game) !== undefined && game.metrics.length === 0 && seats.every((seat) => seat === seats[0]);
}
