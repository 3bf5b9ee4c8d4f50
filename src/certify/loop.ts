import { type GameShape, rangeWidth } from '../game/game.ts';
import { NORMAL_SAMPLES } from '../stats/differences.ts';
import { divide } from '../stats/ledger.ts';
import {
  type AttemptKind,
  type Attempts,
  type Demand,
  firstAttempts,
  type Heritage,
  handedOn,
  nextDelta,
  nextShare,
  suits,
  suitsEpsilon,
} from './attempts.ts';
import { Certificate, type CertificateState, type Terms } from './certificate.ts';
import { fullDrawCost } from './draws.ts';
import { achievedBy, type Finding, findingOf, uncertified } from './finding.ts';
import { guessesOf, oddsOfFailing, Prices, padWithTies } from './prices.ts';
import type { Draw, Drawn, GainGuess, InRounds, Play, Proposal, Proposer } from './proposer.ts';

/**
 * The one loop of proposing and certifying. The proposer works in legs. After each, its proposal is frozen and certified
 * if that now costs less than more search would save, and a certificate that will not pass is given up for another leg.
 *
 * No bound rests on these choices, so the constants are tuning.
 */

export interface LoopOptions extends Omit<Terms, 'aim'> {
  /** All the queries that it may make, if they are limited. */
  budget?: number;
  /** A play to certify before any search. Without a proposer it is the only one. */
  start?: Play;
  /** The search ends after so many queries, or full attempts. */
  mostSearch?: number;
  mostAttempts?: number;
  /** The queries of a draw that tries every deviation. By default, every strategy is one. */
  drawCost?: number;
  /** In a game with boxes: the share of each that the proposer's deviations may leave out. */
  untested?: number;
}

interface Attempt {
  kind: AttemptKind;
  certificate: CertificateState;
  /** The queries of a glance. */
  limit?: number;
  heritage?: Heritage;
}

export interface LoopState {
  /** `passed` has reached ε. `ended` has used up its queries, its attempts or its proposer. */
  status: 'new' | 'searching' | 'certifying' | 'passed' | 'ended';
  /** The queries of the search, in earlier jobs too, and their count at the end of this leg and at the next glance. */
  searched: number;
  legEnd: number;
  glanceAt: number;
  /** What earlier jobs set aside for a certificate. The search leaves that too, so that more budget proves no less. */
  owed: number;
  attempts: Attempts;
  /** The attempt under way, or the one that the loop ended on. */
  attempt?: Attempt;
  /** The play with the least bound so far. */
  finding?: Finding;
  /** Whether it is that of `attempt`, and so follows its bounds. */
  follows?: boolean;
  /** The latest guesses at the gains of a proposal. */
  guesses: GainGuess[];
}

/** The first leg has the queries of so many full draws, and each leg makes the search this many times as long. */
const FIRST_LEG = 16;
const LEG_GROWTH = 1.4;

/** The search leaves this share of a budget to the last certificate. */
const RESERVE = 0.25;

/** A glance takes this share of the search's queries so far. It follows once they have grown by this factor. */
const GLANCE = 1 / 16;
const GLANCE_GROWTH = 4;

/** With its small share of δ, a glance of fewer draws would prove no more than the range does. */
const LEAST_GLANCE = 16;

/** A certificate says next to nothing with fewer draws. */
const LEAST_DRAWS = 8;

/** An attempt is given up once it needs this many times what an exact equilibrium would, and the search's cost again. */
const PATIENCE = 2;

/** Without ε, the search ends early once the odds that its play has any regret are this small. */
const SURE = 0.001;

/** A continued job takes over an attempt that aimed at no more than this many times its ε. */
const WORTH_TAKING = 4;

const MOST_ATTEMPTS = 8;

export class Loop implements InRounds {
  readonly state: LoopState;
  private readonly game: GameShape;
  private readonly proposer?: Proposer;
  private readonly options: LoopOptions;
  private certificate?: Certificate;

