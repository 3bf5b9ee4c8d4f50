import { logSum } from '../analysis/stationary.ts';
import { logWealth, stakeCap, type TwoPoint, twoPoint } from '../stats/bounds/wealth.ts';
import { normalRadius } from '../stats/differences.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import { NO_SAMPLES, type Summary, withSample } from '../stats/summary.ts';
import type { Betting, Claim, Reading } from './claim.ts';
import type { PlayerDraw } from './draws.ts';
import { TIE } from './prices.ts';
import type { GainGuess } from './proposer.ts';

export interface SwapRecord {
  player: number;
  strategies: number[];
  guess: GainGuess | null;
  /** For each advice that has been drawn, the gains of each strategy over it. */
  byAdvice: Record<number, Summary[]>;
}

/** The search for a bound stops within this share of it. */
const PRECISION = 2e-3;

/**
 * A player's swap regret: the gain of the best rule that maps each advised strategy to another. A rule's log wealth is
 * a sum over the advice, so the least wealth of any rule is found advice by advice. The bound fails only if the best
 * rule grows rich, and that rule is fixed before the draws, so δ is not divided among the rules.
 */
export class SwapClaim implements Claim {
  readonly player: number;
  readonly strategies: number[];
  private readonly record: SwapRecord;
  private readonly betting: Betting;

  constructor(record: SwapRecord, betting: Betting) {
    this.player = record.player;
    this.strategies = record.strategies;
    this.record = record;
    this.betting = betting;
  }

  add({ played, own, earned }: PlayerDraw): void {
    const { byAdvice } = this.record;
    byAdvice[played] = earned.map((value, k) => withSample(byAdvice[played]?.[k] ?? NO_SAMPLES, value - own));
  }

  read(): Reading {
    const { scale, likelyErrors } = this.betting;
    const rows = Object.values(this.record.byAdvice);
    const { draws, gain, variance } = bestRule(rows, 0);
    if (draws === 0) {
      const expected = this.record.guess ?? TIE;
      return {
        draws,
        estimate: NaN,
        error: Infinity,
        lower: 0,
        upper: scale.c,
        likely: [0, Infinity],
        expected,
      };
    }
    const upper = Math.min(scale.c, scale.normal ? this.normalUpper(rows, draws) : this.bettingUpper(rows, gain));
    const error = Math.sqrt(variance / draws);
    // The best rule so far owes part of its gain to luck, which is about this many standard errors at most.
    const luck = Math.sqrt(2 * Math.log(2 * this.strategies.length));
    const low = Math.min(bestRule(rows, luck).gain, gain - likelyErrors[0] * error);
    const expected = { mean: bestRule(rows, luck / 2).gain, error, variance };
    const likely: Reading['likely'] = [low, gain + likelyErrors[1] * error];
    return { draws, estimate: gain, error, lower: 0, upper, likely, expected };
  }

  /** Bisects between the best rule's gain so far and the whole range. */
  private bettingUpper(rows: Summary[][], gain: number): number {
    const laws = rows.map((row) => row.map((summary) => twoPoint(summary, -1)));
    let rejected = this.betting.scale.c;
    let open = gain;
    for (let step = 0; step < 40 && rejected - open > PRECISION * rejected; step++) {
      const middle = (open + rejected) / 2;
      if (this.rejects(laws, middle)) rejected = middle;
      else open = middle;
    }
    return rejected;
  }

  /** Whether every rule has grown rich by betting against "this rule gains at least `regret`". */
  private rejects(laws: TwoPoint[][], regret: number): boolean {
    const { scale, prior, upperDelta } = this.betting;
    const cap = stakeCap(-regret, -scale.c);
    const terms = Array.from(prior.stakes, (stake, k) => {
      let term = prior.logWeights[k];
      for (const row of laws) {
        let least = Infinity;
        for (const law of row) least = Math.min(least, logWealth(law, Math.min(stake, cap), -regret));
        term += least;
      }
      return term;
    });
    return logSum(terms) >= oneSidedThreshold(upperDelta);
  }

  /**
   * A rule's bound is its mean plus a multiple of its root mean square. A root lies below each of its tangents, and
   * along a tangent the bound is a sum over the advice, so one tangent bounds all rules at once.
   */
  private normalUpper(rows: Summary[][], draws: number): number {
    const { prior, upperDelta } = this.betting;
    const multiple = normalRadius(draws, 1, oneSidedThreshold(upperDelta), prior);
    if (multiple === Infinity) return Infinity;
    const squares = ({ n, mean, m2 }: Summary): number => m2 + n * mean * mean;
    const greatest = (value: (gains: Summary) => number): number =>
      rows.reduce((sum, row) => sum + Math.max(...row.map(value)), 0) / draws;
    const widest = Math.sqrt(greatest(squares));
    if (widest === 0) return 0;
    const alongTangent = (root: number): number =>
      (multiple * root) / 2 + greatest((gains) => gains.n * gains.mean + (multiple * squares(gains)) / (2 * root));
    return Math.min(...Array.from({ length: 12 }, (_, k) => alongTangent(widest / 1.5 ** k)));
  }
}

/** The mean and variance of the best rule's gain so far, with each of its parts lowered by some standard errors. */
function bestRule(rows: Summary[][], errors: number): { draws: number; gain: number; variance: number } {
  // Rare advice has too few draws to show its own variance, so all the parts are pooled.
  const parts = errors > 0 ? rows.flat() : [];
  const pooled = parts.reduce((sum, { m2 }) => sum + m2, 0) / parts.reduce((sum, { n }) => sum + n - 1, 1);
  const total = ({ n, mean, m2 }: Summary): number => n * mean - errors * Math.sqrt(Math.max(m2, n * pooled));
  let [draws, sum, squares] = [0, 0, 0];
  for (const row of rows) {
    const best = row.reduce((a, b) => (total(b) > total(a) ? b : a));
    draws += best.n;
    sum += Math.max(0, total(best));
    squares += best.m2 + best.n * best.mean ** 2;
  }
  return { draws, gain: sum / draws, variance: Math.max(0, squares / draws - (sum / draws) ** 2) };
}
