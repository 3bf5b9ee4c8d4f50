/**
 * The checks of a user's simulator. The bounds assume that a profile's samples are independent draws from one
 * distribution, and a simulator can break that in three ways that its values alone do not show:
 *
 * 1. It is edited between a job and its continuation. `confirmUnchanged` asks stored seeds again. See edits.ts.
 * 2. It seeds itself with a constant, for each batch or in each process, and so repeats its samples. See constant-seed.ts.
 * 3. It ignores seeds and loses a query. A retry then draws another sample, so outcomes that fail are left out.
 *    `untilRetryIsSafe` holds the retried samples back until the simulator has been seen to honour seeds.
 *
 * No answer to a check enters a bound. All the constants here are tuning.
 */

import type { Batch } from '../../contracts/batch.ts';
import { Problem } from '../../problem.ts';
import { profileNames, profileSeats } from '../../simulators/collector.ts';
import { RepeatedRuns, startsAlike } from './constant-seed.ts';
import { checkForEdit } from './edits.ts';
import { LossProfiles, lostQueryProblem } from './losses.ts';
import { cycle, PROBE_LENGTH, Probe, type ProbeOptions } from './probe.ts';
import { isWithinRanges, profilesOf, type SeenQuery, seenQueries } from './query.ts';
import { References } from './references.ts';

/** The checks begin after this many of the job's own answers if those have shown noise, and else after the second. */
const BEGIN_WITH_NOISE = 32;
const BEGIN_WITHOUT_NOISE = 256;

/** This many of a run's first answers are read. After them, only a few of each profile, and so many of a batch. */
const MOST_READ = 2 ** 14;
const READ_LATER = 8;
const MOST_READ_LATER = 512;

/**
 * The noisy pairs that are asked again. A simulator that ignores seeds gives both answers of a pair again with
 * probability at most 1/4, and far less often if its answers are spread widely.
 */
const PAIRS = 6;
const SPREAD_PAIRS = 2;

/** The further profiles that are probed for noise before a job fails for want of it. */
const LAST_PROBES = 3;

/** What is known of a simulator. It is saved with the job, and passes to the jobs that continue it. */
export interface CheckRecord {
  /** `honoured` if its noise was seen to follow the seed, and `steady` if it repeated itself but showed no noise. */
  seeds?: 'honoured' | 'steady' | 'ignored';
  /** What became of a query that ran and gave no sample, until it is known that a retry is safe. */
  lost?: string;
  /** Why its samples are not independent. */
  refuted?: string;
  /** Set once two of its processes have been seen to start differently. */
  processesDiffer?: boolean;
  /** The sample numbers that checks have used. */
  used: number;
  references: (Omit<SeenQuery, 'seats'> & { profile: string[] })[];
}

export interface CheckOptions extends ProbeOptions {
  /** The user's statement that whether a query fails does not depend on its outcome. */
  failuresIndependent: boolean;
  /** See `Simulator.processes`. */
  processes(): number | undefined;
}

export class SimulatorChecks {
  /** Whether `record()` has changed. Whoever saves it sets this back. */
  changed = false;
  private readonly options: CheckOptions;
  private readonly known: Omit<CheckRecord, 'references' | 'used'>;
  private readonly probe: Probe;
  private references: References;
  private readonly runs = new RepeatedRuns();
  private readonly losses: LossProfiles;
  private answersRead = 0;
  /** Whether the job holds samples from an earlier run, and so from other processes. */
  private goesOn = false;
  /** How much the last examination had to go on. */
  private examined?: 'without noise' | 'with noise';
  private examining: Promise<void> = Promise.resolve();

  constructor(options: CheckOptions, { references, used, ...known }: CheckRecord = { used: 0, references: [] }) {
    const { game } = options;
    this.options = options;
    this.known = known;
    this.probe = new Probe(options, used);
    this.losses = new LossProfiles(this.probe);
    this.references = new References(
      game,
      references.map(({ profile, ...query }) => ({ ...query, seats: profileSeats(game, profile) })),
    );
  }

  record(): CheckRecord {
    const references = this.references
      .all()
      .map(({ seats, ...query }) => ({ ...query, profile: profileNames(this.options.game, seats) }));
    return { ...this.known, used: this.probe.used, references };
  }

  get seeds(): CheckRecord['seeds'] {
    return this.known.seeds;
  }

  /** Whether the simulator has been seen to give the same answers for the same seeds. */
  get repeatable(): boolean {
    return this.known.seeds === 'honoured' || (this.known.seeds === 'steady' && !this.known.lost);
  }

