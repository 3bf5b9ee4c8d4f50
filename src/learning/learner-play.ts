import { type Candidate, mixCandidate, type Play } from '../certify/candidate.ts';
import type { Certifier, Proposal } from '../certify/certifier.ts';
import { drawsToProve, type GainGuess, rangeWidth, scaleOf } from '../certify/gain-bounds.ts';
import { allDeviations, type Deviations, drawCost, fitDraws, ProbeRound, queriesFor } from '../certify/probes.ts';
import type { Outlook, Proposer } from '../certify/proposer.ts';
import { PRIOR_COST } from '../certify/regret-bound.ts';
import { nameMix } from '../game/mix.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, JobInput, Request, SampleRun } from '../sampler/sampler.ts';
import { SAMPLE_RANGES } from '../stats/seeds.ts';
import { feedbackOf } from './feedback.ts';
import * as plan from './plan.ts';
import { PlayLog } from './play-log.ts';
import { curvesOf, HISTORY_GROWTH, type Stretch, type Trainer } from './trainer.ts';

/**
 * Learners play against the simulator. Each draw takes a profile from their mixes, and queries it and all its single
 * deviations under one fresh seed. Once a stretch of their play has felt little regret, it is proposed.
 */

const NAME = 'learning';
const ROUND = `${NAME}/round`;

/** Learning leaves this share of a budget to the last certificate. */
const RESERVE = 0.4;

/** The latest round has this weight in the running guess at the noise. */
const RECENT = 0.2;

/** Under swap regret, a certificate takes about this share of the draws of a rule that gains what the players may feel. */
const SWAP_SHARE = 0.65;

/** Regret falls faster at first, so for a guess it counts as at most this many times what is wanted. */
const MOST_EXCESS = 1.6;

/** A guess allows for attempts that fail: it counts the cost of one so many times, and doubles that once one has. */
const TRIES = { usual: 1.25, hard: 1.5 };

/** Learners have fitted their play to their own draws, so as a guess at a gain each counts for only this much. */
const DRAW_WEIGHT = 0.5;

const NO_NASH =
  'No learner reaches a Nash equilibrium in every game, and this one found none. Try another learner or seed, or the goal "correlated".';

interface State {
  jobId: string;
  /** The sample numbers of the learners' range that this job and those before it have taken. */
  taken: number;
  /** The draws of the open round. */
  open: number;
  /** Whether the trainer has just reached a good moment for a proposal. */
  due: boolean;
  proposals: number;
  /** The variance of a typical deviation's gain in one draw. */
  noise: number;
  /** The trainer's draws at the last round that went into the history. */
  recorded: number;
  outlook: Outlook;
}

export class LearnerPlay implements Proposer {
  private readonly job: JobInput;
  private readonly certifier: Certifier;
  private readonly state: State;
  private readonly deviations: Deviations;
  /** The queries of one draw. */
  private readonly cost: number;
  private readonly trainer: Trainer;
  /** Where the answer is a distribution: the profiles played. */
  private readonly log?: PlayLog;
  private round?: ProbeRound;

  constructor(job: JobInput, certifier: Certifier) {
    const { id, game, settings, saved } = job;
    const earlier = readJsonBlock<State>(saved, NAME);
    const { taken = 0, noise = 0 } = earlier ?? {};
    const outlook = { activeProfiles: 0, remainingQueries: 0 };
    this.job = job;
    this.certifier = certifier;
    this.state =
      earlier?.jobId === id
        ? earlier
        : { jobId: id, taken, open: 0, due: true, proposals: 0, noise, recorded: 0, outlook };
    this.deviations = allDeviations(game);
    this.cost = drawCost(game, this.deviations);
    this.trainer = plan.openTrainer(job, rangeWidth(game));
    if (!plan.wantsMix(settings)) this.log = new PlayLog(game.players, this.trainer.draws, saved);
    if (this.state.open > 0) this.layOutRound(saved);
  }

  get seeds(): number {
    return this.state.taken;
  }

  get proposals(): number {
    return this.state.proposals;
  }

  ask(): Iterable<Request> {
    return this.round?.ask() ?? [];
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    this.round?.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array): void {
    this.round?.tell(batch, summaries);
  }

