import { setMaxListeners } from 'node:events';
import type { Batch, BatchResult, Request } from '../contracts/batch.ts';
import type { BlockSource, Blocks } from '../contracts/blocks.ts';
import { jsonBlock, readJsonBlock } from '../contracts/blocks.ts';
import type { GameShape } from '../game/game.ts';
import { Problem } from '../problem.ts';
import type { SampleStore } from '../samples/store.ts';
import type { Game } from '../schemas/game.ts';
import type { Job } from '../schemas/job.ts';
import { addedIn, countQueries, summarise } from '../simulators/collector.ts';
import type { Answered } from '../simulators/simulator.ts';
import { needsChecks } from '../simulators/specs.ts';
import { SimulatorChecks } from './checks/checks.ts';
import { AheadQueue, guessAhead, roomAhead } from './draw-ahead.ts';
import { asBatch, type HeldSample, HeldSamples } from './held-samples.ts';
import type { Journal } from './journal.ts';
import type { Pacer } from './pacing.ts';
import { disprovingQuery, refuseUncheckable } from './refutation.ts';
import { RoundQueue } from './round.ts';
import { type Outgoing, type SendContext, Sender } from './sender.ts';

/** The names of its saved blocks. */
const CHECKS = 'checks';
const HELD = 'held';

/** What drawing needs of the run that it is part of. */
export interface DrawContext extends SendContext {
  job: Job;
  game: GameShape & Pick<Game, 'simulator' | 'disproof'>;
  saved: BlockSource;
  store: SampleStore;
  journal: Pick<Journal, 'addSamples' | 'saveSoon'>;
}

interface OpenRound {
  /** All that it asks for. */
  requests: Iterable<Request>;
  queries: number;
  /** What it asks for that is not held. */
  queue: RoundQueue;
  /** Its queries that have been sent, and are not stored yet. */
  sent: number;
  ahead?: AheadQueue;
}

/**
 * Gets the samples that a job's store asks for from its simulator. A free slot goes to a check of the simulator
 * (checks/checks.ts), else to the open round, else to a sample that a later round may want (draw-ahead.ts).
 */
export class Drawer {
  private readonly context: DrawContext;
  private readonly sender: Sender;
  private readonly held: HeldSamples;
  /** Absent where the simulator is our own. */
  private readonly checks?: SimulatorChecks;
  private readonly checkBatches: Outgoing[] = [];
  /** What to do with the answers that needed a retry, once it is known that a retry is safe. */
  private readonly retried: (() => void)[] = [];
  private judgingRetries = false;
  private readonly stopAhead = new AbortController();
  private round?: OpenRound;

  constructor(context: DrawContext) {
    const { job, game, saved, halt } = context;
    this.context = context;
    this.sender = new Sender(context, {
      pending: () => this.checkBatches.length > 0 || Boolean(this.round?.queue.unsent),
      next: (pacer) => this.next(pacer),
    });
    this.held = new HeldSamples(game, readJsonBlock(saved, HELD));
    setMaxListeners(0, this.stopAhead.signal);
    halt.signal.addEventListener('abort', () => this.stopAhead.abort(halt.signal.reason));
    if (!needsChecks(game.simulator, job.settings)) return;
    const options = {
      game,
      seed: job.settings.seed,
      failuresIndependent: 'failures' in game.simulator && game.simulator.failures === 'independent',
      run: (batch: Batch) => this.runCheck(batch),
      maxBatch: () => this.sender.simulator?.maxBatch ?? Infinity,
      processes: () => this.sender.simulator?.processes,
    };
    this.checks = new SimulatorChecks(options, readJsonBlock(saved, CHECKS));
  }

  /** Whether the simulator is the user's. A builtin's samples cost nothing to draw again. */
  get samplesAreCostly(): boolean {
    return this.checks !== undefined;
  }

  /** Before the first round: makes sure that the job may go on from the samples that it has stored. */
  async start(): Promise<void> {
    if (!this.checks) return;
    const { game, job } = this.context;
    this.dropOutliers(this.checks);
    // If its value is still outside the range, the job fails as the one did that first met it.
    if (game.disproof) await this.sendFor(this.runCheck(disprovingQuery(game, game.disproof)).then(() => {}));
    await this.sendFor(this.checks.confirmUnchanged({ ...job.settings, ...job.tally }));
    job.tally.hasNewParams = undefined;
  }