  /** Whether the simulator may have a lost query run again. Undefined while that is not known. */
  get retryIsSafe(): boolean | undefined {
    if (this.options.failuresIndependent || this.known.seeds === 'honoured') return true;
    return this.known.seeds === 'ignored' ? false : undefined;
  }

  /** Whether a query was lost, and its retry may not count until `untilRetryIsSafe` has resolved. */
  get hasOpenLoss(): boolean {
    return this.known.lost !== undefined;
  }

  /** Whether `observe` should get this batch's samples. */
  wantsSamples(batch: Batch): boolean {
    if (this.known.seeds !== 'honoured' || this.answersRead < MOST_READ) return true;
    return profilesOf(batch).some((seats) => this.references.lacks(seats));
  }

  /** Reads one of the job's own batches. `seedless` says that the simulator was given no seeds. */
  observe(batch: Batch, samples: Float64Array, seedless = false): void {
    const { game } = this.options;
    if (seedless) this.noteSeedless();
    if (this.known.seeds === 'ignored' && this.answersRead >= MOST_READ) return;
    const most = Math.max(READ_LATER, Math.floor((MOST_READ - this.answersRead) / batch.counts.length));
    const before = this.answersRead;
    for (const query of seenQueries(game, seedless ? { ...batch, unshuffled: true } : batch, samples, most)) {
      if (this.answersRead++ === before) this.probe.noise.noteOpening(query);
      this.probe.noise.note(query);
      // A fix that only removes a value outside the range is no change to the samples that count.
      if (isWithinRanges(game, query) && this.references.offer(query)) this.changed = true;
      if (this.known.seeds !== 'honoured' && this.runs.note(query))
        this.refute(`gave profile ${this.probe.nameOf(query)} the same run of answers twice, for other seeds`);
      if (this.answersRead > MOST_READ && this.answersRead - before >= MOST_READ_LATER) break;
    }
  }

  /** Whether the job's own answers have brought enough for `examine` to find out more. */
  get due(): boolean {
    if (this.probe.noise.pairs.length === 0) return !this.examined && this.answersRead >= BEGIN_WITHOUT_NOISE;
    return this.examined !== 'with noise' && (this.answersRead >= BEGIN_WITH_NOISE || this.known.lost !== undefined);
  }

  /** Finds out whether the simulator honours seeds, and whether it repeats each batch. It asks nothing twice. */
  examine(): Promise<void> {
    const { noise } = this.probe;
    const evidence = noise.pairs.length > 0 ? 'with noise' : 'without noise';
    if (this.examined === 'with noise' || this.examined === evidence || this.answersRead === 0) return this.examining;
    this.examined = evidence;
    this.examining = this.examining.then(async () => {
      if (this.known.seeds === 'honoured') return;
      const batch = noise.pairs.length === 0 ? await this.lookForNoise(this.likelyNoisy()[0]) : undefined;
      if (noise.pairs.length > 0) this.examined = 'with noise';
      await this.checkSeeds();
      await this.checkBatches(batch);
      await this.checkProcesses();
      this.changed = true;
    });
    return this.examining;
  }

  /** Before a job goes on from stored samples: throws a Problem if it may not. */
  async confirmUnchanged({ assumeUnchanged = false, hasNewParams = false } = {}): Promise<void> {
    const { known } = this;
    if (known.refuted) throw new Problem('refuted', known.refuted);
    // With no samples, going on is a fresh start.
    if (this.references.all().length === 0) return this.learn({ lost: undefined });
    this.goesOn = true;
    if (known.seeds !== 'ignored') await (assumeUnchanged ? this.renewReferences() : this.replay(hasNewParams));
    if (!known.lost) return;
    this.answersRead += this.references.spread().length;
    await this.untilRetryIsSafe();
  }

  noteSeedless(): void {
    if (this.known.seeds !== 'ignored') this.learn({ seeds: 'ignored' });
  }

  /** Notes that a query ran and gave no sample. `cause` is a sentence, and `batch` holds the query. */
  noteLost(cause: string, batch?: Batch): void {
    if (this.options.failuresIndependent) return;
    if (batch) this.losses.note(batch);
    if (!this.retryIsSafe || this.losses.areOpen) this.learn({ lost: this.known.lost ?? cause });
  }

  /** Resolves if the lost queries may be replaced by their retries, and throws a Problem that names `failures` if not. */
  async untilRetryIsSafe(): Promise<void> {
    if (this.retryIsSafe === undefined) await this.examine();
    for (const seats of this.likelyNoisy().slice(1, 1 + LAST_PROBES)) {
      if (this.retryIsSafe !== undefined) break;
      await this.lookForNoise(seats);
      await this.examine();
    }
    while (this.retryIsSafe && this.losses.areOpen) {
      if (!(await this.losses.repeat(this.references))) this.learn({ seeds: 'ignored' });
    }
    if (!this.retryIsSafe) throw this.lostProblem();
    this.learn({ lost: undefined });
  }