  /** Half a round more, if the mixes stay as they are. Mixes that move a little still draw mostly the same profiles. */
  likelyNext(): Iterable<SampleRun> {
    const { game, settings } = this.job;
    const { taken, open } = this.state;
    const draws = Math.ceil(open / 2);
    const next = { first: SAMPLE_RANGES.learning.first + taken, draws, deviations: this.deviations };
    return new ProbeRound('', game, mixCandidate(game.players, this.trainer.mix), settings.seed, next).runs();
  }

  async advance(budget: number): Promise<Proposal | undefined> {
    this.learn();
    this.certifier.changes.check();
    const draws = this.drawsWanted(budget);
    if (this.state.due || draws <= 0) {
      const [stretch] = this.trainer.bestStretches();
      if (stretch.to > stretch.from) this.certifier.offer(this.playOf(stretch));
      if (draws <= 0 || this.isPromising(stretch, budget)) return this.propose(stretch, budget, draws <= 0);
    }
    this.openRound(draws, budget);
    return undefined;
  }

  settle(): Play | undefined {
    this.learn();
    const [stretch] = this.trainer.bestStretches();
    return stretch.to > stretch.from ? this.playOf(stretch) : undefined;
  }

  reject(): void {
    this.trainer.reject();
  }

  candidateOf({ draws }: Play): Candidate | undefined {
    return draws && this.log?.candidate(...draws);
  }

  /** Closes the open round, if there is one, and lets the trainer learn from it. */
  private learn(): void {
    const { round, trainer, state } = this;
    if (!round) return;
    const draws = round.complete();
    state.open = 0;
    state.due = false;
    this.round = undefined;
    if (draws === 0) return;
    for (let draw = 0; draw < draws; draw++) this.log?.add(round.profile(draw));
    this.certifier.changes.addUtilities(round, draws);
    const feedback = feedbackOf(round, draws, trainer.mix);
    if (draws > 1) state.noise += (state.noise > 0 ? RECENT : 1) * (feedback.noise - state.noise);
    state.due = trainer.observe(feedback);
    state.outlook.curves = curvesOf(this.job.game.players, trainer);
    state.outlook.quiet = !state.due && trainer.draws < state.recorded * HISTORY_GROWTH;
    if (!state.outlook.quiet) state.recorded = trainer.draws;
  }

  /** The queries that learning may still take. Even the smallest budget plays once, so that there is a candidate. */
  private spare(budget: number): number {
    const { maxQueries = 0 } = this.job.settings;
    return Math.max(budget - RESERVE * maxQueries, this.trainer.draws === 0 ? Math.min(budget, this.cost) : 0);
  }

  /** The draws that learning may still take, whatever the budget. */
  private room(): number {
    const { game, settings } = this.job;
    const seedsLeft = SAMPLE_RANGES.learning.size - this.state.taken;
    return this.trainer.finished ? 0 : Math.min(seedsLeft, plan.mostLearningDraws(game, settings) - this.trainer.draws);
  }

  private drawsWanted(budget: number): number {
    return Math.min(this.room(), fitDraws(this.job.game, this.deviations, this.trainer.wanted(), this.spare(budget)));
  }

  /** The draws that a certificate needs for a deviation that gains `gain`. */
  private certificateDraws(gain: number): number {
    const { game, settings } = this.job;
    const threshold = this.certifier.nextThreshold() + PRIOR_COST.broad;
    return drawsToProve(scaleOf(game, settings), (settings.epsilon ?? 0) - gain, this.state.noise, threshold);
  }

  /** An attempt that the budget cannot finish would only take δ and queries from the last one. */
  private isPromising({ regret }: Stretch, budget: number): boolean {
    const { epsilon } = this.job.settings;
    if (epsilon === undefined || regret > plan.PROMISING * epsilon) return false;
    return this.certificateDraws(0) * Math.min(this.cost, 1 + this.deviations.length) <= budget;
  }

  private playOf({ from, to, mix }: Stretch): Play {
    const { game } = this.job;
    if (!this.log) return { mix: nameMix(game.players, mix) };
    return to > from ? { draws: [from, to] } : plan.firstPlay(game);
  }

