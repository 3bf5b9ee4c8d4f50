import { knownEstimate } from '../../game/estimate.ts';
import type { Mix } from '../../game/mix.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { possibleEquilibria } from '../pure.ts';
import { Budget } from './budget.ts';
import { Collection } from './collection.ts';
import { Expectation } from './expectation.ts';
import { solveManySeats } from './many-seats.ts';
import { visitPureMixes } from './pure.ts';
import { whole, withoutDominated } from './reduce.ts';
import { Tables } from './tables.ts';
import { solveTwoSeats } from './two-seats.ts';
import { range, scatter, support } from './vectors.ts';

/** An answer holds no more probabilities than this, whatever the limit. */
const MOST_PROBABILITIES = 2 ** 24;

/**
 * Up to `limit` Nash equilibria in which each player's seats share one mix, those with the fewest strategies first.
 * `complete` means that they are proved to be all the extreme ones. The payoffs must be finite.
 *
 * There is at least one unless `expired` turns true. That is asked at fixed points of the work, and nothing else
 * varies between runs.
 */
export function findNash(
  space: ProfileSpace,
  payoffs: Float64Array,
  options: { limit: number; expired(): boolean },
): { mixes: Mix[]; complete: boolean } {
  // Most games have a pure equilibrium, and one scan finds it before any table is built.
  const scan = options.limit === 1 && space.plain && space.profiles > 1;
  const [pure] = scan ? possibleEquilibria(knownEstimate(space, payoffs)) : [];
  if (pure !== undefined) {
    const mix = space.lineups.map(({ size }, p) => scatter([1], [space.lineup(pure, p)], size));
    return { mixes: [mix], complete: false };
  }
  const budget = new Budget(() => options.expired());
  const original = Tables.of(space, payoffs);
  const strategies = original.sizes.reduce((a, b) => a + b);
  const limit = Math.min(options.limit, Math.ceil(MOST_PROBABILITIES / strategies));
  const { game, kept } = limit > 1 ? withoutDominated(original, budget) : whole(original);
  const choosers = range(kept.length).filter((p) => kept[p].length > 1);
  const expand = (mix: Mix): Mix =>
    kept.map((numbers, p) => scatter(mix[choosers.indexOf(p)] ?? [1], numbers, original.sizes[p]));
  if (choosers.length === 0) return { mixes: [expand([])], complete: true };

  // Only a search that could go past the limit can prove that there is nothing more.
  const found = new Collection(limit > 1 ? limit + 1 : 1, budget);
  const complete = budget.within(Infinity, () => solve(game.among(choosers), budget, found)) === true;
  const mixes = found.mixes
    .map((mix) => ({ mix, used: mix.reduce((sum, weights) => sum + support(weights).length, 0) }))
    .sort((a, b) => a.used - b.used)
    .slice(0, limit)
    .map(({ mix }) => expand(mix));
  return { mixes, complete };
}

function solve(game: Tables, budget: Budget, found: Collection): boolean {
  const seats = game.lineups.reduce((sum, { count }) => sum + count, 0);
  if (seats > 1) return (seats === 2 ? solveTwoSeats : solveManySeats)(new Expectation(game, budget), found);
  visitPureMixes(game, budget, (mix) => found.add(mix));
  return true;
}
