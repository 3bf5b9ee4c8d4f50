import { expectedOutcome } from '../analysis/expected.ts';
import { Budget } from '../analysis/nash/budget.ts';
import { Expectation } from '../analysis/nash/expectation.ts';
import { Tables } from '../analysis/nash/tables.ts';
import { extent } from '../analysis/nash/vectors.ts';
import { distributionRegret, mixRegret } from '../analysis/regret.ts';
import { playMix } from '../analysis/support.ts';
import { achievedBy, FINDING, type Finding, readFinding } from '../certify/finding.ts';
import { type Distribution, distributionOf } from '../game/distribution.ts';
import { type Estimate, requireSampled } from '../game/estimate.ts';
import { type Mix, nameMix, parseMix } from '../game/mix.ts';
import { bytesOf, doublesOf, jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Blocks, JobInput, Pause, Request, Sampler, SamplerStatus, Standing } from '../sampler/sampler.ts';
import { isTrialRule, kindOf, openTrainer, wantsMix } from './plan.ts';
import { curvesOf, type Feedback, HISTORY_GROWTH, type Trainer } from './trainer.ts';

const NAME = 'on-table';
const PROFILES = `${FINDING}/profiles`;
const PROBABILITIES = `${FINDING}/probabilities`;

/** A job plays at most this many rounds, and reads at most this many payoffs. */
const MOST_PLAYS = 1_000_000;
const MOST_WORK = 2e10;

/** One `advance` reads about this many payoffs, so that the job can soon be cancelled. */
const WORK_PER_ADVANCE = 2e7;

/** A distribution drops the profiles that have less than this share, all together. */
const DUST = 1e-7;

/** More play is of no use once the regret in the estimated game is this small a share of its upper bound. */
const NEGLIGIBLE = 0.01;

interface State {
  jobId: string;
  /** The job's own rounds of play. */
  plays: number;
  recorded: number;
  standing: Pick<Standing, 'curves' | 'quiet' | 'warnings'>;
}

/** A candidate's bounds, from the table's. */
export function judge({ id, settings }: JobInput, table: Estimate, candidate: Mix | Distribution): Finding {
  if (!Array.isArray(candidate)) {
    const { regret } = distributionRegret(table, candidate, kindOf(settings));
    return { jobId: id, regret, ...expectedOutcome(table, candidate) };
  }
  const mix = nameMix(table.space.players, candidate);
  const { regret } = mixRegret(table, candidate);
  return { jobId: id, mix, regret, ...expectedOutcome(table, playMix(table.space, candidate)) };
}

export function readDistribution(saved: Blocks): Distribution {
  const [profiles, probabilities] = [PROFILES, PROBABILITIES].map((key) => doublesOf(saved.get(key) as Uint8Array));
  return { profiles: Int32Array.from(profiles), probabilities };
}

/** Returns a function from a mix to each strategy's exact expected gain against it. */
function exactGains({ space, estimate }: Estimate): (mix: Mix) => Feedback['gains'] {
  const tables = Tables.of(space, estimate);
  const expectation = new Expectation(tables, new Budget());
  const losses = expectation.split(expectation.losses);
  // Losses are shares of each player's greatest loss, which the setting that holds a 1 shows in units of utility.
  const units = tables.losses.map((table, p) => {
    const first = table.indexOf(1) - (table.indexOf(1) % tables.sizes[p]);
    const [low, high] = extent(tables.payoffs[p].subarray(first, first + tables.sizes[p]));
    return table.includes(1) ? high - low : 0;
  });
  const gains = losses.map((own) => own.slice());
  return (mix) => {
    expectation.evaluate(mix);
    gains.forEach((own, p) => {
      for (let s = 0; s < own.length; s++) own[s] = units[p] * (expectation.played[p] - losses[p][s]);
    });
    return gains;
  };
}

/** Learns on the exact expected payoffs of a known or estimated table. It asks for no query. */
export class TablePlay implements Sampler {
  private readonly job: JobInput;
  private readonly table: Estimate;
  private readonly pause: Pause;
  private readonly state: State;
  private readonly unsaved: Blocks = new Map();
  private play?: { trainer: Trainer; gains: (mix: Mix) => Feedback['gains'] };
  private finding?: Finding;

  constructor(job: JobInput, table: Estimate, pause: Pause) {
    const earlier = readJsonBlock<State>(job.saved, NAME);
    this.job = job;
    this.table = table;
    this.pause = pause;
    this.state =
      earlier?.jobId === job.id ? earlier : { jobId: job.id, plays: 0, recorded: 0, standing: { warnings: [] } };
    this.finding = readFinding(job);
  }

  ask(): Request[] {
    return [];
  }

  writeSeats(): void {}

  tell(): void {}

