import type { Interval } from '../game/estimate.ts';
import type { GameShape, Range } from '../game/game.ts';
import type { Mix } from '../game/mix.ts';
import type { Blocks } from '../sampler/sampler.ts';
import { geometricPrior, type Prior } from '../stats/bounds/wealth.ts';
import type { Deviations, ProbeRound } from './probes.ts';

/** Bounds a candidate's regret from paired gains: what a deviation earned, less what the candidate did. */
export interface RegretTest {
  /** Takes in the first `draws` draws of a round, and tightens the bounds. */
  add(round: ProbeRound, draws: number): void;
  regret(): Interval;
  /** What must be tried to bring the upper bound down to `target`. */
  open(target: number): Deviations;
  /** Guesses at the draws in all that this takes, from the gains so far: as they stand, or read hopefully. */
  drawsNeeded(target: number, hopeful: boolean): number;
  save(blocks: Blocks): void;
}

export interface TestSetup {
  name: string;
  game: GameShape;
  mix?: Mix;
  /** The width of the game's range. A gain lies within this distance of 0. */
  c: number;
  prior: Prior;
  /** The chances that the upper and the lower bound fail. With a `lowerDelta` of 0 the lower bound stays 0. */
  upperDelta: number;
  lowerDelta: number;
  saved?: Blocks;
}

export function rangeWidth(game: GameShape): number {
  const [low, high] = game.range as Range;
  return high - low;
}

/**
 * The stakes that can matter in `maxDraws` draws, from the wildest noise to none. Those that suit only a margin far
 * below `epsilon` get little weight.
 */
export function gainPrior(c: number, epsilon: number, maxDraws: number): Prior {
  const usual = Math.min(epsilon, c / 2) / (2 * c * c);
  const least = Math.min(usual || Infinity, 1 / (c * Math.sqrt(maxDraws + 1)));
  return geometricPrior(least, 2 / c, 2, 1, (stake) => (stake < usual ? 0.15 : 1));
}

/** About how many samples bring the log wealth to `threshold`, when the mean lies `gap` from the hypothesis. */
export function samplesToReject(gap: number, variance: number, c: number, threshold: number): number {
  if (!(gap > 0)) return Infinity;
  const stake = Math.min(1 / c, gap / (variance + gap * gap));
  return threshold / (stake * gap - (stake * stake * (variance + gap * gap)) / 2);
}
