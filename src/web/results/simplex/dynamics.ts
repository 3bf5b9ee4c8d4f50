import { mixRegret } from '../../../analysis/regret.ts';
import type { Estimate } from '../../../game/estimate.ts';
import { ProfileSpace } from '../../../game/space.ts';
import type { Game, Utility } from '../../api/types.ts';

/** The share of the population on each of three strategies. */
export type Shares = number[];

/** Every point of the picture reads every profile. */
const MOST_PROFILES = 2000;

/** Whether the game's shape allows one population on three strategies. Two players' payoffs must mirror, too. */
export function mayBeSymmetric({ players, profiles }: Game): boolean {
  const [first, second] = players;
  if (first.strategies.length !== 3 || (profiles ?? Infinity) > MOST_PROFILES) return false;
  if (players.length === 1) return first.count > 1;
  const alike = JSON.stringify(first.strategies) === JSON.stringify(second.strategies);
  return players.length === 2 && first.count === 1 && second.count === 1 && alike;
}

/** `utilities` is the whole table, in the API's order. */
export function toEstimate({ players }: Game, utilities: Utility[]): Estimate {
  return {
    space: new ProfileSpace(players),
    estimate: Float64Array.from(utilities, ({ estimate }) => estimate ?? NaN),
    lower: Float64Array.from(utilities, ({ lower }) => lower ?? -Infinity),
    upper: Float64Array.from(utilities, ({ upper }) => upper ?? Infinity),
  };
}

/** False once the bounds show that the two players would not earn the same in each other's place. */
export function mirrors({ space, lower, upper }: Estimate): boolean {
  if (space.players.length === 1) return true;
  return [0, 1, 2].every((a) =>
    [0, 1, 2].every((b) => {
      const [mine, theirs] = [space.index(space.fromSeats([a, b]), 0, a), space.index(space.fromSeats([b, a]), 1, a)];
      return lower[mine] <= upper[theirs] && lower[theirs] <= upper[mine];
    }),
  );
}

/** The replicator dynamic: a share grows in proportion to itself, and to how far its strategy beats the average. */
export function velocity(game: Estimate, shares: Shares): Shares {
  const mix = game.space.players.map(() => Float64Array.from(shares));
  return mixRegret(game, mix).choices[0].map(({ gain }, s) => shares[s] * gain.estimate);
}

export interface Streamline {
  path: Shares[];
  /** At its start. */
  speed: number;
}

const GRID = 11;
const STEPS = 6;
const STEP = 0.015;

/** Follows the dynamic for a short, fixed distance, or until it comes to rest. */
function follow(game: Estimate, start: Shares): Streamline {
  const path = [start];
  let last = velocity(game, start);
  const speed = Math.hypot(...last);
  for (let heading = last; path.length <= STEPS; heading = velocity(game, path[path.length - 1])) {
    const size = Math.hypot(...heading);
    const next = path[path.length - 1].map((share, s) => share + (STEP * heading[s]) / size);
    const turnsBack = heading.reduce((sum, part, s) => sum + part * last[s], 0) <= 0;
    if (turnsBack || next.some((share) => !(share > 0))) break;
    path.push(next);
    last = heading;
  }
  return { path, speed };
}

/** Short paths of the dynamic, from points spread over the simplex. */
export function streamlines(game: Estimate): Streamline[] {
  const lines: Streamline[] = [];
  for (let a = 0; a < GRID; a++) {
    for (let b = 0; a + b < GRID; b++) {
      lines.push(
        follow(
          game,
          [a, b, GRID - 1 - a - b].map((n) => (n + 1 / 3) / GRID),
        ),
      );
    }
  }
  return lines.filter(({ path }) => path.length > 1);
}
