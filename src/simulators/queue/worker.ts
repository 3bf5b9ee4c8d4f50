import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { messageOf, Problem } from '../../problem.ts';
import { SimulatorHost } from '../host.ts';
import { kindOf } from '../kinds.ts';
import type { Simulator } from '../simulator.ts';
import { redisAddress } from './url.ts';
import * as wire from './wire.ts';

/** A dead worker's lock runs out within `lockDuration`, and the next check but one hands its batch on. */
const RECOVERY = { lockDuration: 4000, lockRenewTime: 1000, stalledInterval: 1000, maxStalledCount: 10 };

/** Replies that no service takes are dropped after this long. */
const REPLY_SECONDS = 60;

/** A leaving worker waits this long for Redis to take its batches back. */
const LEAVE_MS = 2000;

export interface WorkerOptions {
  redis: string;
  simulators?: string;
  /** The batches to run at once. */
  concurrency: number;
}

interface OpenRun {
  /** Undefined if the job had ended already. */
  simulator: Promise<Simulator | undefined>;
  halt: AbortController;
}

/** Takes batches from the queue, runs them on this machine's simulators, and sends their summaries back. */
export class QueueWorker {
  private readonly address: string;
  private readonly concurrency: number;
  private readonly log: Logger;
  private readonly host: SimulatorHost;
  private readonly redis: Redis;
  /** Its entry in the set of workers. */
  private readonly entry: string;
  private readonly runs = new Map<string, OpenRun>();
  private worker?: Worker<wire.Order>;
  /** Why Redis cannot be used, as last logged. */
  private trouble?: string;
  private closed = false;

  constructor({ redis, simulators, concurrency }: WorkerOptions, log: Logger) {
    this.address = redisAddress(redis);
    this.log = log;
    this.concurrency = concurrency;
    this.host = new SimulatorHost({ simulators, concurrency });
    this.entry = `${concurrency}:${randomUUID()}`;
    this.redis = wire.connectRedis(redis, (cause) => this.complain(cause));
    void this.keepTime();
  }

  /** Hands the running batches back, for other workers to take at once. */
  async close(): Promise<void> {
    this.closed = true;
    const left = Promise.allSettled([this.worker?.close(), this.redis.zrem(wire.WORKERS, this.entry)]);
    await Promise.all([...this.runs.keys()].map((run) => this.drop(run)));
    if (this.redis.status === 'ready') await Promise.race([left, sleep(LEAVE_MS, undefined, { ref: false })]);
    this.redis.disconnect();
    await this.host.close();
  }

  private complain(cause: string): void {
    if (cause !== this.trouble)
      this.log.warn(`Redis at ${this.address} cannot be used (${cause}). The worker waits for it.`);
    this.trouble = cause;
  }

  private start(): void {
    const { concurrency } = this;
    const options = { ...RECOVERY, ...wire.QUEUE_OPTIONS, connection: this.redis, concurrency, runRetryDelay: 1000 };
    this.worker = new Worker<wire.Order>(
      wire.QUEUE,
      async ({ data, stalledCounter }) => this.reply(data, await this.answer(data, stalledCounter)),
      options,
    );
    this.worker.on('error', (error) => this.log.debug({ cause: wire.causeOf(error) }, 'a queue command failed'));
    this.worker.on('failed', (job) => {
      if (!job || job.stalledCounter <= RECOVERY.maxStalledCount) return;
      const detail = `${job.stalledCounter} workers died on one batch. Look at their logs, then continue the job.`;
      this.reply(job.data, { type: 'failure', problem: { code: 'simulator-failed', detail } }).catch(() => {});
    });
  }

  /**
   * Undefined if the batch's job has lost its lease. Should it still be running, it sends the batch again.
   * `deaths` counts the workers that died on it.
   */
  private async answer(order: wire.Order, deaths: number): Promise<wire.WorkerReply | undefined> {
    if (this.closed) return { type: 'returned' };
    const { halt, simulator: opening } = this.runs.get(order.run) ?? this.open(order.run);
    try {
      const simulator = await opening;
      if (!simulator) {
        await this.drop(order.run);
        return undefined;
      }
      const notify = (notice: string | undefined): void =>
        void this.reply(order, { type: 'notice', notice }).catch(() => {});
      const answer = await simulator.run(wire.unpackBatch(order.batch), { signal: halt.signal, notify });
      if (deaths > 0) {
        answer.lost = (answer.lost ?? 0) + deaths;
        answer.lostBecause ??= 'A worker died while it ran a batch';
      }
      const { maxBatch, seedless, startsPerProfile } = simulator;
      return { type: 'result', answer: wire.packAnswer(answer), traits: { maxBatch, seedless, startsPerProfile } };
    } catch (error) {
      if (halt.signal.aborted) return this.closed ? { type: 'returned' } : undefined;
      const detail = `${messageOf(error)} (On the worker at ${hostname()}.)`;
      this.log.warn(detail);
      const problem = error instanceof Problem ? error.toJSON() : { code: 'internal' as const };
      return { type: 'failure', problem: { ...problem, detail } };
    }
  }

  private async reply({ service, ticket }: wire.Order, outcome: wire.WorkerReply | undefined): Promise<void> {
    if (!outcome) return;
    const key = wire.repliesKey(service);
    await this.redis
      .multi()
      .rpush(key, JSON.stringify({ ...outcome, ticket }))
      .expire(key, REPLY_SECONDS)
      .exec();
  }

  private open(run: string): OpenRun {
    const halt = new AbortController();
    setMaxListeners(0, halt.signal);
    const load = async (): Promise<Simulator | undefined> => {
      // An ended job lets its simulator go first, so that the new one loads it afresh.
      const [text] = await Promise.all([this.redis.get(wire.runKey(run)), this.sweep()]).catch(() => []);
      if (!text || halt.signal.aborted) return undefined;
      const game: wire.Run = JSON.parse(text);
      return kindOf(game.simulator).runsOnWorkers ? this.host.open(game) : undefined;
    };
    const opened = { halt, simulator: load() };
    this.runs.set(run, opened);
    return opened;
  }

  private async drop(run: string): Promise<void> {
    const opened = this.runs.get(run);
    this.runs.delete(run);
    opened?.halt.abort();
    const closing = opened?.simulator.then((simulator) => simulator?.close()).catch(() => {});
    await Promise.race([closing, sleep(LEAVE_MS, undefined, { ref: false })]);
  }

  /** Stops the work of jobs that were cancelled, have ended, or have lost their service. */
  private async sweep(): Promise<void> {
    const check = async (run: string): Promise<void> => {
      if (!(await this.redis.exists(wire.runKey(run)))) await this.drop(run);
    };
    await Promise.all([...this.runs.keys()].map(check));
  }

  /** Gives a sign of life twice a second. The queue is started once the server is known to work. */
  private async keepTime(): Promise<void> {
    const { redis, concurrency } = this;
    while (!this.closed) {
      try {
        await wire.probe(redis);
        const now = await wire.serverTime(redis);
        if (this.closed) return;
        await Promise.all([redis.zadd(wire.WORKERS, now, this.entry), this.sweep()]);
        if (this.closed) return;
        if (!this.worker || this.trouble) this.log.info({ concurrency }, `worker ready, connected to ${this.address}`);
        if (!this.worker) this.start();
        this.trouble = undefined;
      } catch (error) {
        if (!this.closed) this.complain(wire.causeOf(error));
      }
      await sleep(wire.TICK_MS);
    }
  }
}
