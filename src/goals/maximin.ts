import { z } from 'zod';
import { type SeatMatrix, seatMatrix } from '../analysis/alternatives.ts';
import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { evaluate, type LinearForm } from '../analysis/linear.ts';
import { type Maximin, maximinOf, securityOf } from '../analysis/maximin.ts';
import { support } from '../analysis/nash/vectors.ts';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import type { Estimate, Interval } from '../game/estimate.ts';
import { findPlayer, UNBOUNDED } from '../game/game.ts';
import { type NamedMix, nameWeights } from '../game/mix.ts';
import type { ProfileSpace } from '../game/space.ts';
import { likelyInterval, mix as namedMix } from '../schemas/common.ts';
import { withLikely } from '../stats/likely.ts';
import { type Goal, goalSchema } from './goal.ts';
import { outcomeReply } from './replies.ts';
import { type SampleNeeds, shrinkFactor } from './sample-needs.ts';

/** What a mix earns against its worst adversary. */
function valueForm({ columns, indices }: SeatMatrix, { mix, adversary }: Maximin): LinearForm {
  const [played, feared] = [support(mix), support(adversary)];
  return {
    cells: played.flatMap((row) => feared.map((c) => indices[row * columns + c])),
    coefficients: played.flatMap((row) => feared.map((c) => mix[row] * adversary[c])),
  };
}

/** The play of a mix against its worst adversary. */
function playOf(space: ProfileSpace, matrix: SeatMatrix, solved: Maximin): Distribution {
  const { cells, coefficients } = valueForm(matrix, solved);
  return distributionOf(cells.map((cell, k) => [space.profileOf(cell), coefficients[k]]));
}

/**
 * Among many near ties, the column with the lowest estimate is mostly one with few samples, and another takes its place
 * as soon as it has more. So the adversary is chosen on estimates that are moved this far towards their upper bounds,
 * which keeps it on columns that are well sampled. Tuning.
 */
const TOWARDS_UPPER = 0.5;

/**
 * Asks for the samples that close in on the value from both sides: from below in the columns that may hold the mix
 * down, and from above in the rows that may do better against its adversary.
 */
function pressValue(game: Estimate, matrix: SeatMatrix, needs: SampleNeeds, aim: number): void {
  const { estimate, lower, upper } = game;
  const { rows, columns, indices } = matrix;
  const steadied = estimate.map((mean, cell) => mean + TOWARDS_UPPER * Math.min(upper[cell] - mean, aim));
  const { mix, adversary } = maximinOf(matrix, steadied);
  const [played, feared] = [support(mix), support(adversary)];
  const below = Array.from({ length: columns }, (_, c) => ({
    cells: played.map((row) => indices[row * columns + c]),
    coefficients: played.map((row) => mix[row]),
  }));
  const above = Array.from({ length: rows }, (_, row) => ({
    cells: feared.map((c) => indices[row * columns + c]),
    coefficients: feared.map((c) => adversary[c]),
  }));
  const value = played.reduce((sum, row) => sum + mix[row] * evaluate(above[row], estimate), 0);

  // The side with more sums to narrow gets more of the room.
  const crowd = (forms: LinearForm[]): number =>
    Math.cbrt(Math.max(1, forms.filter((form) => Math.abs(evaluate(form, estimate) - value) <= aim).length));
  const floor = value - (aim * crowd(below)) / (crowd(below) + crowd(above));
  const ceiling = floor + aim;
  for (const form of below) {
    const bound = evaluate(form, lower);
    if (bound < floor) needs.narrow(form, shrinkFactor(evaluate(form, estimate), bound, floor));
  }
  for (const form of above) {
    const bound = evaluate(form, upper);
    if (bound > ceiling) needs.narrow(form, shrinkFactor(evaluate(form, estimate), bound, ceiling));
  }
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
  reply: { player: z.string(), mix: namedMix.element, value: likelyInterval, metrics: outcomeReply.metrics },
  wording: {
    title: 'Safest play',
    hint: 'What one player can secure, whatever the others do.',
    promise: (epsilon) =>
      `this play secures, whatever the others do, within ${epsilon} of the most that any play can secure`,
  },
  route: ({ player }) => ({ name: 'maximin', input: { player } }),

  check: ({ players }, { player }) => void findPlayer(players, player, 'goal.player'),

  enough: () => 1 / 2,

  readsOnlyCells: true,

  assess({ game, spec }) {
    const { space, lower, upper } = game;
    const matrix = seatMatrix(space, findPlayer(space.players, spec.player, 'goal.player'));
    const cautious = maximinOf(matrix, lower);
    return {
      epsilon: maximinOf(matrix, upper).conceded - cautious.secured,
      request: (needs, aim) => pressValue(game, matrix, needs, aim),
      outcomes: () => [playOf(space, matrix, cautious)],
    };
  },

  answer({ game, spec, likely }) {
    const { space } = game;
    const player = findPlayer(space.players, spec.player, 'goal.player');
    const matrix = seatMatrix(space, player);
    const cautious = maximinOf(matrix, game.lower);
    const play = playOf(space, matrix, cautious);
    const { value } = securityOf(game, player);
    return {
      player: spec.player,
      mix: nameWeights(space.players[player], cautious.mix),
      value: Number.isNaN(value.estimate)
        ? withLikely(value, UNBOUNDED)
        : likely.sum(value, valueForm(matrix, maximinOf(matrix, game.estimate))),
      ...likely.metrics(expectedOutcome(game, play).metrics, play),
    };
  },
};
