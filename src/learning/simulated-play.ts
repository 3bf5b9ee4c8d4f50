import { type Candidate, mixCandidate } from '../certify/candidate.ts';
import { Certificate, type CertificateOptions } from '../certify/certificate.ts';
import { allDeviations, type Deviations, drawCost, fitDraws, ProbeRound } from '../certify/probes.ts';
import { rangeWidth } from '../certify/regret-bound.ts';
import { type Mix, type NamedMix, nameMix, parseMix } from '../game/mix.ts';
import { Problem } from '../problem.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, JobInput, Request, Sampler, SamplerStatus, Standing } from '../sampler/sampler.ts';
import { feedbackOf } from './feedback.ts';
import { achievedBy, FINDING, type Finding, readFinding } from './finding.ts';
import * as plan from './plan.ts';
import { PlayLog } from './play-log.ts';
import { curvesOf, HISTORY_GROWTH, type Proposal, type Trainer } from './trainer.ts';

const NAME = 'simulated';
const SUBJECT = `${NAME}/subject`;
const ROUND = `${NAME}/round`;

/** Learning leaves this share of a budget to the last certificate. */
const RESERVE = 0.4;

const NO_NASH =
  'No learner reaches a Nash equilibrium in every game, and this one found none. Try another learner or seed, or the goal "correlated".';

/** What a certificate is about. */
type Subject = Pick<Finding, 'mix' | 'draws'>;

interface State {
  jobId: string;
  /** The sample numbers used, by this job and by those that it continues. */
  learned: number;
  tested: number;
  /** The draws of the open round of learning. */
  open: number;
  /** Whether the trainer has just reached a good moment for a proposal. */
  due: boolean;
  attempts: number;
  /** The attempt under way. A patient one is the last. */
  attempt?: CertificateOptions;
  /** The attempt that the finding comes from. */
  foundBy: number;
  /** The trainer's draws at the last round that went into the history. */
  recorded: number;
  standing: Pick<Standing, 'activeProfiles' | 'remainingQueries' | 'curves' | 'quiet' | 'warnings'>;
}

/** Learns against a simulator, and tries a certificate whenever the play looks good enough. */
export class SimulatedPlay implements Sampler {
  private readonly job: JobInput;
  private readonly state: State;
  private readonly deviations: Deviations;
  /** The goal `regret` learns nothing. */
  private readonly trainer?: Trainer;
  private readonly log?: PlayLog;
  private readonly unsaved: Blocks = new Map();
  private round?: ProbeRound;
  private certificate?: Certificate;
  private subject: Subject = {};
  private finding?: Finding;

  constructor(job: JobInput) {
    const { id, game, settings, saved } = job;
    const earlier = readJsonBlock<State>(saved, NAME);
    const { learned = 0, tested = 0 } = earlier ?? {};
    const standing = { activeProfiles: 0, remainingQueries: 0, warnings: [] };
    const start = { jobId: id, learned, tested, open: 0, due: true, attempts: 0, foundBy: 0, recorded: 0, standing };
    if (start.learned > plan.MOST_INHERITED_DRAWS && earlier?.jobId !== id) {
      throw new Problem('conflict', 'continueFrom: the earlier jobs have used up their seeds. Start afresh.');
    }
    this.job = job;
    this.state = earlier?.jobId === id ? earlier : start;
    this.deviations = allDeviations(game);
    this.finding = readFinding(job);
    if (settings.goal.type !== 'regret') this.trainer = plan.openTrainer(job, rangeWidth(game));
    if (this.trainer && !plan.wantsMix(settings)) this.log = new PlayLog(game.players, this.trainer.draws, saved);
    if (this.trainer && this.state.open > 0) this.layOutRound(this.trainer.mix, saved);
    if (this.state.attempt) {
      this.subject = readJsonBlock<Subject>(saved, SUBJECT) as Subject;
      this.certificate = new Certificate(game, this.candidate(), this.state.attempt, saved);
    }
  }

  ask(): Iterable<Request> {
    return (this.round ?? this.certificate)?.ask() ?? [];
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    (this.round ?? this.certificate)?.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array): void {
    (this.round ?? this.certificate)?.tell(batch, summaries);
  }

