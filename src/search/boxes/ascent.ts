import type { Draw, Drawn } from '../../certify/proposer.ts';
import { beginClimb, Climb, type ClimbState } from './climb.ts';
import type { Points } from './points.ts';
import { beginPool, onePoint, Pool, type PoolState } from './pool.ts';
import { profilesFrom, type Support } from './support.ts';

/**
 * The search for an equilibrium in which each player with a box plays one point. Those points climb, and in the same
 * rounds the players with lists search their lists against them.
 */

export interface AscentState {
  climb: ClimbState;
  /** Its only point of each box is where that climber is now. */
  lists: PoolState;
  /** The draws of the open round that belong to the climb. They come first. */
  climbDraws: number;
}

/** Starts from each box's likeliest point in `start`, with probes of the given width. */
export function beginAscent(points: Points, start: Support, widthOf: (player: number) => number): AscentState {
  const starts = points.boxed.map((player) => ({
    player,
    seats: points.seatsOf(player),
    at: points.sharesOf(player, start[player][0].strategy),
    width: widthOf(player),
  }));
  return {
    climb: beginClimb(starts),
    lists: beginPool(points, (p) => [onePoint(start[p][0].strategy)], start),
    climbDraws: 0,
  };
}

export class Ascent {
  private readonly points: Points;
  private readonly state: AscentState;
  private readonly climb: Climb;
  private readonly lists: Pool;

  constructor(points: Points, state: AscentState) {
    this.points = points;
    this.state = state;
    this.climb = new Climb(points, state.climb);
    this.lists = new Pool(points, state.lists);
  }

  settled(): Support {
    const support = this.lists.settled();
    for (const [c, strategy] of this.climb.settled().entries())
      support[this.points.boxed[c]] = [{ strategy, probability: 1 }];
    return support;
  }

  plan(queries: number, random: () => number): Draw[] {
    const { points, state, climb, lists } = this;
    for (const [c, strategy] of climb.present().entries()) state.lists.choices[points.boxed[c]] = [onePoint(strategy)];
    const size = Math.min(queries, climb.roundSize);
    const draws = climb.plan(size, profilesFrom(points.players, lists.present(), random), random);
    state.climbDraws = draws.length;
    return [...draws, ...lists.plan(Math.min(size, queries - size), random)];
  }

  learn(draws: Drawn[]): void {
    const { climbDraws } = this.state;
    this.climb.learn(draws.slice(0, climbDraws));
    if (draws.length > climbDraws) this.lists.learn(draws.slice(climbDraws));
  }
}
