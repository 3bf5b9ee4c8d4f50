import { randomSource } from '../../game/hash.ts';
import type { Mix } from '../../game/mix.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { Budget } from './budget.ts';
import { Expectation } from './expectation.ts';
import { Homotopy } from './homotopy.ts';
import { Newton } from './newton.ts';
import { Tables } from './tables.ts';
import { toProbabilities } from './vectors.ts';

export function findNash(
  space: ProfileSpace,
  payoffs: Float64Array,
  options: { limit: number; expired(): boolean },
): { mixes: Mix[]; complete: boolean } {
  const budget = new Budget(() => options.expired());
  const expectation = new Expectation(Tables.of(space, payoffs), budget);
  const homotopy = new Homotopy(expectation, new Newton(expectation));
  const random = randomSource(0);
  const mix = budget.within(Infinity, () => {
    for (let attempt = 0; attempt < 50; attempt++) {
      const prior = new Float64Array(expectation.strategies).map(() => 0.1 + random());
      for (const part of expectation.split(prior)) toProbabilities(part);
      const found = homotopy.follow(
        prior,
        space.players.map(() => 4),
      );
      if (found) return found;
    }
  });
  return { mixes: mix ? [mix] : [], complete: false };
}
