import type { Finding } from '../../../certify/finding.ts';
import type { FoundPlay } from '../../../game/estimate.ts';
import type { Range } from '../../../game/game.ts';
import type { LikelyInterval } from '../../../stats/likely.ts';
import type { Mix } from './searches.ts';
import type { Standings } from './standings.ts';
import { type RaceTerms, rangeOf } from './terms.ts';
import type { Trial } from './trial.ts';

/** What a race has shown. It stands as the job's answer while the designs are searched further. */
export interface Verdict {
  leader: number;
  epsilon: number;
  items: VerdictItem[];
}

export interface VerdictItem {
  finding: Finding;
  /** The race's metric, widened by the doubt about the play. */
  value: LikelyInterval;
  /** Welfare and every metric at the play. */
  outcomes: FoundPlay['items'];
  ruledOut: boolean;
  /** Whether the doubt about its play could change the winner. */
  isDoubted: boolean;
  /** Where the second search ended, if the winner depends on that. */
  other?: { mix: Mix; value: number };
}

function withDoubt(terms: RaceTerms, value: LikelyInterval, doubt: Range): LikelyInterval {
  const [least, most] = rangeOf(terms);
  const [below, above] = terms.sign > 0 ? doubt : doubt.toReversed();
  const likely: Range = [Math.max(least, value.likely[0] - below), Math.min(most, value.likely[1] + above)];
  return { ...value, lower: Math.min(value.lower, likely[0]), upper: Math.max(value.upper, likely[1]), likely };
}

function decisiveOther(terms: RaceTerms, standings: Standings, trial: Trial, design: number): VerdictItem['other'] {
  const { leader, rivals } = standings;
  const second = trial.state.alternatives.find(({ kind }) => kind === 'second');
  if (!second) return undefined;
  const { mean: shift } = second.shift;
  const { epsilon = 0, sign } = terms;
  const overturns = rivals.some(({ design: rival, gap }) =>
    design === leader ? -shift - gap > epsilon : rival === design && shift - gap > epsilon,
  );
  return overturns ? { mix: second.mix, value: standings.values[design].estimate + sign * shift } : undefined;
}

export function verdictOf(terms: RaceTerms, trials: Trial[], standings: Standings): Verdict {
  const { leader, epsilon, rivals, values, doubts } = standings;
  const doubted = rivals.filter(({ gap, doubt }) => doubt - gap > (terms.epsilon ?? 0)).map(({ design }) => design);
  const items = trials.map((trial, design) => ({
    finding: trial.state.finding,
    value: withDoubt(terms, values[design], doubts[design]),
    outcomes: trial.outcomes(),
    ruledOut: rivals.some((rival) => rival.design === design && rival.excess < 0),
    isDoubted:
      design === leader
        ? doubted.length > 0 && doubts[design][0] > 0
        : doubted.includes(design) && doubts[design][1] > 0,
    other: decisiveOther(terms, standings, trial, design),
  }));
  return { leader, epsilon, items };
}

/** Whether every play has the tolerance, and the leader is within ε of every rival or, with no ε, has ruled all out. */
export function isProved(
  { leader, epsilon, items }: Verdict,
  asked: Pick<RaceTerms, 'epsilon' | 'tolerance'>,
): boolean {
  if (items.some(({ finding }) => finding.regret.upper > (asked.tolerance ?? Infinity))) return false;
  if (asked.epsilon !== undefined) return epsilon <= asked.epsilon;
  return items.every(({ ruledOut }, design) => ruledOut || design === leader);
}
