import { randomBytes } from 'node:crypto';
import type { Batch } from '../../contracts/batch.ts';
import type { GameShape } from '../../game/game.ts';
import { outputCount } from '../../game/game.ts';
import type { LeaseReply } from '../../schemas/lease.ts';
import type { ExternalSpec } from '../../schemas/simulator.ts';
import { summarise } from '../collector.ts';
import type { JobIdentity } from '../kind.ts';
import { Exchange } from '../protocol.ts';
import type { Answered, Call, Simulator } from '../simulator.ts';
import { EarlierLeases } from './earlier.ts';
import { type Claim, type Lease, Order } from './order.ts';
import { addSample, batchOf, type LeaseRecord, type LeaseStore, type LeaseWork, type Run } from './record.ts';

const DEFAULT_LEASE_MS = 600_000;

/** The most values in a lease, so that reading its result holds up the thread that writes for milliseconds only. */
const MOST_VALUES = 2 ** 16;

/** A taker that names no size gets about this much work, and at most this many times that of the last lease. */
const USUAL_SECONDS = 1;
const MOST_GROWTH = 16;

/** The job says that it has no takers after this long without one. */
const NOTICE_MS = 1000;

/** A result stays stored until the job has taken in this many later values, by when it has long saved that one. */
const KEPT_VALUES = 2 ** 20;

const LOST = 'A lease expired or was given back, and its queries were run again';

/** What a feed needs of the desk. */
export interface Takers {
  /** The most queries that each waiting taker of this game wants; undefined for one that names no size. */
  waiting(): (number | undefined)[];
  /** There is work to hand out. */
  onOffer(): void;
  onClose(): void;
}

/** The external simulator of one running job. It offers the job's batches as leases, and answers them from results. */
export class Feed implements Simulator {
  readonly maxBatch: number;
  /** What the last taker asked for, so that a lease is usually one batch. */
  wantedBatch = 1;
  /** Until a taker asks while another lease is out, or two ask at once. */
  serial: boolean;
  /** Those that are out, and those whose result the job may still need. */
  readonly leases = new Map<string, Lease>();
  private readonly game: GameShape;
  private readonly spec: ExternalSpec;
  private readonly job: JobIdentity;
  private readonly store: LeaseStore;
  private readonly takers: Takers;
  private readonly width: number;
  private readonly orders = new Map<Order, Settlers>();
  /** The orders that may have offered queries, oldest first but for those that came back. */
  private queue: Order[] = [];
  private readonly held = new Set<Lease>();
  private readonly earlier = new EarlierLeases();
  /** The leases whose results the job has taken in, oldest first. */
  private readonly delivered: LeaseRecord[] = [];
  private deliveredValues = 0;
  private usualSize = 1;
  private wake?: () => void;
  private noticeTimer?: NodeJS.Timeout;
  private withdrawNotice?: () => void;

  constructor(game: GameShape, spec: ExternalSpec, job: JobIdentity, store: LeaseStore, takers: Takers) {
    this.game = game;
    this.spec = spec;
    this.job = job;
    this.store = store;
    this.takers = takers;
    this.width = outputCount(game);
    this.maxBatch = Math.ceil(MOST_VALUES / this.width);
    this.wantedBatch = this.sizeFor(takers.waiting().at(-1));
    this.serial = takers.waiting().length < 2;
    // A job that ended in mid-round leaves results that only the job which continues it can use.
    const left = job.continueFrom ? store.ofJob(job.continueFrom) : [];
    for (const record of [...left, ...store.ofJob(job.id)]) this.remember(record);
  }

  get offered(): number {
    return this.queue.reduce((sum, order) => sum + order.offered, 0);
  }

  /** The queries that the game's waiting takers want in all. */
  get wanted(): number {
    return this.takers.waiting().reduce((sum: number, most) => sum + this.sizeFor(most), 0);
  }

  /** The batches that takers hold, and as many more as the waiting takers want, or else one more like the last. */
  get concurrency(): number {
    const lacking = Math.max(this.wantedBatch, this.wanted) - this.offered;
    return Math.max(1, this.orders.size + Math.max(0, Math.ceil(lacking / this.wantedBatch)));
  }

  onCapacity(wake: () => void): void {
    this.wake = wake;
  }

