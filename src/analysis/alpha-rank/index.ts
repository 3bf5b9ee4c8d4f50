import { isLeague } from '../../game/constant-sum.ts';
import { type Estimate, type Interval, isKnown } from '../../game/estimate.ts';
import type { ProfileSpace } from '../../game/space.ts';
import { Problem } from '../../problem.ts';
import { differenceOf, greatestDifference, leastDifference } from '../differences.ts';
import { ROUNDING } from '../means.ts';
import { type SparseChain, solveByLevels, solveDirectly } from '../multilevel.ts';
import { boundsByTrees, type IntervalChain, narrowMasses } from './mass-bounds.ts';
import { countMoves, logFixation, type Moves, movesOf } from './moves.ts';

/**
 * Alpha-rank (Omidshafiei et al., 2019). In a population of m, a mutant with the gain g takes over with the chance
 * (1 − e^−αg) / (1 − e^−mαg). The ranking is the stationary distribution of that chain.
 */

const MAX_STATES = 100_000;

/** A move takes 12 bytes. This many are those of two players with 316 strategies each. */
const MAX_MOVES = 64_000_000;

/** Direct solution takes time in the cube of the states. It is the quicker way up to the first count, and bearable up to the second. */
const DIRECT_STATES = 200;
const MOST_DIRECT_STATES = 2500;

/** The iteration stops when a cycle changes no mass by more than this share. Its error may be a hundred times that. */
const TOLERANCE = 1e-9;

/** Narrowing the masses' bounds takes another 16 bytes a move. */
const MOST_MOVES_TO_NARROW = 10_000_000;

/** The default selection: alpha times the greatest gain of any move. */
const USUAL_PRESSURE = 1000;

/** Beyond this product of alpha, population and gain, rounding outweighs the differences between rates. */
const GREATEST_PRESSURE = 1e11;

export function checkStateCount(space: ProfileSpace): void {
  const { states, count } = countMoves(space);
  if (states <= MAX_STATES && count <= MAX_MOVES) return;
  const noun = isLeague(space.players) ? 'strategies' : 'profiles';
  const [limit, size] =
    states > MAX_STATES ? [`${MAX_STATES} ${noun}`, states] : [`${MAX_MOVES} moves between ${noun}`, count];
  throw new Problem(
    'impossible',
    `Alpha-rank takes at most ${limit}, and this game has ${size}. Give interchangeable players one entry with a count, or drop strategies.`,
  );
}

/** A pair of states whose direction the bounds leave open, as its move that is estimated to gain. */
export interface OpenMove {
  player: number;
  from: number;
  to: number;
  gain: Interval;
}

export interface AlphaRank {
  alpha: number;
  /** The states by falling mass, and each state's rank, which ties share. */
  order: number[];
  ranks: Int32Array;
  /** The share of time spent in each state. */
  masses: Interval[];
  /** The number of pairs of states that one move joins, and of those that are open. */
  comparisons: number;
  openComparisons: number;
  /** The open ones that touch the highest ranks. */
  open: OpenMove[];
}

/** The chain of the estimates, with each move's gain where its log rate will be. */
function gainsOf({ estimate }: Estimate, moves: Moves): SparseChain {
  const { states, count } = moves;
  const chain = {
    states,
    start: new Int32Array(states + 1),
    source: new Int32Array(count),
    logRate: new Float64Array(count),
  };
  let at = 0;
  for (let state = 0; state < states; state++) {
    moves.from(state, ({ to, mutant, resident }) => {
      chain.source[at] = to;
      chain.logRate[at++] = estimate[resident] - estimate[mutant];
    });
    chain.start[state + 1] = at;
  }
  return chain;
}

function chainOf(
  game: Estimate,
  moves: Moves,
  population: number,
  wanted?: number,
): { chain: SparseChain; alpha: number; span: number } {
  const chain = gainsOf(game, moves);
  const { logRate } = chain;
  let greatest = 0;
  for (let at = 0; at < logRate.length; at++) greatest = Math.max(greatest, logRate[at]);
  greatest ||= 1;
  const alpha = Math.min(wanted ?? USUAL_PRESSURE / greatest, GREATEST_PRESSURE / population / greatest);
  for (let at = 0; at < logRate.length; at++) logRate[at] = logFixation(alpha * logRate[at], population);
  if (!game.space.plain && !isLeague(game.space.players)) {
    let at = 0;
    for (let state = 0; state < moves.states; state++) {
      moves.from(state, ({ seatsBack }) => {
        logRate[at++] += Math.log(seatsBack);
      });
    }
  }
  return { chain, alpha, span: alpha * population * greatest };
}

