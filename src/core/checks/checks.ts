/**
 * The checks of a user's simulator. The bounds assume that a profile's samples are independent draws from one
 * distribution, and a simulator can break that in three ways that its values alone do not show:
 *
 * 1. It is edited between a job and its continuation. `confirmUnchanged` asks stored seeds again.
 * 2. It seeds itself with a constant, for each batch or in each process, and so repeats its samples. See constant-seed.ts.
 * 3. It ignores seeds and loses a query. A retry then draws another sample, so outcomes that fail are left out.
 *    `untilRetryIsSafe` holds the retried samples back until the simulator has been seen to honour seeds.
 *
 * No answer to a check enters a bound. All the constants here are tuning.
 */
import type { GameShape } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import type { Batch } from '../../sampler/sampler.ts';
import { profileNames, profileSeats } from '../../simulators/collector.ts';
import { SAMPLE_RANGES } from '../../stats/seeds.ts';
import { RepeatedRuns, repeatsEachBatch } from './constant-seed.ts';
import { NoiseWatch } from './noise.ts';
import { isWithinRanges, profileKey, type SeenQuery, sameAnswer, seedOf, seenQueries } from './query.ts';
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

/** The queries of a batch that looks for noise: known to be wide, unknown, and known to be rare. */
const SHORT_PROBE = 2;
const PROBE = 8;
const LONG_PROBE = 32;

/** The further profiles that are probed for noise before a job fails for want of it. */
const LAST_PROBES = 3;

/** The answers that are asked again of each profile at which a query was lost, and the most in all in one run. */
const REPEATS_AT_LOSS = 4;
const MOST_REPEATS_AT_LOSS = 32;

/** An answer that has changed is asked for this many times more, to tell a change from noise. */
const CONFIRMATIONS = 8;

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

export interface CheckOptions {
  game: GameShape;
  seed: number;
  /** The user's statement that whether a query fails does not depend on its outcome. */
  failuresIndependent: boolean;
  /** Answers a batch with its samples. */
  run(batch: Batch): Promise<Float64Array>;
  /** The most queries that the simulator takes in a batch. */
  maxBatch(): number;
  /** See `Simulator.processes`. */
  processes(): number | undefined;
}

export class SimulatorChecks {
  /** Whether `record()` has changed. Whoever saves it sets this back. */
  changed = false;
  private readonly options: CheckOptions;
  private readonly known: Omit<CheckRecord, 'references'>;
  private readonly references: References;
  private readonly noise: NoiseWatch;
  private readonly runs = new RepeatedRuns();
  private answersRead = 0;
  /** The profiles at which queries were lost, by key: true once their own answers have been seen to repeat. */
  private readonly lossProfiles = new Map<string, boolean>();
  private repeatsAtLoss = 0;
  /** Whether the job holds samples from an earlier run, and so from other processes. */
  private goesOn = false;
  /** How much the last examination had to go on. */
  private examined?: 'without noise' | 'with noise';
  private examining: Promise<void> = Promise.resolve();

  constructor(options: CheckOptions, { references, ...known }: CheckRecord = { used: 0, references: [] }) {
    const { game } = options;
    this.options = options;
    this.known = known;
    this.noise = new NoiseWatch(game);
    this.references = new References(
      game,
      references.map(({ profile, ...query }) => ({ ...query, seats: profileSeats(game, profile) })),
    );
  }

  record(): CheckRecord {
    const references = this.references
      .all()
      .map(({ seats, ...query }) => ({ ...query, profile: profileNames(this.options.game, seats) }));
    return { ...this.known, references };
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
    return this.profilesOf(batch).some((seats) => this.references.lacks(seats));
  }