  /** Lets the job know that a taker has come. */
  askForMore(maxQueries: number | undefined): void {
    this.wantedBatch = this.sizeFor(maxQueries);
    this.serial &&= this.held.size + this.takers.waiting().length < 2;
    this.wake?.();
  }

  sizeFor(maxQueries: number | undefined): number {
    return Math.min(maxQueries ?? this.usualSize, this.maxBatch);
  }

  async run(batch: Batch, call: Call): Promise<Answered> {
    call.signal.throwIfAborted();
    const order = new Order(this.game, batch, call);
    const onAbort = (): void => this.orders.get(order)?.reject(call.signal.reason);
    call.signal.addEventListener('abort', onAbort);
    try {
      await new Promise<void>((resolve, reject) => {
        this.orders.set(order, { resolve, reject });
        if (!batch.check) this.matchEarlier(order);
        this.queue.push(order);
        this.review([order]);
        // The job had counted on a full batch to meet the demand.
        if (order.offered < this.wantedBatch) this.wake?.();
      });
    } finally {
      call.signal.removeEventListener('abort', onAbort);
      this.orders.delete(order);
      if (order.unanswered > 0) this.queue = this.queue.filter((other) => other !== order);
    }
    this.retireOldResults(order);
    const { values, workSeconds, lost } = order;
    return { ...summarise(this.game, batch, values), workSeconds, ...(lost > 0 && { lost, lostBecause: LOST }) };
  }

  /** Hands out up to `most` of the offered queries, of which there must be some. */
  lend(most: number): LeaseReply {
    const first = this.queue.find((order) => order.offered > 0) as Order;
    const leaseMs = this.spec.leaseMs ?? DEFAULT_LEASE_MS;
    const { seed, check = false, unshuffled = false } = first.batch;
    const work: LeaseWork = { seed, source: first.source, check, unshuffled, leaseMs, runs: [] };
    const { id: jobId, gameId } = this.job;
    const id = `lease_${randomBytes(12).toString('hex')}`;
    const record: LeaseRecord = { id, gameId, jobId, state: 'held', expiresAt: Date.now() + leaseMs, work };
    const lease: Lease = { record, claims: [], orders: new Set(), takenAt: performance.now() };
    this.fill(lease, work, most);
    try {
      this.store.add(record);
    } catch (error) {
      for (const { order, query } of lease.claims) order.release(query, lease);
      throw error;
    }
    for (const { order } of lease.claims) order.countAttempts(1);
    this.leases.set(id, lease);
    this.hold(lease);
    this.queue = this.queue.filter((order) => order.offered > 0);
    this.wake?.();
    const { entries } = new Exchange(this.game, batchOf(work));
    const expiresAt = new Date(record.expiresAt).toISOString();
    const metrics = this.game.metrics.map(({ name }) => name);
    const params = { ...this.spec.params, ...first.batch.params };
    const players = this.game.players.map(({ name, count, interval }) => ({ name, count, interval }));
    return { id, expiresAt, leaseMs, players, tag: this.spec.tag, metrics, params, batch: entries };
  }

  private fill(lease: Lease, work: LeaseWork, most: number): void {
    const { claims } = lease;
    for (const order of this.queue) {
      if (claims.length === most) return;
      if (order.offered === 0 || order.source !== work.source || (order.batch.check ?? false) !== work.check) continue;
      lease.orders.add(order);
      order.forOffered(most - claims.length, (query: number, run: Run, sample: number) => {
        order.hold(query, lease);
        claims.push({ order, query, place: claims.length });
        addSample(work.runs, run, sample);
      });
    }
  }

  /** Whether the job may yet use the result of a lease. It may not have asked again for those of an earlier process. */
  needs({ claims, takenAt }: Lease): boolean {
    if (takenAt === undefined && claims.length === 0) return true;
    return claims.some(({ order, query }) => this.orders.has(order) && !order.isAnswered(query));
  }

  /** Keeps a lease's queries from other takers until it expires, apart from those that another has taken since. */
  hold(lease: Lease): void {
    clearTimeout(lease.timer);
    lease.timer = setTimeout(() => this.release(lease), lease.record.expiresAt - Date.now());
    this.held.add(lease);
    for (const { order, query } of lease.claims) order.hold(query, lease);
    this.watchForTakers();
  }

