import type { Finding } from '../../../certify/finding.ts';
import type { FoundPlay } from '../../../game/estimate.ts';
import type { Range } from '../../../game/game.ts';
import type { LikelyInterval } from '../../../stats/likely.ts';
import { isSameMix } from './doubt.ts';
import type { Mix } from './searches.ts';
import type { Standings } from './standings.ts';
import type { RaceTerms } from './terms.ts';
import type { Trial } from './trial.ts';

/** What a race has shown. It stands as the job's answer while the designs are searched further. */
export interface Verdict {
  leader: number;
  /** The least ε for which the promise holds of the leader, and no doubt speaks against it. */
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
  /** Whether a certificate has tested the play, and shown its regret to be within the tolerance. */
  isCertified: boolean;
  /** Whether the doubt about its play could change the winner. */
  isDoubted: boolean;
  /** Where the second search ended, if the winner depends on that, and whether both plays are surely equilibria. */
  other?: { mix: Mix; value: number; isSettled: boolean };
}

function withDoubt({ quantities, metric, sign }: RaceTerms, value: LikelyInterval, doubt: Range): LikelyInterval {
  const [least, most] = quantities[metric].range;
  const [below, above] = sign > 0 ? doubt : doubt.toReversed();
  const likely: Range = [Math.max(least, value.likely[0] - below), Math.min(most, value.likely[1] + above)];
  return { ...value, lower: Math.min(value.lower, likely[0]), upper: Math.max(value.upper, likely[1]), likely };
}

export function verdictOf(terms: RaceTerms, trials: Trial[], { leader, rivals, values, doubts }: Standings): Verdict {
  const { epsilon = 0, sign, quantities } = terms;
  const items = trials.map((trial, design): VerdictItem => {
    const { finding, second, results } = trial.state;
    const met = rivals.filter((rival) => design === leader || design === rival.design);
    const [side, towardsRival] = design === leader ? [0, -1] : [1, 1];
    const { mix, shift } = results.find((result) => second && isSameMix(result.mix, second.mix)) ?? {};
    const overturns = mix && shift && met.some(({ gap }) => towardsRival * shift.mean > gap + epsilon);
    const { isSettled, isCertified } = trial;
    return {
      finding,
      value: withDoubt(terms, values[design], doubts[design]),
      outcomes: quantities.map(({ name }, k) => ({ name, value: trial.value(k) })),
      ruledOut: design !== leader && met[0].excess < 0,
      isCertified,
      isDoubted: met.some(({ gap, doubt }) => doubt > gap + epsilon && doubts[design][side] > doubt / 2),
      other: overturns ? { mix, value: values[design].estimate + sign * shift.mean, isSettled } : undefined,
    };
  });
  return { leader, epsilon: Math.max(0, ...rivals.map(({ excess }) => excess)), items };
}

/** Whether every play is certified, and the leader is within ε of every rival or, with no ε, has ruled all out. */
export function isProved({ leader, epsilon, items }: Verdict, asked?: number): boolean {
  if (!items.every(({ isCertified }) => isCertified)) return false;
  if (asked !== undefined) return epsilon <= asked;
  return items.every(({ ruledOut }, design) => ruledOut || design === leader);
}
