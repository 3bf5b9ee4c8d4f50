import { AndersonMixer } from './anderson.ts';
import { extent } from './nash/vectors.ts';
import { scaledSweeps } from './scaled-sweeps.ts';
import { Chain, logSum } from './stationary.ts';

/**
 * The stationary distribution of a large Markov chain whose rates differ by thousands of orders of magnitude, by
 * multilevel aggregation (Horton and Leutenegger, 1994). Everything is a logarithm, so rare states keep their digits.
 *
 * A cycle balances each state's inflow with its outflow, which settles the shares within a well of states that trade
 * quickly. It then merges each state with its main source and solves that smaller chain, which settles the shares of
 * the wells. Wells are only told apart near the solution, so the rates are first flattened, and sharpened step by step.
 * Every constant is tuning.
 */

/** The moves into state s are `start[s]` to `start[s + 1] - 1`. Every state can reach every other. */
export interface SparseChain {
  states: number;
  start: Int32Array;
  source: Int32Array;
  logRate: Float64Array;
}

/** A term this many nats below the greatest is lost to rounding. */
const NEGLIGIBLE = 36;

/** A chain of at most this many states is solved directly. */
const DIRECT_STATES = 40;

/** The flattened rates span at most this many nats. */
const FIRST_SPAN = 8;

/** A chain with one well settles at once from an even start, so that is tried first. */
const TRIAL = { tolerance: 0.05, cycles: 5, furtherCycles: 25 };

/** Where every two states are joined, as in a league, a cycle is dear, and cheaper sweeps come first. */
const MOST_SWEEPS = 100;

/** A flattened chain only has to give the next one a start. */
const ROUGH = { tolerance: 0.5, cycles: 12 };
const MOST_CYCLES = 1000;

/** Once a cycle changes less than this it is nearly linear, and its results can be mixed. */
const LINEAR_BELOW = 0.5;

/** Sums of exponentials, each kept as its greatest exponent and its size relative to that. */
class LogSums {
  private readonly tops: Float64Array;
  private readonly sums: Float64Array;

  constructor(length: number) {
    this.tops = new Float64Array(length).fill(-Infinity);
    this.sums = new Float64Array(length);
  }

  add(at: number, log: number): void {
    const lead = log - this.tops[at];
    if (lead > 0) {
      this.sums[at] = 1 + (lead < NEGLIGIBLE ? this.sums[at] * Math.exp(-lead) : 0);
      this.tops[at] = log;
    } else if (lead > -NEGLIGIBLE) this.sums[at] += Math.exp(lead);
  }

  /** Returns a sum's logarithm, and empties it. */
  take(at: number): number {
    const log = this.tops[at] + Math.log(this.sums[at]);
    this.tops[at] = -Infinity;
    this.sums[at] = 0;
    return log;
  }
}

/** A chain with its rates raised to the power `sharpness`, and the log of each state's total rate out. */
interface Level extends SparseChain {
  sharpness: number;
  logOut: Float64Array;
}

function levelOf(chain: SparseChain, sharpness: number): Level {
  const { states, source, logRate } = chain;
  const sums = new LogSums(states);
  for (let move = 0; move < source.length; move++) sums.add(source[move], sharpness * logRate[move]);
  return { ...chain, sharpness, logOut: new Float64Array(states).map((_, state) => sums.take(state)) };
}

/** The logarithms of the stationary distribution, exactly, in time that grows with the cube of the states. */
export function solveDirectly({ states, start, source, logRate }: SparseChain, sharpness = 1): number[] {
  const chain = new Chain(states);
  for (let to = 0; to < states; to++) {
    for (let move = start[to]; move < start[to + 1]; move++)
      chain.setLogRate(source[move], to, sharpness * logRate[move]);
  }
  return chain.logStationary();
}

/** One Gauss-Seidel sweep. It notes each state's main source. */
function balance(level: Level, logs: Float64Array, mainSources: Int32Array, backwards: boolean): void {
  const { states, start, source, logRate, sharpness, logOut } = level;
  for (let k = 0; k < states; k++) {
    const state = backwards ? states - 1 - k : k;
    let top = -Infinity;
    let sum = 0;
    for (let move = start[state], end = start[state + 1]; move < end; move++) {
      const flow = logs[source[move]] + sharpness * logRate[move];
      if (flow > top) {
        sum = flow - top < NEGLIGIBLE ? 1 + sum * Math.exp(top - flow) : 1;
        top = flow;
        mainSources[state] = source[move];
      } else if (flow > top - NEGLIGIBLE) sum += Math.exp(flow - top);
    }
    logs[state] = top + Math.log(sum) - logOut[state];
  }
}

/** Joins each state with its main source. */
function findClusters(mainSources: Int32Array): { clusterOf: Int32Array; members: number[][] } {
  const [UNSEEN, ON_PATH] = [-1, -2];
  const clusterOf = new Int32Array(mainSources.length).fill(UNSEEN);
  const members: number[][] = [];
  for (let first = 0; first < clusterOf.length; first++) {
    const path: number[] = [];
    let state = first;
    for (; clusterOf[state] === UNSEEN; state = mainSources[state]) {
      clusterOf[state] = ON_PATH;
      path.push(state);
    }
    const cluster = clusterOf[state] === ON_PATH ? members.push([]) - 1 : clusterOf[state];
    for (const member of path) {
      clusterOf[member] = cluster;
      members[cluster].push(member);
    }
  }
  return { clusterOf, members };
}