  /**
   * The state of a new loop. `earlier` is that of the job that it continues, if that had the same proposer and game. Its
   * latest attempt is taken over if it suits the `demand`, and `isComplete`: it has learned all the draws that it planned.
   */
  static begin(demand: Demand = {}, earlier?: LoopState, isComplete = false): LoopState {
    const { searched = 0, guesses = [], attempt } = earlier ?? {};
    const attempts = firstAttempts(earlier?.attempts, demand);
    const isKept = isComplete && attempt?.heritage !== undefined && suits(attempt.heritage, demand);
    const owed = demand.budget && !isKept ? Math.max(RESERVE * searched, attempt?.certificate.queries ?? 0) : 0;
    return {
      status: 'new',
      searched,
      legEnd: searched,
      glanceAt: 0,
      owed,
      attempts,
      guesses,
      ...(isKept && { attempt: { ...attempt, heritage: handedOn(attempt.heritage as Heritage, demand) } }),
    };
  }

  constructor(game: GameShape, proposer: Proposer | undefined, options: LoopOptions, state = Loop.begin()) {
    this.game = game;
    this.proposer = proposer;
    this.options = options;
    this.state = state;
    if (state.attempt) this.certificate = new Certificate(game, state.attempt.certificate);
  }

  get status(): 'running' | 'passed' | 'ended' {
    const { status } = this.state;
    return status === 'passed' || status === 'ended' ? status : 'running';
  }

  get finding(): Finding | undefined {
    return this.state.finding;
  }

  /** The certificate that is under way, or that the loop ended on. */
  get latest(): Certificate | undefined {
    return this.certificate;
  }

  /** `queries` are all that it has left. It plans no draws only once it has stopped. */
  plan(queries: number, random: () => number): Draw[] {
    if (this.state.status === 'new') this.open(queries, random);
    while (this.status === 'running') {
      const draws = this.certificate ? this.certify(this.certificate, queries, random) : this.search(queries, random);
      if (draws.length > 0) return draws;
    }
    return [];
  }

  learn(draws: Drawn[]): void {
    if (this.certificate) {
      this.certificate.learn(draws);
      this.note(this.certificate);
      return;
    }
    const { state } = this;
    const doublings = Math.floor(Math.log2(state.searched));
    this.proposer?.learn(draws);
    for (const { profiles } of draws) state.searched += profiles.length;
    if (Math.floor(Math.log2(state.searched)) > doublings) this.offerGuess();
  }

  /** Until a certificate has proved something, the finding is the proposer's best guess. */
  offerGuess(): void {
    const proposal = this.certificate || this.hasBound ? undefined : this.proposer?.propose();
    if (proposal) this.state.finding = uncertified(this.game, proposal.play);
  }

  private get hasBound(): boolean {
    return achievedBy(this.state.finding?.regret, this.options.twoSided) < rangeWidth(this.game);
  }

  get drawCost(): number {
    return this.options.drawCost ?? fullDrawCost(this.game.players);
  }

  private get leastCertificate(): number {
    return this.drawCost * (this.options.normal ? NORMAL_SAMPLES : LEAST_DRAWS);
  }

  /** Goes on with an earlier job's attempt, or certifies the given play, or else starts to search. */
  private open(queries: number, random: () => number): void {
    const { state, options, proposer } = this;
    state.status = 'searching';
    state.glanceAt = Math.max(this.leastCertificate / GLANCE, (1 + GLANCE) * state.searched);
    const isLast = !proposer;
    if (state.attempt?.heritage) this.reopen(state.attempt, state.attempt.heritage, queries);
    else if (options.start && (isLast || options.epsilon !== undefined))
      this.attempt({ play: options.start }, isLast ? 'last' : 'full', queries, random);
    else state.legEnd = options.epsilon === undefined ? Infinity : Math.max(state.searched, FIRST_LEG * this.drawCost);
  }

  private search(queries: number, random: () => number): Draw[] {
    const { state, options } = this;
    const proposer = this.proposer as Proposer;
    const spare = Math.min(queries - this.reserve() - state.owed, (options.mostSearch ?? Infinity) - state.searched);
    if (state.searched >= state.glanceAt && spare > state.searched / 2) this.glance(queries, random);
    if (this.certificate) return [];
    const leg = state.legEnd - state.searched;
    const draws = Math.min(leg, spare) > 0 ? proposer.plan(Math.min(leg, spare), random) : [];
    if (draws.length > 0) return draws;
    const proposal = proposer.propose();
    const isOver = spare <= leg || proposer.shortfall !== undefined;
    const isLast = isOver || state.attempts.full + 1 >= (options.mostAttempts ?? MOST_ATTEMPTS);
    this.lengthenLeg();
    if (proposal) state.guesses = guessesOf(proposal);
    if (proposal && (isOver || this.isWorthCertifying(queries))) {
      this.attempt(proposal, isLast ? 'last' : 'full', queries, random);
    } else if (isOver) state.status = 'ended';
    return [];
  }

