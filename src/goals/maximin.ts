import { z } from 'zod';
import { type SeatMatrix, seatMatrix } from '../analysis/alternatives.ts';
import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { evaluate, type LinearForm } from '../analysis/linear.ts';
import { type Maximin, maximinOf, securityOf } from '../analysis/maximin.ts';
import { support } from '../analysis/nash/vectors.ts';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import type { Interval } from '../game/estimate.ts';
import { findPlayer } from '../game/game.ts';
import { type NamedMix, nameWeights } from '../game/mix.ts';
import type { ProfileSpace } from '../game/space.ts';
import { interval, metricIntervals, mix as namedMix } from '../schemas/common.ts';
import { type Goal, goalSchema } from './goal.ts';
import { shrinkFactor } from './sample-needs.ts';

/** The play of a mix against its worst adversary. */
function playOf(space: ProfileSpace, { columns, indices }: SeatMatrix, { mix, adversary }: Maximin): Distribution {
  const used = support(adversary);
  return distributionOf(
    support(mix).flatMap((row) =>
      used.map((c): [number, number] => [space.profileOf(indices[row * columns + c]), mix[row] * adversary[c]]),
    ),
  );
}

const schema = goalSchema('maximin', { player: z.string().describe("A player's name.") });

export interface MaximinAnswer extends Pick<Outcome, 'metrics'> {
  player: string;
  mix: NamedMix[number];
  value: Interval;
}

/** The mix that secures most on the lower bounds is within ε once no mix could secure ε more on the upper ones. */
export const maximin: Goal<typeof schema, MaximinAnswer> = {
  schema,
  reply: { player: z.string(), mix: namedMix.element, value: interval, metrics: metricIntervals },
  wording: {
    title: 'Safest play',
    hint: 'What one player can secure, whatever the others do.',
    promise: (epsilon) =>
      `this play secures, whatever the others do, within ${epsilon} of the most that any play can secure`,
  },
  route: ({ player }) => ({ name: 'maximin', input: { player } }),

  check: ({ players }, { player }) => void findPlayer(players, player, 'goal.player'),

  enough: () => 1 / 2,

  assess({ game, spec }) {
    const { space, estimate, lower, upper } = game;
    const matrix = seatMatrix(space, findPlayer(space.players, spec.player, 'goal.player'));
    const { rows, columns, indices } = matrix;
    const cautious = maximinOf(matrix, lower);
    return {
      epsilon: maximinOf(matrix, upper).conceded - cautious.secured,
      request(needs, aim) {
        // The estimated solution is pressed from both sides: by the columns that may hold its mix down, and by the
        // rows that may do better against its adversary.
        const { mix, adversary, secured: value } = maximinOf(matrix, estimate);
        const [played, feared] = [support(mix), support(adversary)];
        const below = Array.from({ length: columns }, (_, c) => ({
          cells: played.map((row) => indices[row * columns + c]),
          coefficients: played.map((row) => mix[row]),
        }));
        const above = Array.from({ length: rows }, (_, row) => ({
          cells: feared.map((c) => indices[row * columns + c]),
          coefficients: feared.map((c) => adversary[c]),
        }));
        // The side with more sums to narrow gets more of the room.
        const crowd = (forms: LinearForm[]): number =>
          Math.cbrt(forms.filter((form) => Math.abs(evaluate(form, estimate) - value) <= aim).length);
        const floor = value - (aim * crowd(below)) / (crowd(below) + crowd(above));
        for (const form of below) {
          if (evaluate(form, lower) < floor)
            needs.narrow(form, shrinkFactor(evaluate(form, estimate), evaluate(form, lower), floor));
        }
        for (const form of above) {
          if (evaluate(form, upper) > floor + aim)
            needs.narrow(form, shrinkFactor(evaluate(form, estimate), evaluate(form, upper), floor + aim));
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
