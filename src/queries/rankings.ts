import { z } from 'zod';
import { alphaRank, checkStateCount } from '../analysis/alpha-rank/index.ts';
import { isLeague } from '../game/constant-sum.ts';
import { requireSampled } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { interval, list, numeric, pageOf, profile } from '../schemas/common.ts';
import { defineQuery, notes } from './query.ts';

const state = z.union([z.string(), profile]);

/** One population never compares a strategy with itself, and match records seldom hold such games. */
function* contestsOf(space: ProfileSpace): Generator<number> {
  for (let profile = 0; profile < space.profiles; profile++) if (space.lineups[0].width(profile) === 2) yield profile;
}

export const rankings = defineQuery({
  summary: 'Alpha-rank, with the comparisons that the bounds leave open',
  params: {
    alpha: numeric(z.number().positive())
      .optional()
      .describe("The selection's intensity, per unit of utility. By default, 1,000 over the greatest gain of a move."),
    population: numeric(z.int().min(2).max(1e6)).default(50).describe('The size of each population.'),
  },
  reply: {
    alpha: z.number().describe('The intensity used.'),
    population: z.int(),
    ...list(
      z.object({
        rank: z.int(),
        strategy: z.string().optional().describe('For a game of one player with two seats.'),
        profile: profile.optional().describe('For any other game.'),
        mass: interval.describe('The share of time that evolution spends here.'),
      }),
    ).shape,
    comparisons: z.int().describe('The number of pairs that differ by one mutation.'),
    openComparisons: z.int().describe('The number whose direction the bounds leave open.'),
    open: z
      .array(z.object({ player: z.string(), from: state, to: state, gain: interval }))
      .describe('Up to `limit` of them, those that leave the highest ranks first.'),
  },
  run({ game, paging }, input) {
    const { space } = game;
    const byStrategy = isLeague(space.players);
    checkStateCount(space);
    requireSampled(game, byStrategy ? contestsOf(space) : undefined);
    const { population } = input;
    const { alpha, order, ranks, masses, comparisons, openComparisons, open } = alphaRank(
      game,
      population,
      paging.limit,
      input.alpha,
    );
    const { strategies } = space.players[0];
    const nameOf = (at: number) => (byStrategy ? strategies[at] : space.names(at));
    return {
      alpha,
      population,
      ...pageOf(order.length, paging, (k) => {
        const at = order[k];
        const name: { strategy?: string; profile?: string[] } = byStrategy
          ? { strategy: strategies[at] }
          : { profile: space.names(at) };
        return { rank: ranks[at], ...name, mass: masses[at] };
      }),
      comparisons,
      openComparisons,
      open: open.map(({ player, from, to, gain }) => ({
        player: space.players[player].name,
        from: nameOf(from),
        to: nameOf(to),
        gain,
      })),
      ...notes(open.length > 0 && 'The ranks are those of the estimates, and an open comparison may overturn them.'),
    };
  },
});
