import type { Cycle } from '../analysis/ratings/pairings.ts';
import type { Interval } from '../game/estimate.ts';
import { listNames } from '../problem.ts';

/** The `summary` of ratings: what is known of the best and the weakest, and what each sentence rests on. */

export interface Leaderboard {
  names: string[];
  /** The strategies as they are listed. */
  order: number[];
  /** Per strategy: its rank by score, and by Elo. */
  ranks: Interval[];
  eloRanks?: Interval[];
  cycles: Cycle[];
  /** Set if some pair's bounds contradict Elo's model. */
  misfit: boolean;
  /** Bounds that hold only in the limit make nothing certain. */
  asymptotic: boolean;
  /** Set where scores leave out mirror matches that matter, so that the highest is not the best strategy. */
  omitsMirrors: boolean;
  /** What a ranking job has proved, which is more than the scores' own bounds do. */
  proof?: string;
}

function mayBeFirst(order: number[], ranks: Interval[]): number[] {
  return order.filter((strategy) => ranks[strategy].lower === 1);
}

function describeBest({ names, order, ranks, eloRanks, cycles, misfit }: Leaderboard, is: string): string {
  const byScore = mayBeFirst(order, ranks);
  const named = byScore.map((strategy) => names[strategy]);
  if (byScore.length === 1) return `${named[0]} ${is} the best by score.`;
  if (byScore.every((strategy) => ranks[strategy].upper === 1))
    return `The best score is shared by ${listNames(named, 5)}.`;

  const leader = names[order[0]];
  const some = ({ length }: number[]): string =>
    names.length === 2 ? 'either' : `${length === names.length ? 'any' : length} of the ${names.length}`;
  const open = `${some(byScore)} may have the best score.`;
  const byElo = eloRanks ? mayBeFirst(order, eloRanks) : byScore;
  // Elo cannot say which agent of a cycle is best.
  const isInCycle = cycles.some(({ agents, certain }) => certain && agents.includes(order[0]));
  if (byElo.length >= byScore.length || isInCycle) return `${leader} leads, but ${open}`;
  const model = misfit ? 'a model that some pairs contradict' : 'which is a model';
  const verdict =
    byElo.length === 1
      ? `${names[byElo[0]]} is the best by Elo, ${model}.`
      : `${leader} leads, and ${some(byElo)} may be the best by Elo, ${model}.`;
  return `${verdict} Without a model, ${open}`;
}

export function summarize(board: Leaderboard): string {
  const { names, order, ranks, cycles, asymptotic } = board;
  const [first, last] = [order[0], order[order.length - 1]];
  if (Number.isNaN(ranks[first].estimate)) return 'Nothing has been played.';
  if (board.omitsMirrors && !board.proof) {
    return `${names[first]} scores most against the other strategies. Without a constant sum, what a strategy earns against itself matters too, so ask for the equilibria.`;
  }
  const is = asymptotic ? 'appears to be' : 'is certainly';
  const [a, b, c] = cycles[0]?.agents.map((agent) => names[agent]) ?? [];
  const cycle =
    cycles[0]?.certain &&
    `There ${asymptotic ? is : 'is'} a cycle: ${a} beats ${b}, ${b} beats ${c}, and ${c} beats ${a}.`;
  const weakest = names.length > 2 && ranks[last].lower === names.length && `${names[last]} ${is} the weakest.`;
  const sentences = board.proof ? [board.proof, cycle, weakest] : [cycle, describeBest(board, is), weakest];
  return sentences.filter(Boolean).join(' ');
}
