import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import { type GameShape, type Range, UNBOUNDED } from '../game/game.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { betting } from '../stats/bounds/betting.ts';
import { around, type Watcher } from '../stats/bounds/bound.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { evenShare, twoSidedThreshold } from '../stats/ledger.ts';
import { variance } from '../stats/summary.ts';
import { BoundedMeans } from './bounded-means.ts';
import { type GainBounds, normalRadius } from './gain-bounds.ts';
import type { ProbeRound } from './probes.ts';

/** For each metric that is asked for, how near its estimate both bounds must come. */
export type Tolerances = Record<string, number>;

/** An outcome without a tolerance is bet on as if it were wanted to this share of its range. */
const USUAL_PRECISION = 1 / 50;

/** Each player's utility and then each metric, with its range and its tolerance, which is Infinity if none is asked. */
function outcomesOf({ players, range, metrics }: GameShape, asked: Tolerances): { range: Range; tolerance: number }[] {
  const tolerances = new Map(Object.entries(asked));
  return [
    ...players.map(() => ({ range: range ?? UNBOUNDED, tolerance: Infinity })),
    ...metrics.map((metric) => ({
      range: metric.range ?? UNBOUNDED,
      tolerance: tolerances.get(metric.name) ?? Infinity,
    })),
  ];
}

/** Draws that bring every asked metric within its tolerance, whatever the noise. Infinity if one has no range. */
export function mostOutcomeDraws(game: GameShape, tolerances: Tolerances, delta: number): number {
  const outcomes = outcomesOf(game, tolerances);
  // Betting never needs twice Hoeffding's count, even if its best stake has only a hundredth of the prior.
  const share = evenShare(delta, 100 * outcomes.length);
  return outcomes
    .filter(({ tolerance }) => tolerance < Infinity)
    .reduce(
      (most, { range, tolerance }) => Math.max(most, 2 * hoeffdingSamples(range[1] - range[0], tolerance, share)),
      0,
    );
}

/** Bounds what a candidate gives: each player's utility and each metric, which share `delta` equally. */
export class OutcomeBounds {
  private readonly game: GameShape;
  private readonly records: BoundedMeans;
  private readonly outcomes: { range: Range; tolerance: number; look: Watcher['look'] }[];

  constructor(name: string, game: GameShape, asked: Tolerances, delta: number, bounds: GainBounds, saved?: Blocks) {
    const wanted = outcomesOf(game, asked);
    const share = evenShare(delta, wanted.length);
    const normalLook: Watcher['look'] = (summary) =>
      around(summary.mean, normalRadius(summary.n, variance(summary), twoSidedThreshold(share), bounds.broadPrior));
    this.game = game;
    this.records = new BoundedMeans(name, wanted.length, saved);
    this.outcomes = wanted.map(({ range, tolerance }) => {
      const scale = Math.min(tolerance, USUAL_PRECISION * (range[1] - range[0]));
      return { range, tolerance, look: bounds.scale.normal ? normalLook : betting.watch(range, share, scale).look };
    });
    if (!saved) this.rebound();
  }

  /** Forgets the bounds so far, and makes them anew from the draws that it holds. */
  rebound(): void {
    this.outcomes.forEach(({ range }, k) => {
      this.records.setBounds(k, ...range);
      this.look(k);
    });
  }

  add(round: Pick<ProbeRound, 'outcome'>, draws: number): void {
    for (let k = 0; k < this.outcomes.length; k++) {
      for (let draw = 0; draw < draws; draw++) this.records.add(k, round.outcome(draw, k));
      this.look(k);
    }
  }

  private look(k: number): void {
    const { records } = this;
    if (records.summary(k).n === 0) return;
    const known: Range = [records.lower(k), records.upper(k)];
    const [lower, upper] = this.outcomes[k].look(records.summary(k), known);
    records.setBounds(k, Math.max(lower, known[0]), Math.min(upper, known[1]));
  }

  /** The greatest distance from a metric's estimate to one of its bounds, as a multiple of its tolerance. */
  get excess(): number {
    return this.outcomes.reduce((most, { tolerance }, k) => {
      if (tolerance === Infinity) return most;
      const { estimate, lower, upper } = this.interval(k);
      return Number.isNaN(estimate)
        ? Infinity
        : Math.max(most, (upper - estimate) / tolerance, (estimate - lower) / tolerance);
    }, 0);
  }

  private interval(k: number): Interval {
    const { n, mean } = this.records.summary(k);
    const [lower, upper] = [this.records.lower(k), this.records.upper(k)].sort((a, b) => a - b);
    return { estimate: n > 0 ? Math.min(upper, Math.max(lower, mean)) : NaN, lower, upper };
  }

  report(): Outcome {
    const { players, metrics } = this.game;
    const utilities = players.map((_, p) => this.interval(p));
    if (metrics.length === 0) return { utilities };
    const named = metrics.map(({ name }, m) => [name, this.interval(players.length + m)]);
    return { utilities, metrics: Object.fromEntries(named) };
  }

  save(blocks: Blocks): void {
    this.records.save(blocks);
  }
}
