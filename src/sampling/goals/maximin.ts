import { type SeatMatrix, seatMatrix } from '../../analysis/alternatives.ts';
import { expectedOutcome } from '../../analysis/expected.ts';
import type { LinearForm } from '../../analysis/linear.ts';
import { type Maximin, maximinOf, securityOf } from '../../analysis/maximin.ts';
import { type Distribution, distributionOf } from '../../game/distribution.ts';
import { findPlayer } from '../../game/game.ts';
import { nameWeights } from '../../game/mix.ts';
import type { ProfileSpace } from '../../game/space.ts';
import type { Goal, SpecOf } from './goal.ts';
import { shrinkFactor } from './wishes.ts';

function support(weights: Float64Array): number[] {
  return [...weights.keys()].filter((k) => weights[k] > 0);
}

/** The play of a mix against its worst adversary. */
function playOf(space: ProfileSpace, { columns, indices }: SeatMatrix, { mix, adversary }: Maximin): Distribution {
  const used = support(adversary);
  return distributionOf(
    support(mix).flatMap((row) =>
      used.map((c): [number, number] => [space.profileOf(indices[row * columns + c]), mix[row] * adversary[c]]),
    ),
  );
}

/** The mix that secures most on the lower bounds is within ε once no mix could secure ε more on the upper ones. */
export const maximin: Goal<SpecOf<'maximin'>> = {
  check: ({ players }, { player }) => void findPlayer(players, player, 'goal.player'),

  enough: () => 1 / 2,

  assess({ game, spec }) {
    const { space, estimate, lower, upper } = game;
    const matrix = seatMatrix(space, findPlayer(space.players, spec.player, 'goal.player'));
    const { rows, columns, indices } = matrix;
    const cautious = maximinOf(matrix, lower);
    const hopeful = maximinOf(matrix, upper);
    const sum = ({ cells, coefficients }: LinearForm, values: Float64Array): number =>
      cells.reduce((total, cell, k) => total + coefficients[k] * values[cell], 0);
    return {
      epsilon: hopeful.conceded - cautious.secured,
      wish(wishes, aim) {
        // Both ends close in on the middle: the columns that hold the mix down, and the rows that may still beat it.
        const middle = (hopeful.conceded + cautious.secured) / 2;
        const [played, feared] = [support(cautious.mix), support(hopeful.adversary)];
        const near = Math.max(aim / 2, 0.8 * (middle - cautious.secured));
        for (let c = 0; c < columns; c++) {
          const form = {
            cells: played.map((row) => indices[row * columns + c]),
            coefficients: played.map((row) => cautious.mix[row]),
          };
          if (!(sum(form, lower) > middle - near))
            wishes.narrow(form, shrinkFactor(sum(form, estimate), sum(form, lower), middle - aim / 2));
        }
        for (let row = 0; row < rows; row++) {
          const form = {
            cells: feared.map((c) => indices[row * columns + c]),
            coefficients: feared.map((c) => hopeful.adversary[c]),
          };
          if (!(sum(form, upper) < middle + near))
            wishes.narrow(form, shrinkFactor(sum(form, estimate), sum(form, upper), middle + aim / 2));
        }
      },
      outcomes: () => [playOf(space, matrix, cautious)],
    };
  },

  answer({ game, spec }) {
    const { space } = game;
    const player = findPlayer(space.players, spec.player, 'goal.player');
    const matrix = seatMatrix(space, player);
    const cautious = maximinOf(matrix, game.lower);
    const { metrics } = expectedOutcome(game, playOf(space, matrix, cautious));
    return {
      player: spec.player,
      mix: nameWeights(space.players[player], cautious.mix),
      value: securityOf(game, player).value,
      metrics,
    };
  },
};
