import { z } from 'zod';
import { type PureItem, pureItem } from '../analysis/items.ts';
import { estimatedEquilibria, pureEquilibria } from '../analysis/pure.ts';
import { pointMass } from '../game/distribution.ts';
import { likelyInterval, list, type Page, pageOf, profile } from '../schemas/common.ts';
import { type Goal, goalSchema } from './goal.ts';
import { outcomeReply } from './replies.ts';
import { ProfileSettler } from './settle-profile.ts';

const schema = goalSchema('pure-equilibria', {});

export const pureEquilibriaGoal: Goal<typeof schema, Page<PureItem> & { total: number; totalCertain: number }> = {
  schema,
  reply: {
    ...list(z.object({ profile, regret: likelyInterval, certain: z.boolean(), ...outcomeReply })).shape,
    total: z.int().describe('The profiles on all pages.'),
    totalCertain: z.int().describe('How many of those are `certain`.'),
  },
  wording: {
    title: 'All pure equilibria',
    hint: 'Every choice of strategies that no player would leave.',
    promise: (epsilon) =>
      `no pure equilibrium is missing from this list, and at each entry no player can gain more than ${epsilon} by switching strategy`,
  },
  nearEquilibrium: 'pure',
  route: () => ({ name: 'equilibria' }),

  enough: () => 1 / 4,

  assess({ game }) {
    const found = pureEquilibria(game);
    return {
      epsilon: found.reduce((most, { regret }) => Math.max(most, regret.upper), 0),
      request(needs, aim) {
        const settler = new ProfileSettler(game, needs);
        for (const { profile, regret } of found) {
          if (regret.upper > aim) for (const comparison of settler.settle(profile, aim)) needs.pursue(comparison);
        }
      },
      outcomes: () => found.map(({ profile }) => pointMass(profile)),
    };
  },

  answer({ game, likely }, paging) {
    const found = (paging.refuted ? estimatedEquilibria : pureEquilibria)(game).sort(
      (a, b) => a.regret.estimate - b.regret.estimate || a.regret.upper - b.regret.upper,
    );
    const totalCertain = found.filter(({ regret }) => regret.upper <= 0).length;
    function itemAt(k: number): PureItem {
      const item = pureItem(game, found[k]);
      const at = found[k].profile;
      return { ...item, regret: likely.pureRegret(item.regret, at), ...likely.outcomeAt(item, at) };
    }
    return { ...pageOf(found.length, paging, itemAt), total: found.length, totalCertain };
  },
};
