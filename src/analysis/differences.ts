import { type Estimate, type Interval, intervalAt } from '../game/estimate.ts';
import { difference } from './linear.ts';

/**
 * The difference of two cells, with the best bounds that the game has for it: those of the two cells, or the paired
 * ones where the samples share their seeds. The cells are two utilities, or two cells of one metric.
 */

/** A lower bound on the cell `a` less the cell `b`. */
export function leastDifference({ lower, upper, pairs }: Estimate, a: number, b: number): number {
  const byCells = lower[a] - upper[b];
  if (!pairs || a === b) return byCells;
  const paired = pairs.lower(a, b);
  // Bounds that contradict each other have used up δ, and the cells' are kept.
  return paired > byCells && paired <= upper[a] - lower[b] ? paired : byCells;
}

/** An upper bound on the cell `a` less the cell `b`. */
export function greatestDifference(game: Estimate, a: number, b: number): number {
  return 0 - leastDifference(game, b, a);
}

export function differenceOf(game: Estimate, a: number, b: number): Interval {
  const byCells = difference(intervalAt(game, a), intervalAt(game, b));
  const { pairs } = game;
  if (!pairs || a === b) return byCells;
  return within(leastDifference(game, a, b), greatestDifference(game, a, b), byCells.estimate, pairs.mean(a, b));
}

/**
 * An interval whose estimate is the one from the cells, unless the bounds rule that out. They can, since cells with
 * different numbers of samples have met different noise. Then it is the one from the paired samples.
 */
export function within(lower: number, upper: number, byCells: number, paired: number): Interval {
  const ruledOut = byCells < lower || byCells > upper;
  const estimate = ruledOut && !Number.isNaN(paired) ? paired : byCells;
  return { estimate: Math.min(upper, Math.max(lower, estimate)), lower, upper };
}

/** The cell `there` less the cell `here`, as one term of a sum. Its weight is positive. */
export interface WeightedPair {
  there: number;
  here: number;
  weight: number;
}

/** Narrows `sum`, which bounds the sum of these terms, by bounding each term as a pair. */
export function narrowByPairs(game: Estimate, sum: Interval, terms: Iterable<WeightedPair>): Interval {
  const { pairs } = game;
  if (!pairs) return sum;
  let [lower, upper, mean] = [0, 0, 0];
  for (const { there, here, weight } of terms) {
    lower += weight * leastDifference(game, there, here);
    upper += weight * greatestDifference(game, there, here);
    mean += weight * pairs.mean(there, here);
  }
  [lower, upper] = [Math.max(lower, sum.lower), Math.min(upper, sum.upper)];
  return lower <= upper ? within(lower, upper, sum.estimate, mean) : sum;
}

/** Some seats in a row, from the seat `first` on, that have one index in a profile and one in an anchor. */
export interface SeatRun {
  first: number;
  seats: number;
  cell: number;
  anchorCell: number;
}

/** Sets the seats of two profiles side by side. It takes a step for each index, however many seats share one. */
export function seatRuns({ space }: Estimate, profile: number, anchor: number): SeatRun[] {
  const [own, anchors] = [space.slots(profile), space.slots(anchor)];
  const runs: SeatRun[] = [];
  for (let first = 0, i = 0, k = 0; first < space.seats; ) {
    const seats = Math.min(own[i].seats, anchors[k].seats);
    runs.push({ first, seats, cell: own[i].index, anchorCell: anchors[k].index });
    first += seats;
    own[i].seats -= seats;
    anchors[k].seats -= seats;
    if (own[i].seats === 0) i++;
    if (anchors[k].seats === 0) k++;
  }
  return runs;
}

/**
 * Narrows the utilities and metrics of `profiles` through those of `anchor`: a cell is the anchor's cell, which is well
 * known, plus their difference, in which shared noise cancels. It changes `lower` and `upper` of `into`.
 */
export function narrowThrough(game: Estimate, anchor: number, profiles: Iterable<number>, into: Estimate): void {
  const { space } = game;
  for (const profile of profiles) {
    if (profile === anchor) continue;
    const metrics = space.metrics.map((_, metric) => ({
      cell: space.metricCell(profile, metric),
      anchorCell: space.metricCell(anchor, metric),
    }));
    for (const { cell, anchorCell } of [...seatRuns(game, profile, anchor), ...metrics]) {
      const lower = Math.max(into.lower[cell], game.lower[anchorCell] + leastDifference(game, cell, anchorCell));
      const upper = Math.min(into.upper[cell], game.upper[anchorCell] + greatestDifference(game, cell, anchorCell));
      if (!(lower <= upper)) continue;
      const paired = game.estimate[anchorCell] + (game.pairs?.mean(cell, anchorCell) ?? NaN);
      into.estimate[cell] = within(lower, upper, game.estimate[cell], paired).estimate;
      into.lower[cell] = lower;
      into.upper[cell] = upper;
    }
  }
}