  /** What each deviation is expected to gain, which the certificate chooses its stakes for. */
  private guessesOf({ from, to, gains }: Stretch): GainGuess[][] | undefined {
    const { noise } = this.state;
    if (!gains || noise === 0) return undefined;
    return gains.map((own) => own.map((mean) => ({ mean, variance: noise, draws: DRAW_WEIGHT * (to - from) })));
  }

  /** The first proposal often fails under swap regret, or as a mix of many players. */
  private get isHard(): boolean {
    const { game, settings } = this.job;
    return plan.kindOf(settings) === 'swap' || (plan.wantsMix(settings) && game.players.length > 2);
  }

  private propose(stretch: Stretch, budget: number, learningIsOver: boolean): Proposal {
    const { state } = this;
    const { game, settings } = this.job;
    state.due = false;
    state.proposals++;
    const learned = plan.isTrialRule(settings.learner) ? stretch.to - stretch.from : stretch.to;
    const toTheEnd = settings.epsilon === undefined || this.spare(budget) < this.cost;
    // Stakes that suit ε would be wrong for whatever bound the budget reaches.
    const guesses = toTheEnd ? undefined : this.guessesOf(stretch);
    return {
      play: this.playOf(stretch),
      guesses,
      confident: guesses !== undefined && !this.isHard,
      maxDraws: toTheEnd ? budget + 1 : plan.patience(game, settings, learned),
      last: learningIsOver || state.proposals >= plan.mostAttempts(settings),
    };
  }

  private openRound(draws: number, budget: number): void {
    const { state } = this;
    state.open = draws;
    state.taken += draws;
    this.layOutRound();
    state.outlook.activeProfiles = draws * this.cost;
    state.outlook.remainingQueries = Math.ceil(Math.min(budget, this.queriesLeft(draws)));
  }

  private layOutRound(saved?: Blocks): void {
    const { game, settings } = this.job;
    const { taken, open } = this.state;
    const round = { first: SAMPLE_RANGES.learning.first + taken - open, draws: open, deviations: this.deviations };
    this.round = new ProbeRound(ROUND, game, mixCandidate(game.players, this.trainer.mix), settings.seed, round, saved);
  }

  /** Guesses at the queries to a certificate. The regret that the players feel falls about as 1/√draws. */
  queriesLeft(open: number): number {
    const { epsilon } = this.job.settings;
    if (epsilon === undefined) return Infinity;
    const { draws } = this.trainer;
    const [stretch] = this.trainer.bestStretches();
    const excess = draws > 0 ? Math.min(MOST_EXCESS, stretch.regret / (plan.PROMISING * epsilon)) : 0;
    const learned = Math.max(plan.FIRST_STAGE, draws + open, draws * excess ** 2);
    const tries = TRIES[this.isHard ? 'hard' : 'usual'] * (this.state.proposals > 0 ? 2 : 1);
    return tries * (this.cost * learned + this.certificateQueries(stretch, epsilon)) - this.cost * draws;
  }

  /** Deviations that lose are closed early, but under swap regret none is until its player has passed. */
  private certificateQueries({ gains }: Stretch, epsilon: number): number {
    const felt = plan.PROMISING * epsilon;
    if (!gains) return SWAP_SHARE * this.cost * this.certificateDraws(felt);
    return queriesFor(gains.flat().map((gain) => this.certificateDraws(Math.min(gain, felt / 2))));
  }

  outlook(): Outlook {
    return this.state.outlook;
  }

  shortfall(): string | undefined {
    const { settings } = this.job;
    const triedAll = this.trainer.finished || this.state.proposals >= plan.mostAttempts(settings);
    if (settings.goal.type === 'equilibrium' && triedAll) return NO_NASH;
    if (this.room() > 0) return undefined;
    return `A job on this game learns from at most ${this.trainer.draws} draws. Raise the tolerance.`;
  }

  save(blocks: Blocks): void {
    blocks.set(NAME, jsonBlock(this.state));
    for (const part of [this.trainer, this.log, this.round]) part?.save(blocks);
  }
}
