import type { Batch } from '../contracts/batch.ts';
import type { Blocks } from '../contracts/blocks.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import type { Job, Round } from '../schemas/job.ts';
import { profileNames } from '../simulators/collector.ts';
import type { Checkpoint } from './job-store.ts';

/** Finished simulation waits at most about this long to be saved. */
export const SAVE_MS = 400;

/** Gathers what a job has done since its last checkpoint, and saves it soon. */
export class Journal {
  /** Why the last save failed. What it held is kept for the next. */
  failure: unknown;
  /** Gives the blocks that changed since its last call. */
  private readonly changedBlocks: () => Blocks;
  private readonly write: (checkpoint: Checkpoint) => void | Promise<void>;
  private unsaved: Checkpoint;
  private clock = performance.now();
  private savedAt = -Infinity;
  private timer?: NodeJS.Timeout;
  /** The checkpoint that is being written. There is at most one. */
  private writing?: Promise<void>;

  constructor(job: Job, changedBlocks: () => Blocks, write: (checkpoint: Checkpoint) => void | Promise<void>) {
    this.changedBlocks = changedBlocks;
    this.write = write;
    this.unsaved = { job, blocks: new Map(), rounds: [], samples: [] };
  }

  /** Brings the job's running time up to date. */
  private tick(): number {
    const now = performance.now();
    this.unsaved.job.tally.seconds += (now - this.clock) / 1000;
    this.clock = now;
    return this.unsaved.job.tally.seconds;
  }

  addRound(round: Omit<Round, 'seconds'>): void {
    this.unsaved.rounds.push({ ...round, seconds: this.tick() });
  }

  addSamples(game: GameShape, batch: Batch, values: Float64Array): void {
    const seats = seatCount(game.players);
    let at = 0;
    batch.counts.forEach((count, e) => {
      const end = at + count * (seats + game.metrics.length);
      const profile = profileNames(game, batch.seats.subarray(e * seats, (e + 1) * seats));
      this.unsaved.samples.push({ profile, first: batch.from[e], values: values.subarray(at, end) });
      at = end;
    });
  }

  /** Saves now if the last save is old, and else when it will be. The job goes on meanwhile. */
  saveSoon(): void {
    const wait = this.writing ? SAVE_MS : this.savedAt + SAVE_MS - performance.now();
    if (wait <= 0) {
      void this.save();
      return;
    }
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.saveSoon();
    }, wait);
  }

  /** Calls off a waiting save, since the job's state is not whole while its method plans. */
  hold(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** Resolves once no checkpoint is being written. */
  async idle(): Promise<void> {
    while (this.writing) await this.writing;
  }

  /** The job's state must stay whole until it resolves. It never rejects: see `failure`. */
  async save(): Promise<void> {
    while (this.writing) await this.writing;
    this.hold();
    this.writing = this.writeUnsaved().finally(() => {
      this.writing = undefined;
      this.savedAt = performance.now();
    });
    await this.writing;
  }

  private async writeUnsaved(): Promise<void> {
    this.tick();
    const checkpoint = this.unsaved;
    this.unsaved = { job: checkpoint.job, blocks: new Map(), rounds: [], samples: [] };
    try {
      for (const [key, block] of this.changedBlocks()) checkpoint.blocks.set(key, block);
      await this.write(checkpoint);
      this.failure = undefined;
    } catch (error) {
      const { rounds, samples } = this.unsaved;
      this.unsaved = {
        ...checkpoint,
        rounds: checkpoint.rounds.concat(rounds),
        samples: checkpoint.samples.concat(samples),
      };
      this.failure = error;
    }
  }
}
