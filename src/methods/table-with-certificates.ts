import { mixRegret } from '../analysis/regret.ts';
import { mixCandidate } from '../certify/candidate.ts';
import { Certificate, type CertificateOptions } from '../certify/certificate.ts';
import { toMix } from '../goals/equilibrium.ts';
import type { Solution } from '../goals/goal.ts';
import { sharesOf } from '../goals/shares.ts';
import type { GoalTracker } from '../goals/tracker.ts';
import type { Batch, Blocks, JobInput, Request, Sampler, SamplerStatus, Standing } from '../sampler/sampler.ts';
import { SEED_SPACE } from '../stats/seeds.ts';
import { variance } from '../stats/summary.ts';
import type { SampleTable } from '../table/table.ts';

/** While a test would cost more than this many times what the table has, a better candidate saves more. */
const MOST_OVER_TABLE = 2;

/** The table's samples serve later questions too, so a test must look this many times cheaper. */
const LEAST_SAVING = 2;

/** A test is given up after this many times the draws that it was expected to need. */
const PATIENCE = 3;

/** How many times larger the table must grow before a test is considered again, and before one is tried again. */
const RECONSIDER = 1.1;
const RETRY = 2;

interface Memory {
  attempts?: number;
  /** The samples that the table must hold before a test is considered again. */
  notBefore?: number;
  /** The seeds that ended attempts used. */
  draws?: number;
  test?: { candidate: Solution; options: CertificateOptions; queries: number };
}

/**
 * Certifies a Nash candidate by playing it on fresh seeds, when that looks cheaper than narrowing the table. Over a
 * support of k profiles the table's errors add up, where those of direct play average out and shrink as 1/√k.
 */
export class DirectTest implements Sampler {
  private readonly filler: Sampler;
  private readonly table: SampleTable;
  private readonly tracker: GoalTracker;
  private readonly job: Omit<JobInput, 'saved'>;
  private readonly memory: Memory;
  private certificate?: Certificate;

  /** `filler` samples the table between tests. */
  constructor(filler: Sampler, table: SampleTable, tracker: GoalTracker, { saved, ...job }: JobInput) {
    this.filler = filler;
    this.table = table;
    this.tracker = tracker;
    this.job = job;
    this.memory = table.header.memory;
    if (this.memory.test) this.certificate = this.open(this.memory.test, saved);
  }

  private open({ candidate, options }: NonNullable<Memory['test']>, saved?: Blocks): Certificate {
    const { game } = this.job;
    return new Certificate(game, mixCandidate(game.players, toMix(candidate)), options, saved);
  }

  ask(): Iterable<Request> {
    return (this.certificate ?? this.filler).ask();
  }

  writeSeats(key: number, out: Int32Array, at: number): void {
    (this.certificate ?? this.filler).writeSeats(key, out, at);
  }

  tell(batch: Batch, summaries: Float64Array): void {
    (this.certificate ?? this.filler).tell(batch, summaries);
  }

  async advance(budget: number): Promise<SamplerStatus> {
    for (;;) {
      if (this.certificate?.advance(budget) === 'running') {
        this.take(this.certificate);
        return 'running';
      }
      this.close();
      const outcome = await this.filler.advance(budget);
      if (outcome !== 'running' || !this.begin(budget)) return outcome;
    }
  }

  private take(certificate: Certificate): void {
    this.tracker.propose((this.memory.test as NonNullable<Memory['test']>).candidate, certificate.regret().upper);
  }

  private close(): void {
    const { certificate, memory } = this;
    if (!certificate || !memory.test) return;
    this.take(certificate);
    memory.draws = (memory.draws ?? 0) + certificate.nextSample - memory.test.options.firstSample;
    memory.test = undefined;
    this.certificate = undefined;
  }

  /** Opens a test in place of the table's next round, if the time has come. */
  private begin(budget: number): boolean {
    const { memory, table, tracker } = this;
    const { epsilon = 0, seed } = this.job.settings;
    const { working: candidate, best } = tracker.memory;
    const spent = table.total();
    if (!candidate || (best?.epsilon ?? Infinity) <= epsilon || spent < (memory.notBefore ?? 0)) return false;
    memory.notBefore = RECONSIDER * spent;
    const attempt = (memory.attempts ?? 0) + 1;
    const share = sharesOf(this.job.settings).tests / (attempt * (attempt + 1));
    const cost = this.forecast(candidate, epsilon, share);
    if (!(cost.queries <= Math.min(MOST_OVER_TABLE * spent, cost.byTable / LEAST_SAVING, budget))) return false;
    const maxDraws = Math.ceil(PATIENCE * cost.draws);
    const firstSample = table.header.ceiling - maxDraws;
    if (firstSample < SEED_SPACE / 2 || table.drawn.data.some((n) => n > firstSample)) return false;
    table.header.ceiling = firstSample;
    table.target.data.fill(0);
    table.target.touchAll();
    Object.assign(memory, { attempts: attempt, notBefore: RETRY * spent });
    memory.test = { candidate, options: { epsilon, delta: share, seed, firstSample, maxDraws }, queries: cost.queries };
    this.certificate = this.open(memory.test);
    return true;
  }

  /** Guesses, from the table's variances, what a test of the candidate would cost, and what the table still would. */
  private forecast(
    candidate: Solution,
    epsilon: number,
    delta: number,
  ): { draws: number; queries: number; byTable: number } {
    const { table } = this;
    const { view } = this.tracker;
    const { space } = view;
    const [low, high] = table.range(0);
    const { regret, choices, form } = mixRegret(view, toMix(candidate));
    const used = new Set<number>();
    const needs = choices.flat().map((deviation) => {
      const { cells, coefficients } = form(deviation);
      let error = 0;
      let noise = 0;
      cells.forEach((cell, k) => {
        const profile = space.profileOf(cell);
        const n = table.drawn.data[profile];
        const v = Math.fround(variance(table.summary(cell, n)));
        if (deviation.gain.upper > epsilon) used.add(profile);
        error += (coefficients[k] ** 2 * v) / n;
        noise += Math.abs(coefficients[k]) * (v + (view.estimate[cell] - deviation.utility.estimate) ** 2);
      });
      const gap = epsilon - deviation.gain.estimate - Math.sqrt(error);
      return gap > 0 ? Math.log(5 / delta) * ((2 * noise) / gap ** 2 + (high - low) / gap) : Infinity;
    });
    const draws = needs.reduce((most, need) => Math.max(most, need), 0);
    const held = [...used].reduce((sum, profile) => sum + table.drawn.data[profile], 0);
    const factor = (regret.upper - regret.estimate) / (epsilon - regret.estimate);
    return { draws, queries: needs.reduce((sum, need) => sum + need, draws), byTable: held * (factor * factor - 1) };
  }

  async settle(): Promise<void> {
    this.certificate?.settle();
    this.close();
    await this.filler.settle();
  }

  standing(): Standing {
    const standing = this.filler.standing();
    const { certificate } = this;
    const { test, draws = 0 } = this.memory;
    standing.conditions += draws;
    if (!certificate || !test) return standing;
    return {
      ...standing,
      achievedEpsilon: this.tracker.memory.best?.epsilon ?? null,
      conditions: standing.conditions + certificate.nextSample - test.options.firstSample,
      remainingQueries: Math.max(test.queries - certificate.queries, certificate.queries / 5),
    };
  }

  save(): Blocks {
    return new Map([...this.filler.save(), ...(this.certificate?.save() ?? [])]);
  }
}
