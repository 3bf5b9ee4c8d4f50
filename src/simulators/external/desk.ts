import type { GameShape } from '../../game/game.ts';
import { Problem } from '../../problem.ts';
import type { LeaseReply, LeaseRequest, Missing, RenewalReply } from '../../schemas/lease.ts';
import type { ExternalSpec } from '../../schemas/simulator.ts';
import type { JobIdentity, Opener } from '../kind.ts';
import { Feed } from './feed.ts';
import type { Lease } from './order.ts';
import type { LeaseRecord, LeaseStore } from './record.ts';
import { checkAssumptions, readResults } from './results.ts';

/** Each waiting taker holds a connection, and a place in the queue of the thread that writes. */
const MOST_WAITING = 5000;

/** Work is gathered until none has come for `gap`, and for no longer than `most`. */
const GATHER_MS = { gap: 1, most: 50 };

export interface TakeRequest extends Omit<LeaseRequest, 'follow'> {
  gameId: string;
  /** Names the request, so that it can be withdrawn. */
  ticket: string;
}

export type Taken = { lease: LeaseReply } | { unfinishedJobs: number };

export interface Report {
  id: string;
  /** The protocol's reply as JSON. Absent if the lease is only given back. */
  body?: Uint8Array;
  missing?: Missing;
}

interface Taker extends TakeRequest {
  timer?: NodeJS.Timeout;
  resolve(taken: Taken): void;
  reject(error: unknown): void;
}

/** The running jobs and the waiting takers of one game. */
interface Counter {
  /** The next to be served comes first. */
  feeds: Set<Feed>;
  takers: Set<Taker>;
  changedAt?: number;
  /** Set while the takers are about to be served. */
  gatheringSince?: number;
}

/** Where the takers of all external simulators fetch work and report back. */
export class LeaseDesk implements Opener<ExternalSpec> {
  private readonly store: LeaseStore;
  private readonly gameOf: (id: string) => GameShape;
  private readonly counters = new Map<string, Counter>();
  private readonly waiting = new Map<string, Taker>();

  constructor(store: LeaseStore, gameOf: (id: string) => GameShape) {
    this.store = store;
    this.gameOf = gameOf;
  }

  async open(game: GameShape, spec: ExternalSpec, job?: JobIdentity): Promise<Feed> {
    if (!job) throw new Error('Leases belong to a job.');
    const counter = this.counter(job.gameId);
    const feed: Feed = new Feed(game, spec, job, this.store, {
      waiting: () => Array.from(counter.takers, ({ maxQueries }) => maxQueries),
      onOffer: () => this.serveSoon(job.gameId),
      onClose: () => {
        counter.feeds.delete(feed);
        this.serveSoon(job.gameId);
      },
    });
    counter.feeds.add(feed);
    return feed;
  }

  /** Resolves with a lease as soon as there is work, or without one when the taker's wait is over. */
  async take(request: TakeRequest): Promise<Taken> {
    if (this.waiting.size >= MOST_WAITING)
      throw new Problem('unavailable', `${MOST_WAITING} takers are waiting for work already. Try again later.`);
    const { feeds, takers } = this.counter(request.gameId);
    return new Promise((resolve, reject) => {
      const taker: Taker = { ...request, resolve, reject };
      if (request.wait > 0) taker.timer = setTimeout(() => this.withdraw(request.ticket), 1000 * request.wait);
      takers.add(taker);
      this.waiting.set(request.ticket, taker);
      for (const feed of feeds) feed.askForMore(request.maxQueries);
      this.serveSoon(request.gameId);
    });
  }

  /** Ends a taker's wait, if it is still waiting. */
  withdraw(ticket: string): void {
    const taker = this.waiting.get(ticket);
    if (taker) this.reply(taker, () => ({ unfinishedJobs: this.store.countUnfinishedJobs(taker.gameId) }));
  }

  /** Stores a lease's result, or that it was given back, and passes that on to its job if that is running. */
  report({ id, body, missing }: Report): void {
    const { record, feed, lease } = this.find(id);
    const { work } = record;
    if (!work || record.values || (!body && record.state !== 'held')) return;
    const game = this.gameOf(record.gameId);
    const values = body && readResults(game, work, body, missing !== undefined);
    const changes = { state: missing ?? 'lost', values } as const;
    this.store.update({ ...record, ...changes });
    Object.assign(record, changes);
    if (feed && lease) feed.settle(lease);
    try {
      if (values) checkAssumptions(game, work, values);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // Asking again for a value that is out of range would hide the evidence, so the job has to end.
      feed?.fail(error);
      throw new Problem('impossible', `${error.message} The result is stored, and has ended its job.`);
    }
  }

