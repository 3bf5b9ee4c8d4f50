import { z } from 'zod';
import { dominatedStrategies } from '../analysis/dominance.ts';
import { Problem } from '../problem.ts';
import { flag, interval, list, mix, pageOf } from '../schemas/common.ts';
import { defineQuery } from './query.ts';

export const dominance = defineQuery({
  summary: 'The strategies that are certainly or possibly dominated',
  params: {
    strength: z
      .enum(['strict', 'weak'])
      .default('strict')
      .describe('`strict`: better against everything. `weak`: never worse, and better somewhere.'),
    iterated: flag.default(true).describe('Look again once the dominated strategies are gone.'),
    mixed: flag.default(false).describe('For `strict`: let a mix dominate too.'),
  },
  reply: {
    ...list(
      z.object({
        player: z.string(),
        strategy: z.string(),
        by: mix.element.describe('What dominates it, from strategy name to probability.'),
        certain: z.boolean().describe('True when the bounds prove it, false when they only allow it.'),
        round: z.int(),
        margin: interval.describe('The least by which `by` is better, against the strategies left in that round.'),
      }),
    ).shape,
    remaining: z
      .array(z.object({ player: z.string(), strategies: z.array(z.string()) }))
      .describe('The strategies that are not certainly dominated.'),
  },
  run({ game, paging, refuted }, options) {
    if (options.mixed && options.strength === 'weak') {
      throw new Problem('invalid', 'mixed: applies to strength=strict alone. Leave one of them out.');
    }
    const { players } = game.space;
    const found = dominatedStrategies(game, options);
    const gone = new Set(
      found.filter(({ certain }) => certain && !refuted).map(({ player, strategy }) => `${player} ${strategy}`),
    );
    return {
      ...pageOf(found.length, paging, (k) => {
        const { player, strategy, by, ...rest } = found[k];
        const { name, strategies } = players[player];
        const rival = Object.fromEntries(by.map(([s, probability]) => [strategies[s], probability]));
        return { player: name, strategy: strategies[strategy], by: rival, ...rest };
      }),
      remaining: players.map(({ name, strategies }, p) => ({
        player: name,
        strategies: strategies.filter((_, s) => !gone.has(`${p} ${s}`)),
      })),
    };
  },
});
