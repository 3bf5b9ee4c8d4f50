import type { Player } from '../game/game.ts';
import { randomSource } from '../game/hash.ts';

const SEATING_SALT = 0x5ea7;

/**
 * Shuffles each player's seats as a function of the seed, so that a first mover's advantage averages out.
 * Place i of the profile that the simulator sees holds the seat `order[i]`.
 */
export function writeSeating(players: readonly Player[], seed: number, order: Int32Array): void {
  const random = randomSource(seed, SEATING_SALT);
  let first = 0;
  for (const { count } of players) {
    for (let k = 0; k < count; k++) {
      const other = first + Math.floor(random() * (k + 1));
      order[first + k] = order[other];
      order[other] = first + k;
    }
    first += count;
  }
}