  /**
   * Keeps the simulator's slots full until the open round is complete. Returns false if it cannot be, because samples
   * that were drawn ahead in vain have taken the end of the budget.
   */
  async drawRound(): Promise<boolean> {
    const round = this.openRound();
    this.round = round;
    try {
      await this.sender.sendUntil(() => {
        this.tellHeld();
        this.judgeRetries();
        this.heedDisproof();
        const allSent = round.queue.unsent === 0 || this.budgetLeft(round) <= 0;
        return allSent && round.sent === 0 && this.held.awaited === 0;
      });
    } finally {
      this.round = undefined;
    }
    return round.queue.unsent === 0;
  }

  /** After the last round: makes the checks that are still open. Throws a Problem if the samples cannot be trusted. */
  async finish(): Promise<void> {
    this.stopAhead.abort();
    if (this.checks) await this.sendFor(this.checks.examine());
    this.heedDisproof();
  }

  /** The blocks that changed since the last call. It also brings the job's `repeatable` up to date. */
  save(): Blocks {
    const { checks, held } = this;
    const { tally } = this.context.job;
    const blocks: Blocks = new Map();
    if (checks?.changed) {
      blocks.set(CHECKS, jsonBlock(checks.record()));
      checks.changed = false;
      held.changed ||= tally.repeatable !== checks.repeatable;
      tally.repeatable = checks.repeatable;
    }
    if (held.changed) blocks.set(HELD, jsonBlock(held.toSave(tally.repeatable)));
    held.changed = false;
    return blocks;
  }

  async close(): Promise<void> {
    this.stopAhead.abort();
    await this.sender.simulator?.close();
  }

  private heedDisproof(): void {
    if (this.checks?.seeds === 'ignored') refuseUncheckable(this.context.game.disproof);
  }

  private openRound(): OpenRound {
    const { job, game, store } = this.context;
    if (this.held.isEmpty) {
      const queue = new RoundQueue(() => store.missing(), store, game, job.settings);
      return { requests: queue, queries: queue.unsent, queue, sent: 0 };
    }
    const requests = [...store.missing()];
    const lacking = this.held.claim(requests, store);
    const queue = new RoundQueue(() => lacking, store, game, job.settings);
    return { requests, queries: queue.unsent + this.held.awaited, queue, sent: 0 };
  }

  /** A method keeps within `maxQueries`, but knows neither of samples drawn ahead nor of a round that an earlier job left. */
  private budgetLeft({ sent }: OpenRound): number {
    const { tally, settings } = this.context.job;
    return (settings.maxQueries ?? Infinity) - tally.queries - tally.aheadQueries - sent;
  }

  private next(pacer: Pacer): Outgoing | undefined {
    const outgoing = this.checkBatches.shift() ?? this.nextOfRound(pacer) ?? this.nextAhead(pacer);
    if (outgoing) outgoing.batch.added ??= addedIn(this.context.game, outgoing.batch.seats);
    return outgoing;
  }

  private nextOfRound(pacer: Pacer): Outgoing | undefined {
    const { round } = this;
    if (!round || round.queue.unsent === 0 || this.budgetLeft(round) <= 0) return undefined;
    const size = Math.min(pacer.next(round.queue.unsent), this.budgetLeft(round));
    const batch = round.queue.take(size, this.sender.simulator?.startsPerProfile);
    round.sent += countQueries(batch);
    return this.outgoingOf(batch, (result) => {
      round.sent -= countQueries(batch);
      this.tell(batch, result);
    });
  }

  private nextAhead(pacer: Pacer): Outgoing | undefined {
    const { round, held } = this;
    const { job, game, store } = this.context;
    if (!round || round.queue.unsent > 0 || !pacer.worthDrawingAhead || this.retried.length > 0) return undefined;
    const room = roomAhead(job, pacer.concurrency, round.sent + held.awaited, held.awaited);
    if (room <= 0) return undefined;
    round.ahead ??= new AheadQueue(job.settings.seed, held, guessAhead(game, store, round.requests));
    const batch = round.ahead.take(Math.min(pacer.next(round.queries), room));
    if (!batch) return undefined;
    job.tally.aheadQueries += countQueries(batch);
    const places = held.reserve(batch, job.id);
    const outgoing = this.outgoingOf(batch, ({ samples }) => held.fill(places, samples as Float64Array));
    return { ...outgoing, signal: this.stopAhead.signal };
  }

