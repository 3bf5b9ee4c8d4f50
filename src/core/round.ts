import { type GameShape, seatCount } from '../game/game.ts';
import type { Batch, Request, Sampler } from '../sampler/sampler.ts';
import type { JobSettings } from '../schemas/job-settings.ts';

/** Limits on a batch's memory: its entries times their outputs, and the values of its kept samples. */
const MOST_COLUMNS = 2 ** 14;
const MOST_KEPT_VALUES = 2 ** 18;

/** Cuts what a sampler's open round lacks into batches of any size. */
export class RoundQueue {
  /** The queries not yet taken. */
  unsent = 0;
  private readonly sampler: Sampler;
  private readonly settings: JobSettings;
  private readonly keepSamples: boolean;
  private readonly seats: number;
  private readonly outputs: number;
  /** The key, first sample and count of each request, one after another. */
  private readonly requests: Int32Array;
  private at = 0;

  constructor(sampler: Sampler, game: GameShape, settings: JobSettings) {
    this.sampler = sampler;
    this.settings = settings;
    this.keepSamples = settings.keepSamples || sampler.wantsSamples === true;
    this.seats = seatCount(game.players);
    this.outputs = this.seats + game.metrics.length;
    // Counting first spares a list that grows, which for a large table leaves tens of megabytes of garbage a round.
    let at = 0;
    for (const _ of sampler.ask()) at += 3;
    this.requests = new Int32Array(at);
    at = 0;
    for (const { key, from, count } of sampler.ask()) {
      this.requests[at++] = key;
      this.requests[at++] = from;
      this.requests[at++] = count;
      this.unsent += count;
    }
  }

  /** The next batch, of at most `queries`. */
  take(queries: number): Batch {
    const { requests, settings } = this;
    const taken: Request[] = [];
    let room = this.keepSamples ? Math.min(queries, Math.ceil(MOST_KEPT_VALUES / this.outputs)) : queries;
    const mostEntries = Math.max(1024, MOST_COLUMNS / this.outputs);
    while (room > 0 && this.unsent > 0 && taken.length < mostEntries) {
      const count = Math.min(room, requests[this.at + 2]);
      taken.push({ key: requests[this.at], from: requests[this.at + 1], count });
      requests[this.at + 1] += count;
      requests[this.at + 2] -= count;
      if (requests[this.at + 2] === 0) this.at += 3;
      room -= count;
      this.unsent -= count;
    }
    const batch: Batch = {
      seed: settings.seed,
      keys: new Int32Array(taken.length),
      from: new Int32Array(taken.length),
      counts: new Int32Array(taken.length),
      seats: new Int32Array(taken.length * this.seats),
      keepSamples: this.keepSamples,
    };
    taken.forEach(({ key, from, count }, e) => {
      batch.keys[e] = key;
      batch.from[e] = from;
      batch.counts[e] = count;
      this.sampler.writeSeats(key, batch.seats, e * this.seats);
    });
    return batch;
  }
}
