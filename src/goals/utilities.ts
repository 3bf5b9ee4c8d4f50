import { indexItem } from '../analysis/items.ts';
import { pointMass } from '../game/distribution.ts';
import { metricsAt } from '../game/estimate.ts';
import { widestIndex } from '../table/policies/policy.ts';
import type { Goal, SpecOf } from './goal.ts';

/** The answer lists about this many indices. Its `next` is the cursor for the rest in the `utilities` query. */
const LISTED = 10_000;

export const utilities: Goal<SpecOf<'utilities'>> = {
  enough: () => 1,

  assess: ({ game: { space }, table }) => ({
    epsilon: widestIndex(table),
    request(needs, aim) {
      for (let index = 0; index < space.indices; index++) {
        if (table.radius(index) > aim) needs.grow(space.profileOf(index), table.radius(index) / aim);
      }
    },
    *outcomes() {
      for (let profile = 0; profile < space.profiles; profile++) yield pointMass(profile);
    },
  }),

  answer({ game }) {
    const { space } = game;
    const items: object[] = [];
    for (let at = 0; at < space.profiles && items.length < LISTED; at++) {
      for (const slot of space.slots(at)) items.push({ ...indexItem(game, at, slot), ...metricsAt(game, at) });
    }
    return { items, next: items.length < space.indices ? String(items.length) : null };
  },
};