  lostProblem(): Problem {
    return lostQueryProblem(this.known.lost as string, this.known.seeds === 'ignored');
  }

  private async replay(hasNewParams: boolean): Promise<void> {
    const { probe, references, known } = this;
    const repeats = await checkForEdit(probe, references, { honouredSeeds: known.seeds === 'honoured', hasNewParams });
    if (repeats) for (const query of references.spread()) probe.noise.note(query);
    this.learn({ seeds: repeats ? (known.seeds ?? 'steady') : 'ignored' });
  }

  /** The user vouches for the simulator as it is now, so later jobs are checked against that, and it is examined anew. */
  private async renewReferences(): Promise<void> {
    const { game } = this.options;
    const answers = await this.probe.askAgain(this.references.spread());
    const usable = answers.filter((query) => isWithinRanges(game, query));
    if (usable.length > 0) this.references = new References(game, usable);
    for (const query of usable) this.probe.noise.note(query);
    this.answersRead += usable.length;
    this.learn({ seeds: undefined });
  }

  /** Asks noisy pairs again. */
  private async checkSeeds(): Promise<void> {
    const { probe } = this;
    const { pairs, spreadPair } = probe.noise;
    if (this.known.seeds === 'ignored') return;
    if (pairs.length === 0) {
      if (this.known.seeds) return;
      const steady = await probe.repeatsAll(this.references.spread().slice(-2));
      return this.learn({ seeds: steady ? 'steady' : 'ignored' });
    }
    const [first, ...others] = spreadPair ? [spreadPair, ...pairs.slice(1 - SPREAD_PAIRS)] : cycle(pairs, PAIRS);
    // One pair goes first, since it is mostly enough to show that seeds are ignored.
    const honoured = (await probe.repeatsAll(first)) && (await probe.repeatsAll(others.flat()));
    this.learn({ seeds: honoured ? 'honoured' : 'ignored' });
  }

  /** `batch` is the answer to a batch of one profile with fresh seeds, if there has been one. */
  private async checkBatches(batch?: SeenQuery[]): Promise<void> {
    const { probe } = this;
    if (probe.noise.batchesDiffer || probe.noise.pairs.length === 0) return;
    const [noisy] = probe.noise.pairs[0];
    const first = batch ?? (await this.lookForNoise(noisy.seats));
    if (!probe.noise.batchesDiffer && (await startsAlike(probe, first)))
      this.refute(`gives each batch of profile ${probe.nameOf(noisy)} the same answers, whatever its seeds`);
  }

  /** Processes that all start from one constant seed draw the same numbers. One process alone does no harm. */
  private async checkProcesses(): Promise<void> {
    const { known, probe } = this;
    const { pairs, spreadPair } = probe.noise;
    const processes = this.options.processes() ?? 0;
    const hasSeveral = processes > 1 || (processes === 1 && this.goesOn);
    if (!hasSeveral || known.seeds !== 'ignored' || known.processesDiffer || pairs.length === 0) return;
    const [noisy] = spreadPair ?? pairs[0];
    const first = await probe.askFresh(noisy.seats, spreadPair ? PROBE_LENGTH.short : PROBE_LENGTH.usual, true);
    const alike = await startsAlike(probe, first, true);
    if (alike) this.refute(`gives profile ${probe.nameOf(noisy)} the same first answers in each of its processes`);
    if (alike === false) this.learn({ processesDiffer: true });
  }

  private refute(finding: string): never {
    const refuted =
      `The simulator ${finding}. It seems to seed itself with a constant, so its samples are not independent. ` +
      'Draw the randomness of each query from its seed, or do not seed the generator at all, and start a new job.';
    this.learn({ refuted, seeds: 'ignored' });
    throw new Problem('refuted', refuted);
  }

  private lookForNoise(seats: number[]): Promise<SeenQuery[]> {
    this.changed = true;
    return this.probe.askFresh(seats, PROBE_LENGTH.usual);
  }

  /** The profiles that have a reference. Those whose answers have the most digits come first, as the likeliest to have noise. */
  private likelyNoisy(): number[][] {
    const digits = ({ values }: SeenQuery): number => values.join().length;
    const sorted = this.references.spread().sort((a, b) => digits(b) - digits(a));
    return [...new Map(sorted.map(({ seats }) => [seats.join(), seats])).values()];
  }

  private learn(facts: Partial<SimulatorChecks['known']>): void {
    Object.assign(this.known, facts);
    this.changed = true;
  }
}
