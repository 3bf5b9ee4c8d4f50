import type { Outcome } from '../analysis/expected.ts';
import type { RegretKind } from '../analysis/regret.ts';
import type { Interval } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import { jsonBlock, readJsonBlock } from '../sampler/blocks.ts';
import type { Batch, Blocks, Request, SampleRun } from '../sampler/sampler.ts';
import { divide } from '../stats/ledger.ts';
import type { Candidate } from './candidate.ts';
import { Contenders, type ContendingStrategy } from './contenders.ts';
import { ExternalRegret } from './external-regret.ts';
import { GainBounds, type GainGuess, rangeWidth } from './gain-bounds.ts';
import { mostOutcomeDraws, OutcomeBounds, type Tolerances } from './outcomes.ts';
import { type Deviations, drawCost, fitDraws, ProbeRound, queriesFor, type RoundPlan } from './probes.ts';
import type { RegretBound } from './regret-bound.ts';
import { SwapRegret } from './swap-regret.ts';

/**
 * Bounds the regret of a frozen candidate, on seeds that had no part in choosing it. Each draw takes a profile from the
 * candidate and queries it and its open deviations under one seed. Each deviation bets against "I gain at least ε", and
 * is closed once it has won. docs/proofs.md has the proof.
 *
 * The bounds hold at every moment, so every constant here is tuning: it sizes rounds, or says when to give up.
 */

export interface CertificateOptions {
  /** It passes once the regret is surely at most this. Without it, it tightens its bounds until it is stopped. */
  epsilon?: number;
  /** The bound that it is expected to reach, which its stakes are chosen for. By default `epsilon`. */
  aim?: number;
  /** The chance that any bound of this certificate ever fails. */
  delta: number;
  /** Whether means count as normally distributed. */
  normal?: boolean;
  /** The job's seed. */
  seed: number;
  /** Its draws take consecutive sample numbers from this one on. None may have helped to choose the candidate. */
  firstSample: number;
  /** The sample numbers that it may use. */
  samples: number;
  /** It gives up once the regret would need more draws than this in all, or more further queries than `worth`. */
  maxDraws: number;
  worth?: number;
  /** `external` by default. */
  kind?: RegretKind;
  /** Bounds external regret from below too, and passes once the interval is at most `epsilon` wide. */
  twoSided?: boolean;
  /** Spends its draws on the least upper bound that they can reach, and gives up only once that is tight. */
  patient?: boolean;
  /** Bounds the utilities and the metrics too. Those named here must reach their tolerance, even past `maxDraws`. */
  tolerances?: Tolerances;
}

/** What a search has learned, from samples other than the certificate's. */
export interface SearchResults {
  /** Per player and strategy, what a deviation is expected to gain. */
  guesses?: GainGuess[][];
  /** In a game of one seat: the strategies to certify together, the candidate's first. */
  contenders?: ContendingStrategy[];
}

/** `failed` speaks against the candidate. `out-of-budget` does not. */
export type CertificateStatus = 'running' | 'passed' | 'failed' | 'out-of-budget';

interface State {
  queries: number;
  /** The draws so far, those of the open round included. */
  draws: number;
  round?: RoundPlan;
}

const NAME = 'certificate';
export const FIRST_DRAWS = 8;

/** A round adds between these shares of the draws so far: about as many as will close this share of the deviations. */
const LEAST_GROWTH = 0.02;
const MOST_GROWTH = 0.25;
const CLOSED_PER_ROUND = 0.05;

/** Free slots draw ahead in so many steps, each as long as this many rounds like the open one. */
const STEPS_AHEAD = 3;
const ROUNDS_PER_STEP = 2;

/** They count on a deviation to last for this share of its likely draws. */
const LIKELY_SHARE = 0.8;

/** Variances from fewer draws are no ground for giving up. */
const FAIR_HEARING = 32;

