import { availableParallelism } from 'node:os';
import type { BatchResult } from '../../sampling/sampler.ts';
import { Crew } from '../crew.ts';
import { Exchange, replyLimit } from '../protocol.ts';
import type { Task, Transport } from '../simulator.ts';
import type { Launch } from './child.ts';
import { LineChild } from './line-child.ts';

/** Programs that speak the simulator protocol, a request and a reply to a line. */
export function programTransport(launch: Launch): Transport {
  const crew = new Crew<LineChild>();
  async function ask(child: LineChild, { game, params, batch }: Task): Promise<BatchResult> {
    const exchange = new Exchange(game, batch);
    const [reply] = await child.ask(`${exchange.request(params)}\n`, 1, replyLimit(game, batch));
    return exchange.read(reply);
  }
  return {
    label: launch.label,
    concurrency: availableParallelism(),
    attempt: (task, signal) =>
      crew.use(
        () => new LineChild(launch),
        signal,
        (child) => ask(child, task),
      ),
    close: () => crew.close(),
  };
}
