import type { Player } from './game.ts';
import { tableSize } from './space.ts';

/** The number of pairs of an index and another strategy that one of its seats could choose. It may be Infinity. */
export function countDeviations(players: readonly Player[]): number {
  // A player's lineups use this many of its strategies on average.
  const inUse = ({ count, strategies }: Player): number =>
    (strategies.length * count) / (count + strategies.length - 1);
  const perProfile = players.reduce((sum, player) => sum + inUse(player) * (player.strategies.length - 1), 0);
  return Math.round(tableSize(players).profiles * perProfile);
}
