import { type Estimate, type Interval, isKnown } from '../game/estimate.ts';
import { type Player, seatCount } from '../game/game.ts';
import { normalize } from '../game/mix.ts';
import type { ProfileSpace } from '../game/space.ts';
import { listNames, Problem } from '../problem.ts';
import type { WelfareSpec } from '../schemas/welfare.ts';
import { needsNonNegative, powerMean, ROUNDING } from './means.ts';

export type Extreme = 'max' | 'min';

/** A welfare whose weights fit the players. Gini welfare is a mean (ρ = 1) with weights by rank. */
export interface Welfare {
  kind: 'power' | 'gini';
  rho: number;
  weights: Float64Array;
}

/** Checks a welfare's parameters against the players. `prefix` (`goal.` or `team`) goes before a refused field's name. */
export function welfareOf(players: readonly Player[], spec: Partial<WelfareSpec> = {}, prefix = ''): Welfare {
  const seats = seatCount(players);
  const { kind = 'power', rho = 1, weights = new Array<number>(seats).fill(1 / seats) } = spec;
  const [field, rhoField] = prefix === 'team' ? ['teamWeights', 'teamRho'] : [`${prefix}weights`, `${prefix}rho`];
  if (weights.length !== seats) {
    throw new Problem('invalid', `${field}: give one weight for each of the ${seats} seats, not ${weights.length}.`);
  }
  if (kind === 'gini' && rho !== 1)
    throw new Problem('invalid', `${rhoField}: Gini welfare has no power. Leave it out.`);
  if (kind === 'gini' && weights.some((weight, rank) => weight > weights[rank - 1])) {
    throw new Problem('invalid', `${field}: Gini weights go by rank, worst-off first, and must not rise.`);
  }
  const power = { inf: Infinity, '-inf': -Infinity }[rho as string] ?? Number(rho);
  return { kind, rho: power, weights: normalize(Float64Array.from(weights), field) };
}

/** The welfare of one profile, on the estimates or on either bound. It never falls when a utility rises. */
export type WelfareAt = (utilities: Float64Array, profile: number) => number;

/** Seats among which the weights go by rank. Seats of one weight, as most are, need no ranking. */
interface Group {
  players: number[];
  /** The sum of the weights of the first 0, 1, 2… ranks, worst-off first. */
  totals: Float64Array;
  /** The weight of each seat, if they all have the same. */
  even?: number;
}

function groupOf(players: number[], weights: Float64Array): Group {
  const totals = new Float64Array(weights.length + 1);
  for (let rank = 0; rank < weights.length; rank++) totals[rank + 1] = totals[rank] + weights[rank];
  return { players, totals, even: weights.every((weight) => weight === weights[0]) ? weights[0] : undefined };
}

function groupsOf(players: readonly Player[], welfare: Welfare, extreme: Extreme): Group[] {
  // Equal weights become 1, so that sums of whole numbers are exact.
  const heaviest = Math.max(...welfare.weights);
  const weights = welfare.weights.map((weight) => weight / heaviest);
  if (welfare.kind === 'gini') return [groupOf([...players.keys()], weights)];
  let seat = 0;
  return players.map(({ count }, p) => {
    seat += count;
    const own = weights.slice(seat - count, seat).sort();
    return groupOf([p], extreme === 'max' ? own : own.reverse());
  });
}

/**
 * A profile does not say which of a player's seats uses which strategy. Where their weights differ, they are seated so
 * that the welfare is at its `extreme`, which makes the extrema those of the game written seat by seat.
 * With `members`, the welfare is that of those players alone, and its weights are theirs.
 */
