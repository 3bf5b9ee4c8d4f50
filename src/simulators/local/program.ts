import { availableParallelism } from 'node:os';
import type { BatchResult } from '../../contracts/batch.ts';
import { Pool } from '../pool.ts';
import { Exchange, replyLimit } from '../protocol.ts';
import type { Task, Transport } from '../simulator.ts';
import type { Launch } from './child.ts';
import { LineChild } from './line-child.ts';

async function askBatch(child: LineChild, { game, params, batch }: Task): Promise<BatchResult> {
  const exchange = new Exchange(game, batch);
  const [reply] = await child.ask(`${exchange.request(params)}\n`, 1, replyLimit(game, batch));
  return exchange.read(reply);
}

/** Long-lived programs that answer lines with lines: by default in the simulator protocol, a batch to a line. */
export function programTransport(launch: Launch, ask = askBatch): Transport {
  const pool = new Pool<LineChild>();
  const start = (): LineChild => new LineChild(launch);
  return {
    label: launch.label,
    concurrency: availableParallelism(),
    keepsProcesses: true,
    attempt: (task, signal) => pool.use(start, signal, (child) => ask(child, task), task.batch.newProcess),
    close: () => pool.close(),
  };
}
