import { z } from 'zod';
import { eloOfShare, shareOfElo } from '../analysis/ratings/elo.ts';
import { shareScale } from '../analysis/ratings/shares.ts';
import { findStrategy, type GameShape, type Range, seatCount } from '../game/game.ts';
import { Problem } from '../problem.ts';
import { likelyInterval } from '../schemas/common.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import { type GoalStatement, goalSchema } from './goal.ts';

const strategy = z.union([z.string(), z.number().transform(String)], { error: "must be a strategy's name or number" });

const points = z.number().min(-1000).max(1000);

const schema = goalSchema('challenge', {
  challenger: strategy,
  champion: strategy,
  elo: z
    .tuple([points, points], { error: 'must be two numbers, [low, high]' })
    .refine(([low, high]) => low < high, 'must be [low, high] with low below high')
    .optional()
    .describe('In place of ε: `better: true` promises a lead above the first, and `false` one below the second.'),
});

export type ChallengeSpec = z.output<typeof schema>;

export interface ChallengeAnswer {
  summary: string;
  challenger: string;
  champion: string;
  better: boolean | null;
  advantage: LikelyInterval;
  elo?: LikelyInterval;
}

/** The advantage of a challenger that wins every match, if the game says what a win is. */
function advantageOfWinning({ constantSum, range }: GameShape): number | undefined {
  return constantSum !== undefined && range ? shareScale(2, constantSum, range).unit : undefined;
}

/** The advantages that the two verdicts speak of. With only a budget, both are 0. */
export function thresholdsOf(game: GameShape, { elo }: ChallengeSpec, epsilon = 0): Range {
  if (!elo) return [0, epsilon];
  return elo.map((lead) => (2 * shareOfElo(lead) - 1) * (advantageOfWinning(game) as number)) as Range;
}

/** The two profiles of a pair of matches: with the challenger in the first seat, and in the second. */
export function seatingsOf({ players }: GameShape, { challenger, champion }: ChallengeSpec): number[][] {
  const seats = players.length === 1 ? [players[0], players[0]] : players;
  const challengers = seats.map((player) => findStrategy(player, challenger, 'goal.challenger'));
  const champions = seats.map((player) => findStrategy(player, champion, 'goal.champion'));
  return [
    [challengers[0], champions[1]],
    [champions[0], challengers[1]],
  ];
}

function summarize({ challenger, champion, elo }: ChallengeSpec, better: boolean | null, epsilon = 0): string {
  if (better === null) return `It is not yet decided whether ${challenger} beats ${champion}.`;
  if (elo) {
    const claim = better ? `passes: its lead over ${champion} is above` : `fails: its lead over ${champion} is below`;
    return `${challenger} ${claim} ${elo[better ? 0 : 1]} Elo.`;
  }
  if (better) return `${challenger} beats ${champion}.`;
  return epsilon > 0
    ? `${challenger} does not beat ${champion} by ${epsilon} or more.`
    : `${champion} beats ${challenger}.`;
}

function answer(
  game: GameShape,
  spec: ChallengeSpec,
  found: { better: boolean | null; advantage: LikelyInterval; epsilon?: number },
): ChallengeAnswer {
  const { better, advantage, epsilon } = found;
  const { challenger, champion } = spec;
  const fields = { summary: summarize(spec, better, epsilon), challenger, champion, better, advantage };
  const win = advantageOfWinning(game);
  if (win === undefined) return fields;
  const { estimate, lower, upper, likely } = advantage;
  const inElo = (value: number): number => eloOfShare((1 + value / win) / 2);
  const elo = {
    estimate: inElo(estimate),
    lower: inElo(lower),
    upper: inElo(upper),
    likely: likely.map(inElo) as Range,
  };
  return { ...fields, elo };
}

/** Whether one strategy beats another in their own matches. `methods/challenge.ts` meets it. */
export const challenge: GoalStatement<typeof schema> & { answer: typeof answer } = {
  schema,
  reply: {
    summary: z.string().describe('The verdict, as a sentence.'),
    challenger: z.string(),
    champion: z.string(),
    better: z
      .boolean()
      .nullable()
      .describe('True promises an advantage above 0, and false one below ε. null while it is undecided.'),
    advantage: likelyInterval.describe("The challenger's expected utility less the champion's, over both seatings."),
    elo: likelyInterval.optional().describe('The same in Elo points, in a game with a range and a constant sum.'),
  },
  wording: {
    title: 'Challenge',
    titleOf: ({ challenger, champion }) => `${challenger} against ${champion}`,
    hint: 'Whether a new agent beats the champion in their own matches.',
    promise(epsilon, { elo }) {
      const [low, high] = elo?.map((lead) => `${lead} Elo`) ?? ['0', epsilon];
      return `the challenger's advantage is above ${low} if it is called better, and below ${high} if it is called no better`;
    },
  },
  route: ({ champion }) => ({ name: 'ratings', input: { anchor: champion } }),

  check(game, spec) {
    if (seatCount(game.players) !== 2) {
      throw new Problem('impossible', 'goal.type: a challenge needs a game of two seats. Ask for the goal "ranking".');
    }
    seatingsOf(game, spec);
    if (spec.challenger === spec.champion)
      throw new Problem('invalid', 'goal.champion: is the challenger itself. Name another strategy.');
    if (spec.metrics) throw new Problem('invalid', 'goal.metrics: a challenge compares only utilities. Leave it out.');
    if (spec.elo && advantageOfWinning(game) === undefined) {
      throw new Problem(
        'invalid',
        'goal.elo: needs a game with a range and a constantSum, which say what a win is. Give those, or epsilon.',
      );
    }
  },

  answer,
};