  /** Reads one of the job's own batches. `seedless` says that the simulator was given no seeds. */
  observe(batch: Batch, samples: Float64Array, seedless = false): void {
    const { game } = this.options;
    if (seedless) this.noteSeedless();
    if (this.known.seeds === 'ignored' && this.answersRead >= MOST_READ) return;
    const most = Math.max(READ_LATER, Math.floor((MOST_READ - this.answersRead) / batch.counts.length));
    const before = this.answersRead;
    for (const query of seenQueries(game, seedless ? { ...batch, unshuffled: true } : batch, samples, most)) {
      if (this.answersRead++ === before) this.noise.noteOpening(query);
      this.noise.note(query);
      // A fix that only removes a value outside the range is no change to the samples that count.
      if (isWithinRanges(game, query) && this.references.offer(query)) this.changed = true;
      if (this.known.seeds !== 'honoured' && this.runs.note(query))
        this.refute(`gave profile ${this.nameOf(query)} the same run of answers twice, for other seeds`);
      if (this.answersRead > MOST_READ && this.answersRead - before >= MOST_READ_LATER) break;
    }
  }

  /** Whether the job's own answers have brought enough for `examine` to find out more. */
  get due(): boolean {
    if (this.noise.pairs.length === 0) return !this.examined && this.answersRead >= BEGIN_WITHOUT_NOISE;
    return this.examined !== 'with noise' && (this.answersRead >= BEGIN_WITH_NOISE || this.known.lost !== undefined);
  }

  /** Finds out whether the simulator honours seeds, and whether it repeats each batch. It asks nothing twice. */
  examine(): Promise<void> {
    const evidence = this.noise.pairs.length > 0 ? 'with noise' : 'without noise';
    if (this.examined === 'with noise' || this.examined === evidence || this.answersRead === 0) return this.examining;
    this.examined = evidence;
    this.examining = this.examining.then(async () => {
      if (this.known.seeds === 'honoured') return;
      const probe = this.noise.pairs.length === 0 ? await this.askFresh(this.likelyNoisy()[0], PROBE) : undefined;
      if (this.noise.pairs.length > 0) this.examined = 'with noise';
      await this.checkSeeds();
      await this.checkConstantSeed(probe);
      await this.checkProcesses();
    });
    return this.examining;
  }

  /** Before a job goes on from stored samples: throws a Problem if it may not. */
  async confirmUnchanged(): Promise<void> {
    const { known } = this;
    if (known.refuted) throw new Problem('refuted', known.refuted);
    const stored = this.references.all();
    // With no samples, going on is a fresh start.
    if (stored.length === 0) return this.learn({ lost: undefined });
    this.goesOn = true;
    if (known.seeds !== 'ignored') await this.replay(stored);
    if (!known.lost) return;
    this.answersRead += stored.length;
    await this.untilRetryIsSafe();
  }

  noteSeedless(): void {
    if (this.known.seeds !== 'ignored') this.learn({ seeds: 'ignored' });
  }

  /** Notes that a query ran and gave no sample. `cause` is a sentence, and `batch` holds the query. */
  noteLost(cause: string, batch?: Batch): void {
    if (this.options.failuresIndependent) return;
    for (const seats of batch ? this.profilesOf(batch) : []) {
      const key = profileKey(this.options.game, seats);
      if (!this.lossProfiles.has(key) && this.repeatsAtLoss < MOST_REPEATS_AT_LOSS) this.lossProfiles.set(key, false);
    }
    if (this.retryIsSafe && this.unconfirmedProfiles().length === 0) return;
    this.learn({ lost: this.known.lost ?? cause });
  }

  /** Resolves if the lost queries may be replaced by their retries, and throws a Problem that names `failures` if not. */
  async untilRetryIsSafe(): Promise<void> {
    if (this.retryIsSafe === undefined) await this.examine();
    for (const seats of this.likelyNoisy().slice(1, 1 + LAST_PROBES)) {
      if (this.retryIsSafe !== undefined) break;
      await this.askFresh(seats, PROBE);
      await this.examine();
    }
    while (this.retryIsSafe && this.unconfirmedProfiles().length > 0) await this.checkLossProfiles();
    if (!this.retryIsSafe) throw this.lostProblem();
    this.learn({ lost: undefined });
  }

  lostProblem(): Problem {
    const why =
      this.known.seeds === 'ignored'
        ? 'The simulator does not follow its seeds'
        : 'The simulator has shown no noise that follows its seeds';
    return new Problem(
      'simulator-failed',
      `A query was lost: ${this.known.lost} ${why}, so going on would leave out just the outcomes that fail, and the ` +
        'bounds would not hold. Draw all its randomness from the seed, and start a new job. Or, if whether a query ' +
        'fails does not depend on its outcome, state that its failures are independent.',
      { remedy: 'declare-failures' },
    );
  }