/** The chain between clusters, whose states share each cluster's mass as they do in `logs`. */
function aggregate(
  level: Level,
  logs: Float64Array,
  clusterOf: Int32Array,
  members: number[][],
  masses: Float64Array,
): SparseChain {
  const { start, source, logRate, sharpness } = level;
  const states = members.length;
  const coarse = { start: new Int32Array(states + 1), source: [] as number[], logRate: [] as number[] };
  const flows = new LogSums(states);
  const lastFed = new Int32Array(states).fill(-1);
  for (let to = 0; to < states; to++) {
    for (const state of members[to]) {
      for (let move = start[state], end = start[state + 1]; move < end; move++) {
        const from = clusterOf[source[move]];
        if (from === to) continue;
        if (lastFed[from] !== to) coarse.source.push(from);
        lastFed[from] = to;
        flows.add(from, logs[source[move]] + sharpness * logRate[move]);
      }
    }
    for (const from of coarse.source.slice(coarse.start[to])) coarse.logRate.push(flows.take(from) - masses[from]);
    coarse.start[to + 1] = coarse.source.length;
  }
  return {
    states,
    start: coarse.start,
    source: Int32Array.from(coarse.source),
    logRate: Float64Array.from(coarse.logRate),
  };
}

/** Moves `logs` towards the stationary distribution, up to a constant. */
function cycle(level: Level, logs: Float64Array): void {
  if (level.states <= DIRECT_STATES) {
    logs.set(solveDirectly(level, level.sharpness));
    return;
  }
  const mainSources = new Int32Array(level.states);
  balance(level, logs, mainSources, false);
  balance(level, logs, mainSources, true);
  const { clusterOf, members } = findClusters(mainSources);
  if (members.length === 1) return;
  const masses = Float64Array.from(members, (states) => logSum(states.map((state) => logs[state])));
  const coarse = levelOf(aggregate(level, logs, clusterOf, members, masses), 1);
  const corrected = masses.slice();
  cycle(coarse, corrected);
  for (let state = 0; state < level.states; state++)
    logs[state] += corrected[clusterOf[state]] - masses[clusterOf[state]];
}

/** Repeats `step` until no ratio of two masses changes by more than `tolerance` in one, and says whether that came. */
function iterate(step: (logs: Float64Array) => void, logs: Float64Array, tolerance: number, steps: number): boolean {
  const mixer = new AndersonMixer();
  let [plain, lastSpread] = [logs.slice(), Infinity];
  for (let done = 0; done < steps; done++) {
    const result = logs.slice();
    step(result);
    // A constant added to all logarithms means nothing, so the changes are made to sum to 0.
    const shift = result.reduce((sum, log, state) => sum + (log - logs[state]), 0) / logs.length;
    for (let state = 0; state < logs.length; state++) result[state] -= shift;
    const change = result.map((log, state) => log - logs[state]);
    const [fall, rise] = extent(change);
    if (rise - fall <= tolerance) {
      logs.set(result);
      return true;
    }
    if (rise - fall > LINEAR_BELOW && lastSpread <= LINEAR_BELOW) {
      // The mixed point was a poor guess.
      logs.set(plain);
      mixer.forget();
    } else logs.set(rise - fall > LINEAR_BELOW ? result : mixer.next(result, change));
    [plain, lastSpread] = [result, rise - fall];
  }
  return false;
}

function converge(level: Level, logs: Float64Array, tolerance: number, cycles: number): boolean {
  return iterate((result) => cycle(level, result), logs, tolerance, cycles);
}

/** A start from cheap sweeps, if they settle. Only a cycle can tell whether the shares of several wells are right. */
function startBySweeps(level: Level, tolerance: number): Float64Array | undefined {
  const { units, sweep } = scaledSweeps(level, level.logOut);
  const logs = units.slice();
  const settled = iterate(sweep, logs, tolerance, MOST_SWEEPS);
  return settled && logs.every(Number.isFinite) ? logs : undefined;
}

function startEvenly(level: Level): Float64Array | undefined {
  const logs = new Float64Array(level.states);
  return converge(level, logs, TRIAL.tolerance, TRIAL.cycles) ? logs : undefined;
}

/** A start for the chain itself, from solutions of ever less flattened ones. */
function sharpen(chain: SparseChain): Float64Array {
  const [least, most] = extent(chain.logRate);
  const halvings = Math.max(0, Math.ceil(Math.log2((most - least) / FIRST_SPAN)));
  let logs = new Float64Array(chain.states);
  let earlier = logs;
  for (let halved = halvings; halved > 0; halved--) {
    converge(levelOf(chain, 2 ** -halved), logs, ROUGH.tolerance, ROUGH.cycles);
    // The logarithms become linear in the sharpness, which doubles.
    const foreseen = logs.map((log, state) => (halved < halvings ? 3 * log - 2 * earlier[state] : 2 * log));
    [earlier, logs] = [logs, foreseen];
  }
  return logs;
}

/** The logarithms of the stationary distribution, or undefined if the cycles do not come within `tolerance`. */
export function solveByLevels(chain: SparseChain, tolerance: number): number[] | undefined {
  const level = levelOf(chain, 1);
  const isComplete = chain.source.length === chain.states * (chain.states - 1);
  let logs = isComplete ? startBySweeps(level, tolerance) : startEvenly(level);
  if (!logs || !converge(level, logs, tolerance, TRIAL.furtherCycles)) {
    logs = sharpen(chain);
    if (!converge(level, logs, tolerance, MOST_CYCLES)) return undefined;
  }
  // Near 0, the logarithms keep all the digits of the total.
  const top = extent(logs)[1];
  const shifted = Array.from(logs, (log) => log - top);
  const total = logSum(shifted);
  return shifted.map((log) => log - total);
}
