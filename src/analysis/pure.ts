import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { alternatives } from './alternatives.ts';
import { exactly } from './linear.ts';

/**
 * The most that one seat gains by leaving `profile`, when deviations pay `elsewhere` and staying pays `here`. It is at
 * least 0, and NaN if a utility is. The search ends early once the gain exceeds `enough`.
 */
export function bestGain(
  { space }: Estimate,
  profile: number,
  elsewhere: Float64Array,
  here: Float64Array,
  enough = Infinity,
): number {
  let gain = 0;
  let index = space.firstIndex[profile];
  for (let p = 0; p < space.players.length; p++) {
    const { start, strategy, strategies } = space.lineups[p];
    const k = space.lineup(profile, p);
    for (let e = start[k]; e < start[k + 1]; e++, index++) {
      for (let to = 0; to < strategies; to++) {
        if (to === strategy[e]) continue;
        gain = Math.max(gain, elsewhere[space.index(space.deviate(profile, p, strategy[e], to), p, to)] - here[index]);
        if (gain > enough) return gain;
      }
    }
  }
  return gain;
}

export function pureRegret(game: Estimate, profile: number): Interval {
  const estimate = bestGain(game, profile, game.estimate, game.estimate);
  if (isKnown(game)) return { estimate, lower: estimate, upper: estimate };
  return {
    estimate,
    lower: bestGain(game, profile, game.lower, game.upper),
    upper: bestGain(game, profile, game.upper, game.lower),
  };
}

/** `bestGain` for many profiles. Those that differ in one seat share the search for that seat's two best strategies. */
function gainFinder(
  space: ProfileSpace,
  elsewhere: Float64Array,
  here: Float64Array,
): (profile: number, enough?: number) => number {
  const tables = space.lineups.map(({ size, strategy, strategies }) => {
    const withFirst = strategy.length / strategies;
    const lines = (space.profiles / size) * withFirst;
    // `leader` holds a strategy plus 1, and 0 until the line has been searched.
    const best = new Float64Array(2 * lines);
    return { withFirst, leader: new Int32Array(lines), best, indices: new Int32Array(strategies) };
  });
  return (profile, enough = Infinity) => {
    let gain = 0;
    let index = space.firstIndex[profile + 1];
    for (let p = tables.length - 1, before = profile, after = 0; p >= 0; p--) {
      const { withFirst, leader, best, indices } = tables[p];
      const lineups = space.lineups[p];
      const stride = space.strides[p];
      const k = before % lineups.size;
      before = (before / lineups.size) | 0;
      for (let e = lineups.start[k + 1] - 1; e >= lineups.start[k]; e--) {
        const from = lineups.strategy[e];
        // The lineups that use the first strategy have the lowest numbers.
        const line = (before * withFirst + lineups.move(k, from, 0)) * stride + after;
        if (leader[line] === 0) {
          alternatives(space, profile, p, from, indices);
          leader[line] = 1 + bestTwo(elsewhere, indices, best, 2 * line);
        }
        index--;
        if (indices.length > 1)
          gain = Math.max(gain, best[2 * line + (leader[line] === from + 1 ? 1 : 0)] - here[index]);
        if (gain > enough) return gain;
      }
      after += k * stride;
    }
    return gain;
  };
}

/** Writes the two greatest of the values at `indices` from `out[at]` on, or NaN twice. Returns the greatest's place. */
function bestTwo(values: Float64Array, indices: Int32Array, out: Float64Array, at: number): number {
  let first = -Infinity;
  let second = -Infinity;
  let place = 0;
  for (let s = 0; s < indices.length; s++) {
    const value = values[indices[s]];
    if (value <= second) continue;
    second = Math.min(first, value);
    if (value > first) place = s;
    first = Math.max(first, value);
  }
  out[at] = first;
  out[at + 1] = second;
  return place;
}

/** Every profile whose regret may be at most `tolerance`. With 0 they include every true pure equilibrium. */
export function possibleEquilibria({ space, lower, upper }: Estimate, tolerance = 0): number[] {
  const leastGain = gainFinder(space, lower, upper);
  const profiles: number[] = [];
  const { seats } = space;
  const run = space.plain ? space.lineups[seats - 1].size : 1;
  for (let first = 0; first < space.profiles; first += run) {
    // The last player's strategies lie side by side, and one pass over them rules out most profiles.
    const start = first * seats + seats - 1;
    let best = -Infinity;
    if (space.plain) for (let s = 0; s < run; s++) best = Math.max(best, lower[start + s * seats]);
    for (let s = 0; s < run; s++) {
      if (space.plain && best - upper[start + s * seats] > tolerance) continue;
      if (leastGain(first + s, tolerance) <= tolerance) profiles.push(first + s);
    }
  }
  return profiles;
}

export interface Candidate {
  profile: number;
  regret: Interval;
}

/** The possible equilibria with their regrets, by rising number. */
export function pureEquilibria(game: Estimate, tolerance = 0): Candidate[] {
  const { space, estimate, lower, upper } = game;
  const [likely, least, most] = [
    gainFinder(space, estimate, estimate),
    gainFinder(space, lower, upper),
    gainFinder(space, upper, lower),
  ];
  return possibleEquilibria(game, tolerance).map((profile) => ({
    profile,
    regret: isKnown(game)
      ? exactly(likely(profile))
      : { estimate: likely(profile), lower: tolerance > 0 ? least(profile) : 0, upper: most(profile) },
  }));
}