  renew(id: string): RenewalReply {
    const { record, feed, lease } = this.find(id);
    const { work, jobId, state } = record;
    // A job that is starting or waiting its turn has no feed yet.
    const needed = feed && lease ? feed.needs(lease) : jobId !== null && !work?.check && this.store.isUnfinished(jobId);
    if (!work || state !== 'held' || !needed)
      throw new Problem('gone', `The work of lease ${id} is no longer needed. Drop it, and take another.`);
    const expiresAt = Date.now() + work.leaseMs;
    this.store.update({ ...record, expiresAt });
    record.expiresAt = expiresAt;
    if (feed && lease) feed.hold(lease);
    return { id, expiresAt: new Date(expiresAt).toISOString() };
  }

  /** Call it when a job has stopped running. One that has succeeded leaves no work for another to finish. */
  onJobStopped({ id, gameId, status }: JobIdentity & { status: string }): void {
    if (this.counters.has(gameId)) this.serveSoon(gameId);
    try {
      if (status === 'succeeded') this.store.retireAll(id);
    } catch {
      // That only frees space, which deleting the game frees too.
    }
  }

  async close(): Promise<void> {
    for (const ticket of this.waiting.keys()) this.withdraw(ticket);
  }

  private find(id: string): { record: LeaseRecord; feed?: Feed; lease?: Lease } {
    for (const { feeds } of this.counters.values()) {
      for (const feed of feeds) {
        const lease = feed.leases.get(id);
        if (lease) return { record: lease.record, feed, lease };
      }
    }
    const record = this.store.find(id);
    if (record) return { record };
    throw new Problem('not-found', `There is no lease ${JSON.stringify(id)}. Its game may have been deleted.`);
  }

  private counter(gameId: string): Counter {
    if (!this.counters.has(gameId)) this.counters.set(gameId, { feeds: new Set(), takers: new Set() });
    return this.counters.get(gameId) as Counter;
  }

  /** Call it when work or a taker has come, or a job has stopped. */
  private serveSoon(gameId: string): void {
    const counter = this.counter(gameId);
    counter.changedAt = performance.now();
    if (counter.gatheringSince !== undefined) return;
    counter.gatheringSince = counter.changedAt;
    setImmediate(() => this.serveOnceGathered(gameId, counter));
  }

  /** A job sends its batches one by one from another thread. While they keep coming, a lease waits to be filled. */
  private serveOnceGathered(gameId: string, counter: Counter): void {
    const { feeds, takers, changedAt = 0, gatheringSince = 0 } = counter;
    const now = performance.now();
    const isShort = feeds.size > 0 && [...feeds].every(({ offered, wanted }) => offered < wanted);
    if (isShort && now - changedAt < GATHER_MS.gap && now - gatheringSince < GATHER_MS.most) {
      setTimeout(() => this.serveOnceGathered(gameId, counter), GATHER_MS.gap);
      return;
    }
    counter.gatheringSince = undefined;
    this.serve(counter);
    this.dismiss(gameId, counter);
    if (feeds.size + takers.size === 0) this.counters.delete(gameId);
  }

  /** The takers are served in the order that they came, with even shares if work is short. The jobs take turns. */
  private serve({ feeds, takers }: Counter): void {
    for (const taker of takers) {
      const feed = [...feeds].find(({ offered }) => offered > 0);
      if (!feed) return;
      const share = Math.ceil(feed.offered / takers.size);
      this.reply(taker, () => ({ lease: feed.lend(Math.min(share, feed.sizeFor(taker.maxQueries))) }));
      feeds.delete(feed);
      feeds.add(feed);
    }
  }

  /** Sends away the takers that found no work and are not to wait for it. */
  private dismiss(gameId: string, { takers }: Counter): void {
    let ended: boolean | undefined;
    for (const { ticket, wait, whileRunning } of takers) {
      if (whileRunning) ended ??= this.store.countUnfinishedJobs(gameId) === 0;
      if (wait === 0 || (whileRunning && ended)) this.withdraw(ticket);
    }
  }

  private reply(taker: Taker, answer: () => Taken): void {
    clearTimeout(taker.timer);
    this.waiting.delete(taker.ticket);
    this.counters.get(taker.gameId)?.takers.delete(taker);
    try {
      taker.resolve(answer());
    } catch (error) {
      taker.reject(error);
    }
  }
}
