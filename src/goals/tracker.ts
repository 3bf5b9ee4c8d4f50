import { evaluate } from '../analysis/linear.ts';
import { possibleEquilibria, pureRegret } from '../analysis/pure.ts';
import { type Estimate, knownEstimate } from '../game/estimate.ts';
import type { OpenJob } from '../samples/method.ts';
import type { Paging } from '../schemas/common.ts';
import type { JobSettings } from '../schemas/job-settings.ts';
import { bounds } from '../stats/bounds/index.ts';
import { type LikelyInterval, withLikely } from '../stats/likely.ts';
import { LikelyTable } from '../table/likely-table.ts';
import type { Guide } from '../table/policies/goal-directed.ts';
import { type Attainment, metricTolerance } from '../table/policies/policy.ts';
import type { SampleTable } from '../table/table.ts';
import type { Assessment, Goal, GoalInput, Solution } from './goal.ts';
import { GridView } from './grid-view.ts';
import { type GoalSpec, goalOf } from './index.ts';
import { SampleNeeds } from './sample-needs.ts';
import { solveTask } from './solve.ts';

/** What a goal with a solver remembers. */
interface Candidates {
  /** The one that is being sampled for. */
  working?: Solution;
  /** The one with the least ε so far, which is the answer. A direct test may have proved an ε that the table has not. */
  best?: { candidate: Solution; epsilon: number };
  /** The table's samples when the solver last ran. */
  solvedAt?: number;
  /** The solves in a row that ran out of time. */
  timeouts?: number;
}

/** A candidate is solved for again once it has drifted by the first share of ε, and dropped at the second. */
const SOLVE_AGAIN = 0.05;
const STALE = 0.25;

/** The table grows by this factor between two solves. */
const SOLVE_GROWTH = 1.2;

/** A job gives up once this many solves in a row have run out of time. */
const MOST_TIMEOUTS = 2;

const OUT_OF_TIME =
  'The solver ran out of time on the estimated game. The answer is the best that was found. Drop strategies, or use algorithm "no-regret".';

/** With only a budget, the aim is this share of the ε reached. */
const STEP_AHEAD = 0.75;

/** An answer that is a list ends early, with a `next`, rather than list more seats than this. */
const MOST_SEATS_LISTED = 200_000;

/** Follows a goal on a table: keeps its candidate, and says how near it is and what it lacks. */
export class GoalTracker implements Guide {
  readonly goal: Goal;
  readonly memory: Candidates;
  /** The table as the goal reads it. */
  readonly view: Estimate;
  private readonly grid: GridView;
  private readonly table: SampleTable;
  private readonly settings: JobSettings;
  private readonly level: number;
  private readonly solver: NonNullable<OpenJob['solve']>;

  constructor(table: SampleTable, { settings, level, solve, state }: OpenJob) {
    this.level = level;
    this.table = table;
    this.settings = settings;
    this.solver = solve ?? solveTask;
    this.goal = goalOf(settings.goal.type);
    this.memory = state.own<Candidates>('goal', {});
    this.grid = new GridView(table, settings);
    this.view = this.grid.game;
  }

  private input(candidate: Solution): GoalInput<GoalSpec> {
    return {
      game: this.view,
      oneSided: this.grid.oneSided ?? this.view,
      table: this.table,
      spec: this.settings.goal,
      settings: this.settings,
      solution: candidate,
    };
  }

  /** The goal's answer, or the best so far. */
  answer({ limit, ...request }: Paging = { limit: Infinity }): object {
    if (this.grid.oneSided) this.grid.refresh();
    const game = this.table.toEstimate();
    const { best } = this.memory;
    const input = this.input(best?.candidate ?? this.memory.working ?? this.firstCandidate());
    const paging = { ...request, limit: Math.min(limit, Math.ceil(MOST_SEATS_LISTED / game.space.seats)) };
    const likely = new LikelyTable(this.table, this.level);
    const answer = this.goal.answer({ ...input, game, oneSided: this.grid.oneSided ?? game, likely }, paging);
    if (!best) return answer;
    // A direct test may have bounded the regret more tightly than the table does.
    const { regret } = answer as { regret: LikelyInterval };
    const upper = Math.min(regret.upper, best.epsilon);
    const bounded = { estimate: Math.min(regret.estimate, upper), lower: Math.min(regret.lower, upper), upper };
    return { ...answer, regret: withLikely(bounded, regret.likely) };
  }

  /** The candidate that stands in until a solver has proposed one. */
  private firstCandidate(): Solution {
    return this.goal.fromProfile?.(this.table.space, 0) ?? [];
  }

  private assessCandidate(candidate: Solution): Assessment {
    const assessment = this.goal.assess(this.input(candidate));
    if (this.goal.solve) this.propose(candidate, assessment.epsilon);
    return assessment;
  }

  /** Assesses the goal as it stands, with no solver. */
  assess(): Assessment {
    const { best } = this.memory;
    this.grid.refresh();
    // An asymptotic bound from fewer samples may have missed a rare loss, so it never outlives them.
    if (best && bounds[this.settings.bound].asymptotic)
      best.epsilon = this.goal.assess(this.input(best.candidate)).epsilon;
    return this.assessCandidate(this.memory.working ?? this.firstCandidate());
  }

  /** Makes a candidate the answer if its ε is the least yet. */
  propose(candidate: Solution, epsilon: number): void {
    if (epsilon < (this.memory.best?.epsilon ?? Infinity)) this.memory.best = { candidate, epsilon };
  }