  /** Asks the references again. An answer that differs, and stays as it now is, shows that the simulator was changed. */
  private async replay(stored: SeenQuery[]): Promise<void> {
    const answers = await this.askAgain(stored);
    const differing = stored.flatMap((old, k) => (this.agree(old, answers[k]) ? [] : [{ old, now: answers[k] }]));
    if (differing.length === 0) {
      for (const query of stored) this.noise.note(query);
      return this.learn({ seeds: this.known.seeds ?? 'steady' });
    }
    // A simulator may ignore its seeds at only some profiles, or only in a rare event, and that is no change.
    const mostlyDiffers = this.known.seeds === 'honoured' && differing.length > stored.length / 2;
    const confirmations = cycle(differing, CONFIRMATIONS).map(({ now }) => now);
    if (!mostlyDiffers && !(await this.repeatsAll(confirmations))) return this.learn({ seeds: 'ignored' });
    const [{ old, now }] = differing;
    const seed = seedOf(this.options.game, this.options.seed, old.seats[0], old.sample);
    throw new Problem(
      'conflict',
      `The simulator has changed since the stored samples were drawn: ${differing.length} of ${stored.length} seeds ` +
        `now give other answers. Profile ${this.nameOf(old)} with seed ${seed} gave ` +
        `${JSON.stringify(old.values)}, and now gives ${JSON.stringify(now.values)}. ` +
        'Start a new job, or restore the simulator and continue this one.',
    );
  }

  /** Asks noisy pairs again. Each query goes alone, so that a generator that is seeded once for each batch shows too. */
  private async checkSeeds(): Promise<void> {
    const { pairs, spreadPair } = this.noise;
    if (this.known.seeds === 'ignored') return;
    if (pairs.length === 0) {
      if (this.known.seeds) return;
      const steady = await this.repeatsAll(this.references.all().slice(-2));
      return this.learn({ seeds: steady ? 'steady' : 'ignored' });
    }
    const [first, ...others] = spreadPair ? [spreadPair, ...pairs.slice(1 - SPREAD_PAIRS)] : cycle(pairs, PAIRS);
    // One pair goes first, since it is mostly enough to show that seeds are ignored.
    const honoured = (await this.repeatsAll(first)) && (await this.repeatsAll(others.flat()));
    this.learn({ seeds: honoured ? 'honoured' : 'ignored' });
  }

  /** One strategy may have a generator of its own, so the profiles at which queries were lost must repeat too. */
  private async checkLossProfiles(): Promise<void> {
    const keys = this.unconfirmedProfiles();
    const queries = keys
      .flatMap((key) => {
        const own = this.references.of(key);
        return own.length > 0 ? cycle(own, REPEATS_AT_LOSS) : [];
      })
      .slice(0, MOST_REPEATS_AT_LOSS - this.repeatsAtLoss);
    this.repeatsAtLoss += queries.length;
    if (!(await this.repeatsAll(queries))) this.learn({ seeds: 'ignored' });
    for (const key of keys) this.lossProfiles.set(key, true);
  }

  private unconfirmedProfiles(): string[] {
    return [...this.lossProfiles].flatMap(([key, confirmed]) => (confirmed ? [] : [key]));
  }

  private profilesOf({ seats, counts }: Batch): number[][] {
    const width = seats.length / counts.length;
    return Array.from(counts, (_, e) => [...seats.subarray(e * width, (e + 1) * width)]);
  }

  /** `probe` is the answer to a batch of one profile with fresh seeds, if there has been one. */
  private async checkConstantSeed(probe?: SeenQuery[]): Promise<void> {
    const { noise } = this;
    if (noise.batchesDiffer || noise.pairs.length === 0) return;
    const [noisy] = noise.pairs[0];
    const askFresh = (count: number): Promise<SeenQuery[]> => this.askFresh(probe?.[0].seats ?? noisy.seats, count);
    for (const length of [PROBE, LONG_PROBE]) {
      const first = (length === PROBE && probe) || (await askFresh(length));
      const repeats = noise.batchesDiffer ? false : await repeatsEachBatch(this.options.game, first, askFresh);
      if (repeats)
        this.refute(`gives each batch of profile ${this.nameOf(noisy)} the same answers, whatever its seeds`);
      if (repeats === false) return;
    }
  }

