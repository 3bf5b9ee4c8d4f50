import { type Deviation, mixRegret } from '../analysis/regret.ts';
import { Certificate, type CertificateState } from '../certify/certificate.ts';
import { guessesOf, Prices } from '../certify/prices.ts';
import type { GainGuess, Proposal } from '../certify/proposer.ts';
import type { Solution } from '../contracts/solving.ts';
import { rangeWidth } from '../game/game.ts';
import { toMix } from '../game/mix.ts';
import type { GoalTracker } from '../goals/tracker.ts';
import type { Method, OpenJob, Progress, Step } from '../samples/method.ts';
import { nthShare } from '../stats/ledger.ts';
import { variance } from '../stats/summary.ts';
import type { SampleTable } from '../table/table.ts';
import { toDrawn } from './certified.ts';

/**
 * Certifies a table's Nash candidate by draws, when that looks cheaper than narrowing the table. Over a support of k
 * profiles the table's errors add up, where those of draws average out and shrink as 1/√k. The k-th attempt has the
 * k-th share of δ. The constants are tuning.
 */

/** While a certificate would cost more than this many times what the table has, a better candidate saves more. */
const MOST_OVER_TABLE = 2;

/** The table's samples give tighter bounds to later questions, so a certificate must look this many times cheaper. */
const LEAST_SAVING = 2;

/** A certificate is given up after this many times the queries that it was expected to need. */
const PATIENCE = 3;

/** How many times larger the table must grow before a certificate is considered again, and before one is tried again. */
const RECONSIDER = 1.1;
const RETRY = 2;

interface State {
  /** The samples that the table must hold before a certificate is considered again. */
  notBefore: number;
  attempts: number;
  /** `unread` is the sample number of the first draw that the certificate has not learned. */
  attempt?: { certificate: CertificateState; mostQueries: number; unread: number };
}

export interface TableParts {
  table: SampleTable;
  tracker: GoalTracker;
  /** Samples the table between certificates. */
  rounds: Method;
}

export class TableAndCertificates implements Method {
  readonly stream = 'draws';
  private readonly job: OpenJob;
  private readonly parts: TableParts;
  private readonly delta: number;
  private readonly state: State;
  private certificate?: Certificate;

  constructor(job: OpenJob, parts: TableParts, delta: number) {
    this.job = job;
    this.parts = parts;
    this.delta = delta;
    this.state = job.state.own<State>('tableCertificates', { notBefore: 0, attempts: 0 });
    if (this.state.attempt) this.certificate = new Certificate(job.game, this.state.attempt.certificate);
  }

  async plan(budget: number): Promise<Step> {
    this.learn();
    for (;;) {
      const certifying = this.orderDraws(budget);
      if (certifying) return certifying;
      const step = await this.parts.rounds.plan(budget);
      if (step.status !== 'running' || !this.beginAttempt(budget)) return step;
    }
  }

  conclude(): Promise<Progress> {
    this.learn();
    return this.parts.rounds.conclude();
  }

  /** The table's goal keeps the answer, whichever way it was proved. */
  private learn(): void {
    const { certificate } = this;
    const { attempt } = this.state;
    const { samples } = this.job;
    if (!certificate || !attempt) return;
    certificate.learn(Array.from(samples.since(attempt.unread), toDrawn));
    attempt.unread = samples.nextSample;
    const { mix } = certificate.state.play as { mix: Solution };
    this.parts.tracker.propose(mix, certificate.regret().upper);
  }

  /** Orders the next round of the attempt under way, or ends that attempt. */
  private orderDraws(budget: number): Step | undefined {
    const { certificate, state } = this;
    const { samples } = this.job;
    if (!certificate || !state.attempt) return undefined;
    const left = Math.min(budget, state.attempt.mostQueries - certificate.state.queries);
    const draws = certificate.passed || certificate.isRefuted ? [] : certificate.plan(left, samples.random());
    for (const profiles of draws) samples.order(profiles);
    if (draws.length === 0) {
      this.certificate = undefined;
      state.attempt = undefined;
      return undefined;
    }
    const achievedEpsilon = this.parts.tracker.memory.best?.epsilon ?? Infinity;
    return { status: 'running', achievedEpsilon, remainingQueries: certificate.queriesLeft() };
  }

  /** Begins an attempt in place of the table's next round, if the time has come. */
  private beginAttempt(budget: number): boolean {
    const { state } = this;
    const { table, tracker } = this.parts;
    const { game, settings } = this.job;
    const { epsilon = 0 } = settings;
    const { working, best } = tracker.memory;
    const spent = table.total();
    if (!working || (best?.epsilon ?? Infinity) <= epsilon || spent < state.notBefore) return false;
    state.notBefore = RECONSIDER * spent;
    const delta = nthShare(this.delta, state.attempts + 1);
    const { proposal, byTable } = this.study(working, epsilon);
    const guesses = guessesOf(proposal);
    if (guesses.some(({ mean, error }) => !(mean + error < epsilon))) return false;
    const queries = new Prices({ c: rangeWidth(game), normal: false }, delta).likely(guesses, epsilon);
    if (!(queries <= Math.min(MOST_OVER_TABLE * spent, byTable / LEAST_SAVING, budget))) return false;
    state.notBefore = RETRY * spent;
    state.attempts++;
    table.target.data.fill(0);
    table.target.touchAll();
    const certificate = Certificate.begin(game, proposal, { delta, level: settings.delta, epsilon });
    state.attempt = { certificate, mostQueries: Math.ceil(PATIENCE * queries), unread: this.job.samples.nextSample };
    this.certificate = new Certificate(game, certificate);
    return true;
  }

  /** The candidate with the table's guesses at its gains, and the queries that the table would still need to prove it. */
  private study(mix: Solution, epsilon: number): { proposal: Proposal; byTable: number } {
    const { table, tracker } = this.parts;
    const { view } = tracker;
    const { regret, choices, form } = mixRegret(view, toMix(mix));
    const open = choices.flat().filter(({ gain }) => gain.upper > epsilon);
    const openProfiles = new Set(open.flatMap((one) => form(one).cells.map((cell) => view.space.profileOf(cell))));
    const held = [...openProfiles].reduce((sum, profile) => sum + table.drawn.data[profile], 0);
    // The table's bounds must come this many times nearer to their estimates, which takes its square in samples.
    const narrowing = (regret.upper - regret.estimate) / (epsilon - regret.estimate);
    const guessOf = (deviation: Deviation): GainGuess => {
      const { cells, coefficients } = form(deviation);
      let squaredError = 0;
      let noise = 0;
      cells.forEach((cell, k) => {
        const samples = table.drawn.data[view.space.profileOf(cell)];
        // Rounded, so that the choice does not turn on the order in which batches were added up.
        const own = Math.fround(variance(table.summary(cell, samples)));
        squaredError += (coefficients[k] ** 2 * own) / samples;
        noise += Math.abs(coefficients[k]) * (own + (view.estimate[cell] - deviation.utility.estimate) ** 2);
      });
      return { mean: deviation.gain.estimate, error: Math.sqrt(squaredError), variance: noise };
    };
    const proposal = { play: { mix }, gains: choices.map((own) => own.map(guessOf)) };
    return { proposal, byTable: held * (narrowing ** 2 - 1) };
  }
}
