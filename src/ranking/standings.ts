import { promisedPairs } from '../analysis/ratings/ranks.ts';
import type { Pause } from '../contracts/pause.ts';
import { type GameShape, type Range, UNBOUNDED } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { betting } from '../stats/bounds/betting.ts';
import type { Watcher } from '../stats/bounds/bound.ts';
import { normal } from '../stats/bounds/normal.ts';
import { FALSE_ALARM, type Marks, watchForChange } from '../stats/change.ts';
import { divide, evenShare, oneSidedThreshold } from '../stats/ledger.ts';
import { type LikelyInterval, likelyAround, standardErrorOf, withLikely } from '../stats/likely.ts';
import { roundingAmong } from '../stats/rounding.ts';
import { combine, NO_SAMPLES, type Summary, withSample } from '../stats/summary.ts';
import { type MarginTest, marginByBetting, marginByInterval } from './comparison.ts';
import { sharesTables } from './fixtures.ts';
import { Matchups } from './matchups.ts';

/** Tuning: a stage has this many rounds, or this share of those that its least tried agent has, whichever is more. */
const LEAST_ROUNDS = 4;
const GROWTH = 0.05;

/**
 * The comparisons that a ranking rests on. A wrong answer needs a truly better agent to be placed behind a truly worse
 * one: with `top`, one of the true top behind one of the rest. Those pairs are fixed, so δ is divided among them alone.
 */
export function countComparisons(agents: number, top?: number): number {
  return top === undefined ? (agents * (agents - 1)) / 2 : top * Math.max(0, agents - top);
}

/** One agent's round: its utility in each seating that was played, and the agents that it met. */
export interface Played {
  utilities: number[];
  opponents: number[];
}

/** The results of one stage: for each agent that played in it, one for each round. */
type StageResults = Map<number, number[]>;

/** The differences of two agents' results, in the stages that both have played. */
interface Comparison {
  stagesRead: number;
  /** By the test's bins, of which some are empty. */
  bins: Summary[];
  proved: boolean;
}

/** What the results prove of the agents as they are now ordered. */
export interface Review {
  /** The least ε for which the promise holds. */
  epsilon: number;
  /** For each agent whose place is in doubt, the differences of one comparison that keeps it so. */
  open: Map<number, Summary>;
}

/** The agents' scores with their bounds, and the comparisons between them. It is all derived from the results. */
export class Standings {
  readonly scores: LikelyInterval[];
  /** The log of the wealth that settles a comparison. */
  readonly threshold: number;
  private readonly names: string[];
  private readonly range: Range;
  private readonly delta: number;
  private readonly top?: number;
  /** The margin that comparisons must reach. A job with only a budget aims at 0. */
  private readonly aim: number;
  private readonly stages: StageResults[] = [];
  private readonly summaries: Summary[];
  private readonly matchups: Matchups[];
  private readonly streams: { all: Summary; marks: Marks }[];
  private readonly watcher: Watcher;
  private readonly test: MarginTest;
  /** By `ahead * agents + behind`. */
  private readonly comparisons = new Map<number, Comparison>();

  constructor(names: string[], { players, range = UNBOUNDED }: GameShape, settings: JobSettings, top?: number) {
    const { epsilon, delta, bound, maxQueries = 1 } = settings;
    const [low, high] = range;
    this.names = names;
    this.range = range;
    this.delta = delta;
    this.top = top;
    this.aim = epsilon ?? 0;
    this.scores = names.map(() => withLikely({ estimate: NaN, lower: low, upper: high }, range));
    this.summaries = names.map(() => NO_SAMPLES);
    this.matchups = names.map(() => new Matchups(names.length - 1));
    this.streams = names.map(() => ({ all: NO_SAMPLES, marks: [] }));

    const shares = divide('ranking', delta);
    // About how narrow the bounds will get. It follows from settings alone, so it may choose stakes.
    const scale = epsilon ?? (high - low) * Math.min(0.5, Math.sqrt(names.length / maxQueries));
    const perComparison = evenShare(shares.comparisons, Math.max(1, countComparisons(names.length, top)));
    this.threshold = oneSidedThreshold(perComparison);
    // No schedule fixes an agent's count of rounds, which of the bounds with a guarantee only betting allows.
    this.watcher = (bound === 'normal' ? normal : betting).watch(
      range,
      evenShare(shares.scores, names.length),
      2 * scale,
    );
    this.test =
      bound === 'normal'
        ? marginByInterval(normal.watch(UNBOUNDED, perComparison, scale))
        : marginByBetting(range, perComparison, scale, !sharesTables(players));
  }

  /** The rounds of the least tried of these agents. */
  fewestRounds(agents: number[]): number {
    return agents.reduce((fewest, agent) => Math.min(fewest, this.summaries[agent].n), Infinity);
  }

  /** The rounds of the next stage, if these agents play in it. */
  stageLength(agents: number[]): number {
    const least = this.fewestRounds(agents);
    return this.watcher.nextLook(least + Math.max(LEAST_ROUNDS, Math.floor(GROWTH * least))) - least;
  }

