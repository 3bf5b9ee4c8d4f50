import { z } from 'zod';
import { alternatives } from '../analysis/alternatives.ts';
import { type PureItem, pureItem } from '../analysis/items.ts';
import { pureEquilibria } from '../analysis/pure.ts';
import { pointMass } from '../game/distribution.ts';
import type { Estimate } from '../game/estimate.ts';
import type { Slot } from '../game/space.ts';
import { interval, list, type Page, pageOf, profile } from '../schemas/common.ts';
import { type Goal, goalSchema } from './goal.ts';
import { outcomeReply } from './replies.ts';
import { shrinkFactor } from './sample-needs.ts';

interface Comparison {
  cells: [there: number, here: number];
  factor: number;
}

/** The indices among which one seat chooses while the others stay, and the two most likely to beat the rest. */
interface Line {
  indices: Int32Array;
  leaders: number[];
}

/** Finds the line of a seat in a profile. All the profiles along a line share the search. */
function lineFinder({ space, estimate, lower }: Estimate): (profile: number, slot: Slot) => Line {
  const lines = new Map<number, Line>();
  return (profile, { player, strategy }) => {
    const key = space.index(space.deviate(profile, player, strategy, 0), player, 0);
    let line = lines.get(key);
    if (!line) {
      const indices = new Int32Array(space.players[player].strategies.length);
      alternatives(space, profile, player, strategy, indices);
      const leaders = [estimate, lower].map((values) => indices.reduce((a, b) => (values[b] > values[a] ? b : a)));
      line = { indices, leaders };
      lines.set(key, line);
    }
    return line;
  };
}

/**
 * A profile is dropped once one deviation is surely better, and kept once none can gain more than `aim`.
 * This lists the comparisons for whichever looks nearer.
 */
function toSettle(
  { estimate, lower, upper }: Estimate,
  seats: [here: number, line: Line][],
  aim: number,
): Comparison[] {
  let drop: Comparison | undefined;
  let bestGain = 0;
  for (const [here, { leaders }] of seats) {
    for (const there of leaders) {
      const gain = estimate[there] - estimate[here];
      const factor = gain > 0 ? shrinkFactor(gain, lower[there] - upper[here], 0) : Infinity;
      if (factor < (drop?.factor ?? Infinity)) drop = { cells: [there, here], factor };
      bestGain = Math.max(bestGain, gain);
    }
  }
  if (drop && bestGain >= aim) return [drop];
  const keep: Comparison[] = [];
  for (const [here, { indices }] of seats) {
    for (const there of indices) {
      const most = upper[there] - lower[here];
      if (there === here || most <= aim) continue;
      const factor = shrinkFactor(estimate[there] - estimate[here], most, aim);
      if (drop && factor > drop.factor) return [drop];
      keep.push({ cells: [there, here], factor });
    }
  }
  return keep;
}

const schema = goalSchema('pure-equilibria', {});

export const pureEquilibriaGoal: Goal<typeof schema, Page<PureItem> & { total: number; totalCertain: number }> = {
  schema,
  reply: {
    ...list(z.object({ profile, regret: interval, certain: z.boolean(), ...outcomeReply })).shape,
    total: z.int().describe('The profiles on all pages.'),
    totalCertain: z.int().describe('How many of those are `certain`.'),
  },
  wording: {
    title: 'All pure equilibria',
    hint: 'Every choice of strategies that no player would leave.',
    promise: (epsilon) =>
      `no pure equilibrium is missing from this list, and at each entry no player can gain more than ${epsilon} by switching strategy`,
  },
  route: () => ({ name: 'equilibria' }),

  enough: () => 1 / 4,

  assess({ game }) {
    const found = pureEquilibria(game);
    return {
      epsilon: found.reduce((most, { regret }) => Math.max(most, regret.upper), 0),
      request(needs, aim) {
        const lineOf = lineFinder(game);
        for (const { profile, regret } of found) {
          if (regret.upper <= aim) continue;
          const seats = game.space.slots(profile).map((slot): [number, Line] => [slot.index, lineOf(profile, slot)]);
          for (const { cells, factor } of toSettle(game, seats, aim))
            needs.narrow({ cells, coefficients: [1, -1] }, factor);
        }
      },
      outcomes: () => found.map(({ profile }) => pointMass(profile)),
    };
  },

  answer({ game }, paging) {
    const found = pureEquilibria(game).sort(
      (a, b) => a.regret.estimate - b.regret.estimate || a.regret.upper - b.regret.upper,
    );
    const totalCertain = found.filter(({ regret }) => regret.upper <= 0).length;
    return { ...pageOf(found.length, paging, (k) => pureItem(game, found[k])), total: found.length, totalCertain };
  },
};
