import type { Batch } from '../contracts/batch.ts';
import type { Pause } from '../contracts/pause.ts';
import type { Job } from '../schemas/job.ts';
import { countQueries } from '../simulators/collector.ts';
import type { Answered, Simulator } from '../simulators/simulator.ts';
import { Pacer } from './pacing.ts';

/** What sending needs of the run that it is part of. */
export interface SendContext {
  job: Job;
  /** Aborted when the run is. A batch that fails aborts it too. */
  halt: AbortController;
  pause: Pause;
  /** Called when the first query is due. */
  openSimulator(): Simulator | Promise<Simulator>;
  /** Resolves once all that has been drawn can be saved. */
  untilSaved(): Promise<void>;
  notify?(notice: string | undefined): void;
  /** Called each time the job starts to compute. */
  onTurn?(): void;
}

/** A batch to send, and what to do with its outcome. */
export interface Outgoing {
  batch: Batch;
  /** Withdraws the batch. By default it is withdrawn when the run halts. */
  signal?: AbortSignal;
  onAnswer(answer: Answered): void;
  /** Returns the error to halt the run with. */
  onError?(error: unknown): unknown;
}

/** Where the batches come from. */
export interface BatchSource {
  /** Whether there is one that must be sent, so that the simulator has to be opened. */
  pending(): boolean;
  next(pacer: Pacer): Outgoing | undefined;
}

/** Keeps a job's share of its simulator's slots full. */
export class Sender {
  simulator?: Simulator;
  /** The batches that have been sent and have not come back. */
  underWay = 0;
  private readonly context: SendContext;
  private readonly source: BatchSource;
  private pacer?: Pacer;
  /** When the last answer came, and whether the simulator has reported trouble since. */
  private answeredAt = 0;
  private troubled = false;
  private longestWork = 0;
  private resume?: () => void;

  constructor(context: SendContext, source: BatchSource) {
    this.context = context;
    this.source = source;
    context.halt.signal.addEventListener('abort', this.wake);
  }

  /** Has `sendUntil` look again. */
  readonly wake = (): void => this.resume?.();

  /** Sends batches whenever a slot is free, until `done` returns true. It is asked each time that something happens. */
  async sendUntil(done: () => boolean): Promise<void> {
    const { halt, pause, untilSaved } = this.context;
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        this.resume = resolve;
      });
      await untilSaved();
      halt.signal.throwIfAborted();
      if (done()) return;
      if (!this.simulator && this.source.pending()) await this.open();
      this.fillSlots();
      await woken;
      await pause();
    }
  }

  private async open(): Promise<void> {
    this.simulator = await this.context.openSimulator();
    this.simulator.onCapacity?.(this.wake);
    this.pacer = new Pacer(this.simulator);
  }

  private fillSlots(): void {
    const { simulator, pacer, context } = this;
    if (!simulator || !pacer) return;
    for (const slots = pacer.concurrency; this.underWay < slots && !context.halt.signal.aborted; ) {
      const outgoing = this.source.next(pacer);
      if (!outgoing) return;
      this.underWay++;
      this.send(simulator, pacer, outgoing)
        .catch((error) => context.halt.abort(error))
        .finally(() => {
          this.underWay--;
          this.wake();
        });
    }
  }

  private notify(notice: string | undefined): void {
    this.troubled ||= notice !== undefined;
    this.context.notify?.(notice);
  }

  /**
   * If the simulator reported trouble since its last answer, the wait since is left out of the job's speed. One that hung
   * calls all of it work, so no more counts as such than an untroubled batch has taken.
   */
  private endOutage(started: number, workSeconds = 0): void {
    const now = performance.now();
    const { tally } = this.context.job;
    const waited =
      (now - Math.max(started, this.answeredAt)) / 1000 - Math.min(workSeconds, this.longestWork || Infinity);
    if (!this.troubled) this.longestWork = Math.max(this.longestWork, workSeconds);
    if (this.troubled && waited > 0) tally.outageSeconds = (tally.outageSeconds ?? 0) + waited;
    this.troubled = false;
    this.answeredAt = now;
  }

  private async send(simulator: Simulator, pacer: Pacer, outgoing: Outgoing): Promise<void> {
    const { context } = this;
    const { batch, signal = context.halt.signal } = outgoing;
    const started = performance.now();
    let answer: Answered;
    try {
      answer = await simulator.run(batch, { signal, notify: (notice) => this.notify(notice) });
    } catch (error) {
      if (this.troubled) this.endOutage(started);
      if (signal.aborted) return;
      throw outgoing.onError?.(error) ?? error;
    }
    if (signal.aborted) return;
    context.onTurn?.();
    this.endOutage(started, answer.workSeconds);
    pacer.record(countQueries(batch), (performance.now() - started) / 1000, answer.workSeconds);
    outgoing.onAnswer(answer);
  }
}
