import type { BatchResult } from '../../contracts/batch.ts';
import type { Strategy } from '../../game/box.ts';
import type { GameShape } from '../../game/game.ts';
import { messageOf } from '../../problem.ts';
import { Exchange, excerpt, mostQueries } from '../protocol.ts';
import type { Limits, Params, Simulator, Task } from '../simulator.ts';

type SimulateResult = ArrayLike<number> | { utilities: ArrayLike<number>; metrics?: ArrayLike<number> };

/** Returns a utility per seat, and the game's metrics in their order if it has any. */
export type SimulateFunction<Sent extends Strategy = string> = (
  profile: Sent[],
  seed: number,
  params: Params,
) => SimulateResult | PromiseLike<SimulateResult>;

/** Seats and seeds share a point's object, which a simulator may change. */
function copyOf(strategy: Strategy): Strategy {
  return typeof strategy === 'object' ? { ...strategy } : strategy;
}

/** Answers a batch by one call after another. `onWait` is called after each promise is awaited. */
export async function callEach(
  simulate: SimulateFunction<never>,
  task: Task,
  onWait: () => void,
): Promise<BatchResult> {
  const exchange = new Exchange(task.game, task.batch);
  for (const [e, { profile, seeds }] of exchange.entries.entries()) {
    for (let j = 0; j < seeds.length; j++) {
      let outcome: { then?: unknown; utilities?: unknown; metrics?: unknown } | undefined;
      try {
        outcome = simulate(profile.map(copyOf) as never[], seeds[j], task.params) as typeof outcome;
        if (typeof outcome?.then === 'function') {
          outcome = await outcome;
          onWait();
        }
      } catch (error) {
        throw exchange.problem(e, j, `the simulator threw ${excerpt(messageOf(error))}`);
      }
      exchange.put(e, j, outcome?.utilities ?? outcome, outcome?.metrics);
    }
  }
  return exchange.result();
}

/** A function in this thread. Its calls overlap only if `concurrency` says that they may. */
export function functionSimulator(
  game: GameShape,
  simulate: SimulateFunction<never>,
  { params = {}, concurrency = 1, maxBatch = Infinity }: Omit<Limits, 'timeoutMs'> & { params?: Params } = {},
): Simulator {
  return {
    concurrency,
    maxBatch: Math.min(maxBatch, mostQueries(game)),
    run: (batch, { signal }) =>
      callEach(simulate, { game, params: { ...params, ...batch.params }, batch }, () => signal.throwIfAborted()),
    close: async () => {},
  };
}
