import { orderBy } from '../analysis/ratings/ranks.ts';
import { isLeague } from '../game/constant-sum.ts';
import type { Interval } from '../game/estimate.ts';
import { type GameShape, type Range, UNBOUNDED } from '../game/game.ts';
import type { Pause } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { bounds } from '../stats/bounds/index.ts';
import { describeChange, differsFromStart, FALSE_ALARM } from '../stats/change.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { addSummary, FIELDS, readMean, readSummary } from '../stats/summary.ts';
import { Comparison, type MarginTest, marginByBetting, marginByInterval } from './comparison.ts';
import type { Results } from './results.ts';

/** Tuning: an agent in doubt plays this many more rounds, or this share of those that it has, whichever is more. */
const LEAST_STEP = 4;
const GROWTH = 0.05;

/** Tuning: a change in an agent's results is looked for at counts of rounds that lie this ratio apart. */
const FIRST_SPLIT = 12;
const SPLIT_RATIO = 1.15;

/**
 * The comparisons that a ranking rests on. A wrong answer needs a truly better agent to be placed behind a truly worse
 * one: with `top`, one of the true top behind one of the rest. Those pairs are fixed, so δ is divided among them alone.
 */
export function countComparisons(agents: number, top?: number): number {
  return top === undefined ? (agents * (agents - 1)) / 2 : top * Math.max(0, agents - top);
}

/** About how narrow the bounds will get. It follows from the settings alone, so it may choose stakes. */
export function scaleOf([low, high]: Range, agents: number, { epsilon, maxQueries = 1 }: JobSettings): number {
  return epsilon ?? (high - low) * Math.min(0.5, Math.sqrt(agents / maxQueries));
}

/** What the results prove of the agents as they are now ordered. */
export interface Review {
  /** The least ε for which the promise holds. */
  epsilon: number;
  /** The agents that hold an open comparison back, since they have played no more rounds than its other side. */
  lagging: number[];
}

/** The agents' scores with their bounds, and the comparisons between them. It is all derived from the results. */
export class Standings {
  /** The rounds that count for each agent: always its first ones, and a count that `nextCount` gave. */
  readonly counts: number[];
  readonly scores: Interval[];
  private readonly results: Results;
  private readonly range: Range;
  private readonly top?: number;
  /** The margin that comparisons must reach. A job with only a budget aims at 0. */
  private readonly aim: number;
  private readonly summaries: Float64Array;
  /** Per agent: some earlier counts, each with the mean of its results up to there. */
  private readonly splits: [count: number, mean: number][][];
  private readonly watcher: Watcher;
  private readonly test: MarginTest;
  /** By `ahead * agents + behind`. */
  private readonly comparisons = new Map<number, Comparison | 'proved'>();

  constructor(results: Results, agents: number, { players, range }: GameShape, settings: JobSettings, top?: number) {
    this.results = results;
    this.range = range ?? UNBOUNDED;
    this.top = top;
    this.aim = settings.epsilon ?? 0;
    const [low, high] = this.range;
    this.counts = new Array(agents).fill(0);
    this.scores = this.counts.map(() => ({ estimate: NaN, lower: low, upper: high }));
    this.summaries = new Float64Array(agents * FIELDS);
    this.splits = this.counts.map(() => []);

    const bound = bounds[settings.bound];
    const shares = divide('ranking', settings.delta);
    const scale = scaleOf(this.range, agents, settings);
    const perComparison = evenShare(shares.comparisons, Math.max(1, countComparisons(agents, top)));
    this.watcher = bound.watch(this.range, evenShare(shares.scores, agents), 2 * scale);
    this.test = bound.bets
      ? marginByBetting(this.range, perComparison, scale, !isLeague(players))
      : marginByInterval(bound.watch([low - high, high - low], perComparison, scale));
  }

