import { type Estimate, type Interval, intervalAt } from '../game/estimate.ts';
import type { ProfileSpace } from '../game/space.ts';
import { Problem } from '../problem.ts';
import { seatMatrix } from './alternatives.ts';
import { difference } from './linear.ts';
import { ROUNDING } from './means.ts';
import { Chain, logSum } from './stationary.ts';

/** The work grows with the cube of the number of states. */
const MAX_STATES = 2500;

/** The default selection: alpha times the greatest gain of any move. */
const USUAL_PRESSURE = 1000;

/** Beyond this product of alpha, population and gain, rounding outweighs the differences between rates. */
const GREATEST_PRESSURE = 1e11;

/** A mutant of `player` takes the population from one state to another. */
export interface Move {
  player: number;
  from: number;
  to: number;
  /** The number of seats in which it may arise. */
  seats: number;
  /** Its advantage over the resident. */
  gain: Interval;
}

/** One player with two seats is one population, whose states are strategies. Otherwise the states are profiles. */
export function ranksStrategies({ players }: ProfileSpace): boolean {
  return players.length === 1 && players[0].count === 2;
}

export function stateCount(space: ProfileSpace): number {
  const [states, noun] = ranksStrategies(space)
    ? [space.lineups[0].strategies, 'strategies']
    : [space.profiles, 'profiles'];
  if (states <= MAX_STATES) return states;
  throw new Problem(
    'impossible',
    `Alpha-rank ranks at most ${MAX_STATES} ${noun}, and this game has ${states}. Give interchangeable players one entry with a count, or drop strategies.`,
  );
}

function forEachMove(game: Estimate, visit: (move: Move) => void): void {
  const { space } = game;
  const gainOf = (mutant: number, resident: number) => difference(intervalAt(game, mutant), intervalAt(game, resident));
  if (ranksStrategies(space)) {
    const { rows, indices } = seatMatrix(space, 0);
    for (let from = 0; from < rows; from++) {
      for (let to = 0; to < rows; to++) {
        if (to === from) continue;
        visit({ player: 0, from, to, seats: 1, gain: gainOf(indices[to * rows + from], indices[from * rows + to]) });
      }
    }
    return;
  }
  for (let from = 0; from < space.profiles; from++) {
    for (const { index, player, strategy, seats } of space.slots(from)) {
      for (let mutant = 0; mutant < space.lineups[player].strategies; mutant++) {
        if (mutant === strategy) continue;
        const to = space.deviate(from, player, strategy, mutant);
        visit({ player, from, to, seats, gain: gainOf(space.index(to, player, mutant), index) });
      }
    }
  }
}

/** The log of (1 − e^−x) / (1 − e^−mx): the chance that a mutant with advantage x takes over a population of m. */
function logFixation(x: number, m: number): number {
  if (x === 0) return -Math.log(m);
  return Math.log(Math.expm1(-Math.abs(x)) / Math.expm1(-m * Math.abs(x))) + (m - 1) * Math.min(0, x);
}

export interface Ranking {
  alpha: number;
  /** The share of time spent in each state, and its logarithm, which still orders the states whose share is 0. */
  masses: Interval[];
  logMasses: number[];
  /** Logarithms that differ by less than this are a tie. */
  rounding: number;
  /** The number of pairs of states that one move joins. */
  comparisons: number;
  /** Those whose direction the bounds leave open, each as its move that is estimated to gain. */
  open: Move[];
}

/**
 * Alpha-rank (Omidshafiei et al., 2019) of the estimated game, which must have no gaps.
 *
 * The bounds come from the Markov chain tree theorem: a state's weight is a sum of products that take one move out of
 * every other state, so two weights cannot drift apart by more than the product of the states' uncertainties. They say
 * little unless the intervals are narrow beside 1 / (alpha × population × states).
 */
export function alphaRank(game: Estimate, population: number, wanted?: number): Ranking {
  const states = stateCount(game.space);
  let greatest = 0;
  forEachMove(game, ({ gain }) => {
    greatest = Math.max(greatest, gain.estimate);
  });
  greatest ||= 1;
  const alpha = Math.min(wanted ?? USUAL_PRESSURE / greatest, GREATEST_PRESSURE / population / greatest);
  const chain = new Chain(states);
  const slower = new Float64Array(states);
  const faster = new Float64Array(states);
  const open: Move[] = [];
  let comparisons = 0;
  forEachMove(game, (move) => {
    const { from, to, seats, gain } = move;
    const log = logFixation(alpha * gain.estimate, population);
    chain.setLogRate(from, to, log + Math.log(seats));
    if (from < to) comparisons++;
    if (gain.lower === gain.upper) return;
    slower[from] = Math.max(slower[from], log - logFixation(alpha * gain.lower, population));
    faster[from] = Math.max(faster[from], logFixation(alpha * gain.upper, population) - log);
    if (gain.lower <= 0 && gain.upper >= 0 && (gain.estimate || to - from) > 0) open.push(move);
  });
  const drift = slower.reduce((sum, log, state) => sum + log + faster[state], 0);
  const logMasses = chain.logStationary();
  const masses = logMasses.map((log, state) => {
    const estimate = Math.exp(log);
    if (drift === 0) return { estimate, lower: estimate, upper: estimate };
    // A share that rounds to 1 hides the rest, so the odds are taken from the other states.
    const rest = estimate > 0.5 ? logSum(logMasses.toSpliced(state, 1)) : Math.log1p(-estimate);
    const [lower, upper] = [drift, -drift].map((shift) => 1 / (1 + Math.exp(rest - log + shift)));
    return { estimate, lower: Math.min(lower, estimate), upper: Math.max(upper, estimate) };
  });
  const rounding = ROUNDING * (states + alpha * population * greatest);
  return { alpha, masses, logMasses, rounding, comparisons, open };
}
