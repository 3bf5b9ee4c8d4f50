import type { Simulator } from '../simulators/simulator.ts';

/** A batch should take about this long: little is lost in a crash, and little is spent on overhead. */
const BATCH_SECONDS = 0.25;

/** The end of a round is not cut into pieces shorter than this. */
const LEAST_SECONDS = 0.004;

/** Sizes a job's batches from the measured speed of its simulator. */
export class Pacer {
  private readonly simulator: Simulator;
  private size = 1;
  private least = 1;
  private answered = false;

  constructor(simulator: Simulator) {
    this.simulator = simulator;
  }

  /** The batches to have under way. The first goes alone, so that a mistake costs a single query. */
  get concurrency(): number {
    return this.answered ? this.simulator.concurrency : 1;
  }

  /** The next batch's queries. Batches shrink towards the end of a round, so that all slots finish together. */
  next(unsent: number): number {
    const share = Math.max(this.least, Math.ceil(unsent / this.simulator.concurrency));
    return Math.min(this.size, share, this.simulator.maxBatch);
  }

  record(queries: number, seconds: number): void {
    this.answered = true;
    const ideal = Math.max(1, Math.floor((queries / seconds) * BATCH_SECONDS));
    // A short batch is mostly overhead and understates the speed, so it never shrinks the size.
    this.size = seconds > BATCH_SECONDS ? ideal : Math.max(this.size, Math.min(ideal, 16 * queries));
    this.least = Math.ceil((this.size * LEAST_SECONDS) / BATCH_SECONDS);
  }
}
