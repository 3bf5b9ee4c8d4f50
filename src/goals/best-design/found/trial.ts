import { Certificate, type CertificateState } from '../../../certify/certificate.ts';
import { profileSource } from '../../../certify/draws.ts';
import { type Finding, findingOf, uncertified } from '../../../certify/finding.ts';
import { boundMean } from '../../../certify/outcomes.ts';
import { guessesOf, Prices } from '../../../certify/prices.ts';
import type { Draw, Drawn, Proposer } from '../../../certify/proposer.ts';
import type { FoundPlay } from '../../../game/estimate.ts';
import { type Range, rangeWidth } from '../../../game/game.ts';
import { Problem } from '../../../problem.ts';
import { FALSE_ALARM, type Marks, watchForChange } from '../../../stats/change.ts';
import { divide, evenShare, nthShare } from '../../../stats/ledger.ts';
import type { LikelyInterval } from '../../../stats/likely.ts';
import { NO_SAMPLES, type Summary, withSample } from '../../../stats/summary.ts';
import { type Alternative, afterSwitch, doubtOf, isPure, isStrict, temptingSwitches } from './doubt.ts';
import type { Mix, MixProposal } from './searches.ts';
import { type Quantity, quantitiesOf, type RaceTerms } from './terms.ts';

/**
 * One design's frozen play, and what fresh draws have shown of it. Plain runs bound its metric, and certificates its
 * regret. A design's k-th trial and its k-th certificate each have the k-th share of their δ.
 */

export interface TrialState {
  /** Counted from 1 in each design, as its certificates are. */
  number: number;
  certificates: number;
  proposal: MixProposal;
  /** Whether its searches have surely reached pure equilibria, so that more of them would change nothing. */
  isSettled: boolean;
  alternatives: Alternative[];
  /** Per quantity, its plain runs. */
  outcomes: Summary[];
  marks: Marks;
  /** The best of its certificates. */
  finding: Finding;
  /** The certificate under way, and the queries that it may have. */
  attempt?: { certificate: CertificateState; queries: number; extra?: unknown };
  /** Set once it has had the certificate that the answer is to rest on. */
  isCertified?: boolean;
}

/** An alternative is in every run until it has had this many, and then in this share. Tuning. */
const FIRST_SHIFTS = 16;
const LATER_SHIFTS = 1 / 4;

function isSameMix(a: Mix, b: Mix): boolean {
  const covers = (one: Mix, other: Mix): boolean => one.every((own, p) => own.every((x, s) => !x || x === other[p][s]));
  return covers(a, b) && covers(b, a);
}

export class Trial {
  readonly state: TrialState;
  private readonly terms: RaceTerms;
  private readonly quantities: Quantity[];
  /** The place of the race's metric among the quantities. */
  private readonly metric: number;
  private certificate?: Certificate;

  /** Freezes what a design's searches propose. An `earlier` trial of the same play keeps its runs and its finding. */
  static begin(terms: RaceTerms, proposal: MixProposal, second?: MixProposal, earlier?: TrialState): TrialState {
    const { mix } = proposal.play;
    const others: [Alternative['kind'], Mix | undefined][] = [
      ['second', second?.play.mix],
      ['earlier', isPure(terms, mix) ? undefined : earlier?.proposal.play.mix],
      ...temptingSwitches(terms, proposal).map((one): ['switch', Mix] => ['switch', afterSwitch(mix, one)]),
    ];
    const alternatives = others.flatMap(([kind, other]) =>
      other && !isSameMix(mix, other) ? [{ kind, mix: other, shift: NO_SAMPLES }] : [],
    );
    const isSettled = isStrict(terms, proposal) && (!second || isStrict(terms, second));
    if (earlier && isSameMix(mix, earlier.proposal.play.mix)) {
      return { ...earlier, proposal, isSettled, alternatives, isCertified: false };
    }
    return {
      number: (earlier?.number ?? 0) + 1,
      certificates: earlier?.certificates ?? 0,
      proposal,
      isSettled,
      alternatives,
      outcomes: quantitiesOf(terms.game).map(() => NO_SAMPLES),
      marks: [],
      finding: uncertified(terms.game, proposal.play),
    };
  }

  constructor(terms: RaceTerms, state: TrialState) {
    this.terms = terms;
    this.state = state;
    this.quantities = quantitiesOf(terms.game);
    this.metric = this.quantities.findIndex(({ name }) => name === terms.metric);
    if (state.attempt) this.certificate = new Certificate(terms.game, state.attempt.certificate);
  }

  /** The metric's plain runs. */
  get runs(): Summary {
    return this.state.outcomes[this.metric];
  }

  /** The share of its next runs in which the alternatives are run too. */
  private get alternativesShare(): number {
    return this.state.alternatives.some(({ shift }) => shift.n < FIRST_SHIFTS) ? 1 : LATER_SHIFTS;
  }

  /** The most queries that its next runs take on average. */
  get runCost(): number {
    return 1 + this.alternativesShare * this.state.alternatives.length;
  }

  /** Whether its regret is above the tolerance by its last certificate or, before that, may be by the search's guesses. */
  get missesTolerance(): boolean {
    const { tolerance = Infinity } = this.terms;
    const { isCertified, finding, proposal } = this.state;
    if (isCertified) return finding.regret.upper > tolerance;
    return guessesOf(proposal).some(({ mean, error }) => mean + error > tolerance);
  }

  /** How far the metric at equilibrium may be worse than at the play, and how far better. */
  doubt(): Range {
    return doubtOf(this.state.alternatives, isPure(this.terms, this.state.proposal.play.mix));
  }

  /** The race's metric at the play. */
  value(): LikelyInterval {
    return this.bound(this.metric);
  }