  /** Assesses the goal, after looking for a better candidate if the estimates have moved away from the present one. */
  async improve(): Promise<Assessment> {
    const { memory, goal, settings } = this;
    const current = this.assess();
    const aim = this.aim(current);
    if (!goal.solve || this.achieved(current) <= (settings.epsilon ?? 0) || this.grid.seen.includes(0)) return current;
    const drift = memory.working ? (current.drift as number) : Infinity;
    if (drift <= SOLVE_AGAIN * aim) return current;
    const candidate = this.pureCandidate(STALE * aim) ?? (await this.solve());
    if (!candidate) return current;
    const proposed = this.assessCandidate(candidate);
    if (proposed.epsilon >= current.epsilon && drift <= STALE * aim) return current;
    memory.working = candidate;
    return proposed;
  }

  /** A single profile is the cheapest answer to certify, so it comes first where the estimates allow one. */
  private pureCandidate(slack: number): Solution | undefined {
    const { view, goal } = this;
    const near = possibleEquilibria(knownEstimate(view.space, view.estimate), slack).map((profile) => ({
      profile,
      ...pureRegret(view, profile),
    }));
    // Where the bounds are still open, only the estimates tell profiles apart.
    near.sort((a, b) => (Math.min(a.upper, b.upper) < Infinity ? a.upper - b.upper : a.estimate - b.estimate));
    for (const { profile } of near) {
      const candidate = goal.fromProfile?.(view.space, profile);
      if (candidate) return candidate;
    }
    return undefined;
  }

  /** Gives nothing until enough is new since the last solution, so that solving stays small beside simulating. */
  private async solve(): Promise<Solution | undefined> {
    const spent = this.table.total();
    if (spent < SOLVE_GROWTH * (this.memory.solvedAt ?? 0)) return undefined;
    this.memory.solvedAt = spent;
    const { space, estimate } = this.view;
    const task = { goal: this.settings.goal.type, players: space.players, payoffs: estimate };
    const solution = await this.solver(task);
    this.memory.timeouts = solution ? 0 : (this.memory.timeouts ?? 0) + 1;
    return solution;
  }

  private achieved(assessment: Assessment): number {
    return this.goal.solve ? (this.memory.best?.epsilon ?? Infinity) : assessment.epsilon;
  }

  /** The ε to work towards. If the budget cannot reach the job's, or it has none, it stays a step ahead of what has been reached. */
  private aim(assessment: Assessment): number {
    const { epsilon = 0, maxQueries = Infinity } = this.settings;
    const achieved = this.achieved(assessment);
    // Bounds narrow about as 1/√queries.
    const atTheEnd = achieved * Math.sqrt(this.table.total() / maxQueries);
    const isInReach = epsilon > 0 && !(atTheEnd > epsilon);
    return isInReach ? epsilon : Math.max(epsilon, Math.min(Number.MAX_VALUE, STEP_AHEAD * achieved));
  }

  /** Whether more samples cannot meet the goal. The job then says why. With no ε, they still improve the answer. */
  private isBlocked(assessment: Assessment): boolean {
    const { epsilon } = this.settings;
    const timedOut = (this.memory.timeouts ?? 0) >= MOST_TIMEOUTS;
    const obstacle = timedOut ? OUT_OF_TIME : epsilon && assessment.obstacle?.(epsilon);
    const { warnings } = this.table.header;
    if (obstacle && !warnings.includes(obstacle)) warnings.push(obstacle);
    return Boolean(obstacle);
  }

  /** What the goal lacks. Its metrics are sampled only once it is known where the answer lies. */
  needs(assessment: Assessment): SampleNeeds {
    const { epsilon, goal: spec } = this.settings;
    const needs = new SampleNeeds(this.view, this.table);
    if (!this.goal.partial && this.grid.seen.includes(0)) {
      for (const [profile, n] of this.grid.seen.entries()) if (n === 0) needs.grow(profile, Infinity);
      return needs;
    }
    const open = !(this.achieved(assessment) <= (epsilon ?? 0));
    if (open && this.isBlocked(assessment)) return needs;
    if (open) assessment.request(needs, this.aim(assessment));
    if (!spec.metrics || (open && epsilon !== undefined)) return needs;
    const { best } = this.memory;
    const { space, estimate, lower, upper } = this.view;
    for (const { profiles, probabilities } of (best ? this.assessCandidate(best.candidate) : assessment).outcomes()) {
      space.metrics.forEach(({ name }, m) => {
        const cells = Array.from(profiles, (profile) => space.metricCell(profile, m));
        const form = { cells, coefficients: [...probabilities] };
        const [least, mean, most] = [lower, estimate, upper].map((values) => evaluate(form, values));
        const tolerance = metricTolerance(spec.metrics, name);
        const excess = Math.max(most - mean, mean - least) / tolerance;
        if (tolerance < Infinity && !(excess <= 1)) needs.narrow(form, excess);
      });
    }
    return needs;
  }

  async next(): ReturnType<Guide['next']> {
    const assessment = await this.improve();
    const needs = this.needs(assessment);
    return { ...this.verdict(assessment, needs), factors: needs.factors };
  }

  attainment(): Attainment {
    return this.verdict(this.assess());
  }

  verdict(assessment: Assessment, needs = this.needs(assessment)): Attainment {
    const epsilon = this.achieved(assessment);
    return { epsilon, met: epsilon <= (this.settings.epsilon ?? 0) && needs.factors.size === 0 };
  }
}