  /** Takes in what a lease's record now says: its values, if any, and that the rest of its work is free. */
  settle(lease: Lease): void {
    const { record, claims, takenAt } = lease;
    const seconds = takenAt === undefined ? 0 : (performance.now() - takenAt) / 1000;
    for (const claim of claims) this.apply(lease, claim, seconds / claims.length);
    if (record.values && seconds > 0) {
      const fitting = Math.floor((claims.length * USUAL_SECONDS) / seconds);
      this.usualSize = Math.max(1, Math.min(fitting, Math.max(this.usualSize, MOST_GROWTH * claims.length)));
    }
    this.release(lease);
  }

  private apply(lease: Lease, { order, query, place }: Claim, seconds: number): void {
    const { values, state } = lease.record;
    if (values && !Number.isNaN(values[place * this.width])) {
      order.answer(query, values, place);
      order.sources.add(lease);
      order.workSeconds += seconds;
    } else if (state === 'stopped') order.countAttempts(-1);
  }

  /** Offers a lease's unanswered queries again, ahead of all others, since a round may be waiting for just those. */
  private release(lease: Lease): void {
    clearTimeout(lease.timer);
    lease.timer = undefined;
    this.held.delete(lease);
    for (const { order, query } of lease.claims) order.release(query, lease);
    const orders = [...lease.orders].filter((order) => this.orders.has(order));
    this.queue = [...new Set([...orders, ...this.queue])].filter((order) => order.offered > 0);
    if (lease.takenAt !== undefined && lease.record.values) this.leases.delete(lease.record.id);
    this.review(orders);
  }

  /** Ends the job, whose takers have disproved an assumption. */
  fail(error: unknown): void {
    for (const { reject } of this.orders.values()) reject(error);
  }

  private review(changed: Order[]): void {
    for (const order of changed) if (order.unanswered === 0) this.orders.get(order)?.resolve();
    if (changed.some((order) => order.offered > 0)) this.takers.onOffer();
    this.watchForTakers();
  }

  private watchForTakers(): void {
    if (this.held.size > 0) {
      clearTimeout(this.noticeTimer);
      this.withdrawNotice?.();
      this.noticeTimer = this.withdrawNotice = undefined;
      return;
    }
    this.noticeTimer ??= setTimeout(() => {
      const call = this.queue.find((order) => order.offered > 0)?.call;
      if (call) this.withdrawNotice = () => call.notify(undefined);
      else this.noticeTimer = undefined;
      call?.notify(`The job has work and no takers. It waits until someone takes a lease of game ${this.job.gameId}.`);
    }, NOTICE_MS);
  }

  /** Notes a stored lease, to be matched with the job's batches as they come. */
  private remember(record: LeaseRecord): void {
    if (!record.work || record.work.check) return;
    const lease: Lease = { record, claims: [], orders: new Set() };
    this.leases.set(record.id, lease);
    this.earlier.add(lease, record.work);
    if (record.jobId === this.job.id && record.state === 'held' && record.expiresAt > Date.now()) this.hold(lease);
  }

  private matchEarlier(order: Order): void {
    for (const [lease, claim] of this.earlier.covering(order)) {
      lease.claims.push(claim);
      lease.orders.add(order);
      order.countAttempts(1);
      if (lease.timer) order.hold(claim.query, lease);
      else this.apply(lease, claim, 0);
    }
  }

  private retireOldResults(order: Order): void {
    for (const lease of order.sources) {
      lease.orders.delete(order);
      if (lease.takenAt === undefined || lease.orders.size > 0) continue;
      this.delivered.push(lease.record);
      this.deliveredValues += lease.record.values?.length ?? 0;
    }
    if (this.deliveredValues < 2 * KEPT_VALUES) return;
    let old = 0;
    while (this.deliveredValues > KEPT_VALUES) this.deliveredValues -= this.delivered[old++].values?.length ?? 0;
    this.store.retire(this.delivered.splice(0, old).map(({ id }) => id));
  }

  async close(): Promise<void> {
    clearTimeout(this.noticeTimer);
    for (const { timer } of this.held) clearTimeout(timer);
    this.takers.onClose();
  }
}

interface Settlers {
  resolve(): void;
  reject(error: unknown): void;
}
