import { findBrokenSum } from '../game/constant-sum.ts';
import type { Estimate } from '../game/estimate.ts';
import type { Mix } from '../game/mix.ts';
import { seatMatrix } from './alternatives.ts';
import { maxEntropyMix } from './nash/max-entropy.ts';

/** The game's declared constant sum, or else the total that its estimates have in every profile, if there is one. */
export function sumOfEstimates({ space, estimate, constantSum }: Estimate): number | undefined {
  if (constantSum !== undefined) return constantSum;
  const sampled = estimate.findIndex((value) => !Number.isNaN(value));
  if (sampled < 0) return undefined;
  const total = space
    .slots(space.profileOf(sampled))
    .reduce((sum, { index, seats }) => sum + seats * estimate[index], 0);
  return findBrokenSum(space, estimate, total) ? undefined : total;
}

/**
 * The equilibrium of greatest entropy of the estimates, in a constant-sum game of two seats with no gaps. A seat plays
 * for its lead over the other, which makes the game zero-sum exactly, however the estimates were rounded.
 */
export function maxEntropyEquilibrium(game: Estimate, expired?: () => boolean): { mix: Mix; complete: boolean } {
  const { space, estimate } = game;
  const matrices = space.players.map((_, player) => seatMatrix(space, player));
  const solved = matrices.map(({ rows, columns, indices }, player) => {
    const opposite = matrices[matrices.length - 1 - player].indices;
    const leads = Float64Array.from(indices, (index, at) => {
      const [row, column] = [Math.floor(at / columns), at % columns];
      return estimate[index] - estimate[opposite[column * rows + row]];
    });
    return maxEntropyMix(leads, rows, columns, expired);
  });
  return { mix: solved.map(({ mix }) => mix), complete: solved.every(({ complete }) => complete) };
}
