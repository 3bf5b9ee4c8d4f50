import { Certificate, type CertificateState } from '../../../certify/certificate.ts';
import { profileSource } from '../../../certify/draws.ts';
import { type Finding, findingOf, uncertified } from '../../../certify/finding.ts';
import { boundMean } from '../../../certify/outcomes.ts';
import { guessesOf, Prices, padWithTies } from '../../../certify/prices.ts';
import type { Draw, Drawn, Proposer } from '../../../certify/proposer.ts';
import { type Range, rangeWidth } from '../../../game/game.ts';
import { Problem } from '../../../problem.ts';
import { FALSE_ALARM, type Marks, watchForChange } from '../../../stats/change.ts';
import { divide, evenShare, nthShare } from '../../../stats/ledger.ts';
import type { LikelyInterval } from '../../../stats/likely.ts';
import { NO_SAMPLES, type Summary, withSample } from '../../../stats/summary.ts';
import {
  type Alternative,
  doubtOf,
  isSameMix,
  isStrict,
  type MeasuredGain,
  measuredBy,
  otherResults,
  reachOf,
  switchesFrom,
  withMeasured,
} from './doubt.ts';
import type { MixProposal, Searches } from './searches.ts';
import type { RaceTerms } from './terms.ts';

/**
 * One design's frozen play, and what fresh draws have shown of it. Plain runs bound its metric, and certificates its
 * regret. A design's k-th trial and its k-th certificate each have the k-th share of their δ.
 */

export interface TrialState {
  /** Counted from 1 in each design, as its certificates are. */
  number: number;
  certificates: number;
  proposal: MixProposal;
  /** The queries of the search that it came from. */
  searched: number;
  /** The squared reach of the alternatives of the play before, times the queries of its search. */
  carried: number;
  usualGap: number;
  /** Where the second search ended, and whether that is surely a pure equilibrium. */
  second?: { mix: number[][]; isStrict: boolean };
  results: Alternative[];
  switches: Alternative[];
  /** Per quantity, its plain runs. */
  outcomes: Summary[];
  marks: Marks;
  /** The best of its certificates. */
  finding: Finding;
  /** The gains in the last of them. */
  measured: MeasuredGain[];
  /** The certificate under way, and the queries that it may have. */
  attempt?: { certificate: CertificateState; queries: number };
  /** Set once it has had the certificate that its place in the race calls for. */
  certifiedAs?: 'leader' | 'rival';
}

/** A certificate for a tolerance may have this many times the queries that an exact equilibrium needs. Tuning. */
const PATIENCE = 3;

/** Gives alternatives what was measured at the same plays before. */
function keepShifts(alternatives: Alternative[], measured: Alternative[]): Alternative[] {
  return alternatives.map((one) => ({
    ...one,
    shift: measured.find(({ mix }) => isSameMix(mix, one.mix))?.shift ?? NO_SAMPLES,
  }));
}

export class Trial {
  readonly state: TrialState;
  private readonly terms: RaceTerms;
  private certificate?: Certificate;

  /** Freezes what a design's searches propose. An `earlier` trial of the same play keeps all that it has measured. */
  static begin(terms: RaceTerms, searches: Searches, usualGap: number, earlier?: Trial): TrialState | undefined {
    const [proposed, other] = searches.proposals();
    if (!proposed) return undefined;
    const searched = searches.state.length;
    const { mix } = proposed.play;
    const reach = earlier ? Math.max(...reachOf(earlier.alternatives)) : 0;
    const carried = earlier && reach < Infinity ? reach ** 2 * earlier.state.searched : 0;
    const before = earlier?.state.proposal.play.mix;
    const isKept = before && isSameMix(mix, before);
    const measured = isKept ? earlier.state.measured : [];
    const proposal = withMeasured(proposed, measured);
    const second = other && { mix: other.play.mix, isStrict: isStrict(terms, other) };
    const [results, switches] = [otherResults(terms, mix, second?.mix, before), switchesFrom(terms, proposal)];
    const found = { proposal, measured, searched, carried, usualGap, second };
    if (isKept) {
      const { state, alternatives, missesTolerance } = earlier;
      const certifiedAs = missesTolerance ? undefined : state.certifiedAs;
      const kept = { results: keepShifts(results, alternatives), switches: keepShifts(switches, alternatives) };
      return { ...state, ...found, ...kept, certifiedAs };
    }
    const { number = 0, certificates = 0 } = earlier?.state ?? {};
    const outcomes = terms.quantities.map(() => NO_SAMPLES);
    const finding = uncertified(terms.game, proposal.play);
    return { number: number + 1, certificates, ...found, results, switches, outcomes, marks: [], finding };
  }

  constructor(terms: RaceTerms, state: TrialState) {
    this.terms = terms;
    this.state = state;
    if (state.attempt) this.certificate = new Certificate(terms.game, state.attempt.certificate);
  }

  /** The metric's plain runs. */
  get runs(): Summary {
    return this.state.outcomes[this.terms.metric];
  }

  get alternatives(): Alternative[] {
    return [...this.state.results, ...this.state.switches];
  }

  /** Whether both searches have surely reached pure equilibria. */
  get isSettled(): boolean {
    return isStrict(this.terms, this.state.proposal) && this.state.second?.isStrict === true;
  }

  /** The regret that its certificate must prove. */
  get tolerance(): number {
    return this.terms.tolerance ?? (this.state.usualGap || Infinity);
  }

  get isCertified(): boolean {
    const { queries, regret } = this.state.finding;
    return regret.upper <= this.tolerance && (queries > 0 || regret.upper === 0);
  }

