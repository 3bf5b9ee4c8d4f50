import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Batch } from '../../contracts/batch.ts';
import { Problem } from '../../problem.ts';
import type { Call, Simulator } from '../simulator.ts';
import { fairShare } from '../slots.ts';
import { redisAddress } from './url.ts';
import * as wire from './wire.ts';

/** The batches of a service that has died are dropped after this long. */
const LEASE_SECONDS = 10;

/** A worker, or the server, that has been silent for this long counts as gone. */
const WORKER_SILENCE_MS = 4000;
const SERVER_SILENCE_MS = 2000;

const REPLIES_AT_ONCE = 64;

type Result = Extract<wire.WorkerReply, { type: 'result' }>;

interface Pending {
  order: wire.Order;
  call: Call;
  /** The BullMQ job that carries it now. */
  jobId: string;
  /** Whether that job was missing at the last look, when its reply may have been on the way. */
  missing: boolean;
  settle(outcome: Result | Error): void;
}

/**
 * A service's side of the queue. It alone knows which batches are open, so Redis may lose anything at any time: a batch
 * whose job has gone is sent again, and only the first reply to it counts.
 */
export class Dispatcher {
  private readonly id = randomUUID();
  private readonly address: string;
  private readonly redis: Redis;
  private readonly blocking: Redis;
  private readonly runs = new Map<string, string>();
  private readonly pending = new Map<number, Pending>();
  private readonly announcer = setInterval(() => this.announce(), wire.TICK_MS);
  private queue?: Queue<wire.Order>;
  private serial = 0;
  private slots = 0;
  private heardAt = performance.now();
  private trouble?: string;
  private notice?: string;
  private closed = false;

  constructor(url: string) {
    this.address = redisAddress(url);
    this.redis = wire.connectRedis(url, (cause) => {
      this.trouble = cause;
    });
    this.blocking = wire.connectRedis(url, () => {});
    void this.repeat(() => this.tend(), wire.TICK_MS);
  }

  /** Called once the server is known to work, since BullMQ 6 never recovers from a first command that is refused. */
  private start(): void {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue(wire.QUEUE, { ...wire.QUEUE_OPTIONS, connection: this.redis, defaultJobOptions });
    this.queue.on('error', () => {});
    for (const run of this.runs.keys()) this.lease(run);
    for (const pending of this.pending.values()) this.send(pending);
    void this.repeat(() => this.receive(), 0);
  }

