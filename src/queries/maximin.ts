import { z } from 'zod';
import { securityOf } from '../analysis/maximin.ts';
import { findPlayer } from '../game/game.ts';
import { nameWeights } from '../game/mix.ts';
import { interval, list, mix, pageOf } from '../schemas/common.ts';
import { defineQuery } from './query.ts';

export const maximin = defineQuery({
  summary: 'What each player can secure when all other seats are adversaries',
  params: { player: z.string().optional().describe('Only this player.') },
  reply: list(
    z.object({
      player: z.string(),
      value: interval.describe('The most that a mix can secure.'),
      mix: mix.element.describe('The mix that secures most on the estimates.'),
      secured: interval.describe('What that mix secures.'),
      adversarialValues: z.record(z.string(), interval).describe('What each strategy secures.'),
    }),
  ).shape,
  run({ game, paging }, input) {
    const { players } = game.space;
    const asked = input.player === undefined ? [...players.keys()] : [findPlayer(players, input.player, 'player')];
    return pageOf(asked.length, paging, (k) => {
      const player = players[asked[k]];
      const found = securityOf(game, asked[k]);
      return {
        player: player.name,
        ...found,
        mix: nameWeights(player, found.mix),
        adversarialValues: Object.fromEntries(player.strategies.map((name, s) => [name, found.adversarialValues[s]])),
      };
    });
  },
});
