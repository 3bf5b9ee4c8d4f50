import { expectedOutcome, type Outcome } from '../analysis/expected.ts';
import { Budget } from '../analysis/nash/budget.ts';
import { Expectation } from '../analysis/nash/expectation.ts';
import { Tables } from '../analysis/nash/tables.ts';
import { extent } from '../analysis/nash/vectors.ts';
import { distributionRegret, mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { achievedBy } from '../certify/finding.ts';
import type { Play } from '../certify/proposer.ts';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import { type Estimate, type Interval, requireSampled } from '../game/estimate.ts';
import { type Mix, toMix } from '../game/mix.ts';
import type { Method, OpenJob, Progress, Step } from '../samples/method.ts';
import { isTrialRule, kindOf, openTrainer, wantsMix } from './plan.ts';
import { curvesOf, HISTORY_GROWTH, type Trainer } from './trainer.ts';

/** A job plays at most this many rounds, and reads at most this many payoffs. */
const MOST_PLAYS = 1_000_000;
const MOST_WORK = 2e10;

/** One step reads about this many payoffs, so that the job can soon be cancelled. */
const WORK_PER_STEP = 2e7;

/** A distribution drops the profiles that have less than this share, all together. */
const DUST = 1e-7;

/** More play is of no use once the regret in the estimated game is this small a share of its upper bound. */
const NEGLIGIBLE = 0.01;

/** A play with the bounds that the table gives it. */
export interface Judged extends Partial<Outcome> {
  play: Play;
  regret: Interval;
}

export interface TablePlayState {
  /** The rounds of play when the history last took one. Play is repeatable, so a job that resumes plays them again. */
  recorded?: number;
  finding?: Judged;
}

/** Returns a function from a mix to each strategy's exact expected gain against it. */
function exactGains({ space, estimate }: Estimate): (mix: number[][]) => number[][] {
  const tables = Tables.of(space, estimate);
  const expectation = new Expectation(tables, new Budget());
  const losses = expectation.split(expectation.losses);
  // Losses are shares of each player's greatest loss, which the setting that holds a 1 shows in units of utility.
  const units = tables.losses.map((table, p) => {
    const first = table.indexOf(1) - (table.indexOf(1) % tables.sizes[p]);
    const [low, high] = extent(tables.payoffs[p].subarray(first, first + tables.sizes[p]));
    return table.includes(1) ? high - low : 0;
  });
  return (mix) => {
    expectation.evaluate(toMix(mix));
    return mix.map((own, p) => own.map((_, s) => units[p] * (expectation.played[p] - losses[p][s])));
  };
}

/** Learns on the exact expected payoffs of a known or estimated table. It orders no query. */
export class TablePlay implements Method {
  readonly stream = 'draws';
  private readonly job: OpenJob;
  private readonly table: Estimate;
  private readonly state: TablePlayState;
  private readonly given?: number[][];
  private play?: { trainer: Trainer; gains: (mix: number[][]) => number[][] };

  /** `given` is the mix to judge or, for a goal that looks for one, to begin with. */
  constructor(job: OpenJob, table: Estimate, state: TablePlayState, given?: number[][]) {
    this.job = job;
    this.table = table;
    this.state = state;
    this.given = given;
  }

  async plan(): Promise<Step> {
    const { job, table, state } = this;
    const { game, settings } = job;
    if (!this.play) {
      if (this.given) this.consider(toMix(this.given));
      if (settings.goal.type === 'regret' || this.isSettled()) return this.end();
      requireSampled(table);
      const [low, high] = extent(table.estimate.subarray(0, table.space.indices));
      const training = { c: high - low || 1, profiles: table.space.profiles, start: this.given };
      this.play = { trainer: openTrainer(game.players, settings, training), gains: exactGains(table) };
      const isResumed = state.recorded !== undefined;
      state.recorded ??= 0;
      if (!isResumed) return { status: 'running', achievedEpsilon: this.achieved, quiet: true };
    }
    const { trainer, gains } = this.play;
    const { recorded = 0 } = state;
    const work = table.space.indices + 1000;
    const mostPlays = Math.min(settings.maxQueries ?? Infinity, MOST_PLAYS, Math.ceil(MOST_WORK / work));
    const recordAt = Math.max(recorded + 1, recorded * HISTORY_GROWTH);
    const stopAt = Math.min(mostPlays, recordAt, trainer.draws + WORK_PER_STEP / work);
    let due = false;
    while (!due && !trainer.finished && trainer.draws < stopAt) {
      const joint = wantsMix(settings) ? undefined : playMix(table.space, toMix(trainer.mix));
      due = trainer.observe({ draws: 1, gains: gains(trainer.mix), variance: 0, joint });
      const pausing = job.pause();
      if (pausing) await pausing;
    }
    const isOver = trainer.finished || trainer.draws >= mostPlays;
    const history = { curves: curvesOf(game.players, trainer), quiet: trainer.draws < recordAt };
    if (!history.quiet) state.recorded = trainer.draws;
    if (isOver || (due && this.isWorthJudging(trainer))) {
      await this.conclude();
      if (isOver || this.isSettled()) return { ...this.end(), ...history };
      if (isTrialRule(settings.learner)) trainer.reject();
    }
    return { status: 'running', achievedEpsilon: this.achieved, ...history };
  }

  private get achieved(): number {
    return achievedBy(this.state.finding?.regret, this.job.settings.goal.type === 'regret');
  }

  /** Judging a distribution costs as much as many rounds of play, and its players have felt its regret already. */
  private isWorthJudging(trainer: Trainer): boolean {
    const { settings } = this.job;
    const { finding } = this.state;
    if (wantsMix(settings) || !finding) return true;
    return trainer.bestStretches()[0].regret <= Math.max(settings.epsilon ?? 0, finding.regret.estimate / 16);
  }

  /** Judges the trainer's proposals. A stretch of play feels its true regret, but its average mix may have another. */
  async conclude(): Promise<Progress> {
    const trainer = this.play?.trainer;
    const stretches = trainer?.bestStretches() ?? [];
    const joint = wantsMix(this.job.settings) ? undefined : stretches[0]?.joint;
    if (joint) {
      this.consider(distributionOf(joint.map((weight) => (weight > DUST / joint.length ? weight : 0)).entries()));
    } else if (trainer && trainer.draws > 0) {
      for (const mix of [...stretches.map((stretch) => stretch.mix), trainer.mix]) {
        this.consider(toMix(mix));
        await this.job.pause();
      }
    }
    return { achievedEpsilon: this.achieved };
  }

  private consider(candidate: Mix | Distribution): void {
    const { table, state } = this;
    const isMix = Array.isArray(candidate);
    const { settings } = this.job;
    const { regret } = isMix ? mixRegret(table, candidate) : distributionRegret(table, candidate, kindOf(settings));
    const lead = this.achieved - achievedBy(regret, settings.goal.type === 'regret');
    if (state.finding && !(lead > 0 || (!(lead < 0) && regret.estimate < state.finding.regret.estimate))) return;
    const play = isMix ? { mix: candidate.map((own) => [...own]) } : this.lotteryOf(candidate);
    state.finding = { play, regret, ...expectedOutcome(table, isMix ? playMix(table.space, candidate) : candidate) };
  }

  private lotteryOf({ profiles, probabilities }: Distribution): Play {
    const { space } = this.table;
    const seats = new Int32Array(space.seats);
    const lottery = Array.from(profiles, (profile, k) => {
      space.writeSeats(profile, seats);
      return { seats: [...seats], probability: probabilities[k] };
    });
    return { lottery };
  }

  private isSettled(): boolean {
    const { epsilon } = this.job.settings;
    const estimate = this.state.finding?.regret.estimate;
    if (epsilon === undefined || estimate === undefined) return false;
    return this.achieved <= epsilon || estimate <= NEGLIGIBLE * this.achieved;
  }

  private end(): Step {
    const { epsilon = Infinity, goal } = this.job.settings;
    const { regret, metrics = {} } = this.state.finding as Judged;
    const achievedEpsilon = this.achieved;
    const metricsMet = Object.entries(goal.metrics ?? {}).every(([name, tolerance]) => {
      const { estimate, lower, upper } = metrics[name];
      return [lower, upper].every((bound) => Number.isFinite(bound) && Math.abs(bound - estimate) <= tolerance);
    });
    if (achievedEpsilon <= epsilon && metricsMet) return { status: 'succeeded', achievedEpsilon };
    const isTooWide = !metricsMet || !(regret.estimate > achievedEpsilon / 2) || goal.type === 'regret';
    const warnings = isTooWide ? ["The table's own bounds are too wide for this goal. Estimate it more closely."] : [];
    return { status: 'exhausted', achievedEpsilon, warnings };
  }
}