  private lengthenLeg(): void {
    const { state } = this;
    state.legEnd = LEG_GROWTH * Math.max(state.legEnd, state.searched, FIRST_LEG * this.drawCost);
  }

  /** The queries that the search leaves to the last certificate. A budget that could prove nothing leaves none. */
  private reserve(): number {
    const { budget = 0 } = this.options;
    return budget > 4 * this.drawCost ? Math.max(RESERVE * budget, Math.min(budget / 2, this.leastCertificate)) : 0;
  }

  private glance(queries: number, random: () => number): void {
    const { state, options } = this;
    const proposal = this.proposer?.propose();
    state.glanceAt = GLANCE_GROWTH * state.searched;
    if (!proposal) return;
    state.guesses = guessesOf(proposal);
    const isSure = options.epsilon === undefined && state.guesses.length > 0 && oddsOfFailing(state.guesses, 0) < SURE;
    const size = Math.max(GLANCE * state.searched, LEAST_GLANCE * this.drawCost);
    if (isSure) this.attempt(proposal, 'full', queries, random);
    else this.attempt(proposal, 'glance', Math.min(queries, size), random);
  }

  /** The prices of the next attempt of a kind. */
  prices(kind: AttemptKind = 'full'): Prices {
    const { delta, normal = false } = this.options;
    return new Prices({ c: rangeWidth(this.game), normal }, nextDelta(this.state.attempts, kind, delta));
  }

  /** The search goes on until it has cost as much as its errors are expected to add to the certificate. */
  private isWorthCertifying(queries: number): boolean {
    const { epsilon } = this.options;
    const { guesses, searched } = this.state;
    if (epsilon === undefined) return false;
    const prices = this.prices();
    const [likely, excess] = [prices.likely(guesses, epsilon), prices.excess(guesses, epsilon)];
    const isLastChance = likely > queries - (LEG_GROWTH - 1) * searched && excess < likely;
    return likely <= queries && (isLastChance || excess <= searched);
  }

  /** Freezes a proposal. All that its certificate rests on is chosen here, before any of its draws. */
  private attempt(proposal: Proposal, kind: AttemptKind, queries: number, random: () => number): void {
    const { state, options, proposer } = this;
    const { attempts } = state;
    const guesses = guessesOf(proposal);
    const delta = proposer ? nextDelta(attempts, kind, options.delta) : options.delta;
    // Random points are drawn for the δ that the attempt keeps in a later job, which is no more than it has now.
    const kept = nextDelta(attempts, kind === 'last' ? 'full' : kind, options.delta);
    const deviations = proposer?.deviations?.(proposal.play, divide('boxAttempt', kept).randomPoints, random);
    const terms = this.termsFor(delta, guesses, kind, queries);
    const certificate = Certificate.begin(this.game, proposal, { ...terms, deviations });
    state.attempt = { kind, certificate };
    if (kind === 'glance') {
      state.attempt.limit = queries;
      attempts.glances++;
    } else {
      const mostGain = guesses.reduce((most, { mean }) => Math.max(most, mean), 0);
      const leastEpsilon = proposer ? Math.max(2 * mostGain, (terms.aim ?? 0) / WORTH_TAKING) : -1;
      const expected = Math.min(queries, this.prices().ideal(padWithTies(guesses, this.drawCost - 1), terms.aim ?? 0));
      const { untested } = options;
      const drawnFor = untested ? { delta: options.delta, untested } : undefined;
      state.attempt.heritage = { share: nextShare(attempts, false), leastEpsilon, queries: expected, drawnFor };
      attempts.heritage.push(state.attempt.heritage);
      attempts.full++;
    }
    this.openCertificate(certificate);
  }

