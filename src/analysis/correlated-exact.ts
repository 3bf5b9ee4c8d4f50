import { type Distribution, distributionOf } from '../game/distribution.ts';
import type { ProfileSpace } from '../game/space.ts';
import { seatMatrix } from './alternatives.ts';
import { forEachIncentive, incentivesOf } from './incentives.ts';
import { Budget } from './nash/budget.ts';
import { IntegerTableau } from './nash/exact/integer-tableau.ts';
import { signOf, toIntegers } from './nash/exact/integers.ts';
import { mixAt, optimalFace } from './nash/exact/polytope.ts';
import type { RegretKind } from './regret.ts';

/** The largest tableau, and the most work, that exact arithmetic is given. */
const MAX_ENTRIES = 200_000;
const MAX_WORK = 2e9;

function breaks({ profiles, probabilities }: Distribution, gains: bigint[]): boolean {
  const terms = probabilities.map((probability, k) => probability * Number(gains[profiles[k]]));
  return terms.reduce((sum, term) => sum + term - 1e-12 * Math.abs(term), 0) > 0;
}

/**
 * The best equilibrium in exact arithmetic, for payoffs that floats cannot handle: a huge penalty beside small
 * differences, or near ties. It is undefined if the game is too large for that.
 *
 * The probabilities need only sum to at most 1, so the simplex method can start at 0. An equilibrium exists and the
 * objective is made positive, so at the optimum they sum to 1.
 */
export function solveExactly(
  space: ProfileSpace,
  payoffs: Float64Array,
  kind: RegretKind,
  objective: Float64Array,
  expired: () => boolean,
): Distribution | undefined {
  const { profiles, lineups } = space;
  const rows = lineups.reduce((sum, { strategies: k }) => sum + (kind === 'swap' ? k * (k - 1) : k), 1);
  if (rows * profiles > MAX_ENTRIES) return undefined;
  const budget = new Budget(expired);
  return budget.within(MAX_WORK, () => {
    const table: bigint[][] = [];
    for (let player = 0; player < lineups.length; player++) {
      const { indices } = seatMatrix(space, player);
      const own = Float64Array.from(indices, (index) => payoffs[index]);
      const whole = new Map(toIntegers(own, budget).map((value, k) => [indices[k], value]));
      for (const incentive of incentivesOf(space, player, kind)) {
        const row = new Array<bigint>(profiles + 1).fill(0n);
        forEachIncentive(space, incentive, (profile, there, here, seats) => {
          row[profile] += BigInt(seats) * ((whole.get(there) as bigint) - (whole.get(here) as bigint));
        });
        table.push(row);
      }
    }
    const values = toIntegers(objective, budget);
    const least = values.reduce((low, value) => (signOf(value - low) < 0 ? value : low));
    const last = [new Array<bigint>(profiles + 1).fill(1n), [...values.map((value) => least - 1n - value), 0n]];
    // As in floats, only the constraints that an earlier solution broke are held.
    for (const held = new Set<bigint[]>(); ; ) {
      const slacks = new Int32Array(held.size + 1).map((_, row) => profiles + row);
      const variables = new Int32Array(profiles).map((_, profile) => profile);
      const face = optimalFace(new IntegerTableau([...held, ...last].flat(), slacks, variables, budget));
      const found = distributionOf(mixAt(face, profiles).entries());
      const broken = table.filter((row) => !held.has(row) && breaks(found, row));
      if (broken.length === 0) return found;
      for (const row of broken) held.add(row);
    }
  });
}