/** Each round of a patient certificate aims to leave this share of the distance to its upper bound. */
const NEXT_STEP = 0.8;

/** A patient certificate is tight once its upper bound is within this share of ε of its estimate. */
const TIGHT = 0.25;

/** How a certificate divides its δ. */
export function certificateShares({
  delta,
  tolerances,
  twoSided,
}: Pick<CertificateOptions, 'delta' | 'tolerances' | 'twoSided'>): { upper: number; lower: number; outcomes: number } {
  const withOutcomes = Object.keys(tolerances ?? {}).length > 0 ? 'certificateWithMetrics' : 'certificateWithOutcomes';
  const { regret, outcomes } = divide(tolerances ? withOutcomes : 'certificate', delta);
  return { ...divide(twoSided ? 'bothBounds' : 'upperBound', regret), outcomes };
}

/** It is driven like a Sampler. */
export class Certificate {
  private readonly game: GameShape;
  private readonly candidate: Candidate;
  private readonly options: CertificateOptions;
  private readonly state: State;
  private readonly bound: RegretBound;
  private readonly outcomes?: OutcomeBounds;
  private readonly contenders?: Contenders;
  private round?: ProbeRound;

  /** Pass `saved` only to take up the certificate that was saved last, with the candidate and search results that it had. */
  constructor(
    game: GameShape,
    candidate: Candidate,
    options: CertificateOptions,
    { guesses, contenders }: SearchResults = {},
    saved?: Blocks,
  ) {
    const { epsilon = 0, aim = epsilon, normal = false, maxDraws, kind, tolerances } = options;
    const shares = certificateShares(options);
    const bounds = new GainBounds({ c: rangeWidth(game), normal }, aim, maxDraws);
    this.game = game;
    this.candidate = candidate;
    this.options = options;
    this.state = (saved && readJsonBlock<State>(saved, NAME)) ?? { queries: 0, draws: 0 };
    const { upper: upperDelta, lower: lowerDelta } = shares;
    const setup = { name: `${NAME}/gains`, game, mix: candidate.mix, bounds, guesses, upperDelta, lowerDelta, saved };
    if (contenders) {
      this.contenders = new Contenders(setup, contenders, shares.outcomes);
      this.bound = this.contenders;
    } else {
      this.bound = kind === 'swap' ? new SwapRegret(setup) : new ExternalRegret(setup);
      if (tolerances)
        this.outcomes = new OutcomeBounds(`${NAME}/outcomes`, game, tolerances, shares.outcomes, bounds, saved);
    }
    const { round } = this.state;
    if (round) this.round = this.layOut(round, saved);
  }

  /** Among contenders, the candidate is played only while it is tried. After that, a strategy that is tried stands in. */
  private standsIn({ deviations: [tried] }: RoundPlan): number | undefined {
    const mix = this.candidate.mix?.[0];
    return this.contenders && !tried.some((strategy) => mix?.[strategy] === 1) ? tried[0] : undefined;
  }

  private layOut(plan: RoundPlan, saved?: Blocks): ProbeRound {
    const standIn = this.standsIn(plan);
    const played: Candidate = standIn === undefined ? this.candidate : { draw: (_, out, at) => out.set([standIn], at) };
    return new ProbeRound(`${NAME}/round`, this.game, played, this.options.seed, plan, saved);
  }

  /** Drops the bounds that an earlier job's δ paid for, and makes new ones from the same draws. */
  rebound(): void {
    this.bound.rebound();
    this.outcomes?.rebound();
  }

  get queries(): number {
    return this.state.queries;
  }

  /** Its draws, those of the open round included. */
  get draws(): number {
    return this.state.draws;
  }

  get metricsMet(): boolean {
    return (this.outcomes?.excess ?? 0) <= 1;
  }

  regret(): Interval {
    return this.bound.regret();
  }

  /** The utilities and metrics under the candidate, if `tolerances` was given. */
  outcome(): Outcome | undefined {
    return this.contenders?.outcome() ?? this.outcomes?.report();
  }

