import { logSum } from '../analysis/stationary.ts';
import type { Interval } from '../game/estimate.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { logWealth, stakeCap, type TwoPoint, twoPoint } from '../stats/bounds/wealth.ts';
import type { Summary } from '../stats/summary.ts';
import type { Deviations, ProbeRound } from './probes.ts';
import { Records } from './records.ts';
import { type RegretTest, samplesToReject, type TestSetup } from './regret-bound.ts';

/** The search for a bound stops within this share of it. */
const PRECISION = 2e-3;

/**
 * Swap regret: the gain of the best rule that maps each advised strategy to another. A rule's log wealth is a sum over
 * the advice, so the least wealth of any rule is found advice by advice. The upper bound fails only if the worst
 * player's worst rule grows rich, and both are fixed before the samples, so δ is not divided.
 */
export class SwapTest implements RegretTest {
  private readonly setup: TestSetup;
  /** A record per player, which holds its bounds, then one per player, advice and deviation. */
  private readonly records: Records;
  private readonly firsts: number[] = [];

  constructor(setup: TestSetup) {
    const { name, game, c, saved } = setup;
    this.setup = setup;
    let size = game.players.length;
    for (const { strategies } of game.players) {
      this.firsts.push(size);
      size += strategies.length ** 2;
    }
    this.records = new Records(name, size, saved);
    if (saved) return;
    for (const [p, { strategies }] of game.players.entries())
      this.records.setBounds(p, 0, strategies.length > 1 ? c : 0);
  }

  add(round: ProbeRound, draws: number): void {
    round.plan.deviations.forEach(({ length }, p) => {
      if (length === 0) return;
      for (let draw = 0; draw < draws; draw++) {
        const row = this.firsts[p] + round.played(draw, p) * length;
        const base = round.outcome(draw, p);
        for (let to = 0; to < length; to++) this.records.add(row + to, round.earned(draw, p, to) - base);
      }
      this.look(p);
    });
  }

  /** For each advice that has been drawn, the gains of each deviation. */
  private rows(p: number): Summary[][] {
    const { strategies } = this.setup.game.players[p];
    return strategies.flatMap((_, from) => {
      const row = this.firsts[p] + from * strategies.length;
      return this.records.summary(row).n > 0 ? [strategies.map((_, to) => this.records.summary(row + to))] : [];
    });
  }

  private look(p: number): void {
    const laws = this.rows(p).map((row) => row.map((summary) => twoPoint(summary, -1)));
    let rejected = this.records.upper(p);
    let open = this.observed(p, 0).gain;
    for (let step = 0; step < 40 && rejected - open > PRECISION * rejected; step++) {
      const middle = (open + rejected) / 2;
      if (this.rejects(laws, middle)) rejected = middle;
      else open = middle;
    }
    this.records.setBounds(p, 0, rejected);
  }

  /** Whether every rule has grown rich by betting against "this rule gains at least `regret`". */
  private rejects(laws: TwoPoint[][], regret: number): boolean {
    const { c, prior, upperDelta } = this.setup;
    const cap = stakeCap(-regret, -c);
    const terms = Array.from(prior.stakes, (stake, k) => {
      let term = prior.logWeights[k];
      for (const row of laws) {
        let least = Infinity;
        for (const law of row) least = Math.min(least, logWealth(law, Math.min(stake, cap), -regret));
        term += least;
      }
      return term;
    });
    return logSum(terms) >= -Math.log(upperDelta);
  }

  /** The mean and variance of the best rule's gain so far, with each of its parts lowered by some standard errors. */
  private observed(p: number, errors: number): { n: number; gain: number; variance: number } {
    const rows = this.rows(p);
    // Rare advice has too few draws to show its own variance, so all the parts are pooled.
    const parts = errors > 0 ? rows.flat() : [];
    const pooled = parts.reduce((sum, { m2 }) => sum + m2, 0) / parts.reduce((sum, { n }) => sum + n - 1, 1);
    const total = ({ n, mean, m2 }: Summary): number => n * mean - errors * Math.sqrt(Math.max(m2, n * pooled));
    let [n, sum, squares] = [0, 0, 0];
    for (const row of rows) {
      const best = row.reduce((a, b) => (total(b) > total(a) ? b : a));
      n += best.n;
      sum += Math.max(0, total(best));
      squares += best.m2;
    }
    return { n, gain: sum / n, variance: squares / n };
  }

  regret(): Interval {
    let [estimate, upper] = [0, 0];
    for (let p = 0; p < this.firsts.length; p++) {
      if (this.records.upper(p) === 0) continue;
      estimate = Math.max(estimate, this.observed(p, 0).gain);
      upper = Math.max(upper, this.records.upper(p));
    }
    return { estimate: Math.min(estimate, upper), lower: 0, upper };
  }

  open(target: number): Deviations {
    return this.setup.game.players.map(({ strategies }, p) =>
      this.records.upper(p) > target ? strategies.map((_, s) => s) : [],
    );
  }

  drawsNeeded(target: number, hopeful: boolean): number {
    const { game, c, upperDelta } = this.setup;
    let most = 0;
    game.players.forEach(({ strategies }, p) => {
      if (this.records.upper(p) <= target) return;
      const { n, gain, variance } = this.observed(p, hopeful ? Math.sqrt(2 * Math.log(2 * strategies.length)) : 0);
      if (n > 0) most = Math.max(most, samplesToReject(target - gain, variance, c, -Math.log(upperDelta)));
    });
    return most;
  }

  save(blocks: Blocks): void {
    this.records.save(blocks);
  }
}