  /** The count of rounds that follows `count`. All agents share this schedule. */
  nextCount(count: number): number {
    return this.watcher.nextLook(count + Math.max(LEAST_STEP, Math.floor(GROWTH * count)));
  }

  /** Counts the agent's results up to round `end`. */
  extend(agent: number, end: number): void {
    if (end <= this.counts[agent]) return;
    const splits = this.splits[agent];
    for (let round = this.counts[agent]; round < end; round++) {
      const isDue = round >= Math.max(FIRST_SPLIT, SPLIT_RATIO * (splits.at(-1)?.[0] ?? 0));
      if (isDue) splits.push([round, readMean(this.summaries, agent * FIELDS)]);
      const utility = this.results.utility(agent, round);
      addSummary(this.summaries, agent * FIELDS, round, 1, utility, 0, utility, utility);
    }
    this.counts[agent] = end;
    const summary = readSummary(this.summaries, agent * FIELDS, end);
    const [lower, upper] = this.watcher.look(summary, this.range);
    const [low, high] = this.range;
    this.scores[agent] = { estimate: summary.mean, lower: Math.max(low, lower), upper: Math.min(high, upper) };
  }

  /** A sentence, if the agent's later results do not fit its earlier ones. In a large league no one pairing shows that. */
  findChange(agent: number, name: string): string | undefined {
    const all = readSummary(this.summaries, agent * FIELDS, this.counts[agent]);
    const risk = evenShare(divide('falseAlarm', FALSE_ALARM).utilities, this.counts.length);
    const split = this.splits[agent].find(([count, mean]) => differsFromStart(all, count, mean, risk));
    return split && describeChange(`the score of ${JSON.stringify(name)}`, all, ...split);
  }

  /** The agents, best first by their estimates. */
  order(): number[] {
    return orderBy(this.scores.map(({ estimate }) => estimate));
  }

  /** The comparison, unless it has reached the aim at some count of the schedule that both agents have played. */
  private openComparison(ahead: number, behind: number): Comparison | undefined {
    const key = ahead * this.counts.length + behind;
    const comparison = this.comparisons.get(key) ?? new Comparison(this.test);
    if (comparison === 'proved') return undefined;
    this.comparisons.set(key, comparison);
    while (comparison.rounds < Math.min(this.counts[ahead], this.counts[behind])) {
      comparison.read(this.results, ahead, behind, this.nextCount(comparison.rounds));
      if (!this.test.proves(comparison.bins(), this.aim)) continue;
      this.comparisons.set(key, 'proved');
      return undefined;
    }
    return comparison;
  }

  /** Checks every pair that the promise speaks of: by the two scores' own bounds, or else by their differences. */
  async review(pause: Pause): Promise<Review> {
    const { counts, scores, test, aim } = this;
    const order = this.order();
    const lagging = new Set<number>();
    const mayJoin = (agent: number, other: number): boolean => counts[agent] <= counts[other] && !lagging.has(agent);
    let epsilon = 0;
    for (const [place, ahead] of order.slice(0, this.top).entries()) {
      for (const behind of order.slice(this.top ?? place + 1)) {
        const byScores = scores[behind].upper - scores[ahead].lower;
        // Most pairs of a large field can change neither ε nor who plays on. They catch up once they can.
        if (byScores <= epsilon && !mayJoin(ahead, behind) && !mayJoin(behind, ahead)) continue;
        const open = byScores > aim ? this.openComparison(ahead, behind) : undefined;
        if (!open) {
          epsilon = Math.max(epsilon, Math.min(byScores, aim));
          continue;
        }
        for (const agent of [ahead, behind]) if (counts[agent] === open.rounds) lagging.add(agent);
        if (byScores <= epsilon || test.proves(open.bins(), epsilon)) continue;
        epsilon = Math.min(byScores, test.leastMargin(open.bins()));
      }
      await pause();
    }
    return { epsilon, lagging: [...lagging].sort((a, b) => counts[a] - counts[b] || a - b) };
  }
}
