import type { Interval } from '../game/estimate.ts';
import type { GameShape } from '../game/game.ts';
import type { Mix } from '../game/mix.ts';
import type { Blocks } from '../sampler/sampler.ts';
import type { GainBounds, GainGuess } from './gain-bounds.ts';
import type { Deviations, ProbeRound } from './probes.ts';

/** Guesses at the further draws that one deviation needs. They steer a certificate, and no bound rests on them. */
export interface DrawsLeft {
  likely: number;
  /** If its gains so far were unluckily high. */
  hopeful: number;
  /** If its bound closes in as fast as a bound can, which is as 1/n. */
  soonest: number;
  /** Even with luck. It will all but surely need so many. */
  fewest: number;
}

/** Bounds a candidate's regret from paired gains: what a deviation earned, less what the candidate did. */
export interface RegretBound {
  /** Takes in the first `draws` draws of a round, and tightens the bounds. */
  add(round: ProbeRound, draws: number): void;
  /** Forgets the bounds so far, and makes them anew from the gains that it holds. */
  rebound(): void;
  regret(): Interval;
  /** What must be tried to bring the upper bound down to `target`. */
  open(target: number): Deviations;
  /** One entry for each of those deviations. */
  drawsLeft(target: number): DrawsLeft[];
  save(blocks: Blocks): void;
}

export interface RegretBoundSetup {
  /** The name of its saved blocks. */
  name: string;
  game: GameShape;
  mix?: Mix;
  bounds: GainBounds;
  /** Per player and strategy, if a search has guessed at the gains. */
  guesses?: GainGuess[][];
  /** The chances that the upper and the lower bound fail. With a `lowerDelta` of 0 the lower bound stays 0. */
  upperDelta: number;
  lowerDelta: number;
  saved?: Blocks;
}

/** What not knowing the best stake adds to a bet's threshold, with a guess at the gain and without. */
export const PRIOR_COST = { guessed: 0.3, broad: 1.3 };

/** The further draws after `n` that bring `upper` down to `target`, if its distance from `mean` shrinks as 1/n. */
export function soonestDraws(n: number, mean: number, upper: number, target: number): number {
  return target > mean && upper < Infinity ? (n * (upper - target)) / (target - mean) : n;
}

/**
 * The same if the further gains, whose variance is `noise`, lie a standard error below their mean. That is the k for which
 * k·gap + √(k·noise) closes as much as `soonest` draws would.
 */
export function luckyDraws(soonest: number, gap: number, noise: number): number {
  if (!(gap > 0)) return soonest;
  const luck = Math.sqrt(noise) / gap;
  return (Math.sqrt(soonest + luck ** 2 / 4) - luck / 2) ** 2;
}