  async advance(): Promise<SamplerStatus> {
    const { job, table, state } = this;
    const { goal, maxQueries } = job.settings;
    if (goal.type === 'regret') {
      this.consider(parseMix(job.game.players, goal.mix, 'goal.mix'));
      return this.end();
    }
    if (!this.play) {
      requireSampled(table);
      const [low, high] = extent(table.estimate.subarray(0, table.space.indices));
      this.play = { trainer: openTrainer(job, high - low || 1), gains: exactGains(table) };
      if (state.plays === 0) return 'running';
    }
    const { trainer, gains } = this.play;
    const work = table.space.indices + 1000;
    const mostPlays = Math.min(maxQueries ?? Infinity, MOST_PLAYS, Math.ceil(MOST_WORK / work));
    const recordAt = Math.max(state.recorded + 1, state.recorded * HISTORY_GROWTH);
    const stopAt = Math.min(mostPlays, recordAt, state.plays + WORK_PER_ADVANCE / work);
    let due = false;
    while (!due && !trainer.finished && state.plays < stopAt) {
      const joint = wantsMix(job.settings) ? undefined : playMix(table.space, trainer.mix);
      due = trainer.observe({ draws: 1, gains: gains(trainer.mix), variance: 0, joint });
      state.plays++;
      const pausing = this.pause();
      if (pausing) await pausing;
    }
    const over = trainer.finished || state.plays >= mostPlays;
    state.standing.curves = curvesOf(job.game.players, trainer);
    state.standing.quiet = state.plays < recordAt;
    if (!state.standing.quiet) state.recorded = state.plays;
    if (!over && !(due && this.isWorthJudging(trainer))) return 'running';
    await this.settle();
    if (over || this.isSettled()) return this.end();
    if (isTrialRule(job.settings.learner)) trainer.reject();
    return 'running';
  }

  /** Judging a distribution costs as much as many rounds of play, and its players have felt its regret already. */
  private isWorthJudging(trainer: Trainer): boolean {
    const { settings } = this.job;
    if (wantsMix(settings) || !this.finding) return true;
    return trainer.bestStretches()[0].regret <= Math.max(settings.epsilon ?? 0, this.finding.regret.estimate / 16);
  }

  /** Judges the trainer's proposals. A stretch of play feels its true regret, but its average mix may have another. */
  async settle(): Promise<void> {
    if (!this.play || this.play.trainer.draws === 0) return;
    const { trainer } = this.play;
    const proposals = trainer.bestStretches();
    const [{ joint, from, to }] = proposals;
    if (joint && !wantsMix(this.job.settings)) {
      const floor = (DUST * (to - from)) / joint.length;
      this.consider(distributionOf(joint.map((weight) => (weight > floor ? weight : 0)).entries()));
      return;
    }
    for (const mix of [...proposals.map((proposal) => proposal.mix), trainer.mix]) {
      this.consider(mix);
      await this.pause();
    }
  }

  private consider(candidate: Mix | Distribution): void {
    const finding = judge(this.job, this.table, candidate);
    const { settings } = this.job;
    const lead = achievedBy(this.finding, settings) - achievedBy(finding, settings);
    if (this.finding && !(lead > 0 || (!(lead < 0) && finding.regret.estimate < this.finding.regret.estimate))) return;
    this.finding = finding;
    this.unsaved.set(FINDING, jsonBlock(finding));
    if (Array.isArray(candidate)) return;
    this.unsaved.set(PROFILES, bytesOf(Float64Array.from(candidate.profiles)));
    this.unsaved.set(PROBABILITIES, bytesOf(candidate.probabilities));
  }

  private isSettled(): boolean {
    const { settings } = this.job;
    const achieved = achievedBy(this.finding, settings);
    const estimate = this.finding?.regret.estimate ?? Infinity;
    return settings.epsilon !== undefined && (achieved <= settings.epsilon || estimate <= NEGLIGIBLE * achieved);
  }

  private end(): SamplerStatus {
    const { settings } = this.job;
    const { regret, metrics = {} } = this.finding as Finding;
    const achieved = achievedBy(this.finding, settings);
    const metricsMet = Object.entries(settings.goal.metrics ?? {}).every(([name, tolerance]) => {
      const { estimate, lower, upper } = metrics[name];
      return [lower, upper].every((bound) => Number.isFinite(bound) && Math.abs(bound - estimate) <= tolerance);
    });
    if (achieved <= (settings.epsilon ?? Infinity) && metricsMet) return 'succeeded';
    if (!metricsMet || !(regret.estimate > achieved / 2) || settings.goal.type === 'regret') {
      this.state.standing.warnings = ["The table's own bounds are too wide for this goal. Estimate it more closely."];
    }
    return 'exhausted';
  }

  standing(): Standing {
    const achieved = achievedBy(this.finding, this.job.settings);
    const achievedEpsilon = Number.isFinite(achieved) ? achieved : null;
    return { ...this.state.standing, achievedEpsilon, conditions: 0, activeProfiles: 0, remainingQueries: 0 };
  }

  save(): Blocks {
    const blocks: Blocks = new Map([...this.unsaved, [NAME, jsonBlock(this.state)]]);
    this.unsaved.clear();
    this.play?.trainer.save(blocks);
    return blocks;
  }
}
