import type { Interval } from '../game/estimate.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { evenShare, oneSidedThreshold } from '../stats/ledger.ts';
import { BoundedMeans } from './bounded-means.ts';
import { drawsToProve, type GainGuess } from './gain-bounds.ts';
import type { Deviations, ProbeRound } from './probes.ts';
import {
  type DrawsLeft,
  luckyDraws,
  PRIOR_COST,
  type RegretBound,
  type RegretBoundSetup,
  soonestDraws,
} from './regret-bound.ts';

/** Where a search has guessed at the gains too, a hopeful reading lowers one by this many standard errors. */
const HOPE_WITH_GUESS = 1.5;

/**
 * External regret: the greatest gain of one fixed deviation. The worst deviation is fixed before the samples, and the
 * upper bound fails only if that one's does, so its δ is not divided. Any deviation could spoil the lower bound, so
 * that δ is.
 */
export class ExternalRegret implements RegretBound {
  private readonly setup: RegretBoundSetup;
  /** A record per player and strategy. */
  private readonly gains: BoundedMeans;
  private readonly guesses?: GainGuess[];
  /** The record of each player's first strategy. */
  private readonly firsts: number[] = [];
  private readonly size: number = 0;

  constructor(setup: RegretBoundSetup) {
    this.setup = setup;
    this.guesses = setup.guesses?.flat();
    for (const { strategies } of setup.game.players) {
      this.firsts.push(this.size);
      this.size += strategies.length;
    }
    this.gains = new BoundedMeans(setup.name, this.size, setup.saved);
    if (!setup.saved) this.rebound();
  }

  rebound(): void {
    const { game, mix, bounds } = this.setup;
    game.players.forEach(({ strategies }, p) => {
      for (let s = 0; s < strategies.length; s++) {
        // A deviation changes nothing whenever it is what would have been played anyway.
        const changes = strategies.length === 1 ? 0 : 1 - (mix?.[p][s] ?? 0);
        const reach = changes > 0 ? changes * bounds.scale.c : 0;
        this.gains.setBounds(this.firsts[p] + s, -reach, reach);
        this.look(this.firsts[p] + s);
      }
    });
  }

  add(round: ProbeRound, draws: number): void {
    round.plan.deviations.forEach((tried, p) => {
      if (tried.length === 0) return;
      const baselineOf = this.baselines(round, p);
      for (let draw = 0; draw < draws; draw++) {
        const baseline = baselineOf(draw);
        for (let k = 0; k < tried.length; k++) {
          this.gains.add(this.firsts[p] + tried[k], round.earned(draw, p, k) - baseline);
        }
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
    const { bounds, upperDelta, lowerDelta } = this.setup;
    const summary = gains.summary(k);
    if (summary.n === 0) return;
    const prior = bounds.priorFor(this.guesses?.[k]);
    const upper = bounds.upper(summary, oneSidedThreshold(upperDelta), gains.upper(k), prior);
    let lower = gains.lower(k);
    if (lowerDelta > 0 && summary.mean > 0) {
      lower = bounds.lower(summary, oneSidedThreshold(evenShare(lowerDelta, this.size)), lower, bounds.broadPrior);
    }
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

  /** Per player and strategy, the mean gain so far. */
  meanGains(): number[][] {
    return this.setup.game.players.map(({ strategies }, p) =>
      strategies.map((_, s) => this.gains.summary(this.firsts[p] + s).mean),
    );
  }

  drawsLeft(target: number): DrawsLeft[] {
    const { bounds, upperDelta } = this.setup;
    const threshold = oneSidedThreshold(upperDelta) + (this.guesses ? PRIOR_COST.guessed : PRIOR_COST.broad);
    // Chance seldom takes any of the deviations this many standard errors above its mean.
    const hope = this.guesses ? HOPE_WITH_GUESS : Math.sqrt(2 * Math.log(20 * this.size));
    const left: DrawsLeft[] = [];
    for (let k = 0; k < this.size; k++) {
      if (this.gains.upper(k) <= target) continue;
      const own = this.gains.summary(k);
      const { mean, variance, draws } = this.pooled(k);
      const error = Math.sqrt(variance / draws);
      const soonest = soonestDraws(own.n, own.mean, this.gains.upper(k), target);
      const further = (gap: number): number => drawsToProve(bounds.scale, gap, variance, threshold) - own.n;
      const hopeful = Math.max(0, further(target - mean + hope * error));
      left.push({
        // A gap that turns out smaller costs more than a larger one saves. One that is lost in the noise may go either way.
        likely: Math.max(Math.min(soonest, own.n), further(Math.max(target - mean - error / 2, error))),
        hopeful,
        soonest,
        fewest: Math.max(hopeful / 2, luckyDraws(soonest, target - own.mean, variance)),
      });
    }
    return left;
  }

  /** All that is known of a gain: the certificate's own draws, with the search's guess. With neither, it is a tie. */
  private pooled(k: number): GainGuess {
    const { n, mean, m2 } = this.gains.summary(k);
    const guess = this.guesses?.[k] ?? { mean: 0, variance: 0, draws: 0 };
    const draws = n + guess.draws;
    if (draws === 0) return { mean: 0, variance: 0, draws: 1 };
    return {
      mean: (n * mean + guess.draws * guess.mean) / draws,
      variance: (m2 + guess.draws * guess.variance) / draws,
      draws,
    };
  }

  save(blocks: Blocks): void {
    this.gains.save(blocks);
  }
}