  get missesTolerance(): boolean {
    return this.state.certifiedAs !== undefined && this.state.finding.regret.upper > this.tolerance;
  }

  /** How far the metric at equilibrium may be worse than at the play, and how far better. */
  doubt(): Range {
    return doubtOf(this.terms, this.state);
  }

  /** Bounds one quantity at the play, by default the race's metric. */
  value(quantity = this.terms.metric): LikelyInterval {
    const { quantities, metric, deltas, normal, epsilon = Infinity } = this.terms;
    const { number, outcomes } = this.state;
    const delta = evenShare(nthShare(deltas.outcomes, number), outcomes.length);
    const terms = { delta, level: deltas.level, normal, tolerances: {} };
    return boundMean(outcomes[quantity], quantities[quantity].range, quantity === metric ? epsilon : Infinity, terms);
  }

  /** The most queries that a run takes on average, if this share of the runs has the alternatives too. */
  runCost(share: number): number {
    return 1 + share * this.alternatives.length;
  }

  /** The alternatives are drawn with the play's uniform numbers, so that like mixes give like profiles. */
  planRuns(runs: number, share: number, uniformsOf: (run: number) => () => number): Draw[] {
    const mixes = [this.state.proposal.play, ...this.alternatives];
    const sources = mixes.map(({ mix }) => profileSource(this.terms.game.players, { mix }));
    return Array.from({ length: runs }, (_, run) =>
      sources.slice(0, run + 1 <= share * runs ? undefined : 1).map((source) => source(uniformsOf(run))),
    );
  }

  /** Returns the metric in each run, with the sign under which more is better. */
  learnRuns(draws: Drawn[]): number[] {
    const { state, alternatives } = this;
    const { quantities, metric, sign } = this.terms;
    const runs = draws.map(({ values }) => {
      const [own, ...others] = values.map((run) => sign * quantities[metric].of(run));
      state.outcomes = state.outcomes.map((summary, k) => withSample(summary, quantities[k].of(values[0])));
      for (const [k, other] of others.entries()) alternatives[k].shift = withSample(alternatives[k].shift, other - own);
      return own;
    });
    this.watch();
    return runs;
  }

  /** Throws if the simulator has changed. The risk of a false alarm is divided among trials as δ is. */
  private watch(): void {
    const { deltas, quantities, metric } = this.terms;
    const risk = divide('falseAlarm', (FALSE_ALARM * deltas.outcomes) / deltas.level).utilities;
    const subject = (): string => `${JSON.stringify(quantities[metric].name)} under one play`;
    const change = watchForChange(this.runs, this.state.marks, nthShare(risk, this.state.number), subject);
    if (change) throw new Problem('refuted', change);
  }

  /** The prices of its next certificate. */
  private prices(): Prices {
    const { game, normal } = this.terms;
    return new Prices({ c: rangeWidth(game), normal }, this.nextDelta());
  }

  queriesForTolerance(): number {
    if (this.tolerance === Infinity) return 0;
    const guesses = padWithTies(guessesOf(this.state.proposal), this.terms.drawCost);
    return PATIENCE * this.prices().ideal(guesses, this.tolerance);
  }

  private nextDelta(): number {
    return nthShare(this.terms.deltas.regret, this.state.certificates + 1);
  }

  /** Opens a certificate of at most so many queries. It ends sooner if it is only for the tolerance, and has proved that. */
  certify(queries: number, proposer: Proposer, random: () => number): void {
    const { state } = this;
    const { game, normal, deltas, drawCost, untested } = this.terms;
    const isBrief = state.certifiedAs === 'rival' && queries <= this.queriesForTolerance();
    const tolerance = isBrief ? this.tolerance : this.terms.tolerance;
    if (queries < Math.max(drawCost, state.finding.queries) || state.finding.regret.upper <= (tolerance ?? 0)) return;
    const withBoxes = divide('boxAttempt', this.nextDelta());
    const deviations = proposer.deviations?.(state.proposal.play, withBoxes.randomPoints, random);
    const delta = untested ? withBoxes.certificate : this.nextDelta();
    const guesses = guessesOf(state.proposal);
    const aim = Math.max(tolerance ?? 0, guesses.length > 0 ? this.prices().reach(guesses, queries) : 0) || undefined;
    const terms = { delta, level: deltas.level, epsilon: tolerance, aim, normal };
    const certificate = Certificate.begin(game, state.proposal, { ...terms, deviations });
    state.attempt = { certificate, queries };
    state.certificates++;
    this.certificate = new Certificate(game, certificate);
  }

  /** The next round of its certificate. When there is none, that is closed, and the search learns what it measured. */
  planCertificate(queries: number, proposer: Proposer, random: () => number): Draw[] {
    const { certificate, state } = this;
    if (!certificate || !state.attempt) return [];
    const room = Math.floor(Math.min(queries, state.attempt.queries - certificate.state.queries));
    const isRefuted = certificate.isRefuted || certificate.regret().likely[0] > this.tolerance;
    const draws = certificate.passed || isRefuted ? [] : certificate.plan(room, random);
    if (draws.length > 0) return draws;
    const finding = findingOf(certificate, this.terms.untested);
    if (!state.finding.queries || finding.regret.upper <= state.finding.regret.upper) state.finding = finding;
    state.measured = measuredBy(certificate);
    state.proposal = withMeasured(state.proposal, state.measured);
    state.switches = keepShifts(switchesFrom(this.terms, state.proposal), state.switches);
    proposer.reject?.(certificate.tested());
    state.attempt = undefined;
    this.certificate = undefined;
    return [];
  }

  learnCertificate(draws: Drawn[]): void {
    this.certificate?.learn(draws);
  }
}