  /** Bets anew on the draws of an earlier job's attempt. The stakes keep its guesses, which came before those draws. */
  private reopen(attempt: Attempt, heritage: Heritage, queries: number): void {
    const { certificate } = attempt;
    const { delta, epsilon } = this.options;
    const guesses = certificate.records.flatMap(({ guess }) => guess ?? []);
    attempt.kind = this.proposer && suitsEpsilon(heritage, epsilon) ? 'full' : 'last';
    const ownDelta = this.proposer ? heritage.share * divide('attempts', delta).full : delta;
    certificate.terms = this.termsFor(ownDelta, guesses, attempt.kind, heritage.queries + (heritage.added || queries));
    this.openCertificate(certificate);
  }

  /** An attempt that its queries will end aims at the bound that they can reach. */
  private termsFor(ofAttempt: number, guesses: GainGuess[], kind: AttemptKind, queries: number): Terms {
    const delta = this.options.untested ? divide('boxAttempt', ofAttempt).certificate : ofAttempt;
    const { epsilon, normal = false, twoSided, swap, tolerances, level = this.options.delta } = this.options;
    const prices = new Prices({ c: rangeWidth(this.game), normal }, delta);
    const isOpenEnded = queries === Infinity || (kind === 'full' && epsilon !== undefined);
    const reach = isOpenEnded ? 0 : prices.reach(padWithTies(guesses, this.drawCost - 1), queries);
    return {
      delta,
      level,
      epsilon,
      aim: Math.max(epsilon ?? 0, reach) || undefined,
      normal,
      twoSided,
      swap,
      tolerances,
    };
  }

  private openCertificate(state: CertificateState): void {
    this.certificate = new Certificate(this.game, state);
    this.state.status = 'certifying';
    this.state.follows = false;
    this.note(this.certificate);
  }

  private certify(certificate: Certificate, queries: number, random: () => number): Draw[] {
    const { state } = this;
    const { kind, limit = Infinity } = state.attempt as Attempt;
    if (certificate.passed) {
      state.status = 'passed';
      this.note(certificate, true);
      return [];
    }
    const isGivenUp = kind !== 'glance' && this.isHopeless(certificate, kind, queries);
    const draws = isGivenUp ? [] : certificate.plan(Math.min(queries, limit - certificate.state.queries), random);
    if (draws.length > 0) return draws;
    const tested = certificate.tested();
    if (certificate.draws > 0) state.guesses = guessesOf(tested);
    if (kind === 'last' || (kind === 'full' && !isGivenUp)) {
      state.status = 'ended';
      return [];
    }
    this.certificate = undefined;
    state.attempt = undefined;
    state.status = 'searching';
    if (kind === 'glance') {
      if (this.isWorthCertifying(queries)) this.attempt(tested, 'full', queries, random);
      return [];
    }
    this.proposer?.reject?.(tested);
    this.lengthenLeg();
    state.glanceAt = Math.max(state.glanceAt, GLANCE_GROWTH * state.searched);
    return [];
  }

  private isHopeless(certificate: Certificate, kind: AttemptKind, queries: number): boolean {
    const { epsilon, twoSided } = this.options;
    if (epsilon === undefined) {
      // A full attempt began because the search was sure of its play.
      const canSearchAgain = kind === 'full' && queries > this.reserve() + this.state.owed + this.state.searched;
      return canSearchAgain && oddsOfFailing(guessesOf(certificate.tested()), 0) > 1;
    }
    const { estimate, upper } = certificate.regret();
    if (twoSided || upper <= epsilon) return false;
    // The last attempt on a budget has nothing better to spend it on, and so goes on until its bound is tight.
    if (kind === 'last' && queries < Infinity) return certificate.isRefuted && upper - estimate < epsilon / 4;
    if (certificate.draws < 4 * LEAST_DRAWS) return certificate.isRefuted;
    const ideal = certificate.prices.ideal(guessesOf(certificate.tested()), epsilon);
    return certificate.isRefuted || certificate.queriesLeft(epsilon) > PATIENCE * ideal + this.state.searched;
  }

  /** Keeps the certificate's bounds as the finding, unless an earlier attempt has a better one. */
  private note(certificate: Certificate, hasPassed = false): void {
    const { state } = this;
    const { twoSided } = this.options;
    const isBest = achievedBy(certificate.regret(), twoSided) <= achievedBy(state.finding?.regret, twoSided);
    state.follows ||= hasPassed || !this.hasBound || (isBest && certificate.draws > 0);
    if (state.follows)
      state.finding = findingOf(certificate, state.attempt?.heritage?.drawnFor?.untested ?? this.options.untested);
  }
}