  /** Sends one of the job's own batches past the checks. `accept` gets its result once that can be trusted. */
  private outgoingOf(batch: Batch, accept: (result: BatchResult) => void): Outgoing {
    const { checks } = this;
    if (!checks) return { batch, onAnswer: accept };
    batch.keepSamples ||= checks.wantsSamples(batch);
    batch.retry = checks.retryIsSafe;
    // Where a seed may not bring a value back, one outside the range must come here, to be kept for a wider range.
    batch.unranged = checks.seeds !== 'honoured';
    return {
      batch,
      onAnswer: (answer) => this.screen(checks, batch, answer, accept),
      onError: (error) => {
        if (!(error instanceof Problem) || error.code !== 'simulator-failed' || error.neverRan) return error;
        checks.noteLost(error.message, batch);
        if (this.sender.simulator?.seedless) checks.noteSeedless();
        return checks.retryIsSafe === false ? checks.lostProblem() : error;
      },
    };
  }

  private screen(checks: SimulatorChecks, batch: Batch, answer: Answered, accept: (result: BatchResult) => void): void {
    const { samples, lost, lostBecause } = answer;
    if (samples) checks.observe(batch, samples, this.sender.simulator?.seedless);
    if (lost) checks.noteLost(`${lostBecause}.`, batch);
    if (checks.due) this.inBackground(checks.examine());
    const take = (): void => accept(batch.unranged ? this.withinRange(batch, samples as Float64Array) : answer);
    if (lost && checks.hasOpenLoss) this.retried.push(take);
    else take();
  }

  /** Throws a Problem at a value outside its range, and holds the batch's samples for a job with a wider one. */
  private withinRange(batch: Batch, samples: Float64Array): BatchResult {
    try {
      return summarise(this.context.game, { ...batch, unranged: false }, samples);
    } catch (error) {
      this.held.fill(this.held.reserve(batch), samples);
      throw error;
    }
  }

  /** A held value that is still outside its range has been disowned, so its query counts as lost. */
  private dropOutliers(checks: SimulatorChecks): void {
    for (const sample of this.held.all()) {
      try {
        this.resultOf([sample]);
      } catch (error) {
        checks.noteLost((error as Problem).message);
        this.held.remove(sample);
      }
    }
  }

  /** Lets the retried answers through, or fails the job. While the round brings answers, they may settle it for free. */
  private judgeRetries(): void {
    const { checks, retried, round, sender } = this;
    if (!checks || retried.length === 0 || this.judgingRetries) return;
    const moreToCome = sender.underWay > 0 || (round && round.queue.unsent > 0 && this.budgetLeft(round) > 0);
    if (checks.retryIsSafe === undefined && moreToCome) return;
    this.judgingRetries = true;
    this.inBackground(
      checks.untilRetryIsSafe().then(() => {
        this.judgingRetries = false;
        if (!this.context.halt.signal.aborted) for (const take of retried.splice(0)) take();
      }),
    );
  }

  private tellHeld(): void {
    const { job } = this.context;
    const ready = this.held.ready();
    if (ready.length === 0) return;
    const { batch, result } = this.resultOf(ready);
    for (const sample of ready) this.held.remove(sample);
    job.tally.aheadQueries -= ready.filter(({ drawnAheadBy }) => drawnAheadBy === job.id).length;
    this.tell(batch, result);
  }

  private resultOf(held: HeldSample[]): { batch: Batch; result: BatchResult } {
    const { job, game } = this.context;
    const { batch, samples } = asBatch(held, job.settings.seed);
    return { batch, result: summarise(game, batch, samples) };
  }

  private tell(batch: Batch, { summaries, samples }: BatchResult): void {
    const { job, game, store, journal } = this.context;
    const { tally } = job;
    const queries = countQueries(batch);
    store.add(batch, { summaries, samples });
    if (samples && job.settings.keepSamples) journal.addSamples(game, batch, samples);
    tally.queries += queries;
    tally.remainingQueries = Math.max(0, tally.remainingQueries - queries);
    journal.saveSoon();
  }

  private runCheck(batch: Batch): Promise<Float64Array> {
    return new Promise((resolve) => {
      const onAnswer = ({ samples }: Answered): void => {
        this.context.job.tally.checkQueries += countQueries(batch);
        resolve(samples as Float64Array);
      };
      this.checkBatches.push({ batch, onAnswer });
      this.sender.wake();
    });
  }

  /** If `work` fails, the run halts. */
  private inBackground(work: Promise<void>): void {
    work.catch((error) => this.context.halt.abort(error)).finally(this.sender.wake);
  }

  /** Sends the batches of checks until `work` is done. */
  private async sendFor(work: Promise<void>): Promise<void> {
    let done = false;
    this.inBackground(
      work.then(() => {
        done = true;
      }),
    );
    await this.sender.sendUntil(() => done);
  }
}
