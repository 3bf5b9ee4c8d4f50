import type { SparseChain } from './multilevel.ts';

/**
 * Gauss-Seidel sweeps for the stationary distribution of a chain with one well, which need no exponential for each move.
 * Each state's mass is measured against what its likeliest path from the well brings it. In those units the flows fit
 * in doubles, however small the masses are. The result is only a guess: it may be far off if there are several wells.
 */

/** Tuning: the search for the likeliest paths ends once a sweep adds fewer nats than this to each, or after so many. */
const PATHS = { nats: 20, sweeps: 12 };

/** A flow this many nats below that of the likeliest path counts as 0. */
const NEGLIGIBLE = 60;

/** The log of the mass that each state gets by its likeliest path from the first of `order`, by Bellman and Ford. */
function likeliestPaths(
  { states, start, source, logRate }: SparseChain,
  logOut: Float64Array,
  order: Int32Array,
): Float64Array {
  const logs = new Float64Array(states).fill(-Infinity);
  logs[order[0]] = 0;
  for (let sweep = 0, rise = Infinity; rise > PATHS.nats && sweep < PATHS.sweeps; sweep++) {
    rise = 0;
    for (const state of order.subarray(1)) {
      let top = -Infinity;
      for (let move = start[state], end = start[state + 1]; move < end; move++) {
        const flow = logs[source[move]] + logRate[move];
        if (flow > top) top = flow;
      }
      rise = Math.max(rise, top - logOut[state] - logs[state]);
      logs[state] = top - logOut[state];
    }
  }
  return logs;
}

/** The moves that are not negligible, as in a `SparseChain`. One unit at a move's source brings its target `weight` units. */
interface Inflows {
  start: Int32Array;
  source: Int32Array;
  weight: Float64Array;
}

function inflowsOf(
  { states, start, source, logRate }: SparseChain,
  logOut: Float64Array,
  units: Float64Array,
): Inflows {
  const kept = {
    start: new Int32Array(states + 1),
    source: new Int32Array(source.length),
    weight: new Float64Array(source.length),
  };
  for (let state = 0, at = 0; state < states; state++) {
    const logOutflow = units[state] + logOut[state];
    for (let move = start[state], end = start[state + 1]; move < end; move++) {
      const log = units[source[move]] + logRate[move] - logOutflow;
      if (log < -NEGLIGIBLE) continue;
      kept.source[at] = source[move];
      kept.weight[at++] = Math.exp(log);
    }
    kept.start[state + 1] = at;
  }
  return kept;
}

function totalInflow({ start, source, weight }: Inflows, state: number, masses: Float64Array): number {
  let sum = 0;
  for (let move = start[state], end = start[state + 1]; move < end; move++) sum += weight[move] * masses[source[move]];
  return sum;
}

export interface ScaledSweeps {
  /** The log of each state's unit of mass, which is also a first guess at the mass. */
  units: Float64Array;
  /** Moves the log masses towards the stationary ones, by a sweep away from the well and one back. */
  sweep(logs: Float64Array): void;
}

/** `logOut` is the log of each state's total rate out. The state that is hardest to leave stands for the well. */
export function scaledSweeps(chain: SparseChain, logOut: Float64Array): ScaledSweeps {
  const order = Int32Array.from(logOut.keys()).sort((a, b) => logOut[a] - logOut[b]);
  const units = likeliestPaths(chain, logOut, order);
  const inflows = inflowsOf(chain, logOut, units);
  const thereAndBack = [...order, ...order.toReversed()];
  return {
    units,
    sweep(logs) {
      const masses = logs.map((log, state) => Math.exp(log - units[state]));
      for (const state of thereAndBack) masses[state] = totalInflow(inflows, state, masses);
      logs.set(masses.map((mass, state) => Math.log(mass) + units[state]));
    },
  };
}