  open({ players, range, metrics, constantSum, simulator }: wire.Run): Simulator {
    const run = randomUUID();
    this.runs.set(run, JSON.stringify({ players, range, metrics, constantSum, simulator }));
    this.lease(run);
    const concurrency = (): number => fairShare(Math.max(1, this.slots), this.runs.size);
    const opened = {
      get concurrency() {
        return concurrency();
      },
      maxBatch: 1,
      seedless: false,
      run: async (batch: Batch, call: Call) => {
        const { answer, traits } = await this.ask(run, batch, call);
        Object.assign(opened, traits);
        return wire.unpackAnswer(answer);
      },
      close: async () => {
        this.runs.delete(run);
        this.attempt(this.redis.del(wire.runKey(run)));
      },
    };
    return opened;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.announcer);
    this.blocking.disconnect();
    // Lets the last removals through, if the server is there.
    await Promise.race([this.redis.del(wire.repliesKey(this.id)).catch(() => {}), sleep(200)]);
    this.redis.disconnect();
  }

  private ask(run: string, batch: Batch, call: Call): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { signal } = call;
      signal.throwIfAborted();
      const order = { service: this.id, run, ticket: this.serial++, batch: wire.packBatch(batch) };
      const withdraw = (): void => {
        this.attempt(this.queue?.remove(pending.jobId));
        pending.settle(new Error('The batch was withdrawn.'));
      };
      const settle = (outcome: Result | Error): void => {
        this.pending.delete(order.ticket);
        signal.removeEventListener('abort', withdraw);
        call.notify(undefined);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const pending = { order, call, jobId: '', missing: false, settle };
      signal.addEventListener('abort', withdraw);
      this.pending.set(order.ticket, pending);
      this.send(pending);
    });
  }

  private send(pending: Pending): void {
    pending.jobId = `${this.id}-${this.serial++}`;
    pending.missing = false;
    this.attempt(this.queue?.add('batch', pending.order, { jobId: pending.jobId }));
  }

  private lease(run: string): void {
    const value = this.runs.get(run);
    if (value && this.queue) this.attempt(this.redis.set(wire.runKey(run), value, 'EX', LEASE_SECONDS));
  }

  private async receive(): Promise<void> {
    const key = wire.repliesKey(this.id);
    // The second command runs when the first has returned, so one round trip takes all that has gathered.
    const [first, more] = await Promise.all([this.blocking.blpop(key, 5), this.blocking.lpop(key, REPLIES_AT_ONCE)]);
    for (const text of [...(first?.slice(1) ?? []), ...(more ?? [])]) this.deliver(JSON.parse(text));
  }

  private deliver(reply: wire.Reply): void {
    const pending = this.pending.get(reply.ticket);
    if (!pending) return;
    if (reply.type === 'notice') pending.call.notify(reply.notice);
    else if (reply.type === 'returned') this.send(pending);
    else pending.settle(reply.type === 'result' ? reply : Problem.from(reply.problem));
  }

  /** Counts the workers, renews the leases, and sends again what has been lost. */
  private async tend(): Promise<void> {
    const { redis } = this;
    await wire.probe(redis);
    if (this.closed) return;
    if (!this.queue) this.start();
    await redis.zremrangebyscore(wire.WORKERS, '-inf', (await wire.serverTime(redis)) - WORKER_SILENCE_MS);
    const workers = await redis.zrangebyscore(wire.WORKERS, '-inf', '+inf');
    this.slots = workers.reduce((sum, worker) => sum + Number.parseInt(worker, 10), 0);
    const renew = async (run: string): Promise<void> => {
      if (!(await redis.expire(wire.runKey(run), LEASE_SECONDS))) this.lease(run);
    };
    await Promise.all([...this.runs.keys()].map(renew));
    await Promise.all([...this.pending.values()].map((pending) => this.recover(pending)));
    this.heardAt = performance.now();
    this.trouble = undefined;
  }

  private async recover(pending: Pending): Promise<void> {
    const { jobId } = pending;
    const exists = await this.redis.exists((this.queue as Queue).toKey(jobId));
    if (jobId !== pending.jobId || !this.pending.has(pending.order.ticket)) return;
    if (!exists && pending.missing) this.send(pending);
    else pending.missing = !exists;
  }

  private announce(): void {
    const before = this.notice;
    const silent = performance.now() - this.heardAt > SERVER_SILENCE_MS;
    if (this.trouble || silent)
      this.notice = `Redis at ${this.address} cannot be used (${this.trouble ?? 'no answer'}). The job waits for it.`;
    else if (this.slots === 0)
      this.notice = 'There are no workers. The job waits for one: start it with `equilibrist worker --redis URL`.';
    else this.notice = undefined;
    if (this.notice || before) for (const { call } of this.pending.values()) call.notify(this.notice);
  }

  /** A write that fails is made up for by `tend`. */
  private attempt(write: Promise<unknown> | undefined): void {
    write?.catch((error) => {
      this.trouble = wire.causeOf(error);
    });
  }

  private async repeat(step: () => Promise<void>, pauseMs: number): Promise<void> {
    while (!this.closed) {
      try {
        await step();
        if (pauseMs > 0) await sleep(pauseMs, undefined, { ref: false });
      } catch (error) {
        this.trouble = wire.causeOf(error);
        await sleep(wire.TICK_MS, undefined, { ref: false });
      }
    }
  }
}
