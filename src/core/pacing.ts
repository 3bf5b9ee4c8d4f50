import type { Simulator } from '../simulators/simulator.ts';

/** A batch should take about this long: little is lost in a crash, and little is spent on overhead. */
const BATCH_SECONDS = 0.25;

/** Where each batch has a fixed cost, such as a distant server or a program's start, it may take this many times that. */
const OVERHEADS = 4;

/** A batch of two queries shows whether there is such a cost. It is not tried where one query takes longer than this. */
const PROBE_SECONDS = 10;

/**
 * A fixed cost can also arise later, on a busy network or machine. It is looked for again when so many lone queries a
 * slot have all taken this many times as long as the quickest ever.
 */
const SLOWDOWN = { queries: 8, factor: 2 };

/** Batches shrink when they queue behind other jobs', but not to less work than this, or overhead would be all. */
const LEAST_WORK_SECONDS = 0.01;

/** The end of a round is not cut into pieces shorter than this. */
const LEAST_SECONDS = 0.004;

/** Where each profile costs a process start, a batch is cut only if it might take longer than these. */
const START_SECONDS = { least: 5, most: 60 };

/** With quicker queries, the wait at the end of a round is too short to be worth any query drawn in vain. */
const AHEAD_SECONDS = 0.003;

/** Sizes a job's batches from the measured speed of its simulator. */
export class Pacer {
  private readonly simulator: Simulator;
  private size = 1;
  private least = 1;
  private probed = false;
  private quickest?: { queries: number; seconds: number };
  private secondsPerQuery = Infinity;
  /** The times of the latest slow queries that each had a batch to itself. */
  private lone: number[] = [];
  private leastSeconds = Infinity;

  constructor(simulator: Simulator) {
    this.simulator = simulator;
  }

  /** The batches to have under way. The first goes alone, so that a mistake costs a single query. */
  get concurrency(): number {
    return this.quickest ? this.simulator.concurrency : 1;
  }

  /** Whether slots that are free at the end of a round should draw ahead. */
  get worthDrawingAhead(): boolean {
    return this.secondsPerQuery >= AHEAD_SECONDS && !this.simulator.startsPerProfile && !this.simulator.serial;
  }

  /** The next batch's queries. Batches shrink towards the end of a round, so that all slots finish together. */
  next(unsent: number): number {
    const { concurrency, maxBatch, wantedBatch } = this.simulator;
    if (wantedBatch && this.quickest) return wantedBatch;
    if (this.simulator.startsPerProfile) {
      const [least, most] = [START_SECONDS.least, START_SECONDS.most].map((seconds) => seconds / this.secondsPerQuery);
      const queries = Math.min(Math.max(least, unsent / concurrency), Math.max(most, this.size), maxBatch);
      return Math.max(1, Math.ceil(queries));
    }
    const probing = !this.probed && this.quickest && this.quickest.seconds < PROBE_SECONDS;
    const share = Math.max(this.least, Math.ceil(unsent / concurrency));
    const queries = Math.min(probing ? Math.max(2, this.size) : this.size, share, maxBatch);
    this.probed ||= queries > 1;
    return queries;
  }

  record(queries: number, elapsedSeconds: number, workSeconds = elapsedSeconds): void {
    const seconds = Math.min(elapsedSeconds, (workSeconds * BATCH_SECONDS) / LEAST_WORK_SECONDS);
    if (!this.quickest || seconds < this.quickest.seconds) this.quickest = { queries, seconds };
    this.secondsPerQuery = Math.min(this.secondsPerQuery, seconds / queries);
    const overhead = this.quickest.seconds - this.quickest.queries * this.secondsPerQuery;
    const target = Math.max(BATCH_SECONDS, OVERHEADS * overhead);
    // Rounding down alone would hold the size at one query wherever that takes over half the time.
    const ideal = Math.max(seconds < target ? queries + 1 : 1, Math.floor((queries / seconds) * target));
    // A short batch is mostly overhead and understates the speed, so it never shrinks the size.
    this.size = seconds > target ? ideal : Math.max(this.size, Math.min(ideal, 16 * queries));
    this.least = Math.ceil((this.size * LEAST_SECONDS) / target);
    this.leastSeconds = Math.min(this.leastSeconds, seconds);
    if (queries === 1 && this.size === 1) this.recordLone(seconds);
  }

  private recordLone(seconds: number): void {
    if (seconds < SLOWDOWN.factor * this.leastSeconds) this.lone = [];
    else this.lone.push(seconds);
    if (this.lone.length <= SLOWDOWN.queries * this.simulator.concurrency) return;
    this.secondsPerQuery = this.lone.reduce((least, one) => Math.min(least, one));
    this.quickest = { queries: 1, seconds: this.secondsPerQuery };
    this.probed = false;
    this.lone = [];
  }
}
