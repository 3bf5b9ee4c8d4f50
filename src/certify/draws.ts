import type { Player } from '../game/game.ts';
import type { Draw, Drawn, Play } from './proposer.ts';

/**
 * A draw that tests a play: one profile from it, and then that profile with one seat changed, for each strategy that is
 * tried. The seat that changes is each player's first, which by symmetry stands for all of its seats.
 */

/** Per player, the strategies that its first seat tries. */
export type Tried = readonly (readonly number[])[];

export function everyStrategy(players: readonly Player[]): number[][] {
  return players.map(({ strategies }) => strategies.map((_, s) => s));
}

/** The queries of a draw that tries every strategy. */
export function fullDrawCost(players: readonly Player[]): number {
  return players.reduce((sum, { strategies }) => sum + Math.max(0, strategies.length - 1), 1);
}

/** Returns a function from a uniform number to a position, which it picks in proportion to `weights`. */
export function picker(weights: readonly number[]): (uniform: number) => number {
  let total = 0;
  const totals = Float64Array.from(weights, (weight) => (total += weight ?? 0));
  return (uniform) => {
    let low = 0;
    for (let high = totals.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (totals[middle] > uniform * total) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

/** Returns a function that draws a profile from a play. */
export function profileSource(players: readonly Player[], play: Play): (random: () => number) => number[] {
  if ('mix' in play) {
    const picks = players.flatMap(({ count }, p) => new Array(count).fill(picker(play.mix[p])));
    return (random) => picks.map((pick) => pick(random()));
  }
  const pick = picker(play.lottery.map(({ probability }) => probability));
  return (random) => {
    const seats = [...play.lottery[pick(random())].seats];
    let first = 0;
    for (const { count } of players) {
      const chosen = first + Math.floor(random() * count);
      [seats[first], seats[chosen]] = [seats[chosen], seats[first]];
      first += count;
    }
    return seats;
  };
}

export function drawAround(players: readonly Player[], profile: number[], tried: Tried): Draw {
  const draw = [profile];
  for (let p = 0, first = 0; p < players.length; first += players[p++].count) {
    for (const strategy of tried[p]) if (strategy !== profile[first]) draw.push(profile.with(first, strategy));
  }
  return draw;
}

/** What one player learned from a draw. */
export interface PlayerDraw {
  /** The strategy that its first seat drew, and what that earned. */
  played: number;
  own: number;
  /** What its seats earned on average in the drawn profile. */
  average: number;
  /** What the first seat earned with each strategy that was tried, in their order. */
  earned: number[];
}

/** Reads a draw that `drawAround` made. */
export function readDraw(players: readonly Player[], { profiles, values }: Drawn, tried: Tried): PlayerDraw[] {
  let nextSeat = 0;
  let nextProfile = 1;
  return players.map(({ count }, p) => {
    const first = nextSeat;
    const played = profiles[0][first];
    const own = values[0][first];
    // Summing about the first seat keeps equal values exact.
    let gaps = 0;
    for (; nextSeat < first + count; nextSeat++) gaps += values[0][nextSeat] - own;
    const earned = tried[p].map((strategy) => (strategy === played ? own : values[nextProfile++][first]));
    return { played, own, average: own + gaps / count, earned };
  });
}

/**
 * What the play earned in a draw. Under a mix, a drawn strategy that is among those tried is replaced by their weighted
 * average, which has the same expectation and less variance.
 */
export function baselineOf({ played, own, earned }: PlayerDraw, tried: readonly number[], mix?: number[]): number {
  if (!mix || !tried.includes(played)) return own;
  let [gaps, mass] = [0, 0];
  for (let k = 0; k < tried.length; k++) {
    const weight = mix[tried[k]] ?? 0;
    gaps += weight * (earned[k] - own);
    mass += weight;
  }
  return own + gaps / mass;
}
