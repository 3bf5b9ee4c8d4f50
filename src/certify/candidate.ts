import type { Player } from '../game/game.ts';
import type { Mix } from '../game/mix.ts';

/** A way to play that profiles can be drawn from. */
export interface Candidate {
  /**
   * Writes a strategy number per seat from `out[at]` on. Each player's first seat is its focal seat, the one that
   * deviates, and is equally likely to be any of its seats.
   */
  draw(random: () => number, out: Int32Array, at: number): void;
  /** Set when all seats draw independently. */
  mix?: Mix;
}

/** The first position whose running total exceeds the share `u` of the last. */
function pick(totals: Float64Array, u: number): number {
  const bar = u * totals[totals.length - 1];
  let low = 0;
  for (let high = totals.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (totals[middle] > bar) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function mixCandidate(players: readonly Player[], mix: Mix): Candidate {
  const totals = mix.map((weights) => {
    const running = weights.slice();
    for (let s = 1; s < running.length; s++) running[s] += running[s - 1];
    return running;
  });
  return {
    mix,
    draw(random, out, at) {
      for (let p = 0, seat = at; p < players.length; p++) {
        for (let n = players[p].count; n > 0; n--) out[seat++] = pick(totals[p], random());
      }
    },
  };
}
