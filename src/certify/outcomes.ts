import type { Outcome } from '../analysis/expected.ts';
import type { Interval } from '../game/estimate.ts';
import type { GameShape, Range } from '../game/game.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { hoeffdingSamples } from '../stats/bounds/hoeffding.ts';
import { metricTolerance } from '../table/policies/policy.ts';
import type { ProbeRound } from './probes.ts';
import { Records } from './records.ts';

/** For each metric that is asked for, how near its estimate both bounds must come. */
export type Tolerances = Record<string, number>;

/** Draws that bring every asked metric within its tolerance, whatever the noise. */
export function mostOutcomeDraws({ players, metrics }: GameShape, tolerances: Tolerances, delta: number): number {
  const share = delta / (100 * (players.length + metrics.length));
  return metrics.reduce((most, { name, range }) => {
    const [low, high] = range as Range;
    return Math.max(most, 2 * hoeffdingSamples(high - low, metricTolerance(tolerances, name), share));
  }, 0);
}

/** Bounds what a candidate gives: each player's utility and each metric, which share `delta` equally. */
export class Outcomes {
  private readonly game: GameShape;
  private readonly records: Records;
  private readonly cells: { tolerance: number; watcher: Watcher }[];

  constructor(name: string, game: GameShape, tolerances: Tolerances, delta: number, saved?: Blocks) {
    const wanted = [
      ...game.players.map(() => ({ range: game.range as Range, tolerance: Infinity })),
      ...game.metrics.map(({ name, range }) => ({
        range: range as Range,
        tolerance: metricTolerance(tolerances, name),
      })),
    ];
    this.game = game;
    this.records = new Records(name, wanted.length, saved);
    this.cells = wanted.map(({ range, tolerance }, k) => {
      if (!saved) this.records.setBounds(k, ...range);
      const scale = Math.min(tolerance, (range[1] - range[0]) / 50);
      return { tolerance, watcher: betting.watch(range, delta / wanted.length, scale) };
    });
  }

  add(round: ProbeRound, draws: number): void {
    const { records } = this;
    this.cells.forEach(({ watcher }, k) => {
      for (let draw = 0; draw < draws; draw++) records.add(k, round.outcome(draw, k));
      records.setBounds(k, ...watcher.look(records.summary(k), [records.lower(k), records.upper(k)]));
    });
  }

  /** The greatest width of a metric, as a multiple of the width that is asked for. */
  get excess(): number {
    const { records } = this;
    return Math.max(...this.cells.map(({ tolerance }, k) => (records.upper(k) - records.lower(k)) / (2 * tolerance)));
  }

  private interval(k: number): Interval {
    const { n, mean } = this.records.summary(k);
    const [lower, upper] = [this.records.lower(k), this.records.upper(k)].sort((a, b) => a - b);
    const { tolerance } = this.cells[k];
    // The estimate of a finished metric lies within its tolerance of both bounds, even after rounding.
    const reach = upper - lower <= 2 * tolerance ? Math.max((upper - lower) / 2, tolerance * (1 - 1e-9)) : Infinity;
    const estimate = Math.min(upper, lower + reach, Math.max(lower, upper - reach, mean));
    return { estimate: n > 0 ? estimate : NaN, lower, upper };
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
