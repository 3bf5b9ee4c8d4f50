import { Redis } from 'ioredis';
import type { Batch } from '../../contracts/batch.ts';
import { bytesOf, doublesOf } from '../../contracts/blocks.ts';
import type { GameShape } from '../../game/game.ts';
import type { ProblemData } from '../../problem.ts';
import type { SimulatorSpec } from '../../schemas/simulator.ts';
import type { Answered, Simulator } from '../simulator.ts';

const PREFIX = 'equilibrist';
export const QUEUE = 'batches';

/** BullMQ 6 asks for the version with INFO. Where that is refused, its worker retries with no pause and hears no signal. */
export const QUEUE_OPTIONS = { prefix: PREFIX, skipVersionCheck: true };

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
    // That check runs INFO, which a restricted user may not. `probe` takes its place.
    enableReadyCheck: false,
  });
  return redis.on('error', (error) => onError(causeOf(error)));
}

/**
 * Throws unless the server can carry the queue. It selects the URL's database itself, because ioredis 6 stays in
 * database 0 when its own SELECT is refused, and it writes two keys at once, which Redis Cluster and a full server refuse.
 */
export async function probe(redis: Redis): Promise<void> {
  if (redis.options.db) await redis.select(redis.options.db);
  await redis.mset(`${PREFIX}:probe:1`, '', `${PREFIX}:probe:2`, '');
  await redis.del(`${PREFIX}:probe:1`, `${PREFIX}:probe:2`);
}

const CAUSES: [RegExp, string][] = [
  [/^OOM\b/, 'it is out of memory: free some, or raise its maxmemory'],
  [/^(CROSSSLOT|MOVED|CLUSTERDOWN)\b|in cluster mode/, 'it is a Redis Cluster, and the queue needs a single server'],
  [/DB index is out of range/, 'it has no database with the number in the URL'],
  [/^READONLY\b/, 'it is a read-only replica'],
];

/** Why a command failed. Its own message is not passed on, since it may quote the command that held the password. */
export function causeOf(error: unknown): string {
  const { code, name, message, command } = error as NodeJS.ErrnoException & { command?: { name: string } };
  if (message.startsWith('NOPERM') && command)
    return `NOPERM: its user may not run ${command.name.toUpperCase()} on our keys`;
  return CAUSES.find(([pattern]) => pattern.test(message))?.[1] ?? code ?? /^[A-Z]{3,}\b/.exec(message)?.[0] ?? name;
}

/** The server's clock in milliseconds, which all machines share. */
export async function serverTime(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Number(microseconds) / 1000;
}