  /** If it has contenders, the strategy that its bounds are about. */
  get winner(): number | undefined {
    return this.contenders?.winner;
  }

  /** Per player and strategy, the mean gain of deviating to it, if the regret is external. */
  meanGains(): number[][] | undefined {
    return this.bound instanceof ExternalRegret ? this.bound.meanGains() : undefined;
  }

  /** The most queries of the open round, and a guess at those still needed, which include them. */
  outlook(): { open: number; remaining: number } {
    const { round, draws } = this.state;
    if (!round) return { open: 0, remaining: 0 };
    const { epsilon = 0, maxDraws, twoSided } = this.options;
    const { estimate, lower } = this.regret();
    // The lower bound will rise too, to about half of ε below the estimate.
    const target = twoSided ? Math.max(lower, estimate - epsilon / 2 || 0) + epsilon : epsilon;
    const forRegret = queriesFor(this.bound.drawsLeft(target).map(({ likely }) => Math.min(likely, maxDraws)));
    const excess = this.outcomes?.excess ?? 0;
    const forMetrics = excess < Infinity ? (draws - round.draws) * (excess ** 2 - 1) : 0;
    const open = round.draws * drawCost(this.game, round.deviations);
    return { open, remaining: Math.ceil(Math.max(open, forRegret, forMetrics)) };
  }

  ask(): Iterable<Request> {
    return this.round?.ask() ?? [];
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    this.round?.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array): void {
    this.round?.tell(batch, summaries);
    this.state.queries += batch.keys.length;
  }

  /**
   * The draws of the next rounds: for the deviations that will surely last so long, and then for those that may. If
   * slots are still free, the hardest deviation gets one more round, since a near tie often outlasts its forecast.
   */
  *likelyNext(): Generator<SampleRun> {
    const { round } = this.state;
    if (!round) return;
    const target = this.roundTarget();
    const open = this.bound.open(target);
    const left = this.bound.drawsLeft(target);
    const surely = left.map(({ fewest }) => fewest);
    const probably = left.map(({ likely }) => LIKELY_SHARE * likely);
    const step = ROUNDS_PER_STEP * round.draws;
    for (let from = 0; from < STEPS_AHEAD * step; from += step) {
      for (const run of this.drawsAhead(open, surely, from, from + step)) yield { ...run, sure: true };
      yield* this.drawsAhead(open, probably, from, from + step);
    }
    const longest = probably.reduce((most, draws) => Math.max(most, draws), 0);
    const hardestOnly = probably.map((draws) => (draws === longest ? Infinity : 0));
    yield* this.drawsAhead(open, hardestOnly, 0, round.draws);
  }

  /** The draws `from` to `to - 1` past the open round. `lasts` has each `open` deviation's draws, that round's included. */
  private *drawsAhead(open: Deviations, lasts: number[], from: number, to: number): Generator<SampleRun> {
    const { options, state } = this;
    for (let ahead = from; ahead < to; ahead++) {
      const deviations = outlasting(open, lasts, (state.round as RoundPlan).draws + ahead);
      if (deviations.every((tried) => tried.length === 0)) return;
      const plan = { first: options.firstSample + state.draws + ahead, draws: 1, deviations };
      yield* this.layOut(plan).runs();
    }
  }

  /**
   * Takes in the draws of the open round up to the first that is incomplete, and returns them. If it ever goes on, it
   * begins with that draw: its outcome may be what stopped the job, and must not be left out.
   */
  closeRound(): { round: ProbeRound; draws: number; playedCandidate: boolean } | undefined {
    const { round } = this;
    if (!round) return undefined;
    const draws = round.complete();
    this.bound.add(round, draws);
    this.outcomes?.add(round, draws);
    this.round = undefined;
    this.state.round = undefined;
    this.state.draws -= round.plan.draws - draws;
    return { round, draws, playedCandidate: this.standsIn(round.plan) === undefined };
  }