export function welfareFunction(
  space: ProfileSpace,
  welfare: Welfare,
  extreme: Extreme = 'max',
  members = [...space.players.keys()],
): WelfareAt {
  const groups = groupsOf(
    members.map((p) => space.players[p]),
    welfare,
    extreme,
  );
  const mean = powerMean(welfare.rho);
  const total = groups.reduce((sum, { totals }) => sum + totals[totals.length - 1], 0);
  const values = new Float64Array(space.seats);
  const weights = new Float64Array(space.seats);
  // The usual case has nothing to rank or to leave out.
  if (space.plain && welfare.weights.every((weight) => weight === welfare.weights[0])) {
    weights.fill(1);
    return (utilities, profile) => {
      for (let k = 0; k < members.length; k++) values[k] = utilities[profile * space.seats + members[k]];
      return mean(values, weights, members.length, total);
    };
  }
  return (utilities, profile) => {
    let size = 0;
    for (const { players, totals, even } of groups) {
      const first = size;
      let end = first;
      for (const member of players) {
        const p = members[member];
        const { start, strategy, seats } = space.lineups[p];
        const k = space.plain ? 0 : space.lineup(profile, p);
        for (let e = start[k], index = space.index(profile, p, strategy[e]); e < start[k + 1]; e++) {
          const value = utilities[index++];
          if (Number.isNaN(value)) return NaN;
          let at = end++;
          for (; even === undefined && at > first && values[at - 1] > value; at--) {
            values[at] = values[at - 1];
            weights[at] = weights[at - 1];
          }
          values[at] = value;
          weights[at] = seats[e];
        }
      }
      for (let at = first, rank = 0; at < end; at++) {
        const seats = weights[at];
        const weight = even === undefined ? totals[rank + seats] - totals[rank] : even * seats;
        rank += seats;
        if (weight === 0) continue;
        values[size] = values[at];
        weights[size++] = weight;
      }
    }
    return mean(values, weights, size, total);
  };
}

/**
 * Refuses a power mean of a utility that is surely negative. Returns true if one still may be: the mean and its bounds
 * then count it as 0, so noise around a true utility of 0 does not make the question fail.
 */
export function checkSigns(game: Estimate, { rho }: Welfare, field = 'rho', members?: number[]): boolean {
  if (!needsNonNegative(rho)) return false;
  const { space, lower, upper } = game;
  let doubtful = false;
  for (let profile = 0, index = 0; profile < space.profiles; profile++) {
    for (let p = 0; p < space.players.length; p++) {
      const end = index + (space.plain ? 1 : space.lineups[p].width(space.lineup(profile, p)));
      for (; index < end; index++) {
        if (lower[index] >= 0 || members?.includes(p) === false) continue;
        doubtful = true;
        if (upper[index] >= 0) continue;
        throw new Problem(
          'impossible',
          `${field}: a power mean with rho = ${rho} needs non-negative utilities, and player ${JSON.stringify(space.players[p].name)} has a negative one at ${listNames(space.names(profile))}. Use 1, inf or -inf, or Gini welfare.`,
        );
      }
    }
  }
  return doubtful;
}

/** A number and its bounds for each profile. */
export interface ProfileValues extends Record<keyof Interval, Float64Array> {
  /** How far rounding may have moved each. */
  rounding?: Float64Array;
}

export function welfareValues(game: Estimate, welfare: Welfare, extreme: Extreme): ProfileValues {
  const at = welfareFunction(game.space, welfare, extreme);
  function on(utilities: Float64Array): Float64Array {
    const values = new Float64Array(game.space.profiles);
    for (let profile = 0; profile < values.length; profile++) values[profile] = at(utilities, profile);
    return values;
  }
  const estimate = on(game.estimate);
  const [lower, upper] = isKnown(game) ? [estimate, estimate] : [on(game.lower), on(game.upper)];
  const rounding = new Float64Array(estimate.length);
  for (let profile = 0, index = 0; profile < rounding.length; profile++) {
    for (; index < game.space.firstIndex[profile + 1]; index++) {
      rounding[profile] = Math.max(rounding[profile], ROUNDING * Math.abs(game.estimate[index] || 0));
    }
  }
  return { estimate, lower, upper, rounding };
}
