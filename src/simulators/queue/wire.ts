import { Redis } from 'ioredis';
import type { GameShape } from '../../game/game.ts';
import type { ProblemData } from '../../problem.ts';
import { bytesOf, doublesOf } from '../../sampler/blocks.ts';
import type { Batch } from '../../sampler/sampler.ts';
import type { SimulatorSpec } from '../../schemas/simulator.ts';
import type { Answered, Simulator } from '../simulator.ts';

export const PREFIX = 'equilibrist';
export const QUEUE = 'batches';

/** A sorted set of `SLOTS:ID`, scored by the server's time of each worker's last sign of life. */
export const WORKERS = `${PREFIX}:workers`;

/** A job's Run. It expires unless its service renews it, and without it the job's batches are dropped. */
export const runKey = (run: string): string => `${PREFIX}:run:${run}`;

/** The list from which one service takes its Replies. */
export const repliesKey = (service: string): string => `${PREFIX}:replies:${service}`;

/** How often services and workers renew their own keys and look at each other's. */
export const TICK_MS = 500;

/** What a worker must know of a job. Its simulator is of a kind that runs on workers, and so holds no secret. */
export type Run = GameShape & { simulator: SimulatorSpec };

type Lists = 'keys' | 'from' | 'counts' | 'seats';

/** The data of a BullMQ job. */
export interface Order {
  service: string;
  run: string;
  /** The same each time that the batch is sent. */
  ticket: number;
  batch: Omit<Batch, Lists> & Record<Lists, number[]>;
}

type PackedAnswer = Omit<Answered, 'summaries' | 'samples'> & { summaries: string; samples?: string };

export type WorkerReply =
  | { type: 'result'; answer: PackedAnswer; traits: Pick<Simulator, 'maxBatch' | 'seedless' | 'startsPerProfile'> }
  | { type: 'failure'; problem: ProblemData }
  | { type: 'notice'; notice?: string }
  /** The worker is leaving, and the batch should go to another. */
  | { type: 'returned' };

export type Reply = WorkerReply & { ticket: number };

export function packBatch({ keys, from, counts, seats, ...rest }: Batch): Order['batch'] {
  return { ...rest, keys: [...keys], from: [...from], counts: [...counts], seats: [...seats] };
}

export function unpackBatch({ keys, from, counts, seats, ...rest }: Order['batch']): Batch {
  const typed = (list: number[]): Int32Array => Int32Array.from(list);
  return { ...rest, keys: typed(keys), from: typed(from), counts: typed(counts), seats: typed(seats) };
}

export function packAnswer({ summaries, samples, ...rest }: Answered): PackedAnswer {
  return { ...rest, summaries: packDoubles(summaries), samples: samples && packDoubles(samples) };
}

export function unpackAnswer({ summaries, samples, ...rest }: PackedAnswer): Answered {
  return { ...rest, summaries: unpackDoubles(summaries), samples: samples ? unpackDoubles(samples) : undefined };
}

function packDoubles(doubles: Float64Array): string {
  return Buffer.from(bytesOf(doubles)).toString('base64');
}

function unpackDoubles(text: string): Float64Array {
  return doublesOf(Buffer.from(text, 'base64'));
}

/** A connection whose commands wait for as long as the server is away, as BullMQ requires. */
export function connectRedis(url: string, onError: (cause: string) => void): Redis {
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: (times) => Math.min(1000, 100 * times),
    keepAlive: 5000,
  });
  return redis.on('error', (error) => onError(causeOf(error)));
}

/** An error's code alone, such as ECONNREFUSED or WRONGPASS: the rest may quote the command that held the password. */
export function causeOf(error: unknown): string {
  const { code, name, message } = error as NodeJS.ErrnoException;
  return code ?? /^[A-Z]{3,}\b/.exec(message)?.[0] ?? name;
}

/** The server's clock in milliseconds, which all machines share. */
export async function serverTime(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Number(microseconds) / 1000;
}
