import { picker } from '../certify/draws.ts';
import type { Draw } from '../certify/proposer.ts';
import { hashNumbers } from '../game/hash.ts';
import { type Role, seatRoles } from './roles.ts';

/** A draw has this many different profiles, if so many picks find them. */
const PROFILES = 5;
const MOST_PICKS = 30;

export interface Round {
  draws: Draw[];
  /** How often each profile of each draw was picked. It runs once, and weighs that much. */
  picks: number[][];
}

/** Draws of `queries` profiles in all. In every profile, each seat picks its strategy anew from its role's `mix`. */
export function planRound(roles: Role[], mix: number[][], queries: number, random: () => number): Round {
  const pickers = mix.map(picker);
  const seats = seatRoles(roles);
  const round: Round = { draws: [], picks: [] };
  for (let left = queries; left > 0; ) {
    const size = left < 2 * PROFILES ? left : PROFILES;
    const draw: Draw = [];
    const names: number[] = [];
    const picks: number[] = [];
    for (let n = 0; n < MOST_PICKS && draw.length < size; n++) {
      const profile = seats.map((role) => pickers[role](random()));
      const name = hashNumbers(profile);
      if (names.includes(name)) picks[names.indexOf(name)]++;
      else {
        draw.push(profile);
        names.push(name);
        picks.push(1);
      }
    }
    round.draws.push(draw);
    round.picks.push(picks);
    left -= draw.length;
  }
  return round;
}
