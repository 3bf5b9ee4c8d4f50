import type { NamedDistribution } from '../game/distribution.ts';
import { findStrategy, type Player, seatOwners } from '../game/game.ts';
import { type Mix, type NamedMix, parseMix } from '../game/mix.ts';

/** A frozen way to play, which profiles can be drawn from. A certificate bounds its regret. */
export interface Candidate {
  /**
   * Writes a strategy number per seat from `out[at]` on. Each player's first seat is its focal seat, the one that
   * deviates, and is equally likely to be any of its seats.
   */
  draw(random: () => number, out: Int32Array, at: number): void;
  /** Set when all seats draw independently. */
  mix?: Mix;
}

/** A candidate as it is saved. It has one of these fields. */
export interface Play {
  mix?: NamedMix;
  distribution?: NamedDistribution;
  /** The draws `from` to `to - 1` of the learners' log, each as likely as the others. */
  draws?: [from: number, to: number];
}

/** Returns a function from a uniform number to a position, which it picks in proportion to `weights`. */
function lottery(weights: Float64Array): (uniform: number) => number {
  const totals = weights.slice();
  for (let k = 1; k < totals.length; k++) totals[k] += totals[k - 1];
  return (uniform) => {
    const bar = uniform * totals[totals.length - 1];
    let low = 0;
    for (let high = totals.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (totals[middle] > bar) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

export function mixCandidate(players: readonly Player[], mix: Mix): Candidate {
  const picks = mix.map(lottery);
  return {
    mix,
    draw(random, out, at) {
      for (let p = 0, seat = at; p < players.length; p++) {
        for (let n = players[p].count; n > 0; n--) out[seat++] = picks[p](random());
      }
    },
  };
}

/** In the profile that begins at `out[at]`, brings a random seat of each player to its front. */
export function pickFocalSeats(players: readonly Player[], random: () => number, out: Int32Array, at: number): void {
  let first = at;
  for (const { count } of players) {
    if (count > 1) {
      const focal = first + Math.floor(random() * count);
      [out[first], out[focal]] = [out[focal], out[first]];
    }
    first += count;
  }
}

function distributionCandidate(players: readonly Player[], distribution: NamedDistribution): Candidate {
  const owners = seatOwners(players);
  const profiles = distribution.map(({ profile }) =>
    profile.map((name, seat) => findStrategy(players[owners[seat]], name, 'distribution')),
  );
  const pick = lottery(Float64Array.from(distribution, ({ probability }) => probability));
  return {
    draw(random, out, at) {
      out.set(profiles[pick(random())], at);
      pickFocalSeats(players, random, out, at);
    },
  };
}

/** The candidate of a play that has a `mix` or a `distribution`. */
export function candidateOf(players: readonly Player[], { mix, distribution = [] }: Play): Candidate {
  return mix ? mixCandidate(players, parseMix(players, mix)) : distributionCandidate(players, distribution);
}

/** Whether every draw of this play is the same profile, with the same focal seats. */
export function isPure({ mix }: Play): boolean {
  return mix?.every((weights) => Object.values(weights).filter((weight) => weight > 0).length === 1) ?? false;
}
