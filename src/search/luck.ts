import { sum } from './numbers.ts';

/**
 * A seat that does better than predicted in the other runs of a seed is lucky with that seed. That luck is taken off its
 * utility as far as it has been seen to carry over, which it does not if the simulator makes no use of its seeds.
 */

/** The sums that regress a seat's error on its mean error in the other runs of the same seed. */
export interface Luck {
  products: number;
  squares: number;
}

/** If all of the luck were taken off, only differences between the utilities would be known, and not their level. */
const MOST_CARRIED = 0.99;

/** Adds to each role's sums. `errors` are per draw, run and seat, and `seats` has the role of each seat. */
export function measureLuck(luck: Luck[], errors: number[][][], seats: number[]): void {
  for (const runs of errors.filter(({ length }) => length > 1)) {
    for (const [seat, role] of seats.entries()) {
      const total = runs.reduce((all, run) => all + run[seat], 0);
      for (const run of runs) {
        const elsewhere = (total - run[seat]) / (runs.length - 1);
        luck[role].products += elsewhere * run[seat];
        luck[role].squares += elsewhere ** 2;
      }
    }
  }
}

/** The share of a seat's mean error in the other runs that it has in this run too. */
export function carriedShare({ products, squares }: Luck): number {
  return Math.min(MOST_CARRIED, Math.max(0, products / squares || 0));
}

/** The weight of each run of a draw in the mean of all picks but one, which is of the run `own`. */
export function luckWeights(picks: number[], own: number): number[] {
  const others = sum(picks) - 1;
  return picks.map((count, run) => (others > 0 ? (count - Number(run === own)) / others : 0));
}
