import type { Batch, Request } from '../contracts/batch.ts';
import { type GameShape, seatCount } from '../game/game.ts';
import type { SampleStore } from '../samples/store.ts';
import type { JobSettings } from '../schemas/job-settings.ts';

/** Limits on a batch's memory: its entries times their outputs, and the values of its kept samples. */
const MOST_COLUMNS = 2 ** 14;
const MOST_KEPT_VALUES = 2 ** 18;

/** Cuts what a store's open round lacks into batches of any size. */
export class RoundQueue {
  /** The queries not yet taken. */
  unsent = 0;
  private readonly store: SampleStore;
  private readonly settings: JobSettings;
  private readonly keepSamples: boolean;
  private readonly seats: number;
  private readonly outputs: number;
  /** The key, first sample and count of each request, one after another. */
  private readonly requests: Int32Array;
  /** The request that is next, and how many of its samples have been taken. */
  private at = 0;
  private done = 0;

  /** `ask` gives the requests, and is called twice. */
  constructor(ask: () => Iterable<Request>, store: SampleStore, game: GameShape, settings: JobSettings) {
    this.store = store;
    this.settings = settings;
    this.keepSamples = settings.keepSamples || store.wantsValues;
    this.seats = seatCount(game.players);
    this.outputs = this.seats + game.metrics.length;
    // Counting first spares a list that grows, which for a large table leaves tens of megabytes of garbage a round.
    let at = 0;
    for (const _ of ask()) at += 3;
    this.requests = new Int32Array(at);
    at = 0;
    for (const { key, from, count } of ask()) {
      this.requests[at++] = key;
      this.requests[at++] = from;
      this.requests[at++] = count;
      this.unsent += count;
    }
  }

  /** All its requests, whether taken or not. */
  *[Symbol.iterator](): Iterator<Request> {
    const { requests } = this;
    for (let at = 0; at < requests.length; at += 3)
      yield { key: requests[at], from: requests[at + 1], count: requests[at + 2] };
  }

  /** The next batch, of at most `queries`. With `oneProfile`, it ends where the profile changes. */
  take(queries: number, oneProfile = false): Batch {
    const { requests, settings } = this;
    const taken: Request[] = [];
    let room = this.keepSamples ? Math.min(queries, Math.ceil(MOST_KEPT_VALUES / this.outputs)) : queries;
    const mostEntries = Math.max(1024, MOST_COLUMNS / this.outputs);
    while (room > 0 && this.unsent > 0 && taken.length < mostEntries) {
      const key = requests[this.at];
      if (oneProfile && taken.length > 0 && !this.sameProfile(key, taken[0].key)) break;
      const count = Math.min(room, requests[this.at + 2] - this.done);
      taken.push({ key, from: requests[this.at + 1] + this.done, count });
      this.done += count;
      if (this.done === requests[this.at + 2]) {
        this.at += 3;
        this.done = 0;
      }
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
      this.store.writeSeats(key, batch.seats, e * this.seats);
    });
    return batch;
  }

  private sameProfile(key: number, other: number): boolean {
    const both = new Int32Array(2 * this.seats);
    this.store.writeSeats(key, both, 0);
    this.store.writeSeats(other, both, this.seats);
    return both.subarray(this.seats).every((strategy, seat) => strategy === both[seat]);
  }
}