  /** Counts a stage, in which each agent has played the same rounds. */
  add(played: Map<number, Played[]>): void {
    const stage: StageResults = new Map();
    for (const [agent, rounds] of played) {
      const results = rounds.map(({ utilities }) => utilities.reduce((sum, one) => sum + one) / utilities.length);
      stage.set(agent, results);
      this.summaries[agent] = results.reduce(withSample, this.summaries[agent]);
      for (const [round, { opponents }] of rounds.entries()) this.matchups[agent].add(opponents, results[round]);
      this.scores[agent] = this.scoreOf(agent);
      this.watch(
        agent,
        rounds.map(({ utilities }) => utilities[0]),
      );
    }
    this.stages.push(stage);
  }

  private scoreOf(agent: number): LikelyInterval {
    const summary = this.summaries[agent];
    const [low, high] = this.watcher.look(summary, this.range);
    const [lower, upper] = [Math.max(this.range[0], low), Math.min(this.range[1], high)];
    const estimate = Math.min(upper, Math.max(lower, this.matchups[agent].evenMean(summary.mean, summary.n)));
    return withLikely({ estimate, lower, upper }, likelyAround(estimate, standardErrorOf(summary), this.delta));
  }

  /**
   * Throws if an agent has changed, which in a large league no one pairing would show. The test needs samples that are
   * alike, so it reads one seating of each round.
   */
  private watch(agent: number, utilities: number[]): void {
    const stream = this.streams[agent];
    stream.all = utilities.reduce(withSample, stream.all);
    const risk = evenShare(divide('falseAlarm', FALSE_ALARM).utilities, this.names.length);
    const subject = (): string => `the score of ${JSON.stringify(this.names[agent])}`;
    const rounding = (): number => roundingAmong(this.summaries, this.range);
    const change = watchForChange(stream.all, stream.marks, risk, subject, rounding);
    if (change) throw new Problem('refuted', change);
  }

  /** The filled bins of a comparison, unless it has reached the aim at the end of some stage. */
  private openBins(ahead: number, behind: number): Summary[] | undefined {
    const { stages, test } = this;
    const key = ahead * this.names.length + behind;
    const comparison = this.comparisons.get(key) ?? { stagesRead: 0, bins: [], proved: false };
    this.comparisons.set(key, comparison);
    const { bins } = comparison;
    while (!comparison.proved && comparison.stagesRead < stages.length) {
      const stage = stages[comparison.stagesRead++];
      const [own, others] = [stage.get(ahead), stage.get(behind)];
      if (!own || !others) continue;
      own.forEach((result, round) => {
        const bin = test.binOf(result - others[round]);
        bins[bin] = withSample(bins[bin] ?? NO_SAMPLES, result - others[round]);
      });
      comparison.proved = test.proves(bins.filter(Boolean), this.aim);
    }
    return comparison.proved ? undefined : bins.filter(Boolean);
  }

  /** Checks every pair that the promise speaks of: by the two scores' own bounds, or else by their differences. */
  async review(pause: Pause): Promise<Review> {
    const { scores, test, aim } = this;
    const open: Review['open'] = new Map();
    let epsilon = 0;
    for (const [ahead, rivals] of promisedPairs(scores, this.top)) {
      for (const behind of rivals) {
        const byScores = scores[behind].upper - scores[ahead].lower;
        // Most pairs of a large field can change neither ε nor who plays on. They catch up once they can.
        if (byScores <= epsilon && open.has(ahead) && open.has(behind)) continue;
        const bins = byScores > aim ? this.openBins(ahead, behind) : undefined;
        if (!bins) {
          epsilon = Math.max(epsilon, Math.min(byScores, aim));
          continue;
        }
        for (const agent of [ahead, behind]) {
          const differences = bins.length > 0 ? bins.reduce(combine) : NO_SAMPLES;
          if (differences.mean < (open.get(agent)?.mean ?? Infinity)) open.set(agent, differences);
        }
        if (byScores <= epsilon || test.proves(bins, epsilon)) continue;
        epsilon = Math.min(byScores, test.leastMargin(bins));
      }
      await pause();
    }
    return { epsilon, open };
  }

  /** Those of the `open` agents whose comparisons have not reached even this wider `margin`. */
  async contenders(open: Review['open'], margin: number, pause: Pause): Promise<number[]> {
    const { scores, test } = this;
    const found = new Set<number>();
    for (const [ahead, rivals] of promisedPairs(scores, this.top)) {
      for (const behind of open.has(ahead) ? rivals : []) {
        if (!open.has(behind) || (found.has(ahead) && found.has(behind))) continue;
        const bins = scores[behind].upper - scores[ahead].lower > margin && this.openBins(ahead, behind);
        if (bins && !test.proves(bins, margin)) found.add(ahead).add(behind);
      }
      await pause();
    }
    return [...found];
  }
}
