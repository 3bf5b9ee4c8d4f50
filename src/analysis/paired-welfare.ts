import type { Estimate } from '../game/estimate.ts';
import { greatestDifference, narrowThrough, seatRuns } from './differences.ts';
import { type Extremum, extremum } from './extrema.ts';
import { type Extreme, type ProfileValues, type Welfare, welfareValues } from './welfare.ts';

/**
 * The greatest or least welfare, where samples share their seeds. The profile with the surest welfare is the anchor.
 * Every profile that might still beat it is compared with it seat by seat, so the noise that they share cancels.
 */

export interface AnchoredWelfare {
  values: ProfileValues;
  /** Absent if the game has no paired bounds. */
  anchor?: number;
  /** Profiles that surely trail the anchor, however little is known of either's own welfare. */
  trailing: Set<number>;
}

/** Each profile's welfare. `start` has the bounds to be narrowed, where they are tighter than the game's own. */
export function anchoredWelfare(game: Estimate, welfare: Welfare, extreme: Extreme, start = game): AnchoredWelfare {
  const byCells = welfareValues(start, welfare, extreme);
  if (!game.pairs) return { values: byCells, trailing: new Set() };
  const { witnesses } = extremum(byCells, extreme);
  const sure = (profile: number): number => (extreme === 'max' ? byCells.lower[profile] : -byCells.upper[profile]);
  const anchor = witnesses.reduce((best, profile) => (sure(profile) > sure(best) ? profile : best));
  const narrowed = {
    ...game,
    estimate: start.estimate.slice(),
    lower: start.lower.slice(),
    upper: start.upper.slice(),
  };
  narrowThrough(game, anchor, witnesses, narrowed);
  // In a linear welfare, seats that share an index have one weight.
  const trails = (profile: number): boolean =>
    leadOver(game, profile, anchor, extreme, (seat) => welfare.weights[seat]) < 0;
  const trailing = new Set(isLinear(game, welfare) ? witnesses.filter(trails) : []);
  return { values: welfareValues(narrowed, welfare, extreme), anchor, trailing };
}

/** The most by which a weighted sum over the seats is further towards the extreme at `profile` than at `anchor`. */
export function leadOver(
  game: Estimate,
  profile: number,
  anchor: number,
  extreme: Extreme,
  weightOf: (seat: number) => number,
): number {
  let lead = 0;
  for (const { first, seats, cell, anchorCell } of seatRuns(game, profile, anchor)) {
    const weight = seats * weightOf(first);
    const [ahead, behind] = extreme === 'max' ? [cell, anchorCell] : [anchorCell, cell];
    if (weight > 0) lead += weight * greatestDifference(game, ahead, behind);
  }
  return lead;
}

/** Whether the welfare is a weighted sum of the seats' utilities, with weights that do not depend on their ranks. */
function isLinear({ space }: Estimate, { kind, rho, weights }: Welfare): boolean {
  return kind === 'power' && rho === 1 && (space.plain || weights.every((weight) => weight === weights[0]));
}

export interface FoundExtremum extends Extremum {
  values: ProfileValues;
}

/** The greatest and the least welfare, and the profiles that may attain each. */
export function welfareExtrema(game: Estimate, welfare: Welfare): Record<Extreme, FoundExtremum> {
  function find({ values, trailing }: AnchoredWelfare, extreme: Extreme): FoundExtremum {
    const { value, witnesses } = extremum(values, extreme);
    return { value, witnesses: trailing.size > 0 ? witnesses.filter((at) => !trailing.has(at)) : witnesses, values };
  }
  const highest = anchoredWelfare(game, welfare, 'max');
  // The values depend on the extreme only through an anchor, or through the seating of a player with several seats.
  const lowest = game.space.plain && !game.pairs ? highest : anchoredWelfare(game, welfare, 'min');
  return { max: find(highest, 'max'), min: find(lowest, 'min') };
}