  /** Once `ask` is empty, opens a round of at most `budget` queries, or says how it has ended. */
  advance(budget: number): CertificateStatus {
    this.closeRound();
    const { game, state, options } = this;
    const bounded = this.regret().upper <= this.target();
    if (bounded && this.metricsMet) return 'passed';
    const drawsAllowed = this.drawsAllowed(bounded);
    if (drawsAllowed <= 0 || (!bounded && this.isHopeless())) return 'failed';
    const target = this.roundTarget();
    const deviations = this.bound.open(target);
    const draws = Math.min(drawsAllowed, fitDraws(game, deviations, this.drawsWanted(target), budget));
    if (draws <= 0) return 'out-of-budget';
    state.round = { first: options.firstSample + state.draws, draws, deviations };
    state.draws += draws;
    this.round = this.layOut(state.round);
    return 'running';
  }

  /** The upper bound that passes. */
  private target(): number {
    const { epsilon = 0, twoSided } = this.options;
    // The margin keeps `upper - lower` within ε after rounding.
    return twoSided ? this.regret().lower + epsilon * (1 - 1e-12) : epsilon;
  }

  /** The upper bound that the next round works towards. A patient certificate may be cut short, so it goes by steps. */
  private roundTarget(): number {
    const { patient, twoSided } = this.options;
    const { estimate, lower, upper } = this.regret();
    if (!patient || upper === Infinity) return this.target();
    const floor = twoSided || !(estimate < upper) ? lower : estimate;
    return Math.max(this.target(), floor + NEXT_STEP * (upper - floor));
  }

  private drawsAllowed(bounded: boolean): number {
    const { delta, samples, maxDraws, tolerances = {} } = this.options;
    const forMetrics = bounded ? mostOutcomeDraws(this.game, tolerances, delta) : 0;
    return Math.min(maxDraws + forMetrics, samples) - this.state.draws;
  }

  private isHopeless(): boolean {
    const { epsilon = 0, maxDraws, worth = Infinity, patient, twoSided } = this.options;
    const { estimate, upper } = this.regret();
    const isTight = !twoSided && upper - estimate < TIGHT * epsilon;
    if (this.state.draws < FAIR_HEARING || (patient && !isTight)) return false;
    const left = this.bound.drawsLeft(this.target());
    if (left.some(({ hopeful }) => this.state.draws + hopeful > maxDraws)) return true;
    // Hope is granted only until a good part of what the attempt is worth has been spent.
    const isOverdue = this.state.queries > worth / 3;
    return queriesFor(left.map(({ hopeful, likely }) => (isOverdue ? likely : hopeful))) > worth;
  }

  /** Draws past the one that closes a deviation are wasted, so rounds are short while deviations are about to close. */
  private drawsWanted(target: number): number {
    const { draws } = this.state;
    if (draws === 0) return FIRST_DRAWS;
    const soonest = Float64Array.from(this.bound.drawsLeft(target), (left) => left.soonest).sort();
    const toClose = soonest[Math.floor(CLOSED_PER_ROUND * soonest.length)] ?? Infinity;
    return Math.max(FIRST_DRAWS / 2, LEAST_GROWTH * draws, Math.min(toClose, MOST_GROWTH * draws));
  }

  /** Adds the blocks that changed since the last call. Their keys start with "certificate". */
  save(blocks: Blocks): void {
    blocks.set(NAME, jsonBlock(this.state));
    this.bound.save(blocks);
    this.outcomes?.save(blocks);
    this.round?.save(blocks);
  }
}

/** The open deviations that need more than `draws` further draws. `lasts` has the need of each. */
function outlasting(open: Deviations, lasts: number[], draws: number): Deviations {
  let k = 0;
  return open.map((tried) => tried.filter(() => lasts[k++] > draws));
}