  /** Processes that all start from one constant seed draw the same numbers. One process alone does no harm. */
  private async checkProcesses(): Promise<void> {
    const { known, noise, options } = this;
    const processes = options.processes() ?? 0;
    const hasSeveral = processes > 1 || (processes === 1 && this.goesOn);
    if (!hasSeveral || known.seeds !== 'ignored' || known.processesDiffer || noise.pairs.length === 0) return;
    const [noisy] = noise.spreadPair ?? noise.pairs[0];
    const askNewProcess = (count: number): Promise<SeenQuery[]> => this.askFresh(noisy.seats, count, true);
    for (const length of [noise.spreadPair ? SHORT_PROBE : PROBE, LONG_PROBE]) {
      const repeats = await repeatsEachBatch(options.game, await askNewProcess(length), askNewProcess);
      if (repeats) this.refute(`gives profile ${this.nameOf(noisy)} the same first answers in each of its processes`);
      if (repeats === false) return this.learn({ processesDiffer: true });
    }
  }

  private refute(finding: string): never {
    const refuted =
      `The simulator ${finding}. It seems to seed itself with a constant, so its samples are not independent. ` +
      'Draw the randomness of each query from its seed, or do not seed the generator at all, and start a new job.';
    this.learn({ refuted, seeds: 'ignored' });
    throw new Problem('refuted', refuted);
  }

  /** The profiles that have a reference. Those whose answers have the most digits come first, as the likeliest to have noise. */
  private likelyNoisy(): number[][] {
    const digits = ({ values }: SeenQuery): number => values.join().length;
    const sorted = this.references.all().sort((a, b) => digits(b) - digits(a));
    return [...new Map(sorted.map(({ seats }) => [seats.join(), seats])).values()];
  }

  private async repeatsAll(queries: SeenQuery[]): Promise<boolean> {
    const answers = await this.askAgain(queries);
    return queries.every((query, k) => this.agree(query, answers[k]));
  }

  private async askAgain(queries: SeenQuery[]): Promise<SeenQuery[]> {
    return (
      await Promise.all(queries.map(({ seats, sample }) => this.ask(seats, sample, 1, { unranged: true })))
    ).flat();
  }

  private async askFresh(seats: number[], wanted: number, newProcess = false): Promise<SeenQuery[]> {
    const count = Math.min(wanted, this.options.maxBatch());
    const from = SAMPLE_RANGES.checks.first + this.known.used;
    this.learn({ used: this.known.used + count });
    const answers = await this.ask(seats, from, count, { newProcess });
    for (const query of answers) this.noise.note(query);
    return answers;
  }

  /** Puts one batch to the simulator: `count` queries of a profile, unshuffled, from the sample number `from` on. */
  private async ask(
    seats: number[],
    from: number,
    count: number,
    how: Pick<Batch, 'newProcess' | 'unranged'>,
  ): Promise<SeenQuery[]> {
    const { game, seed, run } = this.options;
    const batch: Batch = {
      seed,
      keys: Int32Array.of(0),
      from: Int32Array.of(from),
      counts: Int32Array.of(count),
      seats: Int32Array.from(seats),
      keepSamples: true,
      check: true,
      unshuffled: true,
      retry: true,
      ...how,
    };
    const answers = [...seenQueries(game, batch, await run(batch), count)];
    this.noise.noteOpening(answers[0]);
    return answers;
  }

  private agree(a: SeenQuery, b: SeenQuery): boolean {
    return sameAnswer(this.options.game, a.values, b.values);
  }

  private nameOf({ seats }: SeenQuery): string {
    return JSON.stringify(profileNames(this.options.game, seats));
  }

  private learn(facts: Partial<SimulatorChecks['known']>): void {
    Object.assign(this.known, facts);
    this.changed = true;
  }
}

/** `length` items, going round `items` as often as that takes. */
function cycle<T>(items: T[], length: number): T[] {
  return Array.from({ length }, (_, k) => items[k % items.length]);
}