  async advance(budget: number): Promise<SamplerStatus> {
    this.learn();
    for (;;) {
      if (!this.certificate && this.playOn(budget)) return 'running';
      const outcome = this.certify(budget);
      if (outcome) return outcome;
    }
  }

  async settle(): Promise<void> {
    this.learn();
    this.certificate?.settle();
    if (this.certificate) this.note(this.certificate, 0);
    else if (this.trainer) this.offer(this.trainer.propose()[0]);
    Object.assign(this.state.standing, { activeProfiles: 0, remainingQueries: 0 });
  }

  private layOutRound(mix: Mix, saved?: Blocks): void {
    const { game, settings } = this.job;
    const { learned, open } = this.state;
    const round = { first: plan.FIRST_LEARNING_SAMPLE + learned - open, draws: open, deviations: this.deviations };
    this.round = new ProbeRound(ROUND, game, mixCandidate(game.players, mix), settings.seed, round, saved);
  }

  /** Closes the open round of learning, if there is one. */
  private learn(): void {
    const { round, trainer, state } = this;
    if (!round || !trainer) return;
    const draws = round.complete();
    for (let draw = 0; draw < draws; draw++) this.log?.add(round.profile(draw));
    state.due = draws > 0 && trainer.observe(feedbackOf(round, draws, trainer.mix));
    state.open = 0;
    this.round = undefined;
    state.standing.curves = curvesOf(this.job.game.players, trainer);
    state.standing.quiet = !state.due && trainer.draws < state.recorded * HISTORY_GROWTH;
    if (!state.standing.quiet) state.recorded = trainer.draws;
  }

  /** Opens a round of learning and returns true, or starts a certificate. */
  private playOn(budget: number): boolean {
    const { trainer, state, deviations } = this;
    const { game, settings } = this.job;
    const { epsilon = 0, maxQueries, goal } = settings;
    if (!trainer)
      return this.startAttempt({ mix: (goal as { mix: NamedMix }).mix }, plan.worstCaseDraws(game, settings), true);
    const cost = drawCost(game, deviations);
    // Even the smallest budget plays once, so that there is a candidate.
    const spare = Math.max(budget - RESERVE * (maxQueries ?? 0), trainer.draws === 0 ? cost : 0);
    const room = plan.mostLearningDraws(game, settings) - trainer.draws;
    const draws = trainer.finished ? 0 : Math.min(room, fitDraws(game, deviations, trainer.wanted(), spare));
    if (state.due || draws <= 0) {
      const [proposal] = trainer.propose();
      const subject = this.offer(proposal);
      const toTheEnd = epsilon === 0 || spare < cost;
      if (draws <= 0 || (epsilon > 0 && proposal.regret <= plan.PROMISING * epsilon)) {
        const learned = plan.isSearch(settings.learner) ? proposal.to - proposal.from : proposal.to;
        const last = draws <= 0 || state.attempts + 1 === plan.mostAttempts(settings);
        return this.startAttempt(subject, toTheEnd ? budget : plan.patience(game, settings, learned), last);
      }
    }
    state.open = draws;
    state.learned += draws;
    this.layOutRound(trainer.mix);
    // Regret falls about as 1/√T, and a certificate costs about as much as the learning.
    const ratio = Math.min(4, Math.max(1, Math.max(...trainer.regrets()) / epsilon || 1));
    const guess = epsilon > 0 ? cost * (draws + Math.max(32, trainer.draws) * (2 * ratio ** 2 - 1)) : budget;
    Object.assign(state.standing, {
      activeProfiles: draws * cost,
      remainingQueries: Math.ceil(Math.min(budget, guess)),
    });
    return true;
  }

  /** Until a certificate has said more, the finding is the latest proposal, with the bound that the range gives. */
  private offer({ from, to, mix }: Proposal): Subject {
    const { id, game } = this.job;
    const subject: Subject = this.log ? { draws: [from, to] } : { mix: nameMix(game.players, mix) };
    const regret = { estimate: NaN, lower: 0, upper: rangeWidth(game) };
    if (this.state.foundBy === 0 && to > from) this.setFinding({ jobId: id, ...subject, regret });
    return subject;
  }

  private setFinding(finding: Finding): void {
    this.finding = finding;
    this.unsaved.set(FINDING, jsonBlock(finding));
  }