/** The log masses, and the difference below which two of them are a tie. `span` is about that of the log rates. */
function solve(chain: SparseChain, span: number): { logMasses: number[]; tie: number } {
  const rounding = ROUNDING * (chain.states + span);
  const iterated = chain.states > DIRECT_STATES ? solveByLevels(chain, TOLERANCE + rounding) : undefined;
  if (iterated) return { logMasses: iterated, tie: 100 * (TOLERANCE + rounding) };
  if (chain.states <= MOST_DIRECT_STATES) return { logMasses: solveDirectly(chain), tie: rounding };
  throw new Problem(
    'impossible',
    'alpha: the masses of this game do not settle at this intensity of selection. Try a lower one.',
  );
}

function boundMasses(
  game: Estimate,
  moves: Moves,
  chain: SparseChain,
  logRateOf: (gain: number) => number,
  logMasses: number[],
  order: number[],
): Interval[] {
  if (isKnown(game)) return boundsByTrees(logMasses, 0);
  const { estimate } = game;
  const kept = moves.count <= MOST_MOVES_TO_NARROW ? moves.count : 0;
  // Each move has a move back, so the sources of the moves into a state are the targets of those out of it.
  const intervals: IntervalChain = {
    ...chain,
    target: chain.source,
    logLower: new Float64Array(kept),
    logUpper: new Float64Array(kept),
  };
  let drift = 0;
  let at = 0;
  for (let state = 0; state < moves.states; state++) {
    let [slower, faster] = [0, 0];
    moves.from(state, ({ mutant, resident, seats }) => {
      const likely = logRateOf(estimate[mutant] - estimate[resident]);
      const least = Math.min(likely, logRateOf(leastDifference(game, mutant, resident)));
      const most = Math.max(likely, logRateOf(greatestDifference(game, mutant, resident)));
      slower = Math.max(slower, likely - least);
      faster = Math.max(faster, most - likely);
      if (at === kept) return;
      const logSeats = seats > 1 ? Math.log(seats) : 0;
      intervals.logLower[at] = least + logSeats;
      intervals.logUpper[at++] = most + logSeats;
    });
    drift += slower + faster;
  }
  const masses = boundsByTrees(logMasses, drift);
  if (drift > 0 && kept > 0) narrowMasses(masses, intervals, order);
  return masses;
}

/** Counts the open comparisons, and lists up to `limit`: each with the better ranked of its two states. */
function findOpen(
  game: Estimate,
  moves: Moves,
  order: number[],
  limit: number,
): Pick<AlphaRank, 'open' | 'openComparisons'> {
  const open: OpenMove[] = [];
  let openComparisons = 0;
  const visited = new Uint8Array(moves.states);
  for (const from of isKnown(game) ? [] : order) {
    visited[from] = 1;
    moves.from(from, ({ player, to, mutant, resident }) => {
      if (visited[to]) return;
      const least = leastDifference(game, mutant, resident);
      const most = greatestDifference(game, mutant, resident);
      if (least > 0 || most < 0 || least === most || ++openComparisons > limit) return;
      const gain = differenceOf(game, mutant, resident);
      if ((gain.estimate || to - from) > 0) open.push({ player, from, to, gain });
      else open.push({ player, from: to, to: from, gain: differenceOf(game, resident, mutant) });
    });
  }
  return { open, openComparisons };
}

/** Ranks the estimated game, which must have no gaps, and lists up to `limit` open comparisons. */
export function alphaRank(game: Estimate, population: number, limit: number, wantedAlpha?: number): AlphaRank {
  const moves = movesOf(game.space);
  const { chain, alpha, span } = chainOf(game, moves, population, wantedAlpha);
  const { logMasses, tie } = solve(chain, span);
  // The logarithms still order the states whose mass rounds to 0.
  const order = [...logMasses.keys()].sort((a, b) => logMasses[b] - logMasses[a]);
  const ranks = new Int32Array(order.length);
  order.forEach((state, place) => {
    const isTied = place > 0 && logMasses[order[place - 1]] - logMasses[state] <= tie;
    ranks[state] = isTied ? ranks[order[place - 1]] : place + 1;
  });
  const masses = boundMasses(game, moves, chain, (gain) => logFixation(alpha * gain, population), logMasses, order);
  return { alpha, order, ranks, masses, comparisons: moves.count / 2, ...findOpen(game, moves, order, limit) };
}
