import type { Estimate } from '../../game/estimate.ts';
import type { Range } from '../../game/game.ts';
import type { Summary } from '../../stats/summary.ts';
import type { Meeting } from './meetings.ts';

/** How the utilities of a constant-sum game of one player become shares of a match, which Elo is about. */
export interface ShareScale {
  /** The utility of the share 0, and what the share 1 adds to it. */
  zero: number;
  unit: number;
}

/** A known rate counts as this many matches, which only matters for the unbeaten. */
const MATCHES_IN_A_KNOWN_RATE = 1000;

/**
 * An even result is the share ½, and the nearer end of `range` is 0 or 1. With more than two seats it is the further
 * end, unless the range says that one seat can take all and leave the others the least.
 */
export function shareScale(seats: number, constantSum: number, [low, high]: Range): ShareScale {
  const even = constantSum / seats;
  const isOnePrize = Math.abs(high + (seats - 1) * low - constantSum) < 1e-5 * (high - low);
  if (isOnePrize) return { zero: low, unit: high - low };
  const margin = (seats === 2 ? Math.min : Math.max)(high - even, even - low) || 1;
  return { zero: even - margin, unit: 2 * margin };
}

/** The range of a game that declares none. A win of two seats is the whole sum, unless some utility lies further out. */
export function rangeOfResults(seats: number, constantSum: number, results: Iterable<Result>): Range {
  let [low, high] = seats === 2 ? [Math.min(0, constantSum), Math.max(0, constantSum)] : [Infinity, -Infinity];
  for (const { summaries } of results) {
    for (const { min, max } of summaries) [low, high] = [Math.min(low, min), Math.max(high, max)];
  }
  return [low, high];
}

/** What the seats of one profile earned. */
export interface Result {
  agents: number[];
  summaries: Summary[];
}

/** The profiles in which different agents have met. `samplesOf` is absent where the utilities are exact. */
export function* resultsOf({ space, estimate }: Estimate, samplesOf?: (index: number) => Summary): Generator<Result> {
  const known = (mean: number): Summary => ({ n: MATCHES_IN_A_KNOWN_RATE, mean, m2: 0, min: mean, max: mean });
  for (let profile = 0; profile < space.profiles; profile++) {
    if (Number.isNaN(estimate[space.firstIndex[profile]])) continue;
    const slots = space.slots(profile);
    if (slots.length === 1 || slots.some(({ index }) => Number.isNaN(estimate[index]))) continue;
    const seated = slots.length === space.seats ? slots : slots.flatMap((slot) => new Array(slot.seats).fill(slot));
    yield {
      agents: seated.map(({ strategy }) => strategy),
      summaries: seated.map(({ index }) => samplesOf?.(index) ?? known(estimate[index])),
    };
  }
}

export function meetingOf({ agents, summaries }: Result, { zero, unit }: ShareScale): Meeting {
  return {
    agents,
    matches: summaries[0].n,
    shares: summaries.map(({ mean }) => (mean - zero) / unit),
    m2: summaries.map(({ m2 }) => m2 / unit ** 2),
  };
}