  private candidate(): Candidate {
    const { players } = this.job.game;
    const { mix, draws } = this.subject;
    return this.log && draws ? this.log.candidate(...draws) : mixCandidate(players, parseMix(players, mix as NamedMix));
  }

  /** Attempt k has δ / (k (k + 1)). The last has all that is left, which is δ / k. */
  private startAttempt(subject: Subject, maxDraws: number, last: boolean): false {
    const { state } = this;
    const { game, settings } = this.job;
    const { epsilon, delta, seed, goal, maxQueries = Infinity } = settings;
    const k = ++state.attempts;
    state.due = false;
    state.attempt = {
      epsilon,
      delta: last ? delta / k : delta / (k * (k + 1)),
      seed,
      firstSample: plan.FIRST_TEST_SAMPLE + state.tested,
      maxDraws: Math.min(maxDraws, maxQueries, plan.MOST_TEST_DRAWS),
      kind: plan.kindOf(settings),
      twoSided: goal.type === 'regret',
      patient: last,
      tolerances: goal.metrics ?? {},
    };
    this.subject = subject;
    this.unsaved.set(SUBJECT, jsonBlock(subject));
    this.certificate = new Certificate(game, this.candidate(), state.attempt);
    return false;
  }

  /** Advances the certificate. Returns nothing if it has failed and learning goes on. */
  private certify(budget: number): SamplerStatus | undefined {
    const { state } = this;
    const certificate = this.certificate as Certificate;
    const verdict = certificate.advance(budget);
    this.note(certificate, budget);
    if (verdict === 'running') return 'running';
    if (verdict === 'passed') return 'succeeded';
    if (state.attempt?.patient) return this.giveUp(certificate);
    this.trainer?.rebuff();
    this.certificate = undefined;
    state.attempt = undefined;
    return undefined;
  }

  /** The last certificate has stopped. Without an epsilon, that is all that was asked. */
  private giveUp(certificate: Certificate): SamplerStatus {
    const { trainer, state } = this;
    const { game, settings } = this.job;
    if (settings.epsilon === undefined)
      return certificate.queries > 0 && certificate.metricsMet ? 'succeeded' : 'exhausted';
    const triedAll = trainer?.finished || state.attempts === plan.mostAttempts(settings);
    if (settings.goal.type === 'equilibrium' && triedAll) state.standing.warnings = [NO_NASH];
    else if (trainer && trainer.draws >= plan.mostLearningDraws(game, settings)) {
      state.standing.warnings = [`A job on this game learns from at most ${trainer.draws} draws. Raise epsilon.`];
    }
    return 'exhausted';
  }

  /** Keeps the certificate's bounds as the finding, unless an earlier attempt has better ones. */
  private note(certificate: Certificate, budget: number): void {
    const { state } = this;
    const { id, settings } = this.job;
    const regret = certificate.regret();
    const isBest =
      state.foundBy === state.attempts || achievedBy({ regret }, settings) <= achievedBy(this.finding, settings);
    if (isBest) {
      state.foundBy = state.attempts;
      this.setFinding({ jobId: id, ...this.subject, regret, ...certificate.outcome() });
    }
    state.tested = certificate.nextSample - plan.FIRST_TEST_SAMPLE;
    const { open, remaining } = certificate.outlook();
    const remainingQueries = open > 0 && settings.epsilon === undefined ? budget : Math.min(budget, remaining);
    Object.assign(state.standing, { activeProfiles: open, remainingQueries });
    if (certificate.queries > 0) Object.assign(state.standing, { curves: undefined, quiet: false });
  }

  standing(): Standing {
    const { learned, tested, standing } = this.state;
    const { game, settings } = this.job;
    const achievedEpsilon = Math.min(rangeWidth(game), achievedBy(this.finding, settings));
    return { curves: undefined, ...standing, achievedEpsilon, conditions: learned + tested };
  }

  save(): Blocks {
    const blocks: Blocks = new Map([
      ...this.unsaved,
      ...(this.certificate?.save() ?? []),
      [NAME, jsonBlock(this.state)],
    ]);
    this.unsaved.clear();
    for (const part of [this.trainer, this.log, this.round]) part?.save(blocks);
    return blocks;
  }
}