  /** Welfare and every metric at the play. */
  outcomes(): FoundPlay['items'] {
    return this.quantities.map(({ name }, k) => {
      const { estimate, lower, upper } = this.bound(k);
      return { name, value: { estimate, lower, upper } };
    });
  }

  private bound(quantity: number): LikelyInterval {
    const { deltas, normal, epsilon = Infinity } = this.terms;
    const { number, outcomes } = this.state;
    const delta = evenShare(nthShare(deltas.outcomes, number), outcomes.length);
    const terms = { delta, level: deltas.level, normal, tolerances: {} };
    const tolerance = quantity === this.metric ? epsilon : Infinity;
    return boundMean(outcomes[quantity], this.quantities[quantity].range, tolerance, terms);
  }

  /** The first runs draw the alternatives too, with the play's uniform numbers, so that like mixes agree. */
  planRuns(runs: number, uniformsOf: (run: number) => () => number): Draw[] {
    const { proposal, alternatives } = this.state;
    const sources = [proposal.play, ...alternatives].map(({ mix }) => profileSource(this.terms.game.players, { mix }));
    const withAlternatives = Math.floor(this.alternativesShare * runs);
    return Array.from({ length: runs }, (_, run) =>
      (run < withAlternatives ? sources : sources.slice(0, 1)).map((source) => source(uniformsOf(run))),
    );
  }

  /** Returns the metric in each run, with the sign under which more is better. */
  learnRuns(draws: Drawn[]): number[] {
    const { state, terms, quantities } = this;
    const signed = (values: ArrayLike<number>): number => terms.sign * quantities[this.metric].of(values);
    for (const { values } of draws) {
      state.outcomes = state.outcomes.map((summary, k) => withSample(summary, quantities[k].of(values[0])));
      for (const [k, other] of state.alternatives.entries()) {
        if (values.length > 1) other.shift = withSample(other.shift, signed(values[k + 1]) - signed(values[0]));
      }
    }
    if (draws.length > 0) this.watch();
    return draws.map(({ values }) => signed(values[0]));
  }

  /** Throws if the simulator has changed. The risk of a false alarm is divided among trials as δ is. */
  private watch(): void {
    const { deltas, metric } = this.terms;
    const risk = divide('falseAlarm', (FALSE_ALARM * deltas.outcomes) / deltas.level).utilities;
    const subject = (): string => `${JSON.stringify(metric)} under one play`;
    const change = watchForChange(this.runs, this.state.marks, nthShare(risk, this.state.number), subject);
    if (change) throw new Problem('refuted', change);
  }

  /** The prices of its next certificate. */
  prices(): Prices {
    const { game, normal } = this.terms;
    return new Prices({ c: rangeWidth(game), normal }, this.nextDelta());
  }

  private nextDelta(): number {
    return nthShare(this.terms.deltas.regret, this.state.certificates + 1);
  }

  /** Opens a certificate of at most so many queries. It ends sooner once the regret is proved to be at most `epsilon`. */
  certify(queries: number, proposer: Proposer, random: () => number, epsilon?: number): void {
    const { state } = this;
    const { game, normal, deltas, drawCost } = this.terms;
    if (queries < drawCost) return;
    const allowed = { delta: this.nextDelta(), queries };
    const {
      strategies,
      delta = allowed.delta,
      extra,
    } = proposer.deviations?.(state.proposal.play, allowed, random) ?? {};
    const guesses = guessesOf(state.proposal);
    const reach = guesses.length > 0 ? this.prices().reach(guesses, queries) : 0;
    const aim = Math.max(epsilon ?? 0, reach) || undefined;
    const terms = { delta, level: deltas.level, epsilon, aim, normal, deviations: strategies };
    state.attempt = { certificate: Certificate.begin(game, state.proposal, terms), queries, extra };
    state.certificates++;
    this.certificate = new Certificate(game, state.attempt.certificate);
  }

  /** Opens the certificate that the answer is to rest on, unless an earlier one has proved the tolerance. */
  certifyLast(queries: number, proposer: Proposer, random: () => number): void {
    const { tolerance } = this.terms;
    this.state.isCertified = true;
    if (this.state.finding.regret.upper > (tolerance ?? 0)) this.certify(queries, proposer, random, tolerance);
  }

  /** The next round of its certificate. When there is none, that is closed and `proposer` learns what it measured. */
  planCertificate(queries: number, proposer: Proposer, random: () => number): Draw[] {
    const { certificate, state } = this;
    if (!certificate || !state.attempt) return [];
    const room = Math.floor(Math.min(queries, state.attempt.queries - certificate.state.queries));
    const draws = certificate.passed || certificate.isRefuted ? [] : certificate.plan(room, random);
    if (draws.length > 0) return draws;
    const finding = findingOf(certificate, state.attempt.extra);
    if (!state.finding.queries || finding.regret.upper <= state.finding.regret.upper) state.finding = finding;
    this.addSwitches(certificate.tested() as MixProposal, proposer);
    state.attempt = undefined;
    this.certificate = undefined;
    return [];
  }

  learnCertificate(draws: Drawn[]): void {
    if (draws.length > 0) this.certificate?.learn(draws);
  }

  /** The switches that a certificate shows to be tempting, although the search did not think so, become alternatives. */
  private addSwitches(tested: MixProposal, proposer: Proposer): void {
    const { state } = this;
    const mixes = temptingSwitches(this.terms, tested).map((one) => afterSwitch(tested.play.mix, one));
    const added = mixes.filter((mix) => !state.alternatives.some((one) => isSameMix(one.mix, mix)));
    if (added.length === 0) return;
    for (const mix of added) state.alternatives.push({ kind: 'switch', mix, shift: NO_SAMPLES });
    state.isSettled = false;
    proposer.reject?.(tested);
  }
}
