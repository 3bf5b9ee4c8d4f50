import { countDeviations } from '../game/deviations.ts';
import type { GameShape, Range } from '../game/game.ts';
import { checkTableSize, tableSize } from '../game/space.ts';
import { extremeEquilibria, type RaceShares } from '../goals/best-design/equilibria.ts';
import { type BestDesignSpec, bestDesign } from '../goals/best-design/index.ts';
import { DesignRace, type Entrant } from '../goals/best-design/race.ts';
import { bypassTie, type Criterion, type Study, studyDesign } from '../goals/best-design/study.ts';
import { answerOnTables } from '../goals/best-design/table-answer.ts';
import { GridView } from '../goals/grid-view.ts';
import { type TableShares, tableShares } from '../goals/shares.ts';
import { Problem } from '../problem.ts';
import type { Algorithm, Method, OpenJob, Progress, Step, WholeJob } from '../samples/method.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { bettingTest, type DifferenceTest, normalTest } from '../stats/differences.ts';
import { divide, evenShare } from '../stats/ledger.ts';
import { GoalDirected, type Guide } from '../table/policies/goal-directed.ts';
import { isPairable, pairCells } from '../table/policies/policy.ts';
import { pilotSizeFor } from '../table/sample-counts.ts';
import type { SampleTable } from '../table/table.ts';
import { designsOf, joinProgress, workInDesign } from './each-design.ts';
import { TableRounds, useEarlierDraws } from './table-rounds.ts';

/** With only a budget, the aim is this share of the ε reached. Tuning. */
const STEP_AHEAD = 0.75;

/** The share of ε by which correlated equilibria may widen a design's values, to spare it the proof of a tie. Tuning. */
const TIE_SLACK = 1 / 4;

/** Without a tolerance, a table's bets suit gains down to this share of the range. Tuning. */
const FINEST_GAIN = 1e-3;

/** A race reads the paired bound of every deviation, and each takes about 700 bytes. With more in all designs, it has none. */
const MOST_PAIRED_DEVIATIONS = 100_000;

/** Why the race can get no further. */
function describeObstacle(race: DesignRace): string {
  const hasLists = race.studies.some(({ likely }) => likely.length > 0);
  const listed = `The answer ${hasLists ? 'lists the equilibria of each design with their values' : "bounds each design's values"}.`;
  if (!race.countsNearEquilibria()) {
    return `Which design is best depends on which equilibrium is played, so more samples would not help. ${listed}`;
  }
  const tolerance = Number(Math.max(...race.studies.map((study) => study.tolerance)).toPrecision(3));
  return `Which design is best depends on which equilibrium is played, where a profile with a regret of up to ${tolerance} counts as one. Some of those seem to have a little regret, and continuing with a lower goal.tolerance may rule them out. ${listed}`;
}

function specOf({ goal }: JobSettings): BestDesignSpec {
  return goal as BestDesignSpec;
}

function metricRange({ metrics, range }: GameShape, name: string): Range | undefined {
  return (metrics.find((metric) => metric.name === name) ?? { range }).range;
}

/** About how narrow the metric's bounds will have to get. */
function metricScale(job: WholeJob): number {
  const { epsilon, maxQueries = 1 } = job.settings;
  const [low, high] = metricRange(job.game, specOf(job.settings).metric) ?? [0, 1];
  return epsilon ?? (high - low) / Math.sqrt(maxQueries);
}

/** Each design's table is bounded as for its pure equilibria, to the tolerance on regret, with the metric to ε. */
function tableJobs(job: WholeJob): OpenJob[] {
  const [low, high] = job.game.range ?? [0, 1];
  const { metric, tolerance = FINEST_GAIN * (high - low) } = specOf(job.settings);
  const goal = { type: 'pure-equilibria' as const, metrics: { [metric]: metricScale(job) } };
  const epsilon = job.game.metrics.some(({ name }) => name === metric)
    ? tolerance
    : Math.min(tolerance, metricScale(job));
  return job.designs.map((part) => ({ ...part, settings: { ...part.settings, goal, epsilon } }));
}

