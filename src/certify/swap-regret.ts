import { logSum } from '../analysis/stationary.ts';
import type { Interval } from '../game/estimate.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { logWealth, stakeCap, type TwoPoint, twoPoint } from '../stats/bounds/wealth.ts';
import { oneSidedThreshold } from '../stats/ledger.ts';
import type { Summary } from '../stats/summary.ts';
import { BoundedMeans } from './bounded-means.ts';
import { drawsToProve, normalRadius } from './gain-bounds.ts';
import type { Deviations, ProbeRound } from './probes.ts';
import { type DrawsLeft, PRIOR_COST, type RegretBound, type RegretBoundSetup, soonestDraws } from './regret-bound.ts';

/** The search for a bound stops within this share of it. */
const PRECISION = 2e-3;

/** The gains of one player: a row for each advice that has been drawn, with a summary for each deviation. */
type GainRows = Summary[][];

/**
 * Swap regret: the gain of the best rule that maps each advised strategy to another. A rule's log wealth is a sum over
 * the advice, so the least wealth of any rule is found advice by advice. The upper bound fails only if the worst
 * player's worst rule grows rich, and both are fixed before the samples, so δ is not divided.
 */
export class SwapRegret implements RegretBound {
  private readonly setup: RegretBoundSetup;
  /** A record per player, which holds its bounds, then one per player, advice and deviation. */
  private readonly records: BoundedMeans;
  private readonly firsts: number[] = [];

  constructor(setup: RegretBoundSetup) {
    const { name, game, saved } = setup;
    this.setup = setup;
    let size = game.players.length;
    for (const { strategies } of game.players) {
      this.firsts.push(size);
      size += strategies.length ** 2;
    }
    this.records = new BoundedMeans(name, size, saved);
    if (!saved) this.rebound();
  }

  rebound(): void {
    const { game, bounds } = this.setup;
    game.players.forEach(({ strategies }, p) => {
      this.records.setBounds(p, 0, strategies.length > 1 ? bounds.scale.c : 0);
      this.look(p);
    });
  }

  add(round: ProbeRound, draws: number): void {
    round.plan.deviations.forEach(({ length }, p) => {
      if (length === 0) return;
      for (let draw = 0; draw < draws; draw++) {
        const row = this.firsts[p] + round.played(draw, p) * length;
        const baseline = round.outcome(draw, p);
        for (let to = 0; to < length; to++) this.records.add(row + to, round.earned(draw, p, to) - baseline);
      }
      this.look(p);
    });
  }

  private rows(p: number): GainRows {
    const { strategies } = this.setup.game.players[p];
    return strategies.flatMap((_, from) => {
      const row = this.firsts[p] + from * strategies.length;
      return this.records.summary(row).n > 0 ? [strategies.map((_, to) => this.records.summary(row + to))] : [];
    });
  }

  private look(p: number): void {
    const rows = this.rows(p);
    if (rows.length === 0) return;
    const known = this.records.upper(p);
    const upper = this.setup.bounds.scale.normal ? this.normalUpper(rows) : this.bettingUpper(rows, known);
    this.records.setBounds(p, 0, Math.min(known, upper));
  }

  /** Bisects between the best rule's gain so far and the `known` bound. */
  private bettingUpper(rows: GainRows, known: number): number {
    const laws = rows.map((row) => row.map((summary) => twoPoint(summary, -1)));
    let rejected = known;
    let open = bestRule(rows, 0).gain;
    for (let step = 0; step < 40 && rejected - open > PRECISION * rejected; step++) {
      const middle = (open + rejected) / 2;
      if (this.rejects(laws, middle)) rejected = middle;
      else open = middle;
    }
    return rejected;
  }

  /** Whether every rule has grown rich by betting against "this rule gains at least `regret`". */
  private rejects(laws: TwoPoint[][], regret: number): boolean {
    const { bounds, upperDelta } = this.setup;
    const { stakes, logWeights } = bounds.broadPrior;
    const cap = stakeCap(-regret, -bounds.scale.c);
    const terms = Array.from(stakes, (stake, k) => {
      let term = logWeights[k];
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
  private normalUpper(rows: GainRows): number {
    const { bounds, upperDelta } = this.setup;
    const { draws } = bestRule(rows, 0);
    const multiple = normalRadius(draws, 1, oneSidedThreshold(upperDelta), bounds.broadPrior);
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

  regret(): Interval {
    let [estimate, upper] = [0, 0];
    for (let p = 0; p < this.firsts.length; p++) {
      if (this.records.upper(p) === 0) continue;
      estimate = Math.max(estimate, bestRule(this.rows(p), 0).gain);
      upper = Math.max(upper, this.records.upper(p));
    }
    return { estimate: Math.min(estimate, upper), lower: 0, upper };
  }

  open(target: number): Deviations {
    return this.setup.game.players.map(({ strategies }, p) =>
      this.records.upper(p) > target ? strategies.map((_, s) => s) : [],
    );
  }

  drawsLeft(target: number): DrawsLeft[] {
    const { game, bounds, upperDelta } = this.setup;
    const threshold = oneSidedThreshold(upperDelta) + PRIOR_COST.broad;
    return game.players.flatMap(({ strategies }, p) => {
      if (this.records.upper(p) <= target) return [];
      const rows = this.rows(p);
      const further = (errors: number): number => {
        const { draws, gain, variance } = bestRule(rows, errors);
        // Before the first draw, it counts as a tie without noise.
        return Math.max(0, drawsToProve(bounds.scale, target - (gain || 0), variance || 0, threshold) - draws);
      };
      // The best rule so far owes part of its gain to luck, which is about this many standard errors at most.
      const luck = Math.sqrt(2 * Math.log(2 * strategies.length));
      const { draws, gain } = bestRule(rows, luck / 2);
      const soonest = soonestDraws(draws, gain, this.records.upper(p), target);
      const left = {
        likely: Math.max(soonest, further(luck / 2)),
        hopeful: further(luck),
        soonest,
        fewest: further(luck) / 2,
      };
      return strategies.map(() => left);
    });
  }

  save(blocks: Blocks): void {
    this.records.save(blocks);
  }
}

/** The mean and variance of the best rule's gain so far, with each of its parts lowered by some standard errors. */
function bestRule(rows: GainRows, errors: number): { draws: number; gain: number; variance: number } {
  // Rare advice has too few draws to show its own variance, so all the parts are pooled.
  const parts = errors > 0 ? rows.flat() : [];
  const pooled = parts.reduce((sum, { m2 }) => sum + m2, 0) / parts.reduce((sum, { n }) => sum + n - 1, 1);
  const total = ({ n, mean, m2 }: Summary): number => n * mean - errors * Math.sqrt(Math.max(m2, n * pooled));
  let [draws, sum, squares] = [0, 0, 0];
  for (const row of rows) {
    const best = row.reduce((a, b) => (total(b) > total(a) ? b : a));
    draws += best.n;
    sum += Math.max(0, total(best));
    squares += best.m2;
  }
  return { draws, gain: sum / draws, variance: squares / draws };
}
