import type { Interval } from '../game/estimate.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { lowerBound, twoPoint } from '../stats/bounds/wealth.ts';
import type { Deviations, ProbeRound } from './probes.ts';
import { Records } from './records.ts';
import { type RegretTest, samplesToReject, type TestSetup } from './regret-bound.ts';

/**
 * External regret: the greatest gain of one fixed deviation. The worst deviation is fixed before the samples, and the
 * upper bound fails only if that one's does, so its δ is not divided. Any deviation could spoil the lower bound.
 */
export class ExternalTest implements RegretTest {
  private readonly setup: TestSetup;
  private readonly gains: Records;
  /** The record of each player's first strategy. */
  private readonly firsts: number[] = [];
  private readonly size: number = 0;

  constructor(setup: TestSetup) {
    const { name, game, mix, c, saved } = setup;
    this.setup = setup;
    for (const { strategies } of game.players) {
      this.firsts.push(this.size);
      this.size += strategies.length;
    }
    this.gains = new Records(name, this.size, saved);
    if (saved) return;
    game.players.forEach(({ strategies }, p) => {
      for (let s = 0; s < strategies.length; s++) {
        // A deviation changes nothing whenever it is what would have been played anyway.
        const reach = c * (strategies.length === 1 ? 0 : 1 - (mix?.[p][s] ?? 0));
        this.gains.setBounds(this.firsts[p] + s, -reach, reach);
      }
    });
  }

  add(round: ProbeRound, draws: number): void {
    round.plan.deviations.forEach((tried, p) => {
      if (tried.length === 0) return;
      const baseline = this.baselines(round, p);
      for (let draw = 0; draw < draws; draw++) {
        const base = baseline(draw);
        for (let k = 0; k < tried.length; k++)
          this.gains.add(this.firsts[p] + tried[k], round.earned(draw, p, k) - base);
      }
      for (const s of tried) this.look(this.firsts[p] + s);
    });
  }

  /**
   * What the candidate earned in each draw. Under a mix, a drawn strategy that is among those tried is replaced by
   * their weighted average, which has the same expectation and less variance.
   */
  private baselines(round: ProbeRound, p: number): (draw: number) => number {
    const mix = this.setup.mix?.[p];
    if (!mix) return (draw) => round.outcome(draw, p);
    const tried = round.plan.deviations[p];
    const isTried = new Set(tried);
    const mass = tried.reduce((sum, s) => sum + mix[s], 0);
    return (draw) => {
      if (!isTried.has(round.played(draw, p))) return round.outcome(draw, p);
      let sum = 0;
      for (let k = 0; k < tried.length; k++) sum += mix[tried[k]] * round.earned(draw, p, k);
      return sum / mass;
    };
  }

  private look(k: number): void {
    const { gains } = this;
    const { c, prior, upperDelta, lowerDelta } = this.setup;
    const summary = gains.summary(k);
    const upper = -lowerBound(twoPoint(summary, -1), -c, -Math.log(upperDelta), -gains.upper(k), prior);
    const lower =
      lowerDelta > 0 && summary.mean > 0
        ? lowerBound(twoPoint(summary), -c, Math.log(this.size / lowerDelta), gains.lower(k), prior)
        : gains.lower(k);
    gains.setBounds(k, lower, upper);
  }

  regret(): Interval {
    let [estimate, lower, upper] = [0, 0, 0];
    let sampled = false;
    for (let k = 0; k < this.size; k++) {
      const { n, mean } = this.gains.summary(k);
      sampled ||= n > 0;
      estimate = Math.max(estimate, mean);
      lower = Math.max(lower, this.gains.lower(k));
      upper = Math.max(upper, this.gains.upper(k));
    }
    upper = Math.max(lower, upper);
    return { estimate: sampled || upper === 0 ? Math.min(Math.max(estimate, lower), upper) : NaN, lower, upper };
  }

  open(target: number): Deviations {
    return this.setup.game.players.map(({ strategies }, p) =>
      strategies.flatMap((_, s) => (this.gains.upper(this.firsts[p] + s) > target ? [s] : [])),
    );
  }

  drawsNeeded(target: number, hopeful: boolean): number {
    const { c, upperDelta } = this.setup;
    // Chance seldom takes any of the deviations this many standard errors above its mean.
    const errors = hopeful ? Math.sqrt(2 * Math.log(20 * this.size)) : 0;
    let most = 0;
    for (let k = 0; k < this.size; k++) {
      const { n, mean, m2 } = this.gains.summary(k);
      if (n === 0 || this.gains.upper(k) <= target) continue;
      const gap = target - mean + (errors * Math.sqrt(m2)) / n;
      most = Math.max(most, samplesToReject(gap, m2 / n, c, -Math.log(upperDelta)));
    }
    return most;
  }

  save(blocks: Blocks): void {
    this.gains.save(blocks);
  }
}