/** Bounds the difference between two designs' values. Each ordered pair of designs has a share of δ. */
function differenceTest(job: WholeJob): DifferenceTest | undefined {
  const { game, settings } = job;
  const { length } = designsOf(game);
  const share = evenShare(divide('designs', settings.delta).bestDesign, Math.max(1, length * (length - 1)));
  if (bounds[settings.bound].asymptotic) return normalTest(share);
  const [low, high] = metricRange(game, specOf(settings).metric) as Range;
  return bettingTest(high - low, share, metricScale(job));
}

/** One design's table, with the study of it that is kept until it has more samples. */
class Contender implements Entrant {
  readonly name: string;
  readonly table: SampleTable;
  private readonly job: OpenJob;
  /** The profiles that its next round grows, each by about its factor squared. */
  wanted = new Map<number, number>();
  private readonly shares: RaceShares;
  private readonly tableShares: TableShares;
  private readonly grid: GridView;
  private studied?: { samples: number; study: Study };

  constructor(name: string, job: OpenJob, isPaired: boolean) {
    const { game, settings } = job;
    this.shares = divide('designInRace', settings.delta);
    this.tableShares = tableShares(game, { ...settings, delta: this.shares.table });
    this.name = name;
    this.job = job;
    this.table = job.samples.openTable(pilotSizeFor(game, settings));
    if (isPaired) pairCells(this.table, settings, this.tableShares.pairs);
    this.grid = new GridView(this.table, settings);
  }

  /** `scale` is about how narrow the metric's bounds will have to get. */
  async study(criterion: Criterion, scale: number): Promise<Study> {
    const samples = this.table.total();
    if (this.studied?.samples !== samples) {
      this.grid.refresh();
      const { game } = this.grid;
      const study = await studyDesign(game, criterion, () => extremeEquilibria(game, this.table.pairs, this.shares));
      this.studied = { samples, study: await bypassTie(study, samples, TIE_SLACK * scale) };
    }
    return this.studied.study;
  }

  /** The race decides for all designs at once, so a table only takes the samples that it was given. */
  rounds(): TableRounds {
    const attainment = { epsilon: Infinity, met: false };
    const guide: Guide = { next: async () => ({ ...attainment, factors: this.wanted }), attainment: () => attainment };
    const { job, table, tableShares: shares } = this;
    useEarlierDraws(job, table, shares.scattered);
    return new TableRounds(job, table, new GoalDirected(table, job.settings, guide, shares.cells));
  }
}

function contendersOf(job: WholeJob): Contender[] {
  const designs = designsOf(job.game);
  const fits = designs.length * countDeviations(job.game.players) <= MOST_PAIRED_DEVIATIONS;
  const isPaired = fits && isPairable(job.game, job.settings);
  return tableJobs(job).map((part, design) => new Contender(designs[design].name, part, isPaired));
}

async function runRace(job: WholeJob, contenders: Contender[]): Promise<DesignRace> {
  const criterion = specOf(job.settings) as Criterion;
  const studies: Study[] = [];
  for (const contender of contenders) {
    studies.push(await contender.study(criterion, metricScale(job)));
    await job.pause();
  }
  return new DesignRace(contenders, studies, criterion, differenceTest(job));
}

class TableRace implements Method {
  readonly stream = 'table';
  private readonly job: WholeJob;
  private readonly contenders: Contender[];
  private readonly rounds: TableRounds[];

  constructor(job: WholeJob) {
    this.job = job;
    this.contenders = contendersOf(job);
    this.rounds = this.contenders.map((contender) => contender.rounds());
  }

