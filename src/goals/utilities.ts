import { z } from 'zod';
import type { Outcome } from '../analysis/expected.ts';
import { type IndexItem, indexItem } from '../analysis/items.ts';
import { pointMass } from '../game/distribution.ts';
import { metricsAt } from '../game/estimate.ts';
import { likelyInterval, list, type Page, profile } from '../schemas/common.ts';
import { widestIndex, worstError } from '../table/policies/policy.ts';
import { type Goal, goalSchema } from './goal.ts';
import { outcomeReply } from './replies.ts';

/** The answer lists about this many indices. Its `next` is the cursor for the rest in the `utilities` query. */
const LISTED = 10_000;

const schema = goalSchema('utilities', {});

export const utilities: Goal<typeof schema, Page<IndexItem & Pick<Outcome, 'metrics'>>> = {
  schema,
  reply: list(
    likelyInterval.extend({ profile, player: z.string(), strategy: z.string(), metrics: outcomeReply.metrics }),
  ).shape,
  wording: {
    title: 'Every payoff',
    hint: 'The whole table. It answers every later question with no more simulation.',
    promise: (epsilon) => `every payoff is within ${epsilon} of its estimate`,
  },
  route: () => ({ name: 'utilities' }),

  enough: () => 1,

  readsOnlyCells: true,

  assess: ({ game: { space }, table }) => ({
    epsilon: widestIndex(table),
    request(needs, aim) {
      for (let profile = 0; profile < space.profiles; profile++) {
        const error = worstError(table, profile, (cell) => (cell < space.indices ? aim : Infinity));
        if (error > 1) needs.grow(profile, error);
      }
    },
    *outcomes() {
      for (let profile = 0; profile < space.profiles; profile++) yield pointMass(profile);
    },
  }),

  answer({ game, likely }) {
    const { space } = game;
    const items: IndexItem[] = [];
    for (let at = 0; at < space.profiles && items.length < LISTED; at++) {
      const metrics = likely.metrics(metricsAt(game, at).metrics, pointMass(at));
      for (const slot of space.slots(at)) {
        const item = indexItem(game, at, slot);
        items.push({ ...item, ...likely.cell(item, slot.index), ...metrics });
      }
    }
    return { items, next: items.length < space.indices ? String(items.length) : null };
  },
};
