import type { LinearForm } from '../analysis/linear.ts';
import { type Deviation, mixRegret } from '../analysis/regret.ts';
import type { Certificate } from '../certify/certificate.ts';
import { Certifier } from '../certify/certifier.ts';
import { rangeWidth } from '../certify/gain-bounds.ts';
import { PRIOR_COST } from '../certify/regret-bound.ts';
import { type Mix, nameMix, parseMix } from '../game/mix.ts';
import { toMix } from '../goals/equilibrium.ts';
import type { GoalTracker } from '../goals/tracker.ts';
import type {
  Batch,
  Blocks,
  JobInput,
  Request,
  SampleRun,
  Sampler,
  SamplerStatus,
  Standing,
} from '../sampler/sampler.ts';
import { variance } from '../stats/summary.ts';
import type { SampleTable } from '../table/table.ts';

/**
 * Certifies a table's Nash candidate by playing it on fresh seeds, when that looks cheaper than narrowing the table.
 * Over a support of k profiles the table's errors add up, where those of direct play average out and shrink as 1/√k.
 * The constants are tuning.
 */

/** While a certificate would cost more than this many times what the table has, a better candidate saves more. */
const MOST_OVER_TABLE = 2;

/** The table's samples serve later questions too, so a certificate must look this many times cheaper. */
const LEAST_SAVING = 2;

/** A certificate is given up after this many times the draws that it was expected to need. */
const PATIENCE = 3;

/** How many times larger the table must grow before a certificate is considered again, and before one is tried again. */
const RECONSIDER = 1.1;
const RETRY = 2;

interface State {
  /** The samples that the table must hold before a certificate is considered again. */
  notBefore: number;
}

/** Guesses at what a certificate would take, and at the queries that the table would still need without it. */
interface Costs {
  draws: number;
  queries: number;
  byTable: number;
}

export class TableWithCertificates implements Sampler {
  private readonly filler: Sampler;
  private readonly table: SampleTable;
  private readonly tracker: GoalTracker;
  private readonly job: JobInput;
  private readonly certifier: Certifier;
  private readonly state: State;

  /** `filler` samples the table between certificates, which share `delta`. */
  constructor(filler: Sampler, table: SampleTable, tracker: GoalTracker, job: JobInput, delta: number) {
    this.filler = filler;
    this.table = table;
    this.tracker = tracker;
    this.job = job;
    this.state = table.state<State>('certificates', { notBefore: 0 });
    this.certifier = new Certifier(job, { delta, outcomes: false });
    this.certifier.resume();
  }

  /** The one whose round is open. */
  private get active(): Sampler | Certificate {
    return this.certifier.certificate ?? this.filler;
  }

  get wantsSamples(): boolean {
    return this.filler.wantsSamples ?? false;
  }

  ask(): Iterable<Request> {
    return this.active.ask();
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    this.active.writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array, samples?: Float64Array): void {
    this.active.tell(batch, summaries, samples);
  }

  likelyNext(): Iterable<SampleRun> | undefined {
    return this.active.likelyNext?.();
  }

  async advance(budget: number): Promise<SamplerStatus> {
    for (;;) {
      if (this.certifier.certificate) {
        const status = this.certifier.advance(budget);
        this.handOverFinding();
        if (status === 'running') return status;
      }
      const status = await this.filler.advance(budget);
      if (status !== 'running' || !this.beginCertificate(budget)) return status;
    }
  }

  /** The table's goal keeps the answer, whichever way it was proved. */
  private handOverFinding(): void {
    const { mix, regret } = this.certifier.finding ?? {};
    if (!mix || !regret) return;
    const solution = parseMix(this.job.game.players, mix).map((weights) => [...weights]);
    this.tracker.propose(solution, regret.upper);
  }

  /** Opens a certificate in place of the table's next round, if the time has come. */
  private beginCertificate(budget: number): boolean {
    const { state, table } = this;
    const { epsilon = 0 } = this.job.settings;
    const { working, best } = this.tracker.memory;
    const spent = table.total();
    if (!working || (best?.epsilon ?? Infinity) <= epsilon || spent < state.notBefore) return false;
    state.notBefore = RECONSIDER * spent;
    const mix = toMix(working);
    const { draws, queries, byTable } = this.costsOf(mix, epsilon);
    if (!(queries <= Math.min(MOST_OVER_TABLE * spent, byTable / LEAST_SAVING, budget))) return false;
    state.notBefore = RETRY * spent;
    table.target.data.fill(0);
    table.target.touchAll();
    const play = { mix: nameMix(this.job.game.players, mix) };
    this.certifier.begin({ play, maxDraws: Math.ceil(PATIENCE * draws), last: false });
    return true;
  }

  private costsOf(mix: Mix, epsilon: number): Costs {
    const { view } = this.tracker;
    const { regret, choices, form } = mixRegret(view, mix);
    const openProfiles = new Set<number>();
    let [draws, deviationQueries] = [0, 0];
    for (const deviation of choices.flat()) {
      const gain = form(deviation);
      const needed = this.drawsFor(deviation, gain, epsilon);
      draws = Math.max(draws, needed);
      deviationQueries += needed;
      if (deviation.gain.upper > epsilon) for (const cell of gain.cells) openProfiles.add(view.space.profileOf(cell));
    }
    const held = [...openProfiles].reduce((sum, profile) => sum + this.table.drawn.data[profile], 0);
    // The table's bounds must come this many times nearer to their estimates, which takes its square in samples.
    const narrowing = (regret.upper - regret.estimate) / (epsilon - regret.estimate);
    return { draws, queries: draws + deviationQueries, byTable: held * (narrowing ** 2 - 1) };
  }

  /** Guesses from the table at the draws that one deviation needs, if it gains a standard error more than it seems to. */
  private drawsFor(deviation: Deviation, { cells, coefficients }: LinearForm, epsilon: number): number {
    const { table } = this;
    const { space, estimate } = this.tracker.view;
    let squaredError = 0;
    let noise = 0;
    cells.forEach((cell, k) => {
      const samples = table.drawn.data[space.profileOf(cell)];
      // Rounded, so that the choice does not turn on the order in which batches were added up.
      const own = Math.fround(variance(table.summary(cell, samples)));
      squaredError += (coefficients[k] ** 2 * own) / samples;
      noise += Math.abs(coefficients[k]) * (own + (estimate[cell] - deviation.utility.estimate) ** 2);
    });
    const gap = epsilon - deviation.gain.estimate - Math.sqrt(squaredError);
    const threshold = this.certifier.nextThreshold() + PRIOR_COST.broad;
    return gap > 0 ? threshold * ((2 * noise) / gap ** 2 + rangeWidth(this.job.game) / gap) : Infinity;
  }

  async settle(): Promise<void> {
    this.certifier.settle();
    this.handOverFinding();
    await this.filler.settle();
  }

  standing(): Standing {
    const standing = this.filler.standing();
    const { certificate, draws } = this.certifier;
    standing.conditions += draws;
    if (!certificate) return standing;
    const achievedEpsilon = this.tracker.memory.best?.epsilon ?? null;
    return { ...standing, achievedEpsilon, remainingQueries: certificate.outlook().remaining };
  }

  save(): Blocks {
    const blocks = this.filler.save();
    this.certifier.save(blocks);
    return blocks;
  }
}
