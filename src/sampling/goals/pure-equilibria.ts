import { alternatives } from '../../analysis/alternatives.ts';
import { pureEquilibria } from '../../analysis/pure.ts';
import { type Estimate, outcomeAt } from '../../game/estimate.ts';
import { type Goal, pointMass, type SpecOf } from './goal.ts';
import { shrinkFactor, type Wishes } from './wishes.ts';

interface Comparison {
  cells: [there: number, here: number];
  factor: number;
}

/**
 * A profile is dropped once one deviation is surely better, and kept once none can gain more than `aim`.
 * This works towards whichever looks nearer.
 */
function settle({ space, estimate, lower, upper }: Estimate, profile: number, aim: number, wishes: Wishes): void {
  let drop: Comparison | undefined;
  const keep: Comparison[] = [];
  for (const { index: here, player, strategy } of space.slots(profile)) {
    const indices = new Int32Array(space.players[player].strategies.length);
    alternatives(space, profile, player, strategy, indices);
    for (const there of indices) {
      if (there === here) continue;
      const gain = estimate[there] - estimate[here];
      const most = upper[there] - lower[here];
      if (most > aim) keep.push({ cells: [there, here], factor: shrinkFactor(gain, most, aim) });
      const factor = gain > 0 ? shrinkFactor(gain, lower[there] - upper[here], 0) : Infinity;
      if (factor < (drop?.factor ?? Infinity)) drop = { cells: [there, here], factor };
    }
  }
  const dropIsNearer = drop && keep.some(({ factor }) => factor > (drop as Comparison).factor);
  for (const { cells, factor } of dropIsNearer ? [drop as Comparison] : keep)
    wishes.narrow({ cells, coefficients: [1, -1] }, factor);
}

export const pure: Goal<SpecOf<'pure-equilibria'>> = {
  enough: () => 1 / 4,

  assess({ game }) {
    const found = pureEquilibria(game);
    return {
      epsilon: found.reduce((most, { regret }) => Math.max(most, regret.upper), 0),
      wish(wishes, aim) {
        for (const { profile, regret } of found) if (regret.upper > aim) settle(game, profile, aim, wishes);
      },
      outcomes: () => found.map(({ profile }) => pointMass(profile)),
    };
  },

  answer({ game }) {
    const found = pureEquilibria(game).sort(
      (a, b) => a.regret.estimate - b.regret.estimate || a.regret.upper - b.regret.upper,
    );
    const items = found.map(({ profile, regret }) => ({
      profile: game.space.names(profile),
      regret,
      certain: regret.upper <= 0,
      ...outcomeAt(game, profile),
    }));
    return { items };
  },
};
