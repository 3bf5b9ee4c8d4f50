import type { Prior } from '../stats/bounds/wealth.ts';
import type { Scale } from '../stats/differences.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import type { PlayerDraw } from './draws.ts';
import type { GainGuess } from './proposer.ts';

/** A gain that a certificate must bound. The regret of a play is the greatest of its claims' gains, or 0. */
export interface Claim {
  readonly player: number;
  /** The strategies that a draw must try for it. */
  readonly strategies: number[];
  /** Takes in a draw whose `earned` has its strategies from `place` on. `baseline` is what the play earned. */
  add(draw: PlayerDraw, place: number, baseline: number): void;
  read(): Reading;
}

/** What a claim's draws say of its gain. The estimate is NaN while it has none. */
export interface Reading extends LikelyInterval {
  draws: number;
  /** The standard error of the estimate. */
  error: number;
  /** The best guess from these draws and the search's together. It steers, and no bound rests on it. */
  expected: GainGuess;
}

/** How a claim is bounded. */
export interface Betting {
  scale: Scale;
  prior: Prior;
  /** The chances that the upper and the lower bound fail. A `lowerDelta` of 0 gives no lower bound. */
  upperDelta: number;
  lowerDelta: number;
  /** How many standard errors the likely interval reaches below and above the estimate. */
  likelyErrors: [below: number, above: number];
  /** The standard deviation of the player's utility under the play, so far. */
  spread(): number;
}
