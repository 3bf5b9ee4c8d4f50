import type { BatchResult } from '../../contracts/batch.ts';
import { seatCount } from '../../game/game.ts';
import type { Task, Transport } from '../simulator.ts';
import type { Launch } from './child.ts';
import type { LineChild } from './line-child.ts';
import { Observations, observationLimit } from './observation.ts';
import { programTransport } from './program.ts';

/** Requests are sent this many ahead, which bounds the memory that they and their replies take. */
const PIPELINE = 64;

function tally(strategies: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const strategy of strategies) counts.set(strategy, (counts.get(strategy) ?? 0) + 1);
  return Object.fromEntries(counts);
}

async function ask(child: LineChild, task: Task): Promise<BatchResult> {
  const observations = new Observations(task);
  const limit = observationLimit(seatCount(task.game.players));
  for (const [e, request] of observations.requests.entries()) {
    const assignment = Object.fromEntries(request.assignment.map(([role, strategies]) => [role, tally(strategies)]));
    const line = `${JSON.stringify({ configuration: task.params, assignment })}\n`;
    for (let done = 0; done < request.count; done += PIPELINE) {
      const count = Math.min(PIPELINE, request.count - done);
      const replies = await child.ask(line.repeat(count), count, limit * count);
      for (const [j, reply] of replies.entries()) observations.put(e, done + j, reply);
    }
  }
  return observations.result();
}

/** Programs written for quiesce: a line with strategy counts in, a line with one observation out. */
export function quiesceTransport(launch: Launch): Transport {
  // One process, as in quiesce: copies of a program that seeds itself with a constant would repeat each other's samples.
  return { ...programTransport(launch, ask), concurrency: 1, seedless: true };
}
