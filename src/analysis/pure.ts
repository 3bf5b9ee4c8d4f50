import { deviationsFrom } from '../game/deviations.ts';
import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';
import { alternatives } from './alternatives.ts';
import { greatestDifference, leastDifference, within } from './differences.ts';
import { exactly } from './linear.ts';

/**
 * The most that one seat gains by leaving `profile`, when deviations pay `elsewhere` and staying pays `here`. It is at
 * least 0, and NaN if a utility is. The search ends early once the gain exceeds `enough`.
 */
function bestGain(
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
  return pairedRegret(game, profile, {
    estimate,
    lower: bestGain(game, profile, game.lower, game.upper),
    upper: bestGain(game, profile, game.upper, game.lower),
  });
}

/** Narrows the regret that the cells give, by bounding each deviation's gain as a pair. */
function pairedRegret(game: Estimate, profile: number, byCells: Interval): Interval {
  const { pairs } = game;
  if (!pairs) return byCells;
  let [lower, upper, mean] = [byCells.lower, byCells.lower, 0];
  for (const { there, here } of deviationsFrom(game.space, profile)) {
    // A bound is computed only if it could matter.
    if (game.upper[there] - game.lower[here] <= lower) continue;
    const gain = pairs.mean(there, here);
    if (gain > mean) mean = gain;
    if (gain > lower) lower = Math.max(lower, leastDifference(game, there, here));
    upper = Math.max(upper, lower, greatestDifference(game, there, here));
  }
  return within(lower, upper, byCells.estimate, mean);
}

/** Whether a paired bound proves that some deviation gains more than `tolerance`. */
function isRuledOutByPairs(game: Estimate, profile: number, tolerance: number): boolean {
  const { pairs, lower, upper } = game;
  if (!pairs) return false;
  return deviationsFrom(game.space, profile).some(
    ({ there, here }) =>
      upper[there] - lower[here] > tolerance &&
      pairs.mean(there, here) > tolerance &&
      leastDifference(game, there, here) > tolerance,
  );
}

/** Fewer profiles than this do not repay a table. */
const FEW = 16;

/** `bestGain` for many `profiles`. Those that differ in one seat share the search for that seat's two best strategies. */
function gainFinder(
  game: Estimate,
  elsewhere: Float64Array,
  here: Float64Array,
  profiles: number,
): (profile: number, enough?: number) => number {
  const { space } = game;
  if (profiles < FEW) return (profile, enough) => bestGain(game, profile, elsewhere, here, enough);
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

/** The most strategies of one player that a profile is tried against before the shared search, which costs memory. */
const QUICK_TRIES = 16;

/** The profiles in a block are sifted together, while their utilities are in the processor's cache. */
const BLOCK = 4096;

/**
 * Lists in `kept` the profiles from `first` to `end`, without most of those at which the last player surely gains,
 * and returns their number. Its strategies lie side by side, so this is one pass over the table.
 */
function siftLast(game: Estimate, first: number, end: number, tolerance: number, kept: Int32Array): number {
  const { space, lower, upper } = game;
  const seats = space.seats | 0;
  const run = space.lineups[seats - 1].size | 0;
  let size = 0;
  for (let line = first | 0; line < end; line += run) {
    const before = size;
    // The greatest lower and upper bound of those kept from this line.
    let best = -Infinity;
    let hope = -Infinity;
    for (let s = 0, index = line * seats + seats - 1; s < run; s++, index += seats) {
      const high = upper[index];
      if (best - high > tolerance) continue;
      const low = lower[index];
      if (low - hope > tolerance) size = before;
      kept[size++] = line + s;
      if (low > best) best = low;
      if (high > hope) hope = high;
    }
  }
  return size;
}

/** Drops from the first `size` of `kept` those that one of the player's first strategies refutes. */
function sift(game: Estimate, player: number, size: number, tolerance: number, kept: Int32Array): number {
  const { space, lower, upper } = game;
  const seats = space.seats | 0;
  const stride = space.strides[player] | 0;
  const strategies = space.lineups[player].size | 0;
  const step = stride * seats;
  const reach = Math.min(QUICK_TRIES, strategies) * step;
  let left = 0;
  for (let k = 0; k < size; k++) {
    const profile = kept[k];
    const index = profile * seats + player;
    const here = upper[index];
    const start = index - (((profile / stride) | 0) % strategies) * step;
    let there = start;
    while (there < start + reach && !(lower[there] - here > tolerance)) there += step;
    if (there === start + reach) kept[left++] = profile;
  }
  return left;
}

/** Rules out most profiles of a game without counts, in about the time that it takes to read its table. */
function shortlist(game: Estimate, tolerance: number): number[] {
  const { seats, lineups, profiles } = game.space;
  const run = lineups[seats - 1].size;
  const kept = new Int32Array(run * Math.ceil(BLOCK / run));
  const listed: number[] = [];
  for (let first = 0; first < profiles; first += kept.length) {
    let size = siftLast(game, first, Math.min(profiles, first + kept.length), tolerance, kept);
    for (let player = seats - 2; player >= 0; player--) size = sift(game, player, size, tolerance, kept);
    for (let k = 0; k < size; k++) listed.push(kept[k]);
  }
  return listed;
}

/** Every profile whose regret may be at most `tolerance`. With 0 they include every true pure equilibrium. */
export function possibleEquilibria(game: Estimate, tolerance = 0): number[] {
  const { space } = game;
  const listed = space.plain ? shortlist(game, tolerance) : [...new Array(space.profiles).keys()];
  const leastGain = gainFinder(game, game.lower, game.upper, listed.length);
  return listed.filter(
    (profile) => leastGain(profile, tolerance) <= tolerance && !isRuledOutByPairs(game, profile, tolerance),
  );
}

export interface PureEquilibrium {
  profile: number;
  regret: Interval;
}

/** The possible equilibria with their regrets, by rising number. */
export function pureEquilibria(game: Estimate, tolerance = 0): PureEquilibrium[] {
  const { estimate, lower, upper } = game;
  const profiles = possibleEquilibria(game, tolerance);
  const likely = gainFinder(game, estimate, estimate, profiles.length);
  if (isKnown(game)) return profiles.map((profile) => ({ profile, regret: exactly(likely(profile)) }));
  const least = gainFinder(game, lower, upper, profiles.length);
  const most = gainFinder(game, upper, lower, profiles.length);
  return profiles.map((profile) => ({
    profile,
    regret: pairedRegret(game, profile, {
      estimate: likely(profile),
      lower: tolerance > 0 ? least(profile) : 0,
      upper: most(profile),
    }),
  }));
}

/** The pure equilibria of the estimates, for a table whose bounds say nothing. */
export function estimatedEquilibria(game: Estimate, tolerance = 0): PureEquilibrium[] {
  return pureEquilibria(game, tolerance).filter(({ regret }) => regret.estimate <= tolerance);
}
