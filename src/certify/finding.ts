import type { Interval } from '../game/estimate.ts';
import { type GameShape, rangeWidth } from '../game/game.ts';
import type { LikelyInterval } from '../stats/likely.ts';
import type { Certificate } from './certificate.ts';
import type { Outcomes } from './outcomes.ts';
import type { Play } from './proposer.ts';

/** A play, with all that is known of it. */
export interface Finding extends Partial<Outcomes> {
  play: Play;
  regret: LikelyInterval;
  /** The queries of its certificate. */
  queries: number;
  /** Set where the range, and not the noise, keeps the bound high: about how many more queries bring it down to what. */
  closing?: { bound: number; queries: number };
  /** In a game with boxes: the share of each that was left out, and what each deviation gains. */
  untested?: number;
  gains?: ReturnType<Certificate['gains']>;
}

/** The least ε for which a regret keeps the promise: its upper bound or, if it is `twoSided`, its width. */
export function achievedBy(regret: Interval | undefined, twoSided = false): number {
  return regret ? regret.upper - (twoSided ? regret.lower : 0) : Infinity;
}

export function uncertified(game: GameShape, play: Play): Finding {
  const upper = rangeWidth(game);
  return { play, regret: { estimate: NaN, lower: 0, upper, likely: [0, upper] }, queries: 0 };
}

/** Noise alone puts a bound about twice as far above the estimate as the likely one. This many times is the range's doing. */
const SET_BY_RANGE = 3;

/** A likely regret of 0 may be a tie, which no number of queries proves. So the bound to close in on is this share at least. */
const LEAST_CLOSED = 0.1;

export function findingOf(certificate: Certificate, untested?: number): Finding {
  const { play, queries, terms } = certificate.state;
  const regret = certificate.reportedRegret();
  const finding: Finding = { play, regret, queries, ...(queries > 0 && certificate.outcome()) };
  const { estimate, upper, likely } = certificate.regret();
  if (!terms.normal && upper - estimate > SET_BY_RANGE * (likely[1] - estimate) && upper > 2 * likely[1]) {
    const bound = Math.max(likely[1], LEAST_CLOSED * upper);
    finding.closing = { bound, queries: certificate.queriesLeft(bound) };
  }
  return untested === undefined ? finding : { ...finding, untested, gains: certificate.gains() };
}
