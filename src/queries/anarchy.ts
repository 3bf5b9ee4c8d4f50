import { z } from 'zod';
import { anarchyOf } from '../analysis/anarchy.ts';
import { checkSigns, welfareOf } from '../analysis/welfare.ts';
import { interval, numeric } from '../schemas/common.ts';
import { welfareParams } from '../schemas/welfare.ts';
import { CLAMPED, defineQuery, notes } from './query.ts';

export const anarchy = defineQuery({
  summary: 'The price of anarchy and of stability, over pure equilibria',
  params: {
    ...welfareParams,
    tolerance: numeric(z.number().min(0)).default(0).describe('The regret that still counts as an equilibrium.'),
  },
  reply: {
    optimum: interval.describe('The greatest welfare of any profile.'),
    worstEquilibrium: interval.describe('The least welfare of a pure equilibrium.'),
    bestEquilibrium: interval.describe('The greatest.'),
    priceOfAnarchy: interval.describe('`optimum` over `worstEquilibrium`, where that is positive.'),
    priceOfStability: interval.describe('`optimum` over `bestEquilibrium`, where that is positive.'),
    anarchyGap: interval.describe('`optimum` less `worstEquilibrium`.'),
    stabilityGap: interval.describe('`optimum` less `bestEquilibrium`.'),
    possibleEquilibria: z.int().describe('The number of profiles that may be equilibria.'),
    certainEquilibria: z.int().describe('The number that must be.'),
  },
  run({ game }, input) {
    const welfare = welfareOf(game.space.players, input);
    const clamped = checkSigns(game, welfare);
    const found = anarchyOf(game, welfare, input.tolerance);
    const none = found.possibleEquilibria === 0;
    return {
      ...found,
      ...notes(
        none && 'This game has no pure equilibrium, so it has no such price. See equilibria?concept=nash.',
        !none && found.certainEquilibria === 0 && 'There may be no pure equilibrium: the bounds hold if there is one.',
        found.worstEquilibrium.lower <= 0 &&
          "An equilibrium's welfare may be 0 or less, and a ratio holds only if it is positive. The gaps always hold.",
        clamped && CLAMPED,
      ),
    };
  },
});
