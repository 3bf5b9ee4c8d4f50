import type { Player } from './game.ts';
import { type ProfileSpace, tableSize } from './space.ts';

/** The number of pairs of an index and another strategy that one of its seats could choose. It may be Infinity. */
export function countDeviations(players: readonly Player[]): number {
  // A player's lineups use this many of its strategies on average.
  const inUse = ({ count, strategies }: Player): number =>
    (strategies.length * count) / (count + strategies.length - 1);
  const perProfile = players.reduce((sum, player) => sum + inUse(player) * (player.strategies.length - 1), 0);
  return Math.round(tableSize(players).profiles * perProfile);
}

/** Each single deviation from a profile, as the index that the seat would earn `there` and the one it earns `here`. */
export function deviationsFrom(space: ProfileSpace, profile: number): { there: number; here: number }[] {
  const found: { there: number; here: number }[] = [];
  for (const { index: here, player, strategy: from } of space.slots(profile)) {
    for (let to = 0; to < space.lineups[player].strategies; to++) {
      if (to !== from) found.push({ there: space.index(space.deviate(profile, player, from, to), player, to), here });
    }
  }
  return found;
}
