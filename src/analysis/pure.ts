import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';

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

/** Every profile whose regret may be at most `tolerance`. With 0 they include every true pure equilibrium. */
export function possibleEquilibria(game: Estimate, tolerance = 0): number[] {
  const profiles: number[] = [];
  for (let profile = 0; profile < game.space.profiles; profile++) {
    if (bestGain(game, profile, game.lower, game.upper, tolerance) <= tolerance) profiles.push(profile);
  }
  return profiles;
}
