import { z } from 'zod';
import { securityOf } from '../analysis/maximin.ts';
import { Pairings } from '../analysis/ratings/pairings.ts';
import { isLeague } from '../game/constant-sum.ts';
import { findPlayer } from '../game/game.ts';
import { nameWeights } from '../game/mix.ts';
import { interval, list, mix, pageOf } from '../schemas/common.ts';
import { guessByElo, samplesBehind } from './league.ts';
import { defineQuery, notes, type QueryContext } from './query.ts';

/** On the lower bounds the safest strategy is the most sampled, however weak. A league's Elo fills its gaps better. */
function fillGaps(context: QueryContext): { guess?: Float64Array; note?: string } {
  const { space, estimate } = context.game;
  let gaps = 0;
  for (let profile = 0; profile < space.profiles; profile++)
    if (Number.isNaN(estimate[space.firstIndex[profile]])) gaps++;
  if (gaps === 0) return {};
  const missing = `${gaps} of the ${space.profiles} profiles ${gaps === 1 ? 'has' : 'have'} no samples`;
  const guess = isLeague(space.players)
    ? guessByElo(context, new Pairings(context.game, samplesBehind(context)))
    : undefined;
  if (!guess)
    return {
      note: `${missing}, so the mix is the one that is proved to secure most. It favours well sampled strategies over strong ones.`,
    };
  return {
    guess,
    note: `${missing}, so the mix is a guess, from a table that Elo ratings complete. Its bounds do not rest on that. Ratings say which pairings to play next.`,
  };
}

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
  run(context, input) {
    const { game, paging } = context;
    const { guess, note } = fillGaps(context);
    const { players } = game.space;
    const asked = input.player === undefined ? [...players.keys()] : [findPlayer(players, input.player, 'player')];
    const page = pageOf(asked.length, paging, (k) => {
      const player = players[asked[k]];
      const found = securityOf(game, asked[k], guess);
      return {
        player: player.name,
        ...found,
        mix: nameWeights(player, found.mix),
        adversarialValues: Object.fromEntries(player.strategies.map((name, s) => [name, found.adversarialValues[s]])),
      };
    });
    return { ...page, ...notes(note) };
  },
});