  async plan(budget: number): Promise<Step> {
    const { contenders } = this;
    const { epsilon } = this.job.settings;
    const { race, achievedEpsilon, warnings = [] } = await this.judge();
    const met = race.isProved(epsilon ?? 0);
    const aim = epsilon ?? Math.min(Number.MAX_VALUE, STEP_AHEAD * race.epsilon);
    const wanted = met ? [] : this.wanted(race, aim);
    for (const [design, contender] of contenders.entries()) contender.wanted = wanted[design] ?? new Map();
    const blocked = !met && contenders.every((contender) => contender.wanted.size === 0);
    const progress = { achievedEpsilon, warnings: blocked ? [...warnings, describeObstacle(race)] : warnings };
    const remainingQueries = await this.orderRound(budget);
    if (remainingQueries > 0) return { status: 'running', ...progress, remainingQueries };
    return { status: met || (epsilon === undefined && !blocked) ? 'succeeded' : 'exhausted', ...progress };
  }

  async conclude(): Promise<Progress> {
    const { achievedEpsilon, warnings } = await this.judge();
    return { achievedEpsilon, warnings };
  }

  /** Brings every table's bounds up to date, and compares the designs. */
  private async judge(): Promise<Progress & { race: DesignRace }> {
    const { job } = this;
    const byDesign: Progress[] = [];
    for (const [design, rounds] of this.rounds.entries())
      byDesign.push(await workInDesign(job, design, () => rounds.conclude()));
    const race = await runRace(job, this.contenders);
    return {
      ...joinProgress(job.game, byDesign),
      achievedEpsilon: race.asAnswered(job.settings.epsilon).epsilon,
      race,
    };
  }

  private unsampled(): boolean {
    return this.contenders.some(({ table }) => table.drawn.data.includes(0));
  }

  /** For each design, the profiles to grow. Every profile gets first samples before any design is pressed. */
  private wanted(race: DesignRace, aim: number): Map<number, number>[] {
    if (this.unsampled()) {
      return this.contenders.map(({ table: { drawn } }) => {
        const unseen = [...drawn.data.keys()].filter((profile) => drawn.data[profile] === 0);
        return new Map(unseen.map((profile) => [profile, Infinity]));
      });
    }
    return race.dependsOnEquilibrium(aim) ? [] : race.needs(aim).map(({ factors }) => factors);
  }

  /** Has each table order its round, with an equal part of what the budget has left. Guesses the queries that they lack. */
  private async orderRound(budget: number): Promise<number> {
    const { job } = this;
    let sharing = this.contenders.filter(({ wanted }) => wanted.size > 0).length;
    let ordered = 0;
    let remaining = 0;
    for (const [design, { wanted }] of this.contenders.entries()) {
      const share = wanted.size > 0 ? Math.ceil((budget - ordered) / sharing--) : 0;
      const step = await workInDesign(job, design, () => this.rounds[design].plan(share));
      ordered += job.designs[design].samples.ordered;
      remaining += step.remainingQueries ?? 0;
    }
    return remaining;
  }
}

/** Samples the designs' tables for the goal `best-design`. */
export const bestDesignAlgorithm: Algorithm<WholeJob> = {
  fields: [],
  hasTable: () => true,
  answersFromTable: false,

  check(game, settings) {
    bestDesign.check?.(game, specOf(settings));
    if (settings.algorithm !== 'psp' || settings.samples !== undefined) {
      throw new Problem('impossible', 'algorithm: the goal "best-design" has a method of its own. Leave it out.');
    }
    checkTableSize(game);
  },

  forecast(job) {
    const { profiles, indices } = tableSize(job.game.players);
    const { maxQueries = Infinity, continueFrom } = job.settings;
    const minQueries = continueFrom ? 0 : Math.min(maxQueries, profiles * designsOf(job.game).length);
    return { profiles, indices, minQueries, maxQueries };
  },

  start: (job) => new TableRace(job),

  answer: async (job) =>
    answerOnTables(
      await runRace(job, contendersOf(job)),
      job.settings.epsilon,
      job.designs.map(({ samples }) => samples.queries),
    ),
};
