import { availableParallelism } from 'node:os';
import { pino } from 'pino';
import { parse } from '../schemas/common.ts';
import { limits } from '../schemas/simulator.ts';
import { QueueWorker, type WorkerOptions } from '../simulators/queue/worker.ts';
import { checkOptions } from '../simulators/specs.ts';

/** Runs batches until SIGTERM or Ctrl-C. */
export async function worker(
  options: Omit<WorkerOptions, 'concurrency'> & { concurrency?: number; logLevel: string },
): Promise<void> {
  const stop = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  checkOptions(options);
  const concurrency = parse(limits.concurrency, options.concurrency, '--concurrency') ?? availableParallelism();
  const running = new QueueWorker({ ...options, concurrency }, pino({ level: options.logLevel }));
  await stop;
  await running.close();
  // While Redis is away, BullMQ's own connection would go on waiting for it.
  process.exit();
}
