import { createHash } from 'node:crypto';
import type { Batch } from '../../contracts/batch.ts';
import { type GameShape, outputCount, seatCount } from '../../game/game.ts';
import { countQueries, profileNames } from '../collector.ts';
import type { Call } from '../simulator.ts';
import type { LeaseRecord, Run } from './record.ts';

/** One query of an order, and its place in a lease that covers it. */
export interface Claim {
  order: Order;
  query: number;
  place: number;
}

/** A lease of a job that is running. */
export interface Lease {
  record: LeaseRecord;
  claims: Claim[];
  /** The orders of its claims, until the job has taken its result for them. */
  orders: Set<Order>;
  /** By `performance.now()`. Absent if an earlier process handed it out. */
  takenAt?: number;
  /** Set while it has not expired, and has been neither answered nor given back. */
  timer?: NodeJS.Timeout;
}

/**
 * A batch that a job waits for. Leases need not follow its edges: each of its queries is either offered, held by one
 * lease, or answered.
 */
export class Order {
  readonly batch: Batch;
  readonly call: Call;
  /** As in LeaseWork. */
  readonly source: string;
  readonly runs: Run[];
  /** Laid out as in a LeaseRecord. */
  readonly values: Float64Array;
  /** The leases that have a result for it. */
  readonly sources = new Set<Lease>();
  offered: number;
  unanswered: number;
  /** The time that takers spent on it. */
  workSeconds = 0;
  private readonly width: number;
  private readonly holders: (Lease | 'answered' | undefined)[];
  /** How often a query of it was handed out, not counting those that came back as `stopped`. */
  private attempts = 0;
  /** No query before this one is offered. */
  private firstOffered = 0;

  constructor(game: GameShape, batch: Batch, call: Call) {
    this.batch = batch;
    this.call = call;
    const { seed, params = {}, unshuffled = false } = batch;
    this.source = createHash('sha256')
      .update(JSON.stringify([seed, params, unshuffled]))
      .digest('base64url');
    const seatsInAll = seatCount(game.players);
    this.runs = Array.from(batch.counts, (count, e) => {
      const seats = Array.from(batch.seats.subarray(e * seatsInAll, (e + 1) * seatsInAll));
      const profile = JSON.stringify(profileNames(game, seats, batch.added));
      const added = batch.added?.map((names) =>
        Object.fromEntries(seats.flatMap((s) => (s in names ? [[s, names[s]]] : []))),
      );
      return { seats, profile, added, from: batch.from[e], count };
    });
    this.offered = this.unanswered = countQueries(batch);
    this.width = outputCount(game);
    this.values = new Float64Array(this.offered * this.width);
    this.holders = new Array(this.offered).fill(undefined);
  }

  /** Once it is answered: the attempts whose outcome is not among its values. */
  get lost(): number {
    return Math.max(0, this.attempts - this.holders.length);
  }

  isAnswered(query: number): boolean {
    return this.holders[query] === 'answered';
  }

  countAttempts(change: number): void {
    this.attempts += change;
  }

  /** Calls `take` on the first offered queries, at most `most` of them. It must `hold` each. */
  forOffered(most: number, take: (query: number, run: Run, sample: number) => void): void {
    let first = 0;
    for (const run of this.runs) {
      for (; this.firstOffered < first + run.count; this.firstOffered++) {
        if (this.holders[this.firstOffered] !== undefined) continue;
        if (most-- === 0) return;
        take(this.firstOffered, run, run.from + this.firstOffered - first);
      }
      first += run.count;
    }
  }

  /** Gives a query to a lease, if it is offered. */
  hold(query: number, lease: Lease): void {
    if (this.holders[query] !== undefined) return;
    this.holders[query] = lease;
    this.offered--;
  }

  /** Offers a query again, if this lease holds it. */
  release(query: number, lease: Lease): void {
    if (this.holders[query] !== lease) return;
    this.holders[query] = undefined;
    this.offered++;
    this.firstOffered = Math.min(this.firstOffered, query);
  }

  /** Takes the values at `place` of a lease's result. The first result for a query wins. */
  answer(query: number, values: Float64Array, place: number): void {
    if (this.isAnswered(query)) return;
    if (this.holders[query] === undefined) this.offered--;
    this.holders[query] = 'answered';
    this.unanswered--;
    for (let k = 0; k < this.width; k++) this.values[query * this.width + k] = values[place * this.width + k];
  }
}
